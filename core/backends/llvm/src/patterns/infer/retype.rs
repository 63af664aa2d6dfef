//! Infers a source a second time, as LLVM does to learn which types its selector must test.
//!
//! That pass has no casts, classes or names to start from, so each constraint on a value of which nothing is known
//! leaves it the legal types. The stated types then come in one by one, from the root. One that is not legal may clash.

use super::graph::{Demand, Inference, NodeId, Rule, SlotId, Why};
use super::operator::Kind;
use super::reasons::LEGAL;
use crate::patterns::mistake::{Mistake, Outcome};
use crate::patterns::types::Types;

impl Inference<'_> {
    /// `rules` are those that typed the source, and perhaps other alternatives of it.
    pub fn retype(&mut self, source: NodeId, rules: &[Rule]) -> Outcome {
        let (table, slots) = (self.context.table(), &self.graph.slots);
        let is_illegal = |slot: SlotId| table.meet(slots[slot].types, self.legal) == Types::NONE;
        let may_clash = rules.iter().any(|rule| match rule.demand {
            Demand::Within(slot, _) => is_illegal(slot),
            Demand::Related(_, first, second) => is_illegal(first) || is_illegal(second),
            _ => false,
        });
        if !may_clash {
            return Ok(());
        }
        let nodes = self.graph.under(&[source]);
        let mut is_inside = vec![false; self.graph.nodes.len()];
        nodes.iter().for_each(|&node| is_inside[node] = true);
        let rules: Vec<_> =
            rules.iter().filter(|rule| is_inside[rule.node] && self.holds_untyped(rule)).copied().collect();
        let values: Vec<_> = nodes.iter().flat_map(|&node| self.node(node).slots.clone()).collect();

        let (typed, steps) = (self.graph.slots.clone(), self.graph.steps.len());
        // With a clash on record, another only leaves a value no type.
        let earlier = self.first_clash.replace(Box::new(Mistake::new("", self.spot(source), "")));
        values.iter().for_each(|&slot| self.graph.slots[slot].types = Types::UNKNOWN);
        self.settle(&rules)?;
        let mut culprit = None;
        for &slot in &values {
            if self.graph.slots[slot].types == typed[slot].types {
                continue;
            }
            self.graph.slots[slot].types = typed[slot].types;
            self.settle(&rules)?;
            if values.iter().any(|&slot| self.graph.slots[slot].types == Types::NONE) {
                culprit = Some(slot);
                break;
            }
        }
        (self.graph.slots, self.first_clash) = (typed, earlier);
        self.graph.steps.truncate(steps);
        culprit.map_or(Ok(()), |slot| self.not_legal(slot).stop())
    }

    /// Whether a rule still holds with the types of the leaves left out.
    fn holds_untyped(&self, rule: &Rule) -> bool {
        let label = self.label(rule.node);
        match (rule.demand, rule.why) {
            (Demand::Fits(..), _) | (_, Why::Name) => false,
            (Demand::Is(..), Why::Written) => match label.kind() {
                Some(Kind::Class(_) | Kind::Type(_)) => label.name.is_none(),
                Some(Kind::ClassLike(_) | Kind::Register(_)) => false,
                Some(Kind::Complex(_)) => !label.is_leaf(),
                _ => true,
            },
            _ => true,
        }
    }

    fn not_legal(&self, slot: SlotId) -> Mistake {
        let (table, value) = (self.context.table(), self.graph.slots[slot]);
        let stated =
            self.chain(slot, Types::UNKNOWN, self.graph.steps.len()).pop().map(|it| self.fact(it.rule));
        let spot = stated.as_ref().map_or(self.spot(value.node), |fact| fact.spot);
        let message = format!(
            "{} is {}, but its constraints need a type that is legal ({})",
            self.subject(value.node),
            table.in_words(value.types),
            table.in_words(self.legal)
        );
        let mut mistake = Mistake::new("pattern-types", spot, message).help(LEGAL);
        if let Some(fact) = stated {
            mistake.notes.push((fact.spot, fact.text));
            mistake.notes.extend(fact.grounds);
        }
        mistake
    }
}
