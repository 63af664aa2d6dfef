//! The checks of MLIR's records, on the cases in tests/mlir and against `mlir-tblgen`.

mod cards;
mod docs;
#[path = "../findings/mod.rs"]
mod findings;
mod formats;
mod installed;
mod reference;

use findings::{apply, check_cases, codes, evaluate, read};
use tdlab_core::{BACKENDS, GenerateError};

#[test]
fn cases_match_their_snapshots() {
    check_cases("tests/mlir", |_, _| {});
}

#[test]
fn the_example_of_each_code_gives_that_code() {
    let page = BACKENDS.iter().find(|backend| backend.name == "mlir").unwrap().codes;
    for section in page.split("\n## ").skip(1) {
        let example = section.split("```").nth(1).unwrap().strip_prefix("tablegen\n").unwrap();
        let with = |start| example.lines().next()?.strip_prefix("// With ")?.strip_prefix(start);
        let mut project = evaluate(example);
        if let Some((setting, value)) = with("the setting ").and_then(|it| it.split_once(": ")) {
            project.set(setting, value).unwrap();
        }
        let found = match with("-").map(|action| project.generate(action, &mut Vec::new())) {
            Some(Err(GenerateError::Refused(errors))) => errors,
            _ => project.findings(),
        };
        let found: Vec<_> = found.iter().map(|finding| finding.code).collect();
        assert_eq!(found, [section.lines().next().unwrap()]);
    }
}

#[test]
fn examples_show_what_they_promise() {
    let example = |name| read(&format!("examples/mlir/{name}.td"));
    assert_eq!(codes(&example("01-a-small-dialect")), [""; 0]);
    assert_eq!(codes(&example("03-rewrites")), ["rewrite-argument-count"]);

    let mut text = example("02-mistakes");
    assert_eq!(codes(&text).len(), 5);
    while let Some(fix) = evaluate(&text).findings().into_iter().find_map(|finding| finding.fix) {
        text = apply(&text, &fix);
    }
    assert_eq!(codes(&text), ["op-variadics"]);
}

#[test]
fn formats_and_rewrites_past_the_limits_are_refused() {
    let start = "include \"tdlab/mlir.td\"\ndef D : Dialect { let name = \"d\"; }\n";
    let deep = format!("{start}def A : Op<D, \"a\"> {{ let assemblyFormat = \"{}\"; }}", "(".repeat(100_000));
    assert_eq!(codes(&deep), ["format-syntax"]);
    let wide = "def A : Op<D, \"a\"> { let arguments = (ins I32:$x, I32:$y); let results = (outs I32); }\n\
                def : Pat<!foldl((A $x, $x), !range(20), tree, i, (A tree, tree)), (A $x, $x)>;";
    assert_eq!(codes(&format!("{start}{wide}")), ["rewrite-invalid"]);
}
