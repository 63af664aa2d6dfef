//! `tdlab why`, which explains a field or a record.

use std::io::Write;

use clap::{Args, ValueEnum};
use tdlab_core::Project;
use tdlab_core::inspect::RecordId;

use super::{ask, why_json, why_text};
use crate::{Failure, Outcome, output, source};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct Command {
    /// The file to read; `-` is standard input
    file: String,
    /// A def or a class; `class NAME` if a def has that name too
    record: String,
    /// One of its fields [default: explain the record itself]
    field: Option<String>,
    #[command(flatten)]
    source: source::Flags,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Command {
    pub fn run(self) -> Outcome {
        ask(&self.source, &self.file, |project| {
            let text = self.answer(project).map_err(Failure::Message)?;
            anstream::stdout().write_all(text.as_bytes()).map_err(|error| output::failure("-", &error))
        })
    }

    fn answer(&self, project: &mut Project) -> Result<String, String> {
        let (record, field) = match self.field.as_deref() {
            Some(field) => (RecordId::find(project.records(), &self.record)?, Some(field)),
            None if let Some(def) = project.records().def(&self.record) => (def.into(), None),
            None => RecordId::select(project.records(), &self.record)?,
        };
        // All the ranges of `bits` are explained together.
        if let Some(field) = field.and_then(|field| field.split('{').next()) {
            let explanation = project.why(record, field)?;
            return Ok(match self.format {
                Format::Text => why_text::field(project, record, field, &explanation),
                Format::Json => format!("{:#}\n", why_json::field(project, record, &explanation)),
            });
        }
        let provenance = project.provenance(record);
        let (referrers, _) = project.listing().named_referrers(project.records(), record, usize::MAX);
        Ok(match self.format {
            Format::Text => why_text::record(project, record, &provenance, &referrers),
            Format::Json => format!("{:#}\n", why_json::record(project, record, &provenance, &referrers)),
        })
    }
}
