//! MVE and CDE intrinsics: the generated files, the mistakes, and the explanations.

mod clang;
mod explain;
mod ir;
mod reference;

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tdlab_core::{GenerateError, Options, Palette, Project, Severity};

const ROOT: &str = "input.td";
const INCLUDE: &str = "include \"tdlab/mve.td\"\n";
const HEADER: &str = "llvm/IR/Intrinsics.td";
const ARM: &str = "llvm/IR/IntrinsicsARM.td";

fn in_checkout(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The names and texts of the `.td` files in a folder of the checkout.
fn cases(folder: &str) -> Vec<(String, String)> {
    let paths = fs::read_dir(in_checkout(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut cases: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "td"))
        .map(|path| {
            (path.file_stem().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap())
        })
        .collect();
    assert!(!cases.is_empty());
    cases.sort();
    cases
}

/// A root file, and our stand-ins for LLVM's intrinsics.
fn with_headers(text: &str) -> HashMap<String, String> {
    let read = |name: &str| fs::read_to_string(in_checkout("tests/mve/include").join(name)).unwrap();
    HashMap::from([(ROOT.into(), text.into()), (HEADER.into(), read(HEADER)), (ARM.into(), read(ARM))])
}

fn evaluate(text: &str) -> Project {
    let project = Project::evaluate(Options::new(ROOT), &with_headers(text));
    assert_eq!(project.diagnostics(), [], "{text}");
    project
}

/// The output of `-gen-arm-ACTION`, or the codes of the errors.
fn generate(project: &mut Project, action: &str) -> Result<String, Vec<&'static str>> {
    let mut out = Vec::new();
    match project.generate(&format!("gen-arm-{action}"), &mut out) {
        Ok(_) => Ok(String::from_utf8(out).unwrap()),
        Err(GenerateError::Refused(errors)) => {
            assert_eq!(out, []);
            Err(errors.iter().map(|error| error.code).collect())
        }
        Err(other) => panic!("{other:?}"),
    }
}

fn codes(project: &mut Project) -> Vec<&'static str> {
    project.findings().iter().map(|finding| finding.code).collect()
}

fn rendered_findings(project: &mut Project) -> String {
    project
        .findings()
        .iter()
        .map(|finding| finding.render(project.sources(), Palette::Plain) + "\n")
        .collect()
}

fn snapshot(folder: &str, name: &str, text: &str) {
    let path = in_checkout(folder);
    insta::with_settings!({ snapshot_path => path, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[test]
fn generated_files() {
    for (name, text) in cases("tests/mve/generate") {
        let actions = text.lines().find_map(|line| line.strip_prefix("// Snapshots: ")).unwrap();
        for action in actions.split(' ') {
            let output = generate(&mut evaluate(&text), action).unwrap();
            snapshot("tests/mve/generate", &format!("{name}.{action}"), &output);
        }
    }
}

#[test]
fn mistakes() {
    for (name, text) in cases("tests/mve/mistakes") {
        snapshot("tests/mve/mistakes", &name, &rendered_findings(&mut evaluate(&text)));
    }
}

#[test]
fn only_the_gallery_of_mistakes_has_any() {
    let planted = [
        "bad-params",
        "unknown-name",
        "no-such-type",
        "operand-count",
        "lane-kind",
        "duplicate-name",
        "ambiguous-overload",
        "operand-type",
        "result-type",
        "unknown-intrinsic",
        "operand-count",
        "overloaded-types",
    ];
    for (name, text) in cases("examples/mve") {
        let expected = if name.ends_with("mistakes") {
            planted.map(|code| format!("mve-{code}")).into()
        } else {
            vec![]
        };
        assert_eq!(codes(&mut evaluate(&text)), expected, "{name}");
    }
}

#[test]
fn each_explanation_has_an_example_of_its_code() {
    let explanations: Vec<_> =
        tdlab_core::explanations().filter(|(code, _)| code.starts_with("mve-")).collect();
    assert!(explanations.len() > 10);
    for (code, text) in explanations {
        let example = text.split("```").nth(1).unwrap().strip_prefix("tablegen\n").unwrap();
        let mut project = match code {
            "mve-unchecked-calls" => Project::evaluate(Options::new(ROOT), &[(ROOT, example)]),
            _ => evaluate(example),
        };
        assert_eq!(codes(&mut project), [code]);
    }
}

#[test]
fn the_fix_for_a_misspelt_name_mends_it() {
    let mut text = format!(
        "{INCLUDE}let params = [s8] in def f : Intrinsic<Vector, (args Vector:$value), (not $valeu)>;"
    );
    let fix = evaluate(&text).findings().remove(0).fix.unwrap();
    text.replace_range(fix.span.start as usize..fix.span.end as usize, &fix.replacement);
    assert_eq!(evaluate(&text).findings(), []);
}

#[test]
fn a_type_that_ir_lacks_stops_code_generation_alone() {
    let text =
        format!("{INCLUDE}let params = [s8] in def f : Intrinsic<Void, (args), (undef MultiVector<2>)>;");
    let mut project = evaluate(&text);
    assert!(generate(&mut project, "mve-header").unwrap().contains("void f_s8();"));
    assert_eq!(generate(&mut project, "mve-builtin-codegen"), Err(vec!["mve-no-ir-type"]));
}

#[test]
fn llvms_own_class_intrinsic_is_left_alone() {
    let mut project = evaluate("class Intrinsic; def int_trap : Intrinsic;");
    assert_eq!(project.findings(), []);
    assert_eq!(generate(&mut project, "mve-header"), Err(vec!["unknown-class"]));
}

#[test]
fn fields_that_an_old_schema_lacks_are_assumed_with_a_note() {
    let (_, library) = tdlab_core::LIBRARIES.iter().find(|(path, _)| *path == "tdlab/mve.td").unwrap();
    let old =
        library.replace("string builtinExtension = \"mve\";", "").replace("bit headerOnly = false;", "");
    let intrinsic = "let params = T.Int in def f : Intrinsic<Vector, (args Vector:$a), (not $a)>;";
    let (mut old, mut new) = (evaluate(&(old + intrinsic)), evaluate(&format!("{library}{intrinsic}")));
    assert_eq!(
        generate(&mut old, "mve-builtin-aliases").unwrap(),
        generate(&mut new, "mve-builtin-aliases").unwrap()
    );
    let notes = old.generate("gen-arm-mve-header", &mut Vec::new()).unwrap();
    assert_eq!(notes, old.findings());
    assert_eq!(notes[0].severity, Severity::Note);
    assert!(notes[0].message.contains("`builtinExtension` and `headerOnly`"));
}

#[test]
fn too_many_intrinsics_are_refused() {
    let text =
        format!("{INCLUDE}let params = !listsplat(s8, 500000) in def f : Intrinsic<Void, (args), (seq)>;");
    assert_eq!(generate(&mut evaluate(&text), "mve-header"), Err(vec!["mve-too-complex"]));
}

#[test]
fn text_that_the_output_would_multiply_is_refused() {
    let long = "!interleave(!listsplat(\"x\", 100000), \"\")";
    let text =
        format!("{INCLUDE}let params = [s8] in def f : Intrinsic<Void, (args), (IRFunction<{long}>)>;");
    assert_eq!(generate(&mut evaluate(&text), "mve-builtin-codegen"), Err(vec!["wrong-shape"]));
}

#[test]
fn a_long_sequence_needs_little_stack() {
    let steps = "(not $a):$a, ".repeat(1900);
    let text = format!(
        "{INCLUDE}let params = [s8] in def f : Intrinsic<Vector, (args Vector:$a), (seq {steps}(id $a))>;"
    );
    let run = move || generate(&mut evaluate(&text), "mve-builtin-codegen").unwrap();
    let code = std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
    assert!(code.ends_with("  return (Val1900);\n}\n"));
}

/// Statements that bear on one another: a clash, a type that a formula finds later, a mistake, a syntax error.
const STATEMENTS: [&str; 8] = [
    "",
    "let params = T.Int8 in def : Intrinsic<Vector, (args Vector:$a), (not $a)>, NameOverride<\"f\">;",
    "let params = [u8, f32] in def : Intrinsic<DblVector, (args Vector:$a), (fneg $a)>, NameOverride<\"f\">;",
    "def f64 : PrimitiveType<\"f\", 64>;",
    "let params = [s8] in defm g : IntrinsicMX<Vector, (args), (id $inactiv)>;",
    "let params = [s8] in def : Intrinsic<Vector, (args), (IRInt<\"vcls\">)>, NameOverride<\"k\">;",
    "def h : Intrinsic<Vector,",
    INCLUDE,
];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn edits_give_what_a_fresh_run_gives(edits in prop::collection::vec((0..5usize, 0..STATEMENTS.len()), 1..10)) {
        let mut lines = [INCLUDE, "", "", "", ""];
        let mut edited = evaluate(&lines.join("\n"));
        for (line, statement) in edits {
            lines[line] = STATEMENTS[statement];
            let files = with_headers(&lines.join("\n"));
            edited.refresh(&files, ROOT);
            edited.run(&files, u64::MAX);
            let mut fresh = Project::evaluate(Options::new(ROOT), &files);
            prop_assert_eq!(edited.findings(), fresh.findings());
            prop_assert_eq!(generate(&mut edited, "mve-header"), generate(&mut fresh, "mve-header"));
        }
    }
}
