//! The cards of MLIR's own ops: `mlir-opt` parses their samples, and `mlir-tblgen` declares their C++.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use tdlab_core::ods::{Card, OpCard, card};

use crate::findings::read;
use crate::reference::{HEADERS, LIBRARY, Reference};

const PLAINEST: [&str; 5] = ["arith", "math", "complex", "index", "memref"];

fn add_files(folder: &Path, root: &str, files: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            add_files(&path, root, files);
        } else if path.extension().is_some_and(|extension| extension == "td") {
            files.insert(
                path.strip_prefix(root).unwrap().display().to_string(),
                fs::read_to_string(&path).unwrap(),
            );
        }
    }
}

/// A text for each file of ops.
fn roots(reference: &Reference) -> Vec<String> {
    let mut files = BTreeMap::new();
    add_files(&Path::new(&reference.include_dir).join("mlir/Dialect"), &reference.include_dir, &mut files);
    let include = |path: &str| format!("include \"{path}\"");
    let is_included = |path: &str| files.values().any(|text| text.contains(&include(path)));
    let has_ops = |path: &str, text: &str| path.ends_with("Ops.td") || text.contains("let arguments");
    // SPIR-V's many files are all in one, and each is slow to evaluate.
    let is_part = |path: &str| is_included(path) && (path.contains("SPIRV") || path.contains("Base"));
    let roots = files.iter().filter(|(path, text)| has_ops(path, text) && !is_part(path));
    roots.map(|(path, _)| include(path)).collect()
}

/// The cards of a text's ops that have not been seen.
fn new_ops(reference: &Reference, text: &str, seen: &mut BTreeSet<String>) -> Vec<OpCard> {
    let project = reference.evaluate(text);
    let ops = project.records().defs_of("Op").filter(|_| !project.has_errors());
    let new = ops.filter(|op| seen.insert(format!("{} {}", op.def("opDialect").unwrap().name(), op.name())));
    new.map(|op| match card(project.input(), op) {
        Some(Ok(Card::Op(card))) => card,
        other => panic!("{}: {other:?}", op.name()),
    })
    .collect()
}

/// What `mlir-opt` says of the modules that it cannot parse.
fn complaints(reference: &Reference, modules: &[&str]) -> Option<String> {
    let path = reference.scratch.join("samples.mlir");
    fs::write(&path, modules.join("// -----\n")).unwrap();
    let mut command = Command::new("mlir-opt-22");
    command.args(["--split-input-file", "--mlir-very-unsafe-disable-verifier-on-parsing"]);
    command.args(["--verify-each=false", "--mlir-print-op-generic"]).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let output = command.arg(path).output().unwrap();
    (!output.status.success())
        .then(|| format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr)))
}

fn without_spaces(cpp: &str) -> String {
    cpp.replace("/*optional*/", "").split_whitespace().collect()
}

/// How a card differs from the class that `-gen-op-decls` has written.
fn differences(card: &OpCard, declarations: &str) -> Vec<String> {
    let name = card.cpp.class.rsplit("::").next().unwrap();
    let (_, rest) = declarations.split_once(&format!("// {} declarations", card.cpp.class)).unwrap();
    let (_, class) = rest.split_once(&format!("\nclass {name} : public")).unwrap();
    let class = class.split("\nMLIR_DECLARE_EXPLICIT_TYPE_ID").next().unwrap();
    let (class, mut found) = (
        without_spaces(&class.replace("(::mlir::OpBuilder &, ", "(::mlir::OpBuilder &odsBuilder, ")),
        Vec::new(),
    );

    let hooks = card.cpp.hooks.iter().filter(|hook| !hook.cause.starts_with("custom<"));
    let declared = card.cpp.builders.iter().chain(hooks.map(|hook| &hook.signature)).map(|it| (it, ";"));
    for (signature, end) in declared.chain(card.cpp.accessors.iter().map(|it| (it, ""))) {
        if !class.contains(&(without_spaces(signature) + end)) {
            found.push(format!("{name} has no {signature}"));
        }
    }
    let count = class.matches("staticvoidbuild(::mlir::OpBuilder&odsBuilder,").count();
    if count != card.cpp.builders.len() {
        found.push(format!("{name} has {count} builders, not {}", card.cpp.builders.len()));
    }
    found
}

fn cpp_faults(reference: &Reference, text: &str, cards: &[OpCard]) -> Vec<String> {
    assert!(reference.run(text, &["-gen-op-decls"]).0, "{text}");
    let declarations = reference.output();
    cards.iter().flat_map(|card| differences(card, &declarations)).collect()
}

#[test]
fn samples_parse_and_the_cpp_is_declared() {
    let Some(reference) = Reference::find("installed") else { return };
    if Command::new("mlir-opt-22").arg("--version").output().is_err() {
        return println!("SKIPPED: the samples of MLIR's ops, since mlir-opt-22 is not installed");
    }
    let (mut seen, mut faults, mut counts) = (BTreeSet::new(), Vec::new(), BTreeMap::<_, (u32, u32)>::new());
    for root in roots(&reference) {
        let cards = new_ops(&reference, &root, &mut seen);
        if cards.is_empty() {
            continue;
        }
        let samples = cards.iter().flat_map(|card| &card.samples);
        let modules = samples.flat_map(|sample| [&sample.module, &sample.generic_module]).flatten();
        let modules: Vec<_> = modules.map(String::as_str).collect();
        faults.extend(complaints(&reference, &modules).map(|said| format!("{root}: {said}")));
        faults.extend(cpp_faults(&reference, &root, &cards));
        for card in cards {
            let count = counts.entry(card.head.name.split('.').next().unwrap().to_string()).or_default();
            *count = (count.0 + u32::from(card.sample.is_some()), count.1 + 1);
        }
    }
    println!("ops with a sample, of all: {counts:?}");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let (sampled, all) =
        PLAINEST.iter().map(|&it| counts[it]).fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    assert!(sampled * 5 >= all * 4, "only {sampled} of {all} have a sample");
}

#[test]
fn our_library_gives_the_cpp_that_mlirs_headers_do() {
    let Some(reference) = Reference::find("library") else { return };
    let text = read("examples/mlir/01-a-small-dialect.td");
    let cards = new_ops(&reference, &text, &mut BTreeSet::new());
    let without_inference = HEADERS.replace("include \"mlir/Interfaces/InferTypeOpInterface.td\"", "");
    let real = text.replace(LIBRARY, &format!("{without_inference} def SameOperandsAndResultType : NativeOpTrait<\"SameOperandsAndResultType\">;"));
    assert_eq!(cards.len(), 4);
    assert_eq!(cpp_faults(&reference, &real, &cards), [""; 0]);
}
