//! The stream of statements without the evaluator, for tests and fuzzing.

use super::ast::TopLevel;
use super::{Interruption, Reader, Stream, reserved_names};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::options::Options;
use tdlab_base::source::{Files, Sources};

/// Parses a whole input and gives its syntax errors.
pub fn parse_only(options: &Options, files: &dyn Files) -> (Sources, Vec<Diagnostic>) {
    let (mut reader, mut sources, mut names) = (Reader::default(), Sources::default(), reserved_names());
    let (mut diagnostics, mut open) = (Vec::new(), 0);
    loop {
        let stream =
            Stream::new(&mut reader, &mut sources, &mut names, &mut diagnostics, files, options, &|_| false);
        match stream.top_level(&bumpalo::Bump::new(), open > 0) {
            Err(Interruption::Fatal(error)) => break diagnostics.push(*error),
            Ok((TopLevel::End(end), _)) if open > 0 => {
                break diagnostics.push(Diagnostic::error(
                    "syntax",
                    end,
                    "expected `}`, found the end of the file",
                ));
            }
            Err(Interruption::Needs { .. }) | Ok((TopLevel::End(_), _)) => break,
            Ok((TopLevel::Open { .. }, _)) => open += 1,
            Ok((TopLevel::Close, _)) => open -= 1,
            Ok((TopLevel::Statement(_), _)) => {}
        }
    }
    (sources, diagnostics)
}
