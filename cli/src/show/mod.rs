//! `tdlab show`, which tells what one record makes.

mod machine;
mod mlir;
mod page;

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use tdlab_core::Project;
use tdlab_core::backend::places;
use tdlab_core::encodings::{Choice, Encodings, mc_test};
use tdlab_core::show::{Card, NoCard, card};

use crate::inspect::{AsSaved, ask};
use crate::machine_code::Endian;
use crate::{Failure, Outcome, output, report, source};

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    /// One object
    Json,
    /// An instruction as a test for llvm-mc
    LlvmMc,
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
    /// The triple of the test for llvm-mc [default: the target's name]
    #[arg(long, value_name = "NAME")]
    triple: Option<String>,
    /// The order of a word's bytes in that test, which the records do not give
    #[arg(long, value_enum, default_value = "little")]
    endian: Endian,
}

impl Command {
    pub fn run(self) -> Outcome {
        ask(&self.source, &self.file, |project| {
            let card = card(project, &self.record).map_err(|refusal| match refusal {
                NoCard::Unknown(message) => Failure::Message(message),
                NoCard::Broken(error) => {
                    report::print(&[*error], project.sources());
                    Failure::Reported
                }
            })?;
            let text = match (self.format, &card) {
                (Format::Text, Card::Mlir(card)) => mlir::describe(card, project.sources()),
                (Format::Text, Card::Machine(card)) => machine::describe(card, project.sources()),
                (Format::LlvmMc, _) => {
                    self.test(project).map_err(|it| Failure::Message(report::printable(&it)))?
                }
                (Format::Json, _) => {
                    let mut json = places::with(&AsSaved(project.sources()), || json!(card));
                    respell_places(&mut json);
                    format!("{json:#}\n")
                }
            };
            output::print(&text)
        })
    }

    fn test(&self, project: &Project) -> Result<String, String> {
        let def = project.records().def(&self.record).filter(|def| def.is_a("Instruction"));
        let (def, encodings) =
            def.zip(project.backend::<Encodings>()).ok_or("only an instruction has a test for llvm-mc")?;
        let choice = Choice { big_endian: Some(self.endian == Endian::Big), ..Choice::default() };
        mc_test(project.input(), &encodings, def, self.triple.as_deref(), &choice)
    }
}

/// Makes each place a file, a line and a column, as in the command's other JSON.
fn respell_places(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(respell_places),
        Value::Object(entries) => {
            entries.values_mut().for_each(respell_places);
            let is_place = |key: &str| key == "place" || key.ends_with("Place");
            for (_, place) in entries.iter_mut().filter(|(key, place)| is_place(key) && !place.is_null()) {
                let start = &place["start"];
                *place = json!({ "file": place["path"], "line": start["line"], "column": start["column"] });
            }
        }
        _ => {}
    }
}
