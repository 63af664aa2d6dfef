//! Holds the IR that is shown, and the tests that are written, against Clang 22, `opt` and FileCheck.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use tdlab_core::mve::Ir;
use tdlab_core::{Files, Lookup, Options, Project};

use crate::ir::with_catalog;
use crate::reference::{CLANG, corpus, lacks, run};
use crate::{cases, codes, in_checkout};

const OPT: &str = "opt-22";
const FILE_CHECK: &str = "FileCheck-22";
const LLVM_CONFIG: &str = "llvm-config-22";

struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Lookup {
        fs::read(path).map_or(Lookup::Missing, Lookup::Found)
    }
}

fn evaluate(root: &Path, folder: &str) -> Project {
    let mut options = Options::new(root.to_str().unwrap());
    options.include_dirs.push(folder.into());
    let project = Project::evaluate(options, &Disk);
    assert_eq!(project.diagnostics(), []);
    project
}

fn output(command: &mut Command, input: &str) -> String {
    let output = run(command, input);
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The intrinsics that have a builtin of their own, with the IR of each or the reason for none.
fn all_ir(project: &Project) -> Vec<(String, Result<Ir, String>)> {
    with_catalog(project, |catalog| catalog.all_ir().map(|(name, ir)| (name.into(), ir)).collect())
}

fn test_of(all: &[&Ir]) -> String {
    all[0].test_opening.clone() + &all.iter().map(|ir| &*ir.test).collect::<String>()
}

/// Carries out each `RUN` line of a test as `lit` would, and gives the IR that FileCheck accepted.
fn run_test(name: &str, test: &str) -> Vec<String> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mve-{name}.c"));
    fs::write(&path, test).unwrap();
    let resources = output(Command::new(CLANG).arg("-print-resource-dir"), "");
    let headers = format!("{}/include", resources.trim());
    let command = |stage: &str| {
        let mut words = stage.split(' ').map(|word| if word == "%s" { path.to_str().unwrap() } else { word });
        let (program, first): (_, &[&str]) = match words.next().unwrap() {
            "%clang_cc1" => (CLANG, &["-cc1", "-internal-isystem", &headers, "-nostdsysteminc"]),
            "opt" => (OPT, &[]),
            "FileCheck" => (FILE_CHECK, &["--dump-input=never"]),
            other => panic!("a test runs `{other}`"),
        };
        let mut command = Command::new(program);
        command.args(first).args(words);
        command
    };
    let lines = test.lines().filter_map(|line| line.strip_prefix("// RUN: "));
    let accepted = lines.map(|line| {
        let [compile, promote, check] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let ir = output(&mut command(promote), &output(&mut command(compile), ""));
        output(&mut command(check), &ir);
        ir
    });
    accepted.collect()
}

/// A function without the attributes of its signature, and with its values numbered as they appear.
fn normalised(function: &str) -> String {
    let plain = ["dso_local ", "arm_aapcs_vfpcc ", "noundef ", "signext ", "zeroext ", "#0 "];
    let (head, body) = function.split_once('\n').unwrap();
    let function = plain.iter().fold(head.to_owned(), |head, word| head.replace(word, "")) + "\n" + body;
    let (mut names, mut pieces) = (HashMap::new(), function.split('%'));
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_at(piece.find([' ', ',', ')', '\n']).unwrap_or(piece.len()));
        let count = names.len();
        text += &format!("%{}{rest}", names.entry(name).or_insert(count));
    }
    text
}

/// Asserts that FileCheck passes our test of these, and that Clang's functions are ours up to names.
fn assert_same_as_clang(name: &str, all: &[&Ir]) {
    let modules = run_test(name, &test_of(all));
    assert_eq!(modules.len(), 2);
    for module in modules {
        let theirs: Vec<_> =
            module.split("\ndefine ").skip(1).map(|it| it.split_once("\n}").unwrap().0).collect();
        assert_eq!(theirs.len(), all.len());
        for (theirs, ours) in theirs.iter().zip(all) {
            let ours: Vec<_> = ours.lines.iter().map(|line| &*line.text).collect();
            assert_eq!(normalised(&ours.join("\n")), normalised(&format!("define {theirs}\n}}")));
        }
    }
}

#[test]
fn llvm_21s_intrinsics_give_clangs_ir() {
    let test = "comparing the IR of Clang's MVE and CDE intrinsics";
    let Some(folder) = corpus(test) else { return };
    if [CLANG, OPT, FILE_CHECK].iter().any(|program| lacks(program, test)) {
        return;
    }
    for name in ["mve", "cde"] {
        let mut project = evaluate(&folder.join(format!("arm_{name}.td")), folder.to_str().unwrap());
        assert_eq!(codes(&mut project), [""; 0], "{name}");
        let mut all = all_ir(&project);
        let total = all.len();
        // LLVM 22 moved the alignment of a masked access into an attribute, so Clang 22 defines these otherwise.
        all.retain(|(_, ir)| !ir.as_ref().is_ok_and(|ir| ir.test.contains("@llvm.masked.")));
        let shown: Vec<_> = all.iter().filter_map(|(_, ir)| ir.as_ref().ok()).collect();
        assert_same_as_clang(name, &shown);
        for (name, reason) in all.iter().filter_map(|(name, ir)| Some((name, ir.as_ref().err()?))) {
            assert!(reason.contains("hand-written C++"), "{name}: {reason}");
        }
        println!(
            "{name}: {} of the {} that are defined alike are the same, of {total}",
            shown.len(),
            all.len()
        );
        assert!(shown.len() * 100 >= total * 95 && total > 50);
    }
}

#[test]
fn the_gallery_gives_clangs_ir() {
    let test = "comparing the IR of the MVE examples";
    if [CLANG, OPT, FILE_CHECK, LLVM_CONFIG].iter().any(|program| lacks(program, test)) {
        return;
    }
    let headers = output(Command::new(LLVM_CONFIG).arg("--includedir"), "");
    for (name, _) in cases("examples/mve").into_iter().filter(|(name, _)| !name.ends_with("mistakes")) {
        let mut project = evaluate(&in_checkout(&format!("examples/mve/{name}.td")), headers.trim());
        assert_eq!(codes(&mut project), [""; 0], "{name}");
        let all = all_ir(&project);
        assert_same_as_clang(&name, &all.iter().map(|(_, ir)| ir.as_ref().unwrap()).collect::<Vec<_>>());
    }
}

/// Clang cannot be asked about an invented dag, but LLVM's verifier can say whether what we pass is IR.
#[test]
fn the_ir_of_invented_intrinsics_is_valid() {
    if lacks(OPT, "verifying the IR of invented MVE intrinsics") {
        return;
    }
    let text = fs::read_to_string(in_checkout("tests/mve/ir/builders.td")).unwrap();
    let all = all_ir(&crate::evaluate(&text));
    let lines = all.iter().filter_map(|(_, ir)| ir.as_ref().ok()).flat_map(|ir| &ir.lines);
    let module: String = lines.flat_map(|line| [&line.text, "\n"]).collect();
    assert_eq!(
        output(Command::new(OPT).args(["-S", "-passes=verify"]), &module).matches("define").count(),
        10
    );
}
