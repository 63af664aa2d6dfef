//! The formatter changes only space, changes it once, and leaves most of LLVM's own files as they are.

use std::collections::HashMap;
use std::path::Path;

use tdlab_core::formatter::{format, respacings};

use crate::real::{corpus, present, sources};

fn formatted(text: &str) -> String {
    String::from_utf8(format(text.as_bytes()).unwrap()).unwrap()
}

/// Formats a text, and holds what must be so of any.
fn hold(text: &[u8], name: &str) -> Vec<u8> {
    let once = format(text).unwrap_or_else(|error| panic!("{name}: {error:?}"));
    assert!(format(&once).unwrap() == once, "{name} changes again");
    let solid =
        |text: &[u8]| -> Vec<u8> { text.iter().copied().filter(|it| !it.is_ascii_whitespace()).collect() };
    assert!(solid(&once) == solid(text), "{name} has lost more than space");
    once
}

#[test]
fn cases() {
    insta::glob!("../../../tests/format", "*.td", |path| {
        let text = std::fs::read(path).unwrap();
        let once = hold(&text, &path.display().to_string());
        let mut edited = text.clone();
        for edit in respacings(&text).unwrap().into_iter().rev() {
            edited.splice(edit.start as usize..edit.end as usize, edit.text.bytes());
        }
        assert_eq!(edited, once);
        let name = path.file_stem().unwrap().to_str().unwrap();
        insta::with_settings!({
            snapshot_path => path.parent().unwrap(), prepend_module_to_snapshot => false,
            snapshot_suffix => "", omit_expression => true,
        }, { insta::assert_snapshot!(name, String::from_utf8(once).unwrap()) });
    });
}

#[test]
fn a_file_keeps_its_line_ends_and_its_encoding() {
    assert_eq!(formatted("def  A{\r\nint x;\r\n}"), "def A {\r\n  int x;\r\n}\r\n");
    assert_eq!(formatted("\u{FEFF}def  A;\r"), "\u{FEFF}def A;\r");
    assert_eq!(format(b"def  A; // caf\xE9 \n").unwrap(), b"def A; // caf\xE9\n");
    let wide = |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_be_bytes).collect() };
    assert_eq!(format(&wide("\u{FEFF}def  A;\n")).unwrap(), wide("\u{FEFF}def A;\n"));
    assert_eq!([formatted(""), formatted(" \n\n")], ["", ""]);
}

#[test]
fn a_non_breaking_space_parts_two_words_in_latin_1_as_in_utf_8() {
    assert_eq!(format(b"def\xA0A;").unwrap(), b"def A;\n");
    assert_eq!(formatted("def\u{A0}A;"), "def A;\n");
}

#[test]
fn a_branch_that_is_never_read_stays_as_it_is() {
    let text = "#ifdef NEVER\n  this   is ( no TableGen  \n#endif\ndef  A;\n";
    assert_eq!(formatted(text), text.replace("def  A", "def A"));
}

#[test]
fn an_error_of_syntax_is_refused() {
    assert_eq!(format(b"def A;\ndef B : ;").unwrap_err().extent.start, 15);
}

#[test]
fn any_spacing_of_the_examples_comes_to_rest() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut count = 0;
    for path in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples")) {
        let text = std::fs::read_to_string(&path).unwrap();
        for _ in 0..4 {
            let mut space = || ["  ", "     ", "\t", " ", " ", " ", " "][random.usize(..7)];
            let shaken: String = text.split(' ').flat_map(|word| [word, space()]).collect();
            if format(text.as_bytes()).is_ok() {
                hold(shaken.as_bytes(), &path.display().to_string());
                count += 1;
            }
        }
    }
    assert!(count > 40, "{count}");
}

/// The share of a folder's lines that the formatter changes.
fn changed_share(folder: &Path) -> f64 {
    let (mut all, mut changed) = (0, 0);
    for path in sources(folder) {
        let text = std::fs::read(&path).unwrap();
        let once = hold(&text, &path.display().to_string());
        let mut kept = HashMap::<&[u8], usize>::new();
        once.split(|&byte| byte == b'\n').for_each(|line| *kept.entry(line).or_default() += 1);
        for line in text.split(|&byte| byte == b'\n') {
            all += 1;
            match kept.get_mut(line).filter(|count| **count > 0) {
                Some(count) => *count -= 1,
                None => changed += 1,
            }
        }
    }
    f64::from(changed) / f64::from(all)
}

#[test]
fn llvms_files_stay_mostly_as_they_are() {
    let mlir = present("/usr/lib/llvm-22/include/mlir".into(), "formatting MLIR's headers");
    for folder in corpus("formatting the corpus").map(|it| it.join("llvm-21")).into_iter().chain(mlir) {
        let share = changed_share(&folder);
        assert!(share <= 0.15, "{share} of the lines of {} change", folder.display());
    }
}
