//! The checks of how registers are made of others, which need all of them at once.

use super::bank::{Bank, Index, miscount, range_of};
use crate::target::{Mistake, Model, Register, Spot, read};
use tdlab_backend::diagnostic::count;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId, Records, ValueRef};

const TUPLES: &str = "register-tuples";
/// How many indices LLVM lets lead to a register without parts. Each takes a bit of a mask.
const MOST_LANES: usize = 65;

pub fn check(bank: &Bank, model: &Model, records: &Records) -> Vec<Mistake> {
    let mut mistakes = check_tuples(model, records);
    if mistakes.is_empty() {
        mistakes.extend(check_twins(bank, model, records));
    }
    if bank.mistakes.is_empty() {
        mistakes.extend(check_lanes(bank, records));
    }
    mistakes.extend(check_bounds(bank, model, records));
    mistakes
}

fn check_tuples(model: &Model, records: &Records) -> Vec<Mistake> {
    let (mut mistakes, mut makers) = (Vec::new(), Map::default());
    for (id, tuples) in model.tuples.with_defs().filter(|(_, it)| it.error.is_none()) {
        let def = records.def_at(id);
        let length = |field| def.get(field).and_then(ValueRef::as_list).map_or(0, |it| it.len());
        let name = |place| model.register_name(Register::Tuple(id, place), records);
        let (parts, names) = (tuples.lists.len(), length("RegAsmNames"));
        if parts != length("SubRegIndices") {
            mistakes.push(miscount(def, parts, length("SubRegIndices")));
        } else if parts < 2 {
            let message =
                format!("a tuple needs two parts or more, but those of `{}` have {parts}", def.name());
            mistakes.push(Mistake::error(TUPLES, def, Spot::field(def, "SubRegs"), message));
        } else if (1..tuples.count()).contains(&names) {
            let (made, unnamed) = (count(tuples.count(), "tuple"), name(names));
            let message =
                format!("`{}` makes {made} but names {names}, so `{unnamed}` has no name", def.name());
            mistakes
                .push(with_sets(Mistake::error(TUPLES, def, Spot::field(def, "RegAsmNames"), message), def));
        } else if let Some((name, other)) = (0..tuples.count())
            .find_map(|at| Some((at, makers.insert(name(at), def)?)))
            .map(|(at, other)| (name(at), other))
        {
            let message =
                format!("`{}` makes `{name}`, which `{}` has made already", def.name(), other.name());
            let mistake = Mistake::error(TUPLES, def, Spot::field(def, "SubRegs"), message);
            mistakes.push(with_sets(with_sets(mistake, def), other));
        }
    }
    mistakes
}

/// Adds a note at each set that some tuples are made from.
fn with_sets(mistake: Mistake, tuples: Def<'_>) -> Mistake {
    let sets = tuples.get("SubRegs").and_then(ValueRef::as_list).map_or(0, |it| it.len());
    (0..sets).fold(mistake, |all, place| {
        all.with_note(
            Spot::element(tuples, "SubRegs", place),
            format!("part {place} of `{}` is from here", tuples.name()),
        )
    })
}

/// Two registers that are each made of nothing but the same parts would each be a sub-register of the other.
fn check_twins(bank: &Bank, model: &Model, records: &Records) -> Vec<Mistake> {
    let (mut mistakes, mut known) = (Vec::new(), Map::default());
    for entry in bank.registers.iter().filter(|it| it.parts.len() > 1) {
        let def = records.def_at(entry.register.def());
        if matches!(entry.register, Register::Def(_)) && !def.bit("CoveredBySubRegs").unwrap_or(false) {
            continue;
        }
        let mut parts: Vec<_> = entry.parts.iter().map(|it| it.1).collect();
        parts.sort_unstable();
        if let Some(other) = known.insert(parts, entry.register) {
            let [name, twin] = [entry.register, other].map(|it| model.register_name(it, records));
            let message = format!(
                "`{name}` and `{twin}` are covered by the same sub-registers, so each is a part of the other"
            );
            let note = Spot::field(records.def_at(other.def()), "SubRegs");
            let mistake = Mistake::error("sub-registers", def, Spot::field(def, "SubRegs"), message);
            mistakes.push(mistake.with_note(note, format!("those of `{twin}` are here")));
        }
    }
    mistakes
}

fn check_lanes(bank: &Bank, records: &Records) -> Option<Mistake> {
    let reached = bank.registers.iter().flat_map(|it| &it.all_parts);
    let divided: Set<_> =
        reached.filter(|(_, part)| !bank.registers[*part].parts.is_empty()).map(|it| it.0).collect();
    let mut lanes = (0..bank.indices.len()).filter(|index| {
        let is_joined = matches!(bank.indices[*index], Index::Def(def)
            if !bank.listed_indices(records.def_at(def), "CoveringSubRegIndices").is_empty());
        !is_joined && !divided.contains(index) && bank.compositions[*index].is_empty()
    });
    let index = lanes.nth(MOST_LANES)?;
    let (def, name) = (records.def_at(bank.index_def(index)), bank.index_name(index, records));
    let message = format!(
        "`{name}` is one too many: LLVM tells apart at most {MOST_LANES} smallest parts of registers"
    );
    Some(Mistake::error("sub-registers", def, Spot::def(def), message))
}

/// The most bits that a class gives its registers in any mode; none if nothing but `untyped` says.
fn widest(class: Def<'_>) -> Option<i64> {
    let field = |def: Def<'_>, name| def.get(name).and_then(ValueRef::as_int).filter(|&it| it > 0);
    let in_modes = |def: Def<'_>, name| match read::by_mode(def) {
        Ok(choices) => choices.into_iter().filter_map(|(_, it)| field(it, name)).max(),
        Err(_) => field(def, name),
    };
    let stated = class.get("RegInfos").and_then(ValueRef::as_def).and_then(|it| in_modes(it, "RegSize"));
    let types =
        class.defs("RegTypes").unwrap_or_default().into_iter().filter(|it| it.name_bytes() != b"untyped");
    types.filter_map(|it| in_modes(it, "Size")).chain(stated).chain(field(class, "Size")).max()
}

/// Warns once of each index that reaches past the end of a register.
fn check_bounds(bank: &Bank, model: &Model, records: &Records) -> Vec<Mistake> {
    let mut sizes: Map<Register, (i64, DefId)> = Map::default();
    for (def, class) in model.classes.with_defs() {
        let size = widest(records.def_at(def)).unwrap_or(i64::MAX);
        for &member in &class.members {
            let known = sizes.entry(member).or_insert((size, def));
            *known = if size > known.0 { (size, def) } else { *known };
        }
    }
    let ranges = (0..bank.indices.len()).map(|index| range_of(records.def_at(bank.index_def(index))));
    let (mut ranges, mut mistakes): (Vec<_>, _) =
        (ranges.map(|(offset, size)| offset.zip(size)).collect(), Vec::new());
    for entry in &bank.registers {
        let Some(&(bits, class)) = sizes.get(&entry.register) else { continue };
        // Tuples of every other register give their parts the offsets that they would have without the gaps.
        let total =
            entry.parts.iter().filter_map(|it| ranges[it.0]).fold(0, |sum, it| it.1.saturating_add(sum));
        if matches!(entry.register, Register::Tuple(..)) && total <= bits {
            continue;
        }
        for (place, &(index, _)) in entry.parts.iter().enumerate() {
            let Some((offset, size)) =
                ranges[index].take_if(|(offset, size)| offset.saturating_add(*size) > bits)
            else {
                continue;
            };
            let [index, register, class] =
                [bank.index_def(index), entry.register.def(), class].map(|it| records.def_at(it));
            let (name, last) =
                (model.register_name(entry.register, records), offset.saturating_add(size) - 1);
            let message = format!(
                "`{}` is bits {offset} to {last} of `{name}`, which has only {bits} bits",
                index.name()
            );
            mistakes.push(
                Mistake::warning("sub-register-outside", index, Spot::def(index), message)
                    .with_note(
                        Spot::element(register, "SubRegIndices", place),
                        format!("`{name}` has it here"),
                    )
                    .with_note(Spot::def(class), format!("`{}` gives `{name}` its size", class.name()))
                    .with_help("a `SubRegIndex` takes its size first, and then its offset"),
            );
        }
    }
    mistakes
}
