//! `tdlab show`, which tells what one record makes.

mod mlir;

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use tdlab_core::backend::places;
use tdlab_core::show::{Card, NoCard, card};

use crate::inspect::{AsSaved, ask};
use crate::{Failure, Outcome, output, report, source};

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    /// One object
    Json,
}

#[derive(Args)]
#[group(id = "show")]
pub struct Command {
    /// The file to read; `-` is standard input
    file: String,
    /// A def's name, or its name in IR, such as `arith.addi`
    record: String,
    #[command(flatten)]
    source: source::Flags,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Command {
    pub fn run(self) -> Outcome {
        ask(&self.source, &self.file, |project| {
            let card = card(project.input(), &self.record).map_err(|refusal| match refusal {
                NoCard::Unknown(message) => Failure::Message(message),
                NoCard::Broken(error) => {
                    report::print(&[*error], project.sources());
                    Failure::Reported
                }
            })?;
            let text = match (self.format, &card) {
                (Format::Text, Card::Mlir(card)) => mlir::describe(card, project.sources()),
                (Format::Json, _) => {
                    let mut json = places::with(&AsSaved(project.sources()), || json!(card));
                    respell_places(&mut json);
                    format!("{json:#}\n")
                }
            };
            output::print(&text)
        })
    }
}

/// Makes each place a file, a line and a column, as in the command's other JSON.
fn respell_places(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(respell_places),
        Value::Object(entries) => {
            entries.values_mut().for_each(respell_places);
            if let Some(place) = entries.get_mut("place").filter(|place| !place.is_null()) {
                let start = &place["start"];
                *place = json!({ "file": place["path"], "line": start["line"], "column": start["column"] });
            }
        }
        _ => {}
    }
}
