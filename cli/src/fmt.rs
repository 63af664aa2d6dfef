//! `tdlab fmt`, which lays out files in LLVM's style.

use std::path::Path;

use clap::Args;
use tdlab_core::formatter::{SyntaxError, format, respacings};
use tdlab_core::{Diagnostic, SourceId, Sources, decode};

use crate::input::read_input;
use crate::report::{self, counted, printable};
use crate::{Failure, Outcome, headers, output};

#[derive(Args)]
pub struct Command {
    /// The files to format in place, or folders of them; `-` is standard input, which goes to standard output
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<String>,
    /// Write nothing, name the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

impl Command {
    /// A file that is refused does not keep the others from being formatted.
    pub fn run(self) -> Outcome {
        let mut outcome = Ok(());
        for file in self.files.iter().flat_map(|path| files_at(path)) {
            if let Err(failure) = self.format_file(&file) {
                failure.report();
                outcome = Err(Failure::Reported);
            }
        }
        outcome
    }

    fn format_file(&self, file: &str) -> Outcome {
        let (name, saved) = read_input(file)?;
        let formatted = format(&saved).map_err(|error| refuse(name, &saved, error))?;
        if self.check && formatted != saved {
            return Err(tell_difference(name, saved));
        }
        if self.check || file != "-" && formatted == saved {
            return Ok(());
        }
        output::write(file, false, |out| {
            out.write_all(&formatted).map_err(|error| output::failure(file, &error))
        })
    }
}

/// A file itself, or the `.td` files below a folder.
fn files_at(path: &str) -> Vec<String> {
    if Path::new(path).is_dir() { headers::all_below(Path::new(path)) } else { vec![path.into()] }
}

fn refuse(name: &str, saved: &[u8], SyntaxError { extent, code, message }: SyntaxError) -> Failure {
    let mut sources = Sources::default();
    let source: SourceId = sources.attach(tdlab_core::backend::source::File::new(name, Some(saved.into())));
    let error = Diagnostic::error(code, extent.in_source(source), message);
    report::print(&[error.with_help("the file was not formatted")], &sources);
    Failure::Reported
}

fn tell_difference(name: &str, saved: Vec<u8>) -> Failure {
    let text = decode(saved).0;
    let edits = respacings(&text).unwrap_or_default();
    let first = edits.first().map_or(0, |edit| edit.end as usize);
    let line = text[..first].iter().filter(|&&byte| byte == b'\n').count() + 1;
    let places = counted(edits.len(), "place");
    report::to_stderr(&format!("{}:{line}: not formatted, in {places}\n", printable(name)));
    Failure::Reported
}
