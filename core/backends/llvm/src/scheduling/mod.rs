//! Processors and their scheduling models: all that `-gen-subtarget` refuses, and what an instruction costs.

#![allow(
    clippy::result_large_err,
    reason = "a record of the wrong shape is rare, and its error is kept whole"
)]

mod availability;
mod catalog;
mod checks;
mod classes;
mod fields;
mod kinds;
mod machines;
mod opcodes;
mod resolve;
mod timing;

pub use availability::{Availability, Having, Requirement, availability};
pub use fields::Mention;
pub use timing::{Advance, Cost, Occupancy, Timing, timings};

use catalog::Catalog;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::{Backend, Input, Sliced, Thread, Work};

use crate::target::{Mistake, Model, Subtargets};

/// The checks of features, processors and scheduling models.
#[derive(Default)]
pub struct Scheduling {
    watched: checks::Watched,
    /// The versions of the tables in which `mistakes` were found.
    basis: Option<[u64; 2]>,
    mistakes: Vec<Mistake>,
}

impl Backend for Scheduling {
    const NAME: &str = "scheduling";
    const CODES: &str = include_str!("codes.md");
    const CUES: &[&str] = &["Processor", "ProcessorModel", "SubtargetFeature", "SchedMachineModel"];
    const THREAD: Thread<Self> = Thread::ANY;

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        let input = work.input;
        // These checks are of what is absent, which any def that an error has cost would seem to be.
        let is_readable =
            input.is_complete() && !input.has_errors() && input.records.class("SchedMachineModel").is_some();
        if !is_readable
            || work.shared::<Subtargets>()?.processors.is_empty() && !work.shared::<Model>()?.is_whole()
        {
            (self.basis, self.mistakes) = (None, Vec::new());
            return Ok(());
        }
        let catalog = work.shared::<Catalog>()?;
        self.watched.read(work)?;
        let basis = Some([catalog.version(), self.watched.version()]);
        if std::mem::replace(&mut self.basis, basis) != basis {
            self.mistakes = checks::all(input, catalog, &self.watched);
        }
        Ok(())
    }

    fn findings(&self, input: Input<'_>, out: &mut Vec<Diagnostic>) {
        out.extend(Mistake::report_all(&mut self.mistakes.iter(), input));
    }
}
