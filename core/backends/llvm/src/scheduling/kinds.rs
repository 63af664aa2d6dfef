//! The writes and reads that instructions name, and the aliases between them.

use tdlab_backend::PerDef;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId};

use super::fields::{self, named};
use crate::target::{Mistake, Spot};

/// A def of class `SchedReadWrite`.
pub struct Kind {
    pub is_write: bool,
    pub shape: Shape,
    pub model: Option<DefId>,
}

pub enum Shape {
    /// A bare name, to which each model gives a cost.
    Plain,
    /// A `SchedWriteRes` or a `SchedReadAdvance`.
    Costed,
    Sequence {
        steps: Vec<DefId>,
        times: i64,
    },
    /// If it is variadic, each kind that a choice selects is an operand of its own.
    Variant {
        choices: Vec<Choice>,
        is_variadic: bool,
    },
}

/// A def of class `SchedVar`.
pub struct Choice {
    pub predicate: DefId,
    pub selected: Vec<DefId>,
}

/// A def of class `SchedAlias`.
pub struct Alias {
    pub def: DefId,
    pub to: DefId,
    pub model: Option<DefId>,
}

#[derive(Default)]
pub struct Kinds {
    pub all: PerDef<Kind>,
    /// By the kind that they stand in for.
    aliases: Map<DefId, Vec<Alias>>,
    /// The kinds whose aliases have a mistake.
    pub misaliased: Set<DefId>,
    pub mistakes: Vec<Mistake>,
}

/// What a def that is no `SchedReadWrite` counts as.
static UNKNOWN: Kind = Kind { is_write: false, shape: Shape::Plain, model: None };

impl Kind {
    pub fn read(def: Def<'_>) -> Self {
        let ids = |owner, field| fields::defs(owner, field).map(Def::id).collect();
        let shape = if def.is_a("SchedWriteRes") || def.is_a("SchedReadAdvance") {
            Shape::Costed
        } else if def.is_a("WriteSequence") {
            Shape::Sequence { steps: ids(def, "Writes"), times: fields::int(def, "Repeat").unwrap_or(1) }
        } else if def.is_a("SchedVariant") {
            let choices = fields::defs(def, "Variants").filter_map(|choice| {
                Some(Choice {
                    predicate: fields::def(choice, "Predicate")?.id(),
                    selected: ids(choice, "Selected"),
                })
            });
            Shape::Variant { choices: choices.collect(), is_variadic: fields::is_on(def, "Variadic") }
        } else {
            Shape::Plain
        };
        Self { is_write: def.is_a("SchedWrite"), shape, model: fields::model(def) }
    }

    /// The kinds that it is made of.
    pub fn parts(&self) -> Vec<DefId> {
        match &self.shape {
            Shape::Plain | Shape::Costed => Vec::new(),
            Shape::Sequence { steps, .. } => steps.clone(),
            Shape::Variant { choices, .. } => {
                choices.iter().flat_map(|it| it.selected.iter().copied()).collect()
            }
        }
    }
}

impl Kinds {
    pub fn get(&self, kind: DefId) -> &Kind {
        self.all.of(kind).first().unwrap_or(&UNKNOWN)
    }

    pub fn aliases(&self, kind: DefId) -> &[Alias] {
        self.aliases.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// Takes the `SchedAlias`es in LLVM's order, on which it depends whether a chain of them is refused.
    pub fn link(&mut self, aliases: &[Def<'_>]) {
        (self.aliases, self.misaliased, self.mistakes) = (Map::default(), Set::default(), Vec::new());
        let mut targets = Map::default();
        for &def in aliases {
            let (from, to) = match (def.def("MatchRW"), def.def("AliasRW")) {
                (Ok(from), Ok(to)) => (from, to),
                (Err(error), _) | (_, Err(error)) => {
                    self.mistakes.push(Mistake::wrong_shape(def, error));
                    continue;
                }
            };
            targets.entry(to.id()).or_insert(def);
            let sort = |kind: Def<'_>| if self.get(kind.id()).is_write { "write" } else { "read" };
            let error = |field, message| Mistake::error("sched-alias", def, Spot::field(def, field), message);
            let mistake = if sort(from) != sort(to) {
                let (from, to) = ((named(from), sort(from)), (named(to), sort(to)));
                error(
                    "AliasRW",
                    format!("{} is a {}, so it cannot stand for the {} {}", to.0, to.1, from.1, from.0),
                )
            } else if from == to {
                error("AliasRW", format!("{} is made an alias of itself", named(from)))
            } else if let Some(&earlier) = targets.get(&from.id()) {
                error(
                    "MatchRW",
                    format!(
                        "{} stands in for another {}, so it cannot have an alias",
                        named(from),
                        sort(from)
                    ),
                )
                .with_note(Spot::field(earlier, "AliasRW"), "it stands in here")
            } else {
                let alias = Alias { def: def.id(), to: to.id(), model: fields::model(def) };
                self.aliases.entry(from.id()).or_default().push(alias);
                continue;
            };
            self.mistakes.push(mistake);
            self.misaliased.insert(from.id());
        }
    }
}
