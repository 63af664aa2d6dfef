//! Lost predicates: real instructions that are not held to what the pseudo they were built from requires.

mod link;
mod machine;
mod overridden;
mod report;

pub use overridden::Overridden;

use machine::Machines;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::Map;
use tdlab_backend::names::Symbol;
use tdlab_backend::records::{DefId, Records};
use tdlab_backend::source::Span;
use tdlab_backend::{Input, Subject};

pub const CODES: &str = include_str!("codes.md");

/// The field of a real instruction that the assembler reads.
const FINAL: &str = "Predicates";
/// The fields of a pseudo whose predicates must reach it.
const REQUIRED: [&str; 2] = ["SubtargetPredicate", "OtherPredicates"];

/// Which lost predicates are reported.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Whether all are, and not just those that let some machine assemble what it lacks.
    pub is_plain: bool,
    /// The class of the features that each stand for a bare generation of processors.
    pub generation_class: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self { is_plain: false, generation_class: "SubtargetFeatureGeneration".into() }
    }
}

/// One predicate of a pseudo that a real instruction lacks.
struct Loss {
    real: DefId,
    pseudo: DefId,
    predicate: DefId,
    /// The pseudo's field that holds it.
    field: Symbol,
    /// Where the pseudo is passed as an argument.
    passed: Span,
    /// Worked out when findings are first asked for; none inside if it is not to be reported.
    verdict: Option<Option<report::Verdict>>,
}

#[derive(Default)]
pub struct Predicates {
    settings: Settings,
    /// In the order of their reals.
    losses: Vec<Loss>,
    machines: Machines,
}

impl Predicates {
    pub fn configure(&mut self, settings: Settings) {
        if settings != self.settings {
            (self.settings, self.machines) = (settings, Machines::default());
            self.losses.iter_mut().for_each(|loss| loss.verdict = None);
        }
    }

    fn judge(&mut self, records: &Records) {
        if self.machines.update(records, &self.settings.generation_class) {
            self.losses.iter_mut().for_each(|loss| loss.verdict = None);
        }
        let mut witnesses = Map::default();
        for loss in self.losses.iter_mut().filter(|loss| loss.verdict.is_none()) {
            let kept = records.def_at(loss.real).get(FINAL);
            let witness = kept.and_then(|kept| {
                *witnesses
                    .entry((kept.raw(), loss.predicate))
                    .or_insert_with(|| self.machines.witness(kept, records.def_at(loss.predicate)))
            });
            let matters = self.settings.is_plain || witness.is_some() && !loss.is_class_default(records);
            loss.verdict = Some(if matters { report::Verdict::of(loss, witness, records) } else { None });
        }
    }
}

impl Loss {
    /// Whether the pseudo has the predicate only because one of its classes names it.
    fn is_class_default(&self, records: &Records) -> bool {
        let found = records.last_assignment(records.def_data(self.pseudo).origin, self.field);
        let Some((assignment, _)) = found.filter(|(_, classes)| !classes.is_empty()) else { return false };
        let mut is_named = false;
        records.each_part(assignment.value, &mut |part| is_named |= part.as_def() == Some(self.predicate));
        is_named
    }
}

impl Subject for Predicates {
    fn update(&mut self, Input { records, .. }: Input<'_>, unchanged: usize) {
        self.losses.truncate(self.losses.partition_point(|loss| loss.real.index() < unchanged));
        self.machines.keep(unchanged);
        link::find_losses(records, unchanged, &mut self.losses);
    }

    fn findings(&mut self, Input { records, .. }: Input<'_>, out: &mut Vec<Diagnostic>) {
        if !self.losses.is_empty() {
            self.judge(records);
            report::findings(&self.losses, records, out);
        }
    }
}
