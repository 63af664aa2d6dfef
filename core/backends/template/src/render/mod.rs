//! Runs a template over the records, with the library that it may call.

mod describe;

use minijinja::Value;
use tdlab_backend::Input;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::source::{SourceId, Span};

use crate::library;
use crate::prepare::{Prepared, parts_of};
use crate::run::Run;
use crate::run::writer::{Origin, Writer};
use describe::describe;

/// What a template wrote and reported.
#[derive(Debug, Default)]
pub struct Output {
    /// None if there is an error.
    pub text: Option<String>,
    /// Its errors and warnings, in the template or at the records.
    pub diagnostics: Vec<Diagnostic>,
    /// Of each of the first [`TRACED_LINES`](crate::limits::TRACED_LINES) lines.
    pub origins: Vec<Origin>,
}

impl Output {
    pub(crate) fn failed(error: Diagnostic) -> Self {
        Self { diagnostics: vec![error], ..Self::default() }
    }
}

/// The template and all that it names, directly or not. One that is absent is left for the run to report.
fn prepare_all(input: Input<'_>, template: SourceId) -> Result<Vec<Prepared>, Box<Diagnostic>> {
    let (sources, mut wanted, mut all) = (input.sources, vec![template], Vec::new());
    while let Some(&source) = wanted.get(all.len()) {
        all.push(Prepared::new(sources, source)?);
        for part in parts_of(sources, source).iter().filter_map(|path| sources.attached(path)) {
            if !wanted.contains(&part) {
                wanted.push(part);
            }
        }
    }
    Ok(all)
}

/// Runs a template that is attached to the sources, as its parts must be, for at most so many steps.
pub fn render(input: Input<'_>, template: SourceId, steps: u64) -> Output {
    let prepared = match prepare_all(input, template) {
        Ok(prepared) => prepared,
        Err(error) => return Output::failed(*error),
    };
    let run = Run::new(input, steps);
    let start = Span { source: template, start: 0, end: 0 };
    let mut writer = Writer::new(&run, &prepared, start);
    let outcome = run.lend(|| {
        let mut environment = library::environment(steps);
        for each in &prepared {
            environment.add_template(input.sources.path(each.source), &each.text)?;
        }
        let root = environment.get_template(input.sources.path(template))?;
        root.render_captured_to(Value::UNDEFINED, &mut writer).map(drop)
    });
    run.namespaces.release();

    let mut diagnostics = run.take_reports(start);
    diagnostics.extend(outcome.err().map(|error| describe(&run, &prepared, &error, writer.position())));
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Output { diagnostics, ..Output::default() };
    }
    let (text, origins) = writer.finish();
    Output { text: Some(text), diagnostics, origins }
}
