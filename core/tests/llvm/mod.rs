//! Running a text through tdlab and through `llvm-tblgen` 22, and telling whether they agree.

#![allow(dead_code, reason = "each test crate uses a part of it")]

use std::io::Write;
use std::process::{Command, Stdio};

use tdlab_core::{Files, Lookup, Options, Palette, Project, Severity};

const REFERENCE: &str = "llvm-tblgen-22";

pub const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases");

/// The files under `tests/cases`, and a text as standard input.
pub struct Cases<'a>(pub &'a [u8]);

impl Files for Cases<'_> {
    fn read(&self, path: &str) -> Lookup {
        if path == Options::STANDARD_INPUT {
            return Lookup::Found(self.0.to_vec());
        }
        std::fs::read(format!("{CASES}/{path}")).map_or(Lookup::Missing, Lookup::Found)
    }
}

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
    /// The reference crashed, hung or read freed memory, so it is no guide.
    NoAnswer,
    Differ(String),
}

/// Compares the output of an action and of `dump`; or, on a refusal, the line of the first error.
pub fn compare(text: &[u8], action: &str) -> Verdict {
    let mut command = Command::new("timeout");
    command.args(["20", REFERENCE]).current_dir(CASES);
    command
        .args([&format!("--{action}"), "--no-warn-on-unused-template-args"])
        .env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text).unwrap();
    let theirs = child.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&theirs.stderr);

    let project = Project::evaluate(Options::new(Options::STANDARD_INPUT), &Cases(text));
    let mut ours = Vec::new();
    let is_accepted = project.generate(action, &mut ours).is_ok();
    let errors = project.diagnostics().iter().filter(|diagnostic| diagnostic.is_error());
    let errors: String = errors.map(|error| error.render(project.sources(), Palette::Plain)).collect();

    // A def that LLVM drops stays in its defset, as a pointer to freed memory.
    let is_stale = project.diagnostics().iter().any(|diagnostic| diagnostic.code == "dropped-def")
        && text.windows(6).any(|word| word == b"defset");

    match (theirs.status.code(), is_accepted) {
        _ if is_stale => Verdict::NoAnswer,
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

/// Drops runs of lines for as long as the two still differ in the same way.
fn shrink(text: &str, action: &str, difference: &str) -> String {
    let kind = |difference: &str| difference.split(':').next().map(str::to_owned);
    let differs = |lines: &[&str]| matches!(compare(lines.concat().as_bytes(), action), Verdict::Differ(found) if kind(&found) == kind(difference));
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for length in [8, 4, 3, 2, 1, 3, 2, 1] {
        for start in (0..lines.len()).rev() {
            let shorter = [&lines[..start], &lines[lines.len().min(start + length)..]].concat();
            if differs(&shorter) {
                lines = shorter;
            }
        }
    }
    lines.concat()
}

/// Compares as [`compare`] does, and fails on a difference, which is shrunk first.
pub fn agree(text: &str, action: &str, seed: u64) -> Verdict {
    let verdict = compare(text.as_bytes(), action);
    if let Verdict::Differ(difference) = &verdict {
        let small = shrink(text, action, difference);
        let Verdict::Differ(difference) = compare(small.as_bytes(), action) else {
            panic!("seed {seed}: {difference}")
        };
        panic!("seed {seed}, --{action}:\n{small}\n{difference}");
    }
    verdict
}

/// The first `count` seeds, or those that `TDLAB_SEEDS` gives as `FIRST..END`.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    std::env::var("TDLAB_SEEDS").map_or(0..count, |seeds| {
        let (first, end) = seeds.split_once("..").expect("TDLAB_SEEDS is FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    })
}
