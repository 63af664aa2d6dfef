//! Cases that say what one of LLVM 22's backends makes of them.
//!
//! A case is paragraphs. One that starts `// ACTION refuses` or `// ACTION accepts` is also run alone, through tdlab
//! and through `llvm-tblgen -gen-ACTION`. Any other paragraph belongs to all that follow it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tdlab_core::{Files, Lookup, Options, Project};

use crate::findings::{ROOT, evaluate, read, repository};
use crate::llvm;

struct Trial {
    title: String,
    action: String,
    is_refused: bool,
    text: String,
}

fn trials(folders: &[&str], extensions: &[&str]) -> Vec<Trial> {
    let mut trials = Vec::new();
    for entry in folders.iter().flat_map(|it| repository().join(it).read_dir().unwrap()) {
        let path = entry.unwrap().path();
        if !extensions.iter().any(|it| path.extension().unwrap() == *it) {
            continue;
        }
        let mut common = String::new();
        for paragraph in fs::read_to_string(path).unwrap().split("\n\n") {
            match paragraph.split(' ').collect::<Vec<_>>()[..] {
                ["//", action, verdict @ ("refuses" | "accepts"), ..] => trials.push(Trial {
                    title: paragraph.lines().next().unwrap().into(),
                    action: action.into(),
                    is_refused: verdict == "refuses",
                    text: format!("{common}{paragraph}\n"),
                }),
                _ => common += &format!("{paragraph}\n"),
            }
        }
    }
    trials
}

fn errors(project: &Project) -> Vec<String> {
    assert_eq!(project.diagnostics(), []);
    project.findings().into_iter().filter(|it| it.is_error()).map(|it| it.message).collect()
}

/// LLVM 22's headers, without the intrinsics of its own targets, which are slow to read.
pub struct Installed {
    folder: PathBuf,
    headers: String,
}

impl Files for Installed {
    fn read(&self, path: &str) -> Lookup {
        let found =
            [&self.folder, Path::new(&self.headers)].iter().find_map(|it| fs::read(it.join(path)).ok());
        found.map_or(Lookup::Missing, Lookup::Found)
    }
}

impl Installed {
    pub fn new(name: &str) -> Option<Self> {
        llvm::is_installed("the comparison with LLVM's backends").then_some(())?;
        let headers = Command::new("llvm-config-22").arg("--includedir").output().ok()?.stdout;
        let headers = String::from_utf8(headers).unwrap().trim().to_owned();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(folder.join("llvm/IR")).unwrap();
        for line in fs::read_to_string(format!("{headers}/llvm/IR/Intrinsics.td")).unwrap().lines() {
            if let Some(path) =
                line.strip_prefix("include \"").filter(|it| it.starts_with("llvm/IR/Intrinsics"))
            {
                fs::write(folder.join(path.trim_end_matches('"')), "").unwrap();
            }
        }
        let installed = Self { folder, headers };
        installed.write("machine.inc", &read("tests/assembly/machine.inc"));
        Some(installed)
    }

    fn write(&self, path: &str, text: &str) {
        fs::write(self.folder.join(path), text.replace("tdlab/machine.td", "llvm/Target/Target.td")).unwrap();
    }

    /// What LLVM says against a text, if it refuses it.
    pub fn refusal(&self, text: &str, action: &str) -> Option<String> {
        self.write(ROOT, text);
        let mut command = Command::new("llvm-tblgen-22");
        command.args([ROOT, "-I", &self.headers, &format!("-gen-{action}"), "-o", "out.inc"]);
        let output =
            command.current_dir(&self.folder).env("LLVM_DISABLE_SYMBOLIZATION", "1").output().unwrap();
        (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into())
    }
}

pub fn expect_one_error_each(folders: &[&str]) {
    for trial in trials(folders, &["td"]) {
        let errors = errors(&evaluate(&trial.text));
        assert_eq!(errors.len(), usize::from(trial.is_refused), "{}: {errors:?}", trial.title);
    }
}

/// `scratch` names a folder that no other test uses.
pub fn expect_llvm_to_agree(folders: &[&str], scratch: &str) {
    let Some(installed) = Installed::new(scratch) else { return };
    let mut differences = Vec::new();
    for trial in trials(folders, &["td", "inc"]) {
        let refusal = installed.refusal(&trial.text, &trial.action);
        let errors = errors(&Project::evaluate(Options::new(ROOT), &installed));
        if refusal.is_some() != trial.is_refused || errors.len() != usize::from(trial.is_refused) {
            differences.push(format!("{}\n{refusal:?}\n{errors:?}\n", trial.title));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
