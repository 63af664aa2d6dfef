//! What is wrong with a profile, as far as its evaluated constraints show.

use crate::sdnode::model::{Constraint, Profile, Relation, Rule};
use crate::sdnode::solve::{Network, Universe};
use tdlab_backend::intern::{Map, Set};

/// The most results, and the most operands, that LLVM's table of descriptions can hold.
pub const MOST_RESULTS: i64 = u16::MAX as i64;
pub const MOST_OPERANDS: i64 = i16::MAX as i64;
/// Isolating a conflict takes a solution for each constraint, so a longer list is blamed whole.
const MOST_ISOLATED: usize = 64;
const MOST_CONFLICTS: usize = 4;

/// A mistake in a profile. Constraints are known by their place in its list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    ImpossibleCounts,
    OutOfRange {
        at: usize,
        value: i64,
    },
    Duplicate {
        at: usize,
        first: usize,
        /// The one value that nothing constrains, if the duplicate would fit there.
        meant: Option<i64>,
    },
    /// A value is tied to itself.
    Vacuous {
        at: usize,
    },
    /// These cannot all hold, in any mode, and none of them can be spared.
    Conflict(Vec<usize>),
}

impl Fault {
    /// The constraints to blame.
    pub fn constraints(&self) -> &[usize] {
        match self {
            Self::ImpossibleCounts => &[],
            Self::OutOfRange { at, .. } | Self::Duplicate { at, .. } | Self::Vacuous { at } => {
                std::slice::from_ref(at)
            }
            Self::Conflict(among) => among,
        }
    }

    /// Whether no node can meet the profile.
    pub fn is_fatal(&self) -> bool {
        !matches!(self, Self::Duplicate { .. } | Self::Vacuous { .. })
    }
}

pub fn find(profile: &Profile, universe: &Universe) -> Vec<Fault> {
    if !(0..=MOST_RESULTS).contains(&profile.results) || profile.operands > MOST_OPERANDS {
        return vec![Fault::ImpossibleCounts];
    }
    let modes = profile.modes();
    let can_hold = |constraints: &[&Constraint]| {
        modes.iter().any(|mode| {
            Network::of_constraints(universe, constraints.iter().copied(), mode)
                .is_ok_and(|(mut network, _)| network.can_be_completed())
        })
    };
    let (mut faults, mut sound, mut seen) = (Vec::new(), Vec::new(), Map::default());
    for (at, constraint) in profile.constraints.iter().enumerate() {
        let first = *seen.entry(constraint.normalised()).or_insert(at);
        if let Some(value) = constraint.values().find(|&value| !profile.has_value(value)) {
            faults.push(Fault::OutOfRange { at, value });
        } else if is_vacuous(constraint) {
            faults.push(Fault::Vacuous { at });
        } else if first != at {
            faults.push(Fault::Duplicate { at, first, meant: None });
        } else {
            sound.push(at);
        }
    }
    let listed = |places: &[usize]| places.iter().map(|&at| &profile.constraints[at]).collect::<Vec<_>>();

    let duplicates = faults.iter_mut().filter(|fault| matches!(fault, Fault::Duplicate { .. }));
    if let Some(Fault::Duplicate { at, meant, .. }) = only(duplicates) {
        *meant = only_unconstrained(profile).filter(|&value| {
            let moved = retarget(&profile.constraints[*at], value);
            can_hold(&[listed(&sound), vec![&moved]].concat())
        });
    }
    for _ in 0..MOST_CONFLICTS {
        if can_hold(&listed(&sound)) {
            break;
        }
        if sound.len() > MOST_ISOLATED {
            faults.push(Fault::Conflict(sound));
            break;
        }
        let mut conflict = sound.clone();
        for &spared in sound.iter().rev() {
            let rest: Vec<_> = conflict.iter().copied().filter(|&at| at != spared).collect();
            if !can_hold(&listed(&rest)) {
                conflict = rest;
            }
        }
        sound.retain(|at| !conflict.contains(at));
        faults.push(Fault::Conflict(conflict));
    }
    faults
}

/// A duplicate as it would be for `meant`. Of two values, the lower is nearly always the one that
/// the others are tied to, so the higher moves.
pub fn retarget(duplicate: &Constraint, meant: i64) -> Constraint {
    duplicate.moved(duplicate.values().max().unwrap_or(duplicate.value), meant)
}

fn is_vacuous(constraint: &Constraint) -> bool {
    let Rule::Related(relation, other) = constraint.rule else { return false };
    other == constraint.value && matches!(relation, Relation::Same | Relation::SameLanes | Relation::SameSize)
}

fn only_unconstrained(profile: &Profile) -> Option<i64> {
    let mentioned: Set<_> = profile.constraints.iter().flat_map(Constraint::values).collect();
    only((0..profile.value_count()?).filter(|value| !mentioned.contains(value)))
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
