//! Whole outputs: what an action writes, a table of records, and all that was reported.

use std::io;

use serde::Serialize;
use tdlab_core::backend::Requests;
use tdlab_core::inspect::Table;
use tdlab_core::{Diagnostic, GenerateError, Project};
use ts_rs::TS;

use crate::records::RecordFilter;
use crate::{Answer, Bytes, Session};

const LARGEST_TABLE: usize = 200 << 20;

/// The output of an action with its warnings, or the errors for which it refuses.
#[derive(Serialize, TS)]
struct Generated {
    output: Option<Bytes>,
    problems: Vec<Diagnostic>,
}

pub(crate) fn requests(list: &mut impl Requests<Session>) {
    list.add("diagnostics", [], |session: &Session| Ok(session.project().diagnostics().to_vec()));
    list.add("findings", [], |session: &Session| Ok(session.project().findings()));
    list.add("generate", ["action"], generate);
    list.add("recordTable", ["filter", "isJson"], record_table);
}

/// Carries out an action of `llvm-tblgen` or `clang-tblgen`, such as `print-records`.
fn generate(session: &Session, action: String) -> Answer<Generated> {
    let (mut out, actions) = (Vec::new(), Project::actions());
    match actions.contains(&&*action).then(|| session.project().generate(&action, &mut out)) {
        Some(Ok(warnings)) => Ok(Generated { output: Some(Bytes(out)), problems: warnings }),
        Some(Err(GenerateError::Refused(errors))) => Ok(Generated { output: None, problems: errors }),
        _ => Err(format!("there is no action `{action}`; there are {}", actions.join(", ")).into()),
    }
}

/// A file that refuses to outgrow a browser's memory.
struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LARGEST_TABLE { Ok(0) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// All the matches with the filter's columns, as JSON or else as CSV.
fn record_table(session: &Session, filter: RecordFilter, is_json: bool) -> Answer<Bytes> {
    let (table, rows) = (filter.table(session)?, filter.window(session, 0, usize::MAX)?.ids);
    let write = if is_json { Table::write_json } else { Table::write_csv };
    let mut file = Bounded(Vec::new());
    write(&table, session.project().records(), &rows, &mut file)
        .map_err(|_| "the table is too large to save here; `tdlab query` can write it")?;
    Ok(Bytes(file.0))
}
