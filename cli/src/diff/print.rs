//! Writes a diff for people and for tools.

use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use tdlab_core::diff::{Comparison, Diff};

use super::lines::{TEXT_LIMIT, heading, line, totals};
use crate::report::printable;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// A line for each cause, and under it one for each change
    Text,
    /// One object
    Json,
    /// For a pull request's comment or a job's summary
    Markdown,
}

pub fn write(
    comparison: &mut Comparison<'_>,
    diff: &Diff,
    format: Format,
    is_summary: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    if format == Format::Json {
        super::json::write(comparison, diff, is_summary, &mut out)?;
        return out.flush();
    }
    if format == Format::Markdown {
        out.write_all(super::markdown::render(comparison, diff, is_summary).as_bytes())?;
        return out.flush();
    }
    for group in &diff.groups {
        writeln!(out, "{}", printable(&heading(comparison, group)))?;
        for change in group.changes.iter().filter(|_| !is_summary) {
            writeln!(out, "  {}", printable(&line(&comparison.describe(change, TEXT_LIMIT))))?;
        }
    }
    totals(diff).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()
}
