//! `tdlab opcodes`, which tells which values of some bits are taken and which are free.

use clap::Args;
use tdlab_core::encodings::{Encodings, MapCell, MapQuery};

use crate::inspect::{aligned, ask};
use crate::report::{Format, printable};
use crate::{Failure, Outcome, output, source};

/// The instructions that are named on a cell's line.
const MOST_NAMED: usize = 3;

#[derive(Args)]
#[group(id = "opcodes")]
pub struct Command {
    /// The target's root file
    file: String,
    /// The bits to draw the map over, as in 14-12,6 [default: those that tell most instructions apart]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = range)]
    bits: Vec<(u8, u8)>,
    /// The other bits to hold, each 0, 1 or -, and ending with bit 0; a line of the map will do
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    fixed: Option<String>,
    /// The width of the instructions, in bits [default: the commonest]
    #[arg(long, value_name = "NUMBER")]
    width: Option<usize>,
    /// Count only the instructions of this DecoderNamespace
    #[arg(long, value_name = "NAME")]
    namespace: Option<String>,
    /// Count only the encodings of this hardware mode
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// How to print the map
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    source: source::Flags,
}

/// The highest and the lowest bit of `14-12`, `12-14` or `6`.
fn range(text: &str) -> Result<(u8, u8), std::num::ParseIntError> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last): (u8, u8) = (first.trim().parse()?, last.trim().parse()?);
    Ok((first.max(last), first.min(last)))
}

impl Command {
    pub fn run(self) -> Outcome {
        let Self { file, bits, fixed, width, namespace, mode, format, source } = self;
        let bits = bits.into_iter().flat_map(|(high, low)| (low..=high).rev()).map(usize::from).collect();
        let query = MapQuery { width, namespace, mode, bits: Some(bits), fixed };
        ask(&source, &file, |project| {
            let backend = project.backend::<Encodings>().ok_or(Failure::Reported)?;
            let map =
                backend.opcode_map(project.input(), &query).map_err(|it| Failure::Message(printable(&it)))?;
            if format == Format::Json {
                return output::print(&format!("{:#}\n", serde_json::json!(map)));
            }
            let rows: Vec<_> =
                map.cells.iter().map(|cell| vec![cell.pattern.clone(), describe(cell)]).collect();
            output::print(&aligned(&rows).map(|line| printable(&line) + "\n").collect::<String>())
        })
    }
}

fn describe(cell: &MapCell) -> String {
    if cell.count == 0 {
        return "free".into();
    }
    let mut text = cell.records[..cell.records.len().min(MOST_NAMED)].join(" ");
    if cell.count > MOST_NAMED {
        text += &format!(" and {} more", cell.count - MOST_NAMED);
    }
    if let Some(free) = &cell.free {
        text += &format!("; {free} is free");
    }
    text
}
