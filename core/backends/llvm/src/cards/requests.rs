//! The list of the Instructions view. Its cards come from the request `show`.

use serde::Serialize;
use tdlab_backend::point::{self, MadeAt};
use tdlab_backend::records::{Def, Records, ValueRef};
use tdlab_backend::{Answer, Asked, Input, Requests};
use ts_rs::TS;

use super::Instructions;

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
enum MachineKind {
    Instruction,
    RegisterClass,
    Register,
}

#[derive(Serialize, TS)]
struct MachineRow {
    record: String,
    kind: MachineKind,
}

#[derive(Serialize, TS)]
struct MachineRows {
    total: usize,
    rows: Vec<MachineRow>,
}

/// The record that is shown.
#[derive(Serialize, TS)]
struct MachineChosen {
    record: String,
    /// Its place among those that match the filter; none for a tuple, which is no def.
    position: Option<usize>,
}

pub(super) fn list<'a>(list: &mut impl Requests<Asked<'a, Instructions>>) {
    list.add("machineRows", ["start", "count", "filter"], rows);
    list.add("machineChosen", ["record", "filter"], chosen);
    list.add("machineMadeAt", ["path", "line"], made_at);
}

/// The defs that have a card, without the opcodes that every target has.
fn all(records: &Records) -> impl Iterator<Item = (Def<'_>, MachineKind)> {
    let kinds = [
        ("Instruction", "OutOperandList", MachineKind::Instruction),
        ("RegisterClass", "MemberList", MachineKind::RegisterClass),
        ("Register", "AsmName", MachineKind::Register),
    ];
    kinds.into_iter().flat_map(move |(class, field, kind)| {
        let is_generic = |def: Def<'_>| def.text("Namespace").is_some_and(|it| it == "TargetOpcode");
        let defs = records.defs_of(class).filter(move |&def| def.get(field).is_some() && !is_generic(def));
        defs.map(move |def| (def, kind))
    })
}

/// Those whose name or assembly holds each word of the filter. One that is just so called comes first, and
/// pseudo-instructions come last.
fn matching<'a>(input: Input<'a>, filter: &str) -> Vec<(Def<'a>, MachineKind)> {
    let filter = filter.trim().to_lowercase();
    let mut ranks: [Vec<_>; 3] = Default::default();
    for (def, kind) in all(input.records) {
        let is_pseudo = def.get("isPseudo").and_then(ValueRef::as_int) == Some(1);
        let mut rank = 1 + usize::from(is_pseudo);
        if !filter.is_empty() {
            let field = if kind == MachineKind::Register { "AsmName" } else { "AsmString" };
            let assembly = def.text(field).unwrap_or_default().to_lowercase();
            let names = [&def.name().to_lowercase(), assembly.split_whitespace().next().unwrap_or_default()];
            if !filter.split_whitespace().all(|word| names.iter().any(|name| name.contains(word))) {
                continue;
            }
            rank = if names.contains(&&*filter) { 0 } else { rank };
        }
        ranks[rank].push((def, kind));
    }
    ranks.concat()
}

fn rows(asked: &Asked<Instructions>, start: usize, count: usize, filter: String) -> Answer<MachineRows> {
    let all = matching(asked.input, &filter);
    let rows = all.iter().skip(start).take(count);
    let rows = rows.map(|&(def, kind)| MachineRow { record: def.name().into(), kind });
    Ok(MachineRows { total: all.len(), rows: rows.collect() })
}

/// That record if the filter lets it through, or else the first that passes.
fn chosen(asked: &Asked<Instructions>, record: String, filter: String) -> Answer<Option<MachineChosen>> {
    let (input, all) = (asked.input, matching(asked.input, &filter));
    let position = all.iter().position(|(def, _)| def.name() == record);
    let is_tuple = || input.records.def(&record).is_none() && super::of_registers(input, &record).is_some();
    if position.is_some() || !record.is_empty() && filter.is_empty() && is_tuple() {
        return Ok(Some(MachineChosen { record, position }));
    }
    Ok(all.first().map(|(def, _)| MachineChosen { record: def.name().into(), position: Some(0) }))
}

fn made_at(asked: &Asked<Instructions>, path: String, line: u32) -> Answer<MadeAt> {
    let mut defs = all(asked.input.records).map(|(def, _)| def);
    Ok(point::made_at(asked.input.sources, &mut defs, &path, line))
}
