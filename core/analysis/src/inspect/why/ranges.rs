//! Cuts a `bits` field into the ranges of an encoding diagram.

use super::fate::Fates;
use super::{BitRange, field, written};
use crate::inspect::show::{digit, is_run, selection_text, source_of_bit};
use tdlab_eval::replay::Replay;
use tdlab_records::history::Entry;
use tdlab_records::{Kind, Records, Value};

/// A wider field is not drawn.
const WIDEST: usize = 2_048;

#[derive(Clone, Copy)]
struct Bit {
    value: Value,
    /// As it stood in its assignment.
    written: Value,
    entry: usize,
}

/// `opcode.Value` for a variable and its fields, as the source spells them.
pub(super) fn spelling(records: &Records, mut value: Value) -> Option<String> {
    let mut fields = String::new();
    while let Some(node) = records.node_of_kind(value, Kind::FieldOf) {
        fields = format!(".{}{fields}", records.names.text(node.detail.name()));
        value = records.parts(node)[0];
    }
    Some(written::short_name(records, records.as_variable(value)?) + &fields)
}

/// `as_written` has each assignment's value before any substitution.
pub(super) fn of(
    replay: &Replay,
    value: Value,
    entries: &[Entry],
    as_written: &[Value],
    fates: &Fates,
) -> Vec<BitRange> {
    let records = replay.records();
    let values =
        records.parts_of_kind(value, Kind::Bits).filter(|bits| bits.len() <= WIDEST).unwrap_or_default();
    let mut bits: Vec<_> = values
        .iter()
        .zip(&fates.owners)
        .map(|(&value, &entry)| Bit { value, written: value, entry })
        .collect();
    for (index, (entry, &written)) in entries.iter().zip(as_written).enumerate() {
        let positions = field::positions(records, &entry.assignment);
        for (from, &written) in
            records.parts_of_kind(written, Kind::Bits).unwrap_or_default().iter().enumerate()
        {
            let position = positions.as_ref().map_or(Some(from), |positions| positions.get(from).copied());
            if let Some(bit) = position.and_then(|it| bits.get_mut(it)).filter(|bit| bit.entry == index) {
                bit.written = written;
            }
        }
    }
    bits.reverse();

    let is_one_range = |high: &Bit, low: &Bit| {
        high.entry == low.entry
            && is_run(records, high.value, low.value)
            && (high.value.is_pending() || is_run(records, high.written, low.written))
    };
    let mut low = bits.len();
    let ranges = bits.chunk_by(is_one_range).map(|run| {
        let Bit { value, written, entry } = run[0];
        // An operand is named as the backend sees it, and a constant by what it was taken from.
        let named = if value.is_pending() { value } else { written };
        let label = match spelling(records, source_of_bit(records, named).0) {
            Some(name) => name + &selection_text(records, named, run.len()),
            None => (entries.get(entry).filter(|_| named.is_pending()))
                .map(|entry| written::excerpt(replay.sources(), entry.assignment.value_span))
                .unwrap_or_default(),
        };
        low -= run.len();
        let digits = run.iter().map(|bit| digit(bit.value)).collect();
        BitRange { high: low + run.len() - 1, low, label, digits, step: entry.checked_sub(fates.first_shown) }
    });
    ranges.collect()
}
