//! The IR that is shown, its links to the dag, and where LLVM's intrinsics are read from.

use std::collections::HashMap;

use tdlab_core::mve::{Catalog, Mve, OUTPUTS};
use tdlab_core::{Options, Project};

use crate::{ARM, HEADER, INCLUDE, ROOT, cases, codes, evaluate, snapshot, with_headers};

const CALL: &str =
    "let params = [s8] in def f : Intrinsic<Vector, (args Vector:$a), (IRInt<\"vcls\", [Vector]> $a)>;";

pub fn with_catalog<T>(project: &Project, read: impl FnOnce(Catalog<'_>) -> T) -> T {
    read(project.backend::<Mve>().unwrap().catalog(project.input()))
}

/// Each function's IR, with the text that each line links to.
#[test]
fn shown() {
    for (name, text) in cases("tests/mve/ir") {
        let (project, mut page) = (evaluate(&text), String::new());
        for intrinsic in with_catalog(&project, |catalog| {
            catalog.families().iter().flat_map(|it| it.members()).collect::<Vec<_>>()
        }) {
            let function = intrinsic.function.unwrap();
            assert_eq!(function.dag_runs.iter().map(|run| &*run.text).collect::<String>(), function.dag);
            let Some(ir) = function.ir else {
                page += &format!("; {}: {}\n\n", intrinsic.name, function.no_ir.unwrap());
                continue;
            };
            page += &format!("; {}\n", ir.call);
            for line in ir.lines {
                page += &line.text;
                if let Some(node) = line.node {
                    let written = String::from_utf8_lossy(project.sources().slice(node.span));
                    page += &format!(" ; {:?} {written}", node.path);
                }
                page += "\n";
            }
            page += "\n";
        }
        snapshot("tests/mve/ir", &name, &page);
    }
}

#[test]
fn the_runs_of_a_dag_have_the_paths_of_its_nodes() {
    let dag = "(add $a, (IRInt<\"vcls\", [Vector]> $a))";
    let record = format!("let params = [s8] in def f : Intrinsic<Vector, (args Vector:$a), {dag}>;");
    let runs = crate::explain::function(&record, "f_s8").dag_runs;
    let runs: Vec<_> = runs.iter().map(|run| format!("{}{:?}", run.text, run.path)).collect();
    assert_eq!(
        runs,
        ["(add []", "$a[0]", ", []", "(IRInt<\"vcls\", [Vector]> [1]", "$a[1, 0]", ")[1]", ")[]"]
    );
}

#[test]
fn without_the_header_calls_are_said_to_be_unchecked() {
    let text = format!("{INCLUDE}{}", CALL.replace("vcls", "vcsl"));
    let mut project = Project::evaluate(Options::new(ROOT), &[(ROOT, text)]);
    assert_eq!(codes(&mut project), ["mve-unchecked-calls"]);
    let function = with_catalog(&project, |catalog| catalog.explain("f_s8").remove(0).function.unwrap());
    assert!(function.ir.is_none() && function.no_ir.unwrap().contains("not at hand"));
}

#[test]
fn an_edit_of_the_header_is_followed() {
    let mut files = with_headers(&format!("{INCLUDE}{}", CALL.replace("vcls", "mine")));
    let mut project = Project::evaluate(Options::new(ROOT), &files);
    assert_eq!(codes(&mut project), ["mve-unknown-intrinsic"]);
    let edits = [
        (ARM, Some("def int_arm_mve_mine : Intrinsic<[LLVMType<vAny>], [LLVMMatchType<0>]>;"), None),
        (ARM, Some("def int_arm_mve_mine : Intrinsic<[LLVMType<vAny>], []>;"), Some("takes 0 operands")),
        (ARM, Some("def int_arm_mve_mine : Intrinsic<"), Some("Intrinsics.td` has errors")),
        (HEADER, None, Some("is not at hand")),
        (HEADER, Some(""), Some("LLVM has no intrinsic")),
    ];
    for (path, text, expected) in edits {
        files.remove(path);
        files.extend(text.map(|text| (path.to_owned(), text.to_owned())));
        project.refresh(&files, path);
        while project.run(&files, 1) != tdlab_core::Progress::Done {}
        let messages: Vec<_> = project.findings().into_iter().map(|finding| finding.message).collect();
        assert_eq!(messages.len(), expected.iter().len(), "{messages:?}");
        assert!(expected.is_none_or(|expected| messages[0].contains(expected)), "{messages:?}");
    }
}

/// A checkout in the folder `src`, and other headers in `installed`.
fn checkout(schema: &str, intrinsics: &str) -> (Options, HashMap<String, String>) {
    let mut files = HashMap::new();
    for (path, text) in with_headers("") {
        files.insert(format!("installed/{path}"), text.clone());
        files.insert(format!("src/llvm/include/{path}"), text);
    }
    let folder = "src/clang/include/clang/Basic";
    files.insert(format!("{folder}/arm_mve_defs.td"), schema.into());
    files.insert(ROOT.into(), format!("include \"arm_mve_defs.td\"\n{intrinsics}"));
    let mut options = Options::new(ROOT);
    options.include_dirs = vec!["installed".into(), folder.into()];
    (options, files)
}

const SCHEMA: &str = include_str!("../../base/library/mve.td");

#[test]
fn the_header_of_the_schemas_own_checkout_comes_first() {
    let header = |options: &Options, files: &HashMap<_, _>| {
        let project = Project::evaluate(options.clone(), files);
        with_catalog(&project, |catalog| catalog.checked_against().map(String::from))
    };
    let (options, mut files) = checkout(SCHEMA, CALL);
    assert_eq!(header(&options, &files).unwrap(), format!("src/llvm/include/{HEADER}"));
    files.remove(&format!("src/llvm/include/{HEADER}"));
    assert_eq!(header(&options, &files).unwrap(), format!("installed/{HEADER}"));

    // A schema as old as LLVM 10's is held against no other.
    let (options, mut files) = checkout(&SCHEMA.replace("bit headerOnly = false;", ""), CALL);
    files.remove(&format!("src/llvm/include/{HEADER}"));
    assert_eq!(header(&options, &files), None);
}

#[test]
fn a_masked_load_has_an_alignment_in_a_schema_before_22() {
    let load = "let params = [s8] in def f : Intrinsic<Vector, (args CPtr<Vector>:$p, Predicate:$on),
        (IRIntBase<\"masked_load\", [Vector, CPtr<Vector>]> $p, 1, $on, (undef Vector))>;";
    for (schema, expected) in
        [(SCHEMA.into(), vec!["mve-operand-count"]), (SCHEMA.replace("strictFPAlt", "Other"), vec![])]
    {
        let (options, files) = checkout(&schema, load);
        assert_eq!(codes(&mut Project::evaluate(options, &files)), expected);
    }
}

#[test]
fn the_fix_for_a_misspelt_intrinsic_mends_it() {
    let mut text = format!("{INCLUDE}{}", CALL.replace("vcls", "vcsl"));
    let fix = evaluate(&text).findings().remove(0).fix.unwrap();
    text.replace_range(fix.span.start as usize..fix.span.end as usize, &fix.replacement);
    assert_eq!(text, format!("{INCLUDE}{CALL}"));
}

#[test]
fn only_mine_gives_lines_of_the_real_files() {
    let text = format!(
        "{INCLUDE}let params = [s8, s16, u16] in foreach name = [\"shift\", \"long_shift\"] in
         def name : Intrinsic<Vector, (args Vector:$a, imm_1toN:$n), (shl $a, (splat (Scalar $n)))>;"
    );
    let mut page = String::new();
    with_catalog(&evaluate(&text), |catalog| {
        for (excerpt, output) in catalog.excerpts("shift_s16").into_iter().zip(OUTPUTS) {
            let file = catalog.generate(output).unwrap();
            page += &format!("{}\n", excerpt.file);
            for line in excerpt.lines {
                assert_eq!(file.lines().nth(line.number - 1), Some(&*line.text));
                page += &format!("{:>5} {}\n", line.number, line.text);
            }
        }
    });
    snapshot("tests/mve/ir", "only-mine", &page);
}
