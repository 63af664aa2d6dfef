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
use tdlab_backend::{Backend, Input, PerDef, Setting, SettingKind, Sliced, Steers, Thread, Work};

/// The field of a real instruction that the assembler reads.
const FINAL: &str = "Predicates";
/// The fields of a pseudo whose predicates must reach it.
const REQUIRED: [&str; 2] = ["SubtargetPredicate", "OtherPredicates"];

const REPORT_ALL: Setting = Setting {
    name: "all-lost-predicates",
    label: "Report every lost predicate, even if no processor is affected",
    help: "Report every predicate that a real instruction loses, whether or not a processor is affected",
    kind: SettingKind::Switch { default: false },
    steers: Steers::Checks,
};

const GENERATION_CLASS: Setting = Setting {
    name: "generation-class",
    label: "Class of generation features",
    help: "The class of the features that stand for generations of processors [default: SubtargetFeatureGeneration]",
    kind: SettingKind::Class { default: "SubtargetFeatureGeneration" },
    steers: Steers::Checks,
};

/// One predicate of a pseudo that a real instruction lacks.
#[derive(Clone, Copy)]
struct Loss {
    real: DefId,
    pseudo: DefId,
    predicate: DefId,
    /// The pseudo's field that holds it.
    field: Symbol,
    /// Where the pseudo is passed as an argument.
    passed: Span,
}

/// The check of lost predicates.
#[derive(Default)]
pub struct Predicates {
    losses: PerDef<Loss>,
    machines: Machines,
    /// The losses that are reported, by the version of the machines.
    cases: PerDef<(Loss, report::Verdict), u64>,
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

impl Backend for Predicates {
    const NAME: &str = "predicates";
    const SETTINGS: &[Setting] = &[REPORT_ALL, GENERATION_CLASS];
    const CODES: &str = include_str!("codes.md");
    const CUES: &[&str] = &REQUIRED;
    const THREAD: Thread<Self> = Thread::ANY;

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        let (Self { losses, machines, cases }, records) = (self, work.input.records);
        link::find_losses(losses, work)?;
        if losses.is_empty() {
            cases.clear();
            return Ok(());
        }
        machines.read(work)?;
        cases.depend_on(&machines.version());
        let mut witnesses = Map::default();
        cases.read_all(work, |real, reading| {
            let mut cases = Vec::new();
            for loss in losses.of(real.id()) {
                let witness = real.get(FINAL).and_then(|kept| {
                    let find = || machines.witness(kept, records.def_at(loss.predicate));
                    *witnesses.entry((kept.raw(), loss.predicate)).or_insert_with(find)
                });
                let reports_all = reading.setting(&REPORT_ALL).is_on(&REPORT_ALL);
                if reports_all || witness.is_some() && !loss.is_class_default(records) {
                    cases.extend(report::Verdict::of(loss, witness, records).map(|verdict| (*loss, verdict)));
                }
            }
            cases
        })
    }

    fn findings(&self, Input { records, .. }: Input<'_>, out: &mut Vec<Diagnostic>) {
        report::findings(&self.cases, records, out);
    }
}
