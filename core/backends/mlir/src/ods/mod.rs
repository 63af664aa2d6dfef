//! Finds what `mlir-tblgen` would refuse in a dialect, and says where, why and how to mend it.
//! Shows what its ops and rewrites make.

#![allow(
    clippy::result_large_err,
    reason = "a record of the wrong shape is rare, and its error is kept whole"
)]

mod card;
mod checks;
mod cpp;
mod deprecated;
mod docs;
mod format;
mod model;
mod report;
mod rewrite;
mod sample;

pub use card::{
    Card, FormatPiece, Head, MemberRow, OpCard, ParametricCard, RewriteCard, Written, card, names_in_ir,
};
pub use cpp::{Cpp, Hook};
pub use sample::{Change, Piece, Sample};

use std::io::Write;

use tdlab_backend::diagnostic::{Diagnostic, merge_equal};
use tdlab_backend::records::{Def, Records};
use tdlab_backend::{Asked, Backend, GenerateError, Input, PerDef, Requests, Setting, Sliced, Work};

pub use checks::names_member;
pub use format::words;
use model::{Op, Parametric};
use report::Report;

/// The checks of MLIR's records.
#[derive(Default)]
pub struct Mlir {
    /// They depend on whether the file has `InferTypeOpInterface`, which may be included after an op.
    findings: PerDef<Diagnostic, bool>,
}

/// Tells MLIR's classes from others of the same names, such as LLVM's `Pattern`.
fn has_schema(records: &Records) -> bool {
    let has = |class, field| records.class(class).is_some_and(|it| it.fields().any(|it| it.name() == field));
    has("Dialect", "cppNamespace") && has("Constraint", "predicate")
}

fn check(input: Input<'_>, def: Def<'_>) -> Vec<Diagnostic> {
    let mut report = Report::new(input, def);
    let outcome = if def.is_a("Op") {
        Op::read(def, &report).map(|op| checks::op(&op, &mut report))
    } else if def.is_a("AttrOrTypeDef") {
        Parametric::read(def, &report).map(|parametric| checks::parametric(&parametric, &mut report))
    } else if def.is_a("Pattern") && def.get("sourcePattern").is_some() {
        rewrite::check(def, &report)
    } else {
        checks::other(def, &report)
    };
    report.finish(outcome)
}

impl Backend for Mlir {
    const NAME: &str = "mlir";
    const CODES: &str = include_str!("codes.md");
    const SETTINGS: &[Setting] = docs::SETTINGS;
    const ACTIONS: &[&str] = docs::ACTIONS;
    const CUES: &[&str] = &["cppNamespace"];

    fn requests<'a>(list: &mut impl Requests<Asked<'a, Self>>) {
        card::requests::list(list);
    }

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        let input = work.input;
        if !has_schema(input.records) {
            self.findings.clear();
            return Ok(());
        }
        let can_infer = input.records.def(model::INFERENCE).is_some();
        self.findings.depend_on(&can_infer);
        self.findings.read_all(work, |def, _| check(input, def))
    }

    fn findings(&self, input: Input<'_>, out: &mut Vec<Diagnostic>) {
        let findings = self.findings.with_defs().map(|(def, finding)| (vec![def], finding.clone()));
        out.extend(merge_equal(findings.collect()).into_iter().map(|(_, finding)| finding));
        out.extend(deprecated::uses(input));
    }

    fn generate(
        &self,
        action: &str,
        input: Input<'_>,
        out: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>, GenerateError> {
        let uses = deprecated::uses(input);
        if uses.iter().any(Diagnostic::is_error) {
            return Err(GenerateError::Refused(uses));
        }
        out.write_all(docs::write(action, input)?.as_bytes())?;
        Ok(uses)
    }
}
