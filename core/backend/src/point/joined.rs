//! Finds which part of `a # b`, `!strconcat`, `!listconcat` or `!con` gave a byte, an element or an operand.

use std::ops::Range;

use tdlab_records::ValueKind;
use tdlab_syntax::tree::NodeKind;
use tdlab_syntax::tree::typed::{Dag, Operation};

use super::target::{Target, length, spelt_text};
use super::walk::Walker;
use super::written::Written;

/// The most pairs of a part and a position that are considered.
const MOST_POSITIONS: usize = 1 << 20;

/// How much a part adds to the whole.
enum Size {
    /// Just these bytes.
    Text(Vec<u8>),
    Count(usize),
    Unknown,
}

impl Size {
    fn of(part: &Written<'_>, target: &Target<'_>) -> Self {
        if target.text().is_some() {
            return spelt_text(part).map_or(Self::Unknown, Self::Text);
        }
        let count = match Dag::of(part.node) {
            Some(dag) => Some(dag.entries().skip(1).count()),
            None if part.node.kind() == NodeKind::List => Some(part.node.values().count()),
            None => part.value.and_then(length),
        };
        count.map_or(Self::Unknown, Self::Count)
    }

    /// Where a part of known size ends, if it can begin at `start`.
    fn end_from(&self, start: usize, target: &Target<'_>) -> Option<usize> {
        let end = match (self, target.value.kind()) {
            (Self::Text(text), ValueKind::String(whole)) => {
                whole.get(start..)?.starts_with(text).then_some(start + text.len())?
            }
            (Self::Count(count), _) => start + count,
            _ => return None,
        };
        (end <= target.stretch.end).then_some(end)
    }
}

/// The positions, in order, at which each part may begin, and last the end. The sizes of some parts are not
/// known, but the others must fall into place around them.
fn boundaries(sizes: &[Size], target: &Target<'_>) -> Option<Vec<Vec<usize>>> {
    let Range { start, end } = target.stretch;
    let mut boundaries = vec![vec![start]];
    for size in sizes {
        let starts = boundaries.last()?;
        boundaries.push(match size {
            Size::Unknown => (*starts.first()?..=end).collect(),
            _ => starts.iter().filter_map(|&start| size.end_from(start, target)).collect(),
        });
    }
    boundaries.last_mut()?.retain(|&last| last == end);
    for (index, size) in sizes.iter().enumerate().rev() {
        let [starts, ends] = boundaries.get_disjoint_mut([index, index + 1]).ok()?;
        let last_end = *ends.last()?;
        starts.retain(|&start| match size {
            Size::Unknown => start <= last_end,
            _ => size.end_from(start, target).is_some_and(|end| ends.binary_search(&end).is_ok()),
        });
    }
    Some(boundaries).filter(|boundaries| !boundaries[0].is_empty())
}

impl<'a> Walker<'a> {
    /// The expressions, each followed, that some come to when every join in them is taken apart.
    pub(super) fn flatten(&self, mut pending: Vec<Written<'a>>, target: &Target<'a>) -> Vec<Written<'a>> {
        pending.reverse();
        let mut parts = Vec::new();
        while let Some(next) = pending.pop() {
            let next = self.followed(next);
            match self.deeper(|| self.joined(&next, target)).filter(|inner| !inner.is_empty()) {
                Some(inner) => pending.extend(inner.into_iter().rev()),
                None => parts.push(next),
            }
        }
        parts
    }

    /// The parts of a join; none if it is something else.
    fn joined(&self, written: &Written<'a>, target: &Target<'a>) -> Vec<Written<'a>> {
        let is_text = target.text().is_some();
        match Operation::of(written.node) {
            Some(operation) if matches!(operation.name(), b"strconcat" | b"listconcat" | b"con") => {
                operation.operands().map(|operand| written.with(operand)).collect()
            }
            None if written.node.kind() == NodeKind::Paste => {
                let piece = |(index, node)| Written { is_pasted: is_text && index > 0, ..written.with(node) };
                written.node.values().enumerate().map(piece).collect()
            }
            _ => self.meaning(written).parts,
        }
    }

    /// The position among `parts` of the one that surely gave the byte, element or operand at `index`, and
    /// the stretch that it gave, if that is sure too.
    pub(super) fn part_holding(
        parts: &[Written<'a>],
        target: &Target<'a>,
        index: usize,
    ) -> Option<(usize, Option<Range<usize>>)> {
        if parts.len().saturating_mul(target.stretch.len()) > MOST_POSITIONS {
            return None;
        }
        let sizes: Vec<_> = parts.iter().map(|part| Size::of(part, target)).collect();
        let boundaries = boundaries(&sizes, target)?;
        // The end of the whole belongs to its last part.
        let index = index.min(target.stretch.end.checked_sub(1)?);
        boundaries.windows(2).enumerate().find_map(|(position, pair)| {
            let (starts, ends) = (&pair[0], &pair[1]);
            let sure = *starts.last()?..*ends.first()?;
            sure.contains(&index).then(|| (position, (starts.len() == 1 && ends.len() == 1).then_some(sure)))
        })
    }
}
