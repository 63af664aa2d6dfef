//! Running a text through tdlab and through `llvm-tblgen` 22, and telling whether they agree.

use std::io::Write;
use std::process::{Command, Stdio};

use tdlab_core::{Options, Palette, Project, Severity};

const REFERENCE: &str = "llvm-tblgen-22";

/// Whether the reference is installed; if not, says that `what` is skipped.
pub fn is_installed(what: &str) -> bool {
    let is_installed = Command::new(REFERENCE).arg("--version").output().is_ok();
    if !is_installed {
        // Written past the test harness, which would hide it.
        let _ = writeln!(std::io::stderr(), "SKIPPED: {what}, because {REFERENCE} is not installed");
    }
    is_installed
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    BothAccept,
    BothRefuse,
    /// The reference crashed, so it is no guide.
    NoAnswer,
    Differ(String),
}

/// Compares the output of an action and of `dump`; or, on a refusal, the line of the first error.
pub fn compare(text: &[u8], action: &str) -> Verdict {
    let mut command = Command::new(REFERENCE);
    command
        .args([&format!("--{action}"), "--no-warn-on-unused-template-args"])
        .env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text).unwrap();
    let theirs = child.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&theirs.stderr);

    let mut project =
        Project::evaluate(Options::new(Options::STANDARD_INPUT), &[(Options::STANDARD_INPUT, text)]);
    let mut ours = Vec::new();
    let is_accepted = project.generate(action, &mut ours).is_ok();
    let errors = project.diagnostics().iter().filter(|diagnostic| diagnostic.is_error());
    let errors: String = errors.map(|error| error.render(project.sources(), Palette::Plain)).collect();

    match (theirs.status.code(), is_accepted) {
        (Some(0), true) => {
            let statistics = b"\n-------------------- Memory Allocation Stats";
            let end = theirs.stdout.windows(statistics.len()).position(|window| window == statistics);
            let expected = &theirs.stdout[..end.unwrap_or(theirs.stdout.len())];
            let dumps = project
                .diagnostics()
                .iter()
                .filter(|diagnostic| diagnostic.severity == Severity::Note)
                .count();
            if ours != expected {
                let (ours, expected) = (String::from_utf8_lossy(&ours), String::from_utf8_lossy(expected));
                Verdict::Differ(format!(
                    "output: {:?}",
                    ours.lines().zip(expected.lines()).find(|(ours, expected)| ours != expected)
                ))
            } else if dumps != said.matches(": note: ").count() {
                Verdict::Differ(format!("{dumps} dumps, but the reference says:\n{said}"))
            } else {
                Verdict::BothAccept
            }
        }
        (Some(1), false) => {
            let line = said
                .lines()
                .find_map(|line| line.split_once(": error: ")?.0.rsplit_once(':'))
                .map(|(line, _)| format!("{line}:"));
            if line.is_none_or(|line| errors.contains(&line)) {
                Verdict::BothRefuse
            } else {
                Verdict::Differ(format!("places:\n{errors}\n{said}"))
            }
        }
        (Some(0), false) => Verdict::Differ(format!("only we refuse:\n{errors}")),
        (Some(1), true) => Verdict::Differ(format!("only the reference refuses:\n{said}")),
        _ => Verdict::NoAnswer,
    }
}
