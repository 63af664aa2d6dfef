//! Finds the patterns that never win, since an earlier one makes the very same tests.

use std::cell::LazyCell;
use std::cmp::Reverse;

use super::{Role, Summary, is_read_before};
use crate::patterns::Patterns;
use crate::patterns::essence::{Essence, cost};
use crate::patterns::mistake::Mistake;
use tdlab_backend::Input;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, DefId};

struct Rival<'a> {
    def: Def<'a>,
    role: Role,
    essence: Essence,
    summary: &'a Summary,
}

/// The warnings, each with the def that it is about.
pub fn check(patterns: &Patterns, input: Input<'_>) -> Vec<(DefId, Mistake)> {
    let essences = || {
        patterns.checked.with_defs().filter_map(|(def, entry)| {
            let summary = &**entry.outcome.as_ref().ok()?;
            Some(Rival {
                def: input.records.def_at(def),
                role: entry.role,
                essence: summary.essence?,
                summary,
            })
        })
    };
    // Few patterns have a rival, so only those are given a list.
    let (records, mut seen) = (input.records, Set::default());
    let repeated: Set<_> =
        essences().map(|it| it.essence.tests).filter(|&tests| !seen.insert(tests)).collect();
    if repeated.is_empty() {
        return Vec::new();
    }
    let mut groups = Map::<u64, Vec<Rival<'_>>>::default();
    for rival in essences().filter(|it| repeated.contains(&it.essence.tests)) {
        groups.entry(rival.essence.tests).or_default().push(rival);
    }
    let mut warnings = Vec::new();
    let has_banks = LazyCell::new(|| records.defs_of("RegisterBank").next().is_some());
    for group in groups.into_values() {
        let ranked = group.into_iter().map(|rival| {
            let instructions = rival.summary.instructions.iter().filter_map(|name| records.def(name));
            let rank = (Reverse(rival.def.int("AddedComplexity").unwrap_or(0)), cost(instructions));
            (rank, rival.def.defs("Predicates").unwrap_or_default(), rival)
        });
        let ranked = sorted(ranked, |left, right| left.0.cmp(&right.0));
        // Of the patterns with one list of predicates, only the first can beat others. It is filed under the
        // rarest of those, which any pattern that it beats has too.
        let mut winners = Map::<Option<DefId>, Vec<usize>>::default();
        for (place, (rank, predicates, loser)) in ranked.iter().enumerate() {
            let keys = predicates.iter().map(|it| Some(it.id()));
            let beats = |&&winner: &&usize| ranked[winner].1.iter().all(|it| predicates.contains(it));
            let first =
                keys.clone().chain([None]).filter_map(|key| winners.get(&key)?.iter().find(beats)).min();
            match first.map(|&winner| &ranked[winner]) {
                None => {
                    let rarest = keys.min_by_key(|key| winners.get(key).map_or(0, Vec::len)).flatten();
                    winners.entry(rarest).or_default().push(place);
                }
                // A tie is an accident of the order of defs. A pattern that costs more is often there
                // for GlobalISel, or is one case of a multiclass that a special pattern is meant to beat.
                Some((best, _, winner)) if best == rank && is_pointless(loser, winner, *has_banks) => {
                    warnings.push((loser.def.id(), warning(winner, loser)));
                }
                Some(_) => {}
            }
        }
    }
    sorted(warnings, |left, right| left.0.index().cmp(&right.0.index()))
}

/// Whether a pattern that loses would emit other code, and has no other way to be taken.
fn is_pointless(loser: &Rival<'_>, winner: &Rival<'_>, has_banks: bool) -> bool {
    let (ours, theirs) = (loser.essence, winner.essence);
    // Commuted forms are made, and tried, in another order than that of the defs.
    let wins_commuted = ours.commutes && is_read_before((loser.role, loser.def), (winner.role, winner.def));
    ours.emission != theirs.emission && !wins_commuted && !(has_banks && ours.classes != theirs.classes)
}

fn warning(winner: &Rival<'_>, loser: &Rival<'_>) -> Mistake {
    let emitted =
        winner.summary.instructions.first().map(|name| format!(" for `{name}`")).unwrap_or_default();
    let message = format!(
        "SelectionDAG never takes this pattern: an earlier one{emitted} matches the same DAGs, at the same cost"
    );
    Mistake::warning("pattern-shadowed", loser.role.source(loser.def.id()), message)
        .note(winner.role.source(winner.def.id()), "that pattern is here")
        .help(match loser.role {
            Role::Instruction => "give one of them a predicate or an `AddedComplexity`; or drop this pattern, and state the flags that it implies",
            _ => "give one of them a predicate or an `AddedComplexity`, or remove it",
        })
}
