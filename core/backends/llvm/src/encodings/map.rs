//! A map of the opcode space: for each value of some bits, who has it and what is left.

use serde::{Deserialize, Serialize};
use tdlab_backend::Input;
use tdlab_backend::diagnostic::abridge;
use tdlab_backend::intern::Set;
use tdlab_backend::order::{sort_by_key, sorted};
use ts_rs::TS;

use super::Encodings;
use super::codec::mode_named;
use super::limits::{MAP_BITS, MAP_STEPS};
use super::tables::Table;
use super::word::{Pattern, Word};
use crate::target::DEFAULT_MODE;

/// The most instructions that one cell names.
const MOST_NAMED: usize = 12;
/// The most bits that are picked for a map when none are asked for.
const USUAL_BITS: usize = 8;

/// One of the decoder's tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "DecoderTable")]
pub struct TableSummary {
    pub namespace: String,
    /// None unless encodings depend on the hardware mode.
    pub mode: Option<String>,
    /// In bits.
    pub width: usize,
    pub encodings: usize,
}

/// Which map to draw. Bits are numbered as the word is, from its lowest.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(rename = "OpcodeMapQuery", optional_fields)]
pub struct MapQuery {
    /// In bits; without it, that of the largest table.
    pub width: Option<usize>,
    /// Without these, the instructions of every namespace and of every mode count.
    pub namespace: Option<String>,
    pub mode: Option<String>,
    /// The bits whose values are the cells, the most significant first. Without them, the run of up to
    /// eight that most instructions fix is taken.
    pub bits: Option<Vec<usize>>,
    /// The other bits that all cells share: the highest first, each `0`, `1` or `-`. A cell's `pattern` will do.
    pub fixed: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct OpcodeMap {
    pub width: usize,
    pub bits: Vec<usize>,
    pub fixed: String,
    /// One for each value of the bits, from 0.
    pub cells: Vec<MapCell>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "OpcodeCell")]
pub struct MapCell {
    /// Its words: the highest bit first, each `0`, `1` or `-`.
    pub pattern: String,
    /// How many instructions have some of those words, and the names of the first. If none has, the cell is free.
    pub count: usize,
    pub records: Vec<String>,
    /// A pattern within it that no instruction has any word of, if one was found.
    pub free: Option<String>,
    /// Whether every word is taken. If this is false and nothing is `free`, the search was past its limit.
    pub is_full: bool,
}

impl Encodings {
    /// The decoder's tables of a fixed width, the largest first.
    pub fn tables(&self, input: Input<'_>) -> Vec<TableSummary> {
        let summary = |table: &Table| TableSummary {
            namespace: table.namespace.clone(),
            mode: match table.mode {
                Some(mode) => Some(input.records.def_at(mode).name().into()),
                None => (!self.modes.is_empty()).then(|| DEFAULT_MODE.into()),
            },
            width: table.width,
            encodings: table.members.len(),
        };
        self.tables.all.iter().filter(|table| table.width > 0).map(summary).collect()
    }

    /// The error says what is wrong with the query, or that the target has no encodings of a fixed width.
    pub fn opcode_map(&self, input: Input<'_>, query: &MapQuery) -> Result<OpcodeMap, String> {
        self.expect_fixed_width()?;
        let mode = query.mode.as_ref().map(|name| mode_named(input, name)).transpose()?;
        let tables = self.tables.all.iter().filter(|table| {
            query.namespace.as_ref().is_none_or(|name| *name == table.namespace)
                && mode.is_none_or(|mode| self.modes.is_empty() || mode == table.mode)
                && query.width.map_or(table.width > 0, |width| width == table.width && width > 0)
        });
        let width = tables.clone().next().ok_or("no decoder table has that width, namespace and mode")?.width;
        let fixed = read_pattern(query.fixed.as_deref().unwrap_or_default(), width)?;
        let mut members = sorted(tables.filter(|it| it.width == width).flat_map(|it| &it.members), Ord::cmp);
        members.dedup();
        let members = members.into_iter().map(|&index| &self.encodings[index]);
        let members: Vec<_> = members.filter(|it| it.pattern.meets(fixed)).collect();
        let patterns: Vec<_> = members.iter().map(|it| it.pattern).collect();
        let bits = query
            .bits
            .clone()
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| usual_bits(&patterns, fixed, width));
        if let Some(bit) = bits.iter().find(|&&bit| bit >= width) {
            return Err(format!("a word of {width} bits has no bit {bit}"));
        }
        let picked = Word::of(bits.iter().copied());
        if bits.len() > MAP_BITS || picked.count() as usize != bits.len() {
            return Err(format!("a map is drawn over at most {MAP_BITS} bits, all different"));
        }
        if let Some(bit) = (picked & fixed.mask).first() {
            return Err(format!("bit {bit} cannot be both fixed and picked"));
        }
        let cell = |value: usize| {
            let mut pattern = fixed;
            bits.iter().rev().enumerate().for_each(|(own, &bit)| pattern.fix(bit, value >> own & 1 == 1));
            let inside: Vec<_> = members.iter().filter(|it| it.pattern.meets(pattern)).collect();
            let mut met = Set::default();
            let instructions: Vec<_> =
                inside.iter().map(|it| it.instruction).filter(|&it| met.insert(it)).collect();
            let found =
                free_within(pattern, inside.iter().map(|it| it.pattern).collect(), MAP_STEPS >> bits.len());
            MapCell {
                pattern: pattern.spelt(0..width),
                count: instructions.len(),
                records: instructions
                    .iter()
                    .take(MOST_NAMED)
                    .map(|&it| input.records.def_at(it).name().into())
                    .collect(),
                free: found.flatten().map(|free| free.spelt(0..width)),
                is_full: found == Some(None),
            }
        };
        let cells = (0..1 << bits.len()).map(cell).collect();
        Ok(OpcodeMap { width, bits, fixed: fixed.spelt(0..width), cells })
    }
}

/// Digits that are left out at the front are `-`.
fn read_pattern(text: &str, width: usize) -> Result<Pattern, String> {
    let mut pattern = Pattern::default();
    for (bit, digit) in text.chars().filter(|&c| !c.is_whitespace() && c != '_').rev().enumerate() {
        match digit {
            '0' | '1' if bit < width => pattern.fix(bit, digit == '1'),
            '-' if bit < width => {}
            _ => return Err(format!("`{}` should be at most {width} of `0`, `1` and `-`", abridge(text))),
        }
    }
    Ok(pattern)
}

/// The open bit that most of the patterns fix, with how many do.
fn most_fixed(patterns: &[Pattern], open: Word) -> Option<(usize, usize)> {
    let mut counts = [0; Word::BITS];
    patterns.iter().flat_map(|it| (it.mask & open).runs().flatten()).for_each(|bit| counts[bit] += 1);
    counts.into_iter().enumerate().rev().filter(|it| it.1 > 0).max_by_key(|it| it.1)
}

/// Of the runs of bits that the most patterns fix, the one in which they differ most.
fn usual_bits(patterns: &[Pattern], fixed: Pattern, width: usize) -> Vec<usize> {
    let most = most_fixed(patterns, !fixed.mask).map_or(0, |it| it.1);
    let is_usual =
        |&bit: &usize| !fixed.mask.get(bit) && patterns.iter().filter(|it| it.mask.get(bit)).count() == most;
    let runs = Word::of((0..width).filter(is_usual)).runs();
    let mut runs: Vec<Vec<_>> = runs.map(|run| run.rev().take(USUAL_BITS).collect()).collect();
    sort_by_key(&mut runs, |run| {
        let mask = Word::of(run.iter().copied());
        patterns.iter().map(|it| it.value & mask).collect::<Set<_>>().len()
    });
    runs.pop().unwrap_or_default()
}

/// A pattern within `cell` that meets none of `taken`; `Some(None)` if there is none, and none if the budget is spent.
fn free_within(cell: Pattern, taken: Vec<Pattern>, mut budget: usize) -> Option<Option<Pattern>> {
    let mut pending = std::collections::VecDeque::from([(cell, taken)]);
    // Breadth first, so that what is found fixes few bits.
    while let Some((cell, taken)) = pending.pop_front() {
        if taken.iter().any(|it| cell.mask.covers(it.mask)) {
            continue;
        }
        let Some((bit, _)) = most_fixed(&taken, !cell.mask) else { return Some(Some(cell)) };
        budget = budget.checked_sub(taken.iter().map(|it| (it.mask & !cell.mask).count() as usize).sum())?;
        for is_set in [false, true] {
            let mut half = cell;
            half.fix(bit, is_set);
            pending.push_back((half, taken.iter().copied().filter(|it| it.meets(half)).collect()));
        }
    }
    Some(None)
}
