//! Works out which types a group of constrained values can have.
//!
//! Each value holds the set of types still open to it, and each relation strikes from its two ends
//! the types that have no partner. A set that runs empty proves a conflict. When work runs out, the
//! sets are merely larger than they might be, so no conflict is ever claimed in error.

mod type_set;
mod universe;

pub use type_set::TypeSet;
pub use universe::Universe;

use super::model::{Constraint, Relation, Rule};
use tdlab_backend::intern::Map;

/// How many relations one network may visit. Real profiles and patterns need a few hundred.
const WORK: usize = 50_000;
/// Cases are tried only in networks of at most this many values, which bounds the recursion.
const MOST_SEARCHED: usize = 32;

/// No types meet the constraints.
pub struct Conflict;

/// A value's place in its network.
pub type Value = usize;

#[derive(Clone)]
pub struct Network<'a> {
    universe: &'a Universe,
    types: Vec<TypeSet>,
    relations: Vec<(Relation, Value, Value)>,
    work: usize,
}

impl<'a> Network<'a> {
    pub fn new(universe: &'a Universe) -> Self {
        Self { universe, types: Vec::new(), relations: Vec::new(), work: WORK }
    }

    /// The network of some of a profile's constraints, and where it keeps each value they mention.
    pub fn of_constraints<'c>(
        universe: &'a Universe,
        constraints: impl IntoIterator<Item = &'c Constraint>,
        mode: &str,
    ) -> Result<(Self, Map<i64, Value>), Conflict> {
        let (mut network, mut values) = (Self::new(universe), Map::default());
        for constraint in constraints {
            for number in constraint.values() {
                values.entry(number).or_insert_with(|| network.add(universe.all()));
            }
            network.impose(constraint, mode, |number| values.get(&number).copied())?;
        }
        Ok((network, values))
    }

    /// Adds a value that may have any of `types`.
    pub fn add(&mut self, types: TypeSet) -> Value {
        self.types.push(types);
        self.types.len() - 1
    }

    pub fn len(&self) -> usize {
        self.types.len()
    }

    pub fn types(&self, value: Value) -> TypeSet {
        self.types[value]
    }

    /// Applies a constraint to the values that `find` gives for its numbers. It asks nothing of a
    /// value that is not there.
    pub fn impose(
        &mut self,
        constraint: &Constraint,
        mode: &str,
        find: impl Fn(i64) -> Option<Value>,
    ) -> Result<(), Conflict> {
        let Some(mut value) = find(constraint.value) else { return Ok(()) };
        self.restrict(value, self.universe.meeting(&constraint.rule, mode))?;
        let Rule::Related(relation, other) = constraint.rule else { return Ok(()) };
        let Some(other) = find(other) else { return Ok(()) };
        if relation == Relation::NamesSmaller {
            value = self.add(self.universe.all());
        }
        self.relate(relation, value, other)
    }

    pub fn restrict(&mut self, value: Value, allowed: TypeSet) -> Result<(), Conflict> {
        let mut changed = Vec::new();
        self.narrow(value, self.types[value] & allowed, &mut changed)?;
        self.propagate(changed)
    }

    pub fn relate(&mut self, relation: Relation, value: Value, other: Value) -> Result<(), Conflict> {
        if value == other {
            return self.restrict(value, self.universe.reflexive(relation));
        }
        self.relations.push((relation, value, other));
        let mut changed = Vec::new();
        self.revise((relation, value, other), &mut changed)?;
        self.propagate(changed)
    }

    fn narrow(&mut self, value: Value, types: TypeSet, changed: &mut Vec<Value>) -> Result<(), Conflict> {
        if types.is_empty() {
            return Err(Conflict);
        }
        if types != self.types[value] {
            self.types[value] = types;
            changed.push(value);
        }
        Ok(())
    }

    fn revise(
        &mut self,
        (relation, value, other): (Relation, Value, Value),
        changed: &mut Vec<Value>,
    ) -> Result<(), Conflict> {
        let (kept, reached) = self.universe.support(relation, self.types[value], self.types[other]);
        self.narrow(value, kept, changed)?;
        self.narrow(other, reached, changed)
    }

    fn propagate(&mut self, mut changed: Vec<Value>) -> Result<(), Conflict> {
        while let Some(value) = changed.pop().filter(|_| self.work > 0) {
            self.work = self.work.saturating_sub(self.relations.len());
            for at in 0..self.relations.len() {
                let relation = self.relations[at];
                if relation.1 == value || relation.2 == value {
                    self.revise(relation, &mut changed)?;
                }
            }
        }
        Ok(())
    }

    /// Whether one type can be picked for every value at once. Relations that each leave something
    /// open may still exclude one another: same width and same lanes leave no room for "narrower".
    pub fn can_be_completed(&mut self) -> bool {
        let ends = self.relations.iter().filter(|(relation, ..)| *relation != Relation::Same);
        let open = ends.flat_map(|&(_, value, other)| [value, other]).find(|&end| self.types[end].len() > 1);
        let Some(value) = open.filter(|_| self.len() <= MOST_SEARCHED) else { return true };
        self.types[value].members().any(|member| {
            let mut case = self.clone();
            let holds =
                case.restrict(value, [member].into_iter().collect()).is_ok() && case.can_be_completed();
            self.work = case.work;
            holds || self.work == 0
        })
    }
}
