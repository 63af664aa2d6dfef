//! The commands that ask about the records of a file.

mod query;
mod why;
mod why_json;
mod why_text;

pub use why_json::AsSaved;

use clap::Subcommand;
use tdlab_core::Project;

use crate::report::printable;
use crate::{Failure, Outcome, report, source};

#[derive(Subcommand)]
pub enum Command {
    /// Show why a field has its value, or how a record came to be
    Why(why::Command),
    /// List the records that match a query
    Query(query::Command),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Why(why) => why.run(),
            Self::Query(query) => query.run(),
        }
    }
}

/// Evaluates a file and asks about it. After an error, the records that it spared are still
/// answered for, but the command fails.
pub fn ask(flags: &source::Flags, file: &str, question: impl FnOnce(&mut Project) -> Outcome) -> Outcome {
    let project = flags.evaluate(file)?;
    let errors: Vec<_> = project.diagnostics().iter().filter(|it| it.is_error()).cloned().collect();
    report::print(&errors, project.sources());
    question(project).map_err(|failure| match failure {
        Failure::Message(message) => Failure::Message(printable(&message)),
        other => other,
    })?;
    if errors.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

/// Rows as lines in which the columns line up. A cell that is wider than is useful just pushes the rest.
pub fn aligned(rows: &[Vec<String>]) -> impl Iterator<Item = String> {
    const WIDEST: usize = 60;
    let width = |column: usize| {
        let widths = rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count());
        widths.max().unwrap_or(0).min(WIDEST)
    };
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    rows.iter().map(move |row| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().into()
    })
}
