//! `tdlab query`, which lists the records that match a query.

use std::io::{self, BufWriter, Write};

use clap::{Args, ValueEnum};
use tdlab_core::Records;
use tdlab_core::inspect::{Query, RecordId, Table};

use super::{aligned, ask, printable};
use crate::{Failure, Outcome, output, report, source};

/// The bytes of a value that fit a cell of text.
const LONGEST_CELL: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Names, or a table with long values cut
    Text,
    Csv,
    /// One array of objects
    Json,
    /// As `--print-records` shows them
    Records,
    /// Only how many there are
    Count,
}

#[derive(Args)]
#[command(after_help = "\
Every term of a query must hold. `a | b` is either, and `!a` is not. `*` stands for any text.
  add  V_*_e32     part of a name, a class, or a whole name with `*`; in any case
  name:ADD  class:Instruction  defm:Multiclass  uses:Def  has:Field  is:anonymous
  file:A.td  from:A.td:12
  Size=4  Size!=4  Size>=4  Asm~text  Twin=?  Predicates=HasV  Predicates=[]
  Predicates.CondString~AVX  Inst{6-0}=0b0110011")]
pub struct Command {
    /// The file to read; `-` is standard input
    file: String,
    /// The query; quote it from the shell [default: every record]
    query: Vec<String>,
    #[command(flatten)]
    source: source::Flags,
    /// List classes instead of defs
    #[arg(long)]
    classes: bool,
    /// Show these fields or paths as columns
    #[arg(long, value_name = "FIELD,...", value_parser = Table::parse)]
    fields: Option<Table>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Command {
    pub fn run(self) -> Outcome {
        let text = self.query.join(" ");
        let query = Query::parse(&text).map_err(|error| {
            let indent = " ".repeat(printable(text.get(..error.start).unwrap_or_default()).chars().count());
            Failure::Message(format!("{}\n  {}\n  {indent}^", printable(&error.message), printable(&text)))
        })?;
        let table = self.fields.clone().unwrap_or_default();
        ask(&self.source, &self.file, |project| {
            let records = project.records();
            // After an error, the field may be one that a lost record would have had.
            let unknown = match table.doubt(records) {
                Some(unknown) if !project.has_errors() => return Err(Failure::Message(unknown)),
                unknown => unknown,
            };
            for doubt in [query.doubt(&*project), unknown].into_iter().flatten() {
                report::to_stderr(&format!("tdlab: warning: {}\n", printable(&doubt)));
            }
            let rows: Vec<RecordId> = if self.classes {
                query.classes(&*project).into_iter().map(Into::into).collect()
            } else {
                query.defs(&*project).into_iter().map(Into::into).collect()
            };
            let mut out = BufWriter::new(io::stdout().lock());
            (self.write(records, &rows, &table, &mut out).and_then(|()| out.flush()))
                .map_err(|error| output::failure("-", &error))
        })
    }

    fn write(
        &self,
        records: &Records,
        rows: &[RecordId],
        table: &Table,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self.format {
            Format::Csv => table.write_csv(records, rows, out),
            Format::Json => table.write_json(records, rows, out),
            Format::Count => writeln!(out, "{}", rows.len()),
            Format::Records => rows.iter().try_for_each(|&id| match id {
                RecordId::Def(def) => write!(out, "{}", records.def_at(def)),
                RecordId::Class(class) => write!(out, "{}", records.class_at(class)),
            }),
            Format::Text => {
                let heading = self
                    .fields
                    .iter()
                    .map(|it| ["NAME"].into_iter().chain(it.columns()).map(String::from).collect());
                let lines = rows.iter().map(|&id| {
                    let cells = table.row(records, id, LONGEST_CELL).into_iter();
                    let cells = cells.map(|cell| cell.unwrap_or_default().written());
                    [id.name(records)].into_iter().chain(cells).map(|cell| printable(&cell)).collect()
                });
                aligned(&heading.chain(lines).collect::<Vec<_>>())
                    .try_for_each(|line| writeln!(out, "{line}"))
            }
        }
    }
}
