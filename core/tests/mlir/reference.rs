//! An error is what `mlir-tblgen` refuses, with its own headers and with our library alike.

use std::path::PathBuf;
use std::process::Command;

use tdlab_core::{Diagnostic, Files, Lookup, Options, Project};

use crate::findings::{ROOT, read, repository};

pub const LIBRARY: &str = "include \"tdlab/mlir.td\"";
pub const HEADERS: &str = "include \"mlir/IR/PatternBase.td\" include \"mlir/Interfaces/InferTypeOpInterface.td\" \
                           include \"mlir/Interfaces/SideEffectInterfaces.td\"";

pub struct Reference {
    pub include_dir: String,
    pub scratch: PathBuf,
}

struct WithHeaders<'a>(&'a str);

impl Files for WithHeaders<'_> {
    fn read(&self, path: &str) -> Lookup {
        let text = if path == ROOT { Ok(self.0.into()) } else { std::fs::read(path) };
        text.map_or(Lookup::Missing, Lookup::Found)
    }
}

impl Reference {
    pub fn find(test: &str) -> Option<Self> {
        let ask = |program, flag| Command::new(program).arg(flag).output().ok();
        let Some(folder) = ask("mlir-tblgen-22", "--version").and(ask("llvm-config-22", "--includedir"))
        else {
            println!("SKIPPED: the comparison with mlir-tblgen-22, which is not installed");
            return None;
        };
        let scratch = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("mlir-{test}"));
        std::fs::create_dir_all(&scratch).unwrap();
        Some(Self { include_dir: String::from_utf8(folder.stdout).unwrap().trim().into(), scratch })
    }

    /// Whether it ends well, and what it says.
    pub fn run(&self, text: &str, flags: &[&str]) -> (bool, String) {
        std::fs::write(self.scratch.join(ROOT), text).unwrap();
        let mut command = Command::new("mlir-tblgen-22");
        command.current_dir(&self.scratch).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        let output =
            command.args(flags).args(["-I", &self.include_dir, "-o", "out.inc", ROOT]).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into())
    }

    /// What its last run wrote.
    pub fn output(&self) -> String {
        std::fs::read_to_string(self.scratch.join("out.inc")).unwrap()
    }

    /// Our evaluation, with its headers.
    pub fn evaluate(&self, text: &str) -> Project {
        let mut options = Options::new(ROOT);
        options.include_dirs.push(self.include_dir.clone());
        Project::evaluate(options, &WithHeaders(text))
    }

    /// The same, of a text that must have no error.
    pub fn project(&self, text: &str) -> Project {
        let project = self.evaluate(text);
        assert_eq!(project.diagnostics(), []);
        project
    }

    pub fn ours(&self, text: &str) -> Vec<Diagnostic> {
        self.project(text).findings()
    }
}

fn error_codes(findings: &[Diagnostic]) -> Vec<&'static str> {
    findings.iter().filter(|finding| finding.is_error()).map(|finding| finding.code).collect()
}

#[test]
fn each_case_is_an_error_just_if_it_is_refused() {
    let Some(reference) = Reference::find("cases") else { return };
    let files: [(_, &[_]); 4] = [
        ("formats", &["-gen-op-defs"]),
        ("ops", &["-gen-op-defs"]),
        ("types", &["-gen-typedef-defs", "-gen-attrdef-defs"]),
        ("rewrites", &["-gen-rewriters"]),
    ];
    let mut differences = Vec::new();
    for (name, actions) in files {
        let whole = read(&format!("tests/mlir/{name}.td"));
        let (start, cases) = whole.split_once("\n\n").unwrap();
        for case in cases.split("\n\n") {
            let text = format!("{start}\n{case}\n");
            let real = text.replace(LIBRARY, HEADERS);
            let ours = error_codes(&reference.ours(&real));
            assert_eq!(ours, error_codes(&crate::evaluate(&text).findings()), "{case}");
            let refusal =
                actions.iter().map(|action| reference.run(&real, &[action])).find(|(is_ok, _)| !is_ok);
            if refusal.is_some() == ours.is_empty() {
                differences.push(format!("{case}\nours: {ours:?}\ntheirs: {refusal:?}"));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}

#[test]
fn the_gallerys_dialect_builds_with_mlirs_headers() {
    let Some(reference) = Reference::find("gallery") else { return };
    let text = std::fs::read_to_string(repository().join("examples/mlir/01-a-small-dialect.td")).unwrap();
    for action in ["-gen-op-decls", "-gen-op-defs", "-gen-typedef-defs"] {
        assert_eq!(reference.run(&text.replace(LIBRARY, HEADERS), &[action]), (true, String::new()));
    }
}
