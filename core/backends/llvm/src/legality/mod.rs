//! GlobalISel legality: holds the rules of `tdlab/legality.td` to the minimum that LLVM documents.

#![allow(
    clippy::result_large_err,
    reason = "a record of the wrong shape is rare, and its error is kept whole"
)]

mod low_level_type;
mod minimum;
mod requests;
mod rule;
mod table;

pub use table::{Cell, Column, Row, Table};

use minimum::Hole;
use rule::{Bitcast, Rule};
use tdlab_backend::diagnostic::{Diagnostic, merge_equal};
use tdlab_backend::intern::Set;
use tdlab_backend::order::sorted;
use tdlab_backend::records::DefId;
use tdlab_backend::{Asked, Backend, Input, PerDef, Requests, Sliced, Work};

/// A project's legality rules, and what they lack.
#[derive(Default)]
pub struct Legality {
    rules: PerDef<Result<Rule, Diagnostic>>,
    bitcasts: PerDef<Result<Bitcast, Diagnostic>>,
    holes: Vec<Hole>,
}

impl Backend for Legality {
    const NAME: &str = "legality";
    const CODES: &str = include_str!("codes.md");
    const CUES: &[&str] = &["ChangesBits"];

    fn requests<'a>(list: &mut impl Requests<Asked<'a, Self>>) {
        requests::list(list);
    }

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        // Asking for both leaves alone a file that has a class `Legal` of its own.
        if ["Legal", "ChangesBits"].iter().any(|class| work.input.records.class(class).is_none()) {
            *self = Self::default();
            return Ok(());
        }
        self.rules.read_class(work, "Legal", |def, _| rule::read_legal(def))?;
        self.bitcasts.read_class(work, "ChangesBits", |def, _| {
            (!def.is_a("Legal")).then(|| rule::read_bitcast(def))
        })?;
        let bitcasts: Vec<_> = self.bitcasts.iter().flatten().collect();
        self.holes = minimum::holes(&self.admitted(), &bitcasts, work.input.sources);
        Ok(())
    }

    fn findings(&self, _: Input<'_>, out: &mut Vec<Diagnostic>) {
        out.extend(self.all_findings());
    }
}

impl Legality {
    /// Opcodes against types.
    pub fn table(&self) -> Table {
        Table { findings: self.all_findings().collect(), ..table::lay_out(&self.admitted(), &self.holes) }
    }

    /// Each rule, or why it is left out.
    fn judged(&self) -> impl Iterator<Item = (DefId, Result<&Rule, Diagnostic>)> {
        let mut types = Set::default();
        let rules = self.rules.with_defs();
        rules.map(move |(def, rule)| {
            (def, rule.as_ref().map_err(Clone::clone).and_then(|it| it.admit(&mut types)))
        })
    }

    fn admitted(&self) -> Vec<&Rule> {
        self.judged().filter_map(|(_, rule)| rule.ok()).collect()
    }

    fn all_findings(&self) -> impl Iterator<Item = Diagnostic> {
        let of_rules = self.judged().filter_map(|(def, rule)| Some((vec![def], rule.err()?)));
        let of_bitcasts =
            self.bitcasts.with_defs().filter_map(|(def, it)| Some((vec![def], it.as_ref().err()?.clone())));
        let errors = sorted(of_rules.chain(of_bitcasts), |left, right| left.0.cmp(&right.0));
        let errors = merge_equal(errors).into_iter().map(|(_, error)| error);
        self.holes.iter().map(|hole| hole.finding.clone()).chain(errors)
    }
}
