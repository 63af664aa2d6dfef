//! Clang's MVE and CDE intrinsics: a model of the records, the files generated from it, and checks of it.

mod catalog;
mod check;
mod emit;
mod explain;
mod generated;
mod ir;
mod mistake;
mod model;
mod read;
mod requests;
mod spelling;

pub use catalog::{Catalog, Family};
pub use emit::{OUTPUTS, Output};
pub use explain::{Explanation, Function, Lanes, Link, Slot, Statement};
pub use generated::{DagNode, DagText, Excerpt, Ir, IrLine, NumberedLine};
pub use model::{Immediate, LaneKind};

use std::io::Write;

use check::Finding;
use emit::Extension;
use model::Model;
use tdlab_backend::diagnostic::{Diagnostic, Severity};
use tdlab_backend::records::Records;
use tdlab_backend::source::{Sources, Span};
use tdlab_backend::{Asked, Backend, Companion, GenerateError, Input, Requests, Settings, Sliced, Work};

/// The MVE and CDE intrinsics of a project.
#[derive(Default)]
pub struct Mve {
    model: Model,
    findings: Vec<Finding>,
}

impl Mve {
    /// The intrinsics, checked and ready to browse.
    pub fn catalog<'a>(&'a self, input: Input<'a>) -> Catalog<'a> {
        let Input { records, sources, settings, .. } = input;
        Catalog {
            settings,
            records,
            sources,
            model: &self.model,
            findings: &self.findings,
            header: input.companion::<Self>(),
        }
    }
}

impl Backend for Mve {
    const NAME: &str = "mve";
    const CODES: &str = include_str!("codes.md");
    const ACTIONS: &[&str] = &emit::ACTIONS;
    const CUES: &[&str] = &["PrimitiveType"];

    fn requests<'a>(list: &mut impl Requests<Asked<'a, Self>>) {
        requests::list(list);
    }

    fn companion(input: Input<'_>) -> Option<Companion> {
        // Since the releases with an old schema, many of LLVM's intrinsics have changed.
        has_schema(input.records).then(|| ir::companion(input, assumption(input.records).is_some()))?
    }

    fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        if has_schema(work.input.records) {
            return self.model.read(work);
        }
        self.model = Model::default();
        Ok(())
    }

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        let Input { records, sources, .. } = work.input;
        self.findings = check::all(records, sources, &self.model, work.input.companion::<Self>());
        Ok(())
    }

    fn findings(&self, input: Input<'_>, out: &mut Vec<Diagnostic>) {
        out.extend(assumption(input.records));
        out.extend(self.catalog(input).unchecked());
        out.extend(self.catalog(input).findings());
    }

    fn generate(
        &self,
        action: &str,
        input: Input<'_>,
        out: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>, GenerateError> {
        let output =
            OUTPUTS.iter().find(|output| output.action == action).ok_or(GenerateError::UnknownAction)?;
        let mut written = Ok(());
        let mut drain = |text: &mut String| {
            if written.is_ok() {
                written = out.write_all(text.as_bytes());
            }
            text.clear();
        };
        let rest = generate(*output, input.records, input.sources, &self.model, input.settings, &mut drain);
        drain(&mut rest.map_err(GenerateError::Refused)?);
        written?;
        Ok(assumption(input.records).into_iter().collect())
    }
}

/// Tells Clang's class `Intrinsic` from LLVM's, which has the same name.
fn has_schema(records: &Records) -> bool {
    records.class("PrimitiveType").is_some()
        && records
            .class("Intrinsic")
            .is_some_and(|class| class.fields().any(|field| field.name() == "codegen"))
}

fn generate(
    output: Output,
    records: &Records,
    sources: &Sources,
    model: &Model,
    settings: &Settings,
    drain: &mut dyn FnMut(&mut String),
) -> Result<String, Vec<Diagnostic>> {
    let lacks = |classes: &str, help: &str| {
        let message = format!("`-{}` needs {classes}", output.action);
        vec![Diagnostic::error("unknown-class", Span::default(), message).with_help(help)]
    };
    if !has_schema(records) {
        let help = "include \"tdlab/mve.td\", or Clang's \"arm_mve_defs.td\"";
        return Err(lacks("the classes `PrimitiveType` and `Intrinsic` of an MVE schema", help));
    }
    let diagnostics = |findings: Vec<Finding>| findings.into_iter().map(|finding| finding.diagnostic);
    let errors: Vec<_> = diagnostics(check::errors(records, sources, model)).collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    let macros = match output.extension {
        Extension::Mve => Vec::new(),
        Extension::Cde if records.class("FunctionMacro").is_some() => {
            read::macros(records).map_err(|error| vec![*error])?
        }
        Extension::Cde => {
            return Err(lacks("the class `FunctionMacro`", "Clang defines it in \"arm_cde.td\""));
        }
    };
    emit::write(output, model, &macros, settings, drain).ok_or_else(|| {
        diagnostics(check::all(records, sources, model, None)).filter(Diagnostic::is_error).collect()
    })
}

/// A note on the fields that an old schema lacks.
fn assumption(records: &Records) -> Option<Diagnostic> {
    let class = records.class("Intrinsic").filter(|_| has_schema(records))?;
    let lacking =
        read::ASSUMED_FIELDS.iter().filter(|(name, _)| class.fields().all(|field| field.name() != *name));
    let (names, values): (Vec<_>, Vec<_>) = lacking.copied().unzip();
    let message = format!(
        "class `Intrinsic` lacks `{}`, which clang-tblgen 22 would refuse; tdlab assumes `{}`",
        names.join("` and `"),
        values.join("` and `"),
    );
    (!names.is_empty()).then(|| Diagnostic::new(Severity::Note, "mve-old-schema", class.span(), message))
}
