//! GlobalISel legality: holds the rules of `tdlab/legality.td` to the minimum that LLVM documents.

#![allow(
    clippy::result_large_err,
    reason = "a record of the wrong shape is rare, and its error is kept whole"
)]

mod low_level_type;
mod minimum;
mod rule;
mod table;

pub use table::{Cell, Column, Row, Table};

use minimum::Hole;
use rule::{Bitcast, Rule};
use tdlab_backend::diagnostic::{Diagnostic, merge_equal};
use tdlab_backend::{Input, Subject};

pub const CODES: &str = include_str!("codes.md");

/// A project's legality rules, and what they lack.
#[derive(Default)]
pub struct Legality {
    /// Each with the index of its def, as are the next two.
    rules: Vec<(usize, Rule)>,
    bitcasts: Vec<(usize, Bitcast)>,
    errors: Vec<(usize, Diagnostic)>,
    holes: Vec<Hole>,
}

impl Subject for Legality {
    fn update(&mut self, Input { records, sources, .. }: Input<'_>, unchanged: usize) {
        self.rules.retain(|(def, _)| *def < unchanged);
        self.bitcasts.retain(|(def, _)| *def < unchanged);
        self.errors.retain(|(def, _)| *def < unchanged);
        // Asking for both leaves alone a file that has a class `Legal` of its own.
        if let Some((legal, changes_bits)) = records.class("Legal").zip(records.class("ChangesBits")) {
            let mut types = self.rules.iter().flat_map(|(_, rule)| rule.shapes()).collect();
            for def in records.defs_from(unchanged) {
                let at = def.id().index();
                if def.derives_from(legal) {
                    for rule in rule::read_legal(def) {
                        let rule = rule.and_then(|rule| rule.admit(&mut types));
                        file(at, rule, &mut self.rules, &mut self.errors);
                    }
                } else if def.derives_from(changes_bits) {
                    file(at, rule::read_bitcast(def), &mut self.bitcasts, &mut self.errors);
                }
            }
        }
        self.holes = minimum::holes(&entries(&self.rules), &entries(&self.bitcasts), sources);
    }

    fn findings(&mut self, _: Input<'_>, out: &mut Vec<Diagnostic>) {
        out.extend(self.all_findings());
    }
}

impl Legality {
    /// Opcodes against types.
    pub fn table(&self) -> Table {
        Table {
            findings: self.all_findings().collect(),
            ..table::lay_out(&entries(&self.rules), &self.holes)
        }
    }

    fn all_findings(&self) -> impl Iterator<Item = Diagnostic> {
        let errors = self.errors.iter().map(|(def, error)| (vec![*def], error.clone()));
        let errors = merge_equal(errors.collect()).into_iter().map(|(_, error)| error);
        self.holes.iter().map(|hole| hole.finding.clone()).chain(errors)
    }
}

fn file<T>(
    def: usize,
    read: Result<T, Diagnostic>,
    good: &mut Vec<(usize, T)>,
    bad: &mut Vec<(usize, Diagnostic)>,
) {
    match read {
        Ok(entry) => good.push((def, entry)),
        Err(error) => bad.push((def, error)),
    }
}

fn entries<T>(numbered: &[(usize, T)]) -> Vec<&T> {
    numbered.iter().map(|(_, entry)| entry).collect()
}
