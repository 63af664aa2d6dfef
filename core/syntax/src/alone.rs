//! The parser without the evaluator, for fuzzing and for telling whether a text is TableGen.

use super::ast::TopLevel;
use super::{Interruption, Parser, Reader, Stream, reserved_names};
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
        let mut parser = Parser::new(stream);
        match (parser.top_level(open > 0), parser.finish()) {
            (_, Err(Interruption::Fatal(error))) => break diagnostics.push(*error),
            (_, Err(Interruption::Needs(_))) | (TopLevel::End(_), _) => break,
            (TopLevel::Open { .. }, _) => open += 1,
            (TopLevel::Close, _) => open -= 1,
            (TopLevel::Statement(_), _) => {}
        }
    }
    (sources, diagnostics)
}
