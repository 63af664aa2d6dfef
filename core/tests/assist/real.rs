//! The same on LLVM's own files, where they are at hand.

use std::io::Write;
use std::path::{Path, PathBuf};

use tdlab_core::assist::without_line_numbers;
use tdlab_core::{Files, Lookup, Options, Project};

use crate::line_numbers::copies;

const ROOT: &str = "root.td";

/// The disk's files, and the text of a root.
#[derive(Default)]
struct Disk(String);

impl Files for Disk {
    fn read(&self, path: &str) -> Lookup {
        if path == ROOT {
            return Lookup::Found(self.0.clone().into_bytes());
        }
        std::fs::read(path).map_or(Lookup::Missing, Lookup::Found)
    }
}

pub fn present(path: PathBuf, what: &str) -> Option<PathBuf> {
    if !path.exists() {
        // Written past the test harness, which would hide it.
        let _ = writeln!(std::io::stderr(), "SKIPPED: {what}, because {} is absent", path.display());
    }
    path.exists().then_some(path)
}

pub fn corpus(what: &str) -> Option<PathBuf> {
    let default = || std::env::home_dir().unwrap_or_default().join(".cache/tdlab-corpus");
    present(std::env::var_os("TDLAB_CORPUS").map_or_else(default, PathBuf::from), what)
}

pub fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    let mut sources: Vec<_> = all.filter(|path| path.extension().is_some_and(|it| it == "td")).collect();
    sources.sort();
    sources
}

#[test]
fn no_file_of_the_corpus_is_taken_for_numbered() {
    let Some(corpus) = corpus("the repair of clean files") else { return };
    for path in sources(&corpus) {
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        assert_eq!(without_line_numbers(&text), None, "{}", path.display());
    }
}

#[test]
fn numbered_copies_of_a_target_are_repaired() {
    let Some(corpus) = corpus("the repair of numbered copies") else { return };
    let lines = |text: &str| text.trim_end().lines().map(|line| line.trim().to_owned()).collect::<Vec<_>>();
    for path in sources(&corpus.join("llvm-21/llvm/lib/Target/BPF")) {
        let text = std::fs::read_to_string(&path).unwrap();
        for (form, copy) in copies(&text, 1).iter().enumerate() {
            let repaired = without_line_numbers(copy).unwrap_or_default();
            assert!(lines(&repaired) == lines(&text), "form {form} of {}", path.display());
        }
    }
}

#[test]
fn pasted_files_evaluate_as_their_clean_twins() {
    let what = "the repair of pasted files";
    let shared = present(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/inputs"), what);
    let Some((shared, corpus)) = shared.zip(corpus(what)) else { return };
    for (name, context) in [("amdgpu-nodes", "include \"llvm/Target/Target.td\"\n"), ("arm_mve_defs", "")] {
        let read = |suffix| std::fs::read_to_string(shared.join(format!("{name}{suffix}"))).unwrap();
        let records = |text: &str| {
            let (mut options, mut out) = (Options::new(ROOT), Vec::new());
            options.include_dirs.push(corpus.join("llvm-21/llvm/include").display().to_string());
            let project = Project::evaluate(options, &Disk(format!("{context}{text}")));
            project.generate("print-records", &mut out).unwrap();
            out
        };
        assert!(
            records(&without_line_numbers(&read(".pasted.txt")).unwrap()) == records(&read(".td")),
            "{name}"
        );
    }
}

/// The offsets of the names in a text: not keywords, and not what follows `$`, `!` or `#`.
fn names(text: &[u8]) -> Vec<usize> {
    const KEYWORDS: &str = "assert bit bits class code dag def defm defset deftype defvar dump else false field \
        foreach if in include int let list multiclass string then true";
    let (mut at, mut found) = (0, Vec::new());
    while at < text.len() {
        let rest = &text[at..];
        let through = |end: &[u8]| {
            rest[1..].windows(end.len()).position(|it| it == end).map_or(rest.len(), |it| it + 1 + end.len())
        };
        let word = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
        if word > 0
            && !rest[0].is_ascii_digit()
            && !KEYWORDS.split_whitespace().any(|keyword| keyword.as_bytes() == &rest[..word])
            && !matches!(text[..at].trim_ascii_end().last(), Some(b'$' | b'!' | b'#'))
        {
            found.push(at);
        }
        at += match rest {
            [b'/', b'/', ..] | [b'#', b'i', b'f', ..] | [b'#', b'd', b'e', b'f', ..] => through(b"\n"),
            [b'/', b'*', ..] => through(b"*/"),
            [b'[', b'{', ..] => through(b"}]"),
            [b'"', ..] => {
                let mut end = 1;
                while rest[end] != b'"' {
                    end += 1 + usize::from(rest[end] == b'\\');
                }
                end + 1
            }
            _ => word.max(1),
        };
    }
    found
}

#[test]
fn every_name_in_a_target_has_a_definition() {
    let Some(corpus) = corpus("definitions in a target") else { return };
    let llvm = corpus.join("llvm-21/llvm").display().to_string();
    let mut options = Options::new(format!("{llvm}/lib/Target/BPF/BPF.td"));
    options.include_dirs = vec![format!("{llvm}/include"), format!("{llvm}/lib/Target/BPF")];
    let project = Project::evaluate(options, &Disk::default());
    assert!(!project.has_errors());
    let paths: Vec<String> = project.sources().ids().map(|id| project.sources().path(id).into()).collect();
    let (mut count, mut lacking) = (0, Vec::new());
    for path in paths {
        let analysis = project.analysis(&Disk::default(), &[], &path).unwrap();
        for at in names(analysis.text()) {
            count += 1;
            if analysis.definition(at as u32).is_empty() {
                let line = analysis.text()[at..].split(|&byte| byte == b'\n').next().unwrap();
                lacking.push(format!("{path}: {}", String::from_utf8_lossy(line)));
            }
        }
    }
    assert!(count > 10_000);
    assert_eq!(lacking[..lacking.len().min(20)], [""; 0]);
}
