//! Runs an evaluation, and on a terminal says how far a long one has got.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use tdlab_core::{Files, Options, Progress, Project};

/// An evaluation that ends sooner shows nothing.
const QUIET: Duration = Duration::from_millis(500);
/// Operations between looks at the clock.
const BUDGET: u64 = 1_000_000;

pub fn evaluate(options: Options, files: &dyn Files) -> Project {
    let mut project = Project::new(options);
    run(&mut project, files);
    project
}

/// Evaluates what is left of a project.
pub fn run(project: &mut Project, files: &dyn Files) {
    if !io::stderr().is_terminal() {
        project.run(files, u64::MAX);
        return;
    }
    let style = ProgressStyle::with_template("{spinner} {wide_msg}");
    let line = ProgressBar::new_spinner().with_style(style.unwrap_or(ProgressStyle::default_spinner()));
    let start = Instant::now();
    while project.run(files, BUDGET) == Progress::Working {
        if start.elapsed() >= QUIET {
            let defs = HumanCount(project.records().def_count() as u64);
            let path = project.sources().path(project.position().source).replace(char::is_control, " ");
            line.set_message(format!("{defs} defs so far, in {path}"));
            line.tick();
        }
    }
    line.finish_and_clear();
}
