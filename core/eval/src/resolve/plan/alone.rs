//! Plans one `!foreach`, `!filter` or `!foldl` outside a class call, where its list is long enough to repay that.

use super::{Run, compile};
use crate::operators::Application;
use crate::{Evaluator, Outcome};
use tdlab_base::limits;
use tdlab_records::Value;

/// Fewer turns are taken sooner than a plan is made. A fuzzer would seldom write so many.
const FEWEST_TURNS: usize = if cfg!(fuzzing) { 1 } else { 12 };
/// A plan counts the work of arms that it skips, which must not bring a statement near its limit.
const MOST_WORK: u64 = limits::STATEMENT_WORK / 16;

impl Evaluator {
    /// The result of a loop of so many `turns`, unless the stages must decide it.
    #[inline(always)]
    pub(crate) fn plan_loop(&mut self, application: &Application, turns: usize) -> Outcome<Option<Value>> {
        if turns < FEWEST_TURNS || self.statement.work > MOST_WORK || self.counters.has_hollow_records {
            return Ok(None);
        }
        self.follow_plan_of_loop(application)
    }

    #[inline(never)]
    fn follow_plan_of_loop(&mut self, application: &Application) -> Outcome<Option<Value>> {
        let (term, work) = compile::lone_loop(&self.records, application);
        self.charge(work)?;
        let Some(term) = term else { return Ok(None) };
        let mut run = Run {
            stamp: 0,
            within: application.within,
            most_work: MOST_WORK,
            making: None,
            has_failed: false,
        };
        let heights = self.scratch.heights();
        let result = self.term(&term, &mut run);
        if result.is_none() {
            self.give_up(heights)?;
        }
        Ok(result)
    }
}
