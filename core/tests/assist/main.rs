//! The editor's questions, asked of small texts and of real targets.

mod completion;
mod description;
mod formats;
mod formatter;
mod line_numbers;
mod navigation;
mod real;
mod rename;

use tdlab_core::assist::{Analysis, Entry};
use tdlab_core::{Options, Project};

const LIBRARY: &str =
    "#ifndef LIB\n#define LIB\n// Gives light.\nclass Lamp<int watts, string colour = \"white\"> {
  int Watts = watts; // At full power.\n  bits<8> Code = 0;\n}\n#endif\n";

/// Asks about `main.td`, in whose text `‸` is the cursor, after evaluating it.
fn ask<T>(text: &str, question: impl FnOnce(&mut Analysis, u32) -> T) -> T {
    let (offset, text) = (text.find('‸').unwrap_or(0), text.replace(['‸', '«', '»'], ""));
    let files = [("main.td", text.as_str()), ("inc/lib.td", LIBRARY)];
    let mut options = Options::new("main.td");
    options.include_dirs.push("inc".into());
    let project = Project::evaluate(options, &files);
    question(&mut project.analysis(&files, &[], "main.td").unwrap(), offset as u32)
}

fn labels(entries: &[Entry]) -> Vec<String> {
    entries.iter().map(|entry| entry.label.clone()).collect()
}
