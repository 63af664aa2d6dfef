//! The trees of real files, of damaged ones, and of hostile ones.

use std::io::Write;
use std::path::{Path, PathBuf};

use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::limits;
use tdlab_base::options::{Language, Options};
use tdlab_syntax::alone::parse_only;
use tdlab_syntax::tree::{Node, Tree};

use crate::{lossless, parse};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] });
    let mut files: Vec<_> = all.filter(|path| path.extension().is_some_and(|it| it == "td")).collect();
    files.sort();
    files
}

fn own_files() -> Vec<Vec<u8>> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = ["core", "examples", "tests"].into_iter().flat_map(|folder| files_in(&top.join(folder)));
    files.map(|path| std::fs::read(path).unwrap()).collect()
}

fn all_are_sound(folder: Option<PathBuf>, what: &str) {
    let Some(folder) = folder.filter(|folder| folder.exists()) else {
        // Written past the test harness, which would hide it.
        let _ = writeln!(std::io::stderr(), "SKIPPED: the trees of {what}, for want of those files");
        return;
    };
    let files = files_in(&folder);
    let faulty = files.iter().filter_map(|path| {
        let tree = parse(std::fs::read(path).unwrap());
        let error = tree.errors().first()?;
        // Some files of LLVM 10 are not TableGen any more, or never were.
        let refusals = parse_only(&Options::new("a"), &[("a", tree.text())]).1;
        let is_refused = refusals.iter().any(|refusal| error.extent == refusal.span.into());
        (!is_refused || !path.to_string_lossy().contains("llvm-10"))
            .then(|| format!("{}: {error:?}", path.display()))
    });
    assert_eq!(faulty.collect::<Vec<_>>(), [""; 0]);
    assert!(files.len() > 10);
}

#[test]
fn the_corpus_is_whole_and_sound() {
    let default = || Some(std::env::home_dir()?.join(".cache/tdlab-corpus"));
    all_are_sound(std::env::var_os("TDLAB_CORPUS").map(PathBuf::from).or_else(default), "the corpus");
}

#[test]
fn the_installed_headers_are_whole_and_sound() {
    let answer = std::process::Command::new("llvm-config-22").arg("--includedir").output().ok();
    let folder = answer.map(|answer| String::from_utf8_lossy(&answer.stdout).trim().into());
    all_are_sound(folder, "the installed headers");
}

/// Holds that the tree has an error just if the evaluator's parser finds one in both languages. Tells if so.
fn agrees_with_the_stream(text: &[u8]) -> Option<bool> {
    let tree = parse(text);
    // The stream obeys directives, and leaves a class in a multiclass for the evaluator to refuse.
    let is_class = |error: &tdlab_syntax::tree::SyntaxError| error.message.ends_with("class`");
    if tree.directives().next().is_some() || tree.errors().first().is_some_and(is_class) {
        return None;
    }
    let is_refused = [Language::Llvm22, Language::Llvm23].into_iter().all(|language| {
        let mut options = Options::new("a");
        options.language = language;
        let is_of_any_language = |it: &Diagnostic| it.is_error() && it.code != "needs-trunk";
        parse_only(&options, &[("a", text)]).1.iter().any(is_of_any_language)
    });
    assert_eq!(
        !tree.errors().is_empty(),
        is_refused,
        "{:?} in {}",
        tree.errors(),
        String::from_utf8_lossy(text)
    );
    Some(is_refused)
}

#[test]
fn our_own_files_are_whole_and_faulty_only_where_the_evaluator_says_so() {
    let verdicts: Vec<_> = own_files().iter().filter_map(|text| agrees_with_the_stream(text)).collect();
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
    for (name, text) in tdlab_base::library::LIBRARIES {
        assert_eq!(parse(text).errors(), [], "in {name}");
    }
}

#[test]
fn a_damaged_file_is_whole_and_the_same_however_it_came_about() {
    let splinters: Vec<_> = b"{ } < > ( ) [ ] ; , : = # . ... - \" [{ }] /* */ // ! $ \\ ' \r \n \0 \xA0 \xE2\x80\x9C \xFF \
        def class multiclass let in if else list include !cond !switch \n#ifdef\tA\n \n#ifndef\tA\n \n#else\n \n#endif \n#define"
        .split(|&byte| byte == b' ')
        .collect();
    let (files, mut random) = (own_files(), fastrand::Rng::with_seed(15));
    let mut refused = 0;
    for _ in 0..2500 {
        let mut text = files[random.usize(..files.len())].clone();
        let mut tree = Tree::parse_every_branch(text.as_slice().into());
        for _ in 0..random.u8(1..5) {
            let start = random.usize(..=text.len());
            let end = text.len().min(start + [0, 1, 8, 200][random.usize(..4)]);
            let splinter = if random.bool() { splinters[random.usize(..splinters.len())] } else { &[] };
            text.splice(start..end, splinter.iter().copied());
            tree = lossless::check_edit(&tree, &text);
        }
        refused += usize::from(agrees_with_the_stream(&text) == Some(true));
        if let Some(word) = tree.word_at(random.u32(..=text.len() as u32)) {
            lossless::check(&tree.with_name_at(word));
        }
    }
    assert!(refused > 500);
}

fn depth(node: Node<'_>) -> usize {
    1 + node.children().map(depth).max().unwrap_or(0)
}

#[test]
fn any_depth_fits_a_small_stack() {
    let values =
        ["[", "(a ", "{", "!if(", "!cond(", "!switch(", "A<", "A<a = ", "a[", "a{", "a # [", "[]<list<"];
    let statements =
        ["if 1 then ", "if 1 then def a; else ", "let a = 1 in {", "multiclass M {", "foreach i = l in "];
    let texts = values.map(|piece| format!("def a {{ int x = {}", piece.repeat(5000)));
    for text in texts.into_iter().chain(statements.map(|piece| piece.repeat(5000))) {
        let small = std::thread::Builder::new().stack_size(300 << 10);
        let tree = small.spawn(move || Tree::parse(text.as_bytes().into())).unwrap().join().unwrap();
        lossless::check(&tree);
        assert!((1..=limits::ERRORS).contains(&tree.errors().len()));
        assert!(tree.statements().all(|statement| depth(statement) <= 5 * limits::NESTING as usize));
    }
    let near = limits::NESTING as usize - 10;
    assert_eq!(parse(format!("defvar d = {}{};", "(o ".repeat(near), ")".repeat(near))).errors(), []);
}
