//! Decides which def of the new version is which def of the old.

use super::fingerprint::{mix, text_digest, unnumbered_digest};
use super::side::Side;
use tdlab_base::intern::Map;
use tdlab_base::order::sort_by_key;
use tdlab_records::{DefId, Step};

/// The defs that are not the same in both versions, in their order.
#[derive(Default)]
pub(super) struct Matched {
    pub changed: Vec<[DefId; 2]>,
    pub added: Vec<DefId>,
    pub removed: Vec<DefId>,
}

pub(super) fn match_defs(old: &mut Side<'_>, new: &mut Side<'_>) -> Matched {
    let (before, after) = (old.hasher.all(), new.hasher.all());
    // An edit leaves the defs ahead of it alone, and they are usually most.
    let same = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let (before, after) = (before[same..].to_vec(), after[same..].to_vec());
    let digest = |digests: &[u64], def: DefId| digests.get(def.index().wrapping_sub(same)).copied();

    let mut matched = Matched::default();
    // How many anonymous defs of each content the old version has, less those matched so far.
    let mut spare = Map::<_, usize>::default();
    for def in old.records.defs_from(same).map(|def| def.id()) {
        if old.is_numbered(def) {
            *spare.entry(digest(&before, def)).or_default() += 1;
        } else if new.namesake(old, def).is_none() {
            matched.removed.push(def);
        }
    }
    let mut take = |digest| spare.get_mut(&digest).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    let mut fresh = Vec::new();
    for def in new.records.defs_from(same).map(|def| def.id()) {
        match old.namesake(new, def) {
            Some(earlier) if digest(&before, earlier) == digest(&after, def) => {}
            Some(earlier) => matched.changed.push([earlier, def]),
            None if !new.is_numbered(def) => matched.added.push(def),
            None => fresh.extend(Some(def).filter(|&def| !take(digest(&after, def)))),
        }
    }
    let old_defs = old.records.defs_from(same).rev().map(|def| def.id());
    let mut gone: Vec<_> =
        old_defs.filter(|&def| old.is_numbered(def) && take(digest(&before, def))).collect();
    gone.reverse();

    for is_exact in [true, false] {
        pair_up((old, new), [&mut gone, &mut fresh], is_exact, &mut matched.changed);
    }
    sort_by_key(&mut matched.changed, |[_, new]| *new);
    matched.added.append(&mut fresh);
    matched.removed.append(&mut gone);
    matched
}

/// Takes anonymous defs of different content to be the same def, changed, where both versions have
/// equally many of one kinship. They are paired in order.
fn pair_up(
    (old, new): (&mut Side<'_>, &mut Side<'_>),
    [gone, fresh]: [&mut Vec<DefId>; 2],
    is_exact: bool,
    changed: &mut Vec<[DefId; 2]>,
) {
    let mut families = Map::<u64, [Vec<DefId>; 2]>::default();
    gone.drain(..).for_each(|def| families.entry(kinship(old, def, is_exact)).or_default()[0].push(def));
    fresh.drain(..).for_each(|def| families.entry(kinship(new, def, is_exact)).or_default()[1].push(def));
    for [before, after] in families.into_values() {
        // Class calls come in no order of their own, so only a single one is plainly the same call.
        let is_ordered = |def| is_exact || after.len() == 1 || !new.records.def_at(def).is_class_call();
        if before.len() == after.len() && is_ordered(after[0]) {
            changed.extend(before.iter().zip(&after).map(|(&old, &new)| [old, new]));
        } else {
            gone.extend(before);
            fresh.extend(after);
        }
    }
    sort_by_key(gone, |def| *def);
    sort_by_key(fresh, |def| *def);
}

/// A digest of a def's name and parents. If it is to be exact, a class call adds its arguments, and
/// any other def the lines that made it.
fn kinship(side: &mut Side<'_>, id: DefId, is_exact: bool) -> u64 {
    let (def, origins) = (side.records.def_at(id), &side.records.origins);
    let name = mix(unnumbered_digest(def.name_bytes()), def.is_class_call().into());
    let mut digest =
        def.parents().fold(name, |digest, class| mix(digest, text_digest(class.name().as_bytes())));
    if is_exact && def.is_class_call() {
        for step in origins.steps(side.records.def_data(id).origin) {
            let Step::Inherit(parent) = step else { continue };
            let arguments = origins.arguments(&origins.inheritance(parent).arguments);
            digest =
                arguments.iter().fold(digest, |digest, &(_, value)| mix(digest, side.hasher.value(value)));
        }
    } else if is_exact {
        for span in def.defm_spans().into_iter().chain([def.span()]) {
            let line = side.sources.slice(side.sources.line(span)).trim_ascii();
            digest = mix(digest, text_digest(&line[..line.len().min(400)]));
        }
    }
    digest
}
