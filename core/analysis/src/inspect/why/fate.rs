//! Which assignment overrode which, bit by bit where a field is `bits`.

use super::Fate;
use crate::inspect::show::range_text;

/// No more steps or ranges than this are named in a verdict.
const MOST_NAMED: usize = 8;

pub(super) struct Fates {
    /// For each bit, the assignment that set it last. Any other field counts as one bit.
    pub owners: Vec<usize>,
    /// For each assignment, those that took some of it.
    takers: Vec<Vec<usize>>,
    /// The last one that replaced the whole field.
    base: usize,
    /// The index of the one that is shown as step 1.
    pub first_shown: usize,
    has_ranges: bool,
}

fn listed(items: Vec<String>) -> String {
    let more = if items.len() > MOST_NAMED { ", …" } else { "" };
    items[..items.len().min(MOST_NAMED)].join(", ") + more
}

impl Fates {
    pub fn new(width: Option<u32>, first_shown: usize) -> Self {
        let owners = vec![0; width.unwrap_or(1).max(1) as usize];
        Self { owners, takers: Vec::new(), base: 0, first_shown, has_ranges: width.is_some() }
    }

    /// Notes the next assignment. One that is neither whole nor to a range extends the field.
    pub fn add(&mut self, is_whole: bool, positions: Option<&[usize]>) {
        let index = self.takers.len();
        let mut take = |owner: usize| {
            self.takers
                .get_mut(owner)
                .filter(|it| it.last() != Some(&index))
                .into_iter()
                .for_each(|it| it.push(index));
        };
        if is_whole {
            self.owners.iter_mut().for_each(|owner| take(std::mem::replace(owner, index)));
            if !self.has_ranges {
                (self.base..index).for_each(take);
            }
            self.base = index;
        } else if self.has_ranges {
            for &position in positions.unwrap_or_default() {
                self.owners
                    .get_mut(position)
                    .into_iter()
                    .for_each(|owner| take(std::mem::replace(owner, index)));
            }
        }
        self.takers.push(Vec::new());
    }

    /// The fate of an assignment once all are noted, and that in words.
    pub fn of(&self, index: usize) -> (Fate, String) {
        let takers = self.takers.get(index).map_or(&[][..], Vec::as_slice);
        let (mut kept, mut low) = (Vec::new(), 0);
        for run in self.owners.chunk_by(|left, right| left == right) {
            kept.extend((run[0] == index).then(|| range_text(low + run.len() - 1, low)));
            low += run.len();
        }
        kept.reverse();
        let is_one_bit = matches!(&kept[..], [range] if !range.contains('-'));
        let bits = |kept| format!("{} {}", if is_one_bit { "bit" } else { "bits" }, listed(kept));
        match (takers.is_empty(), kept.is_empty() || !self.has_ranges) {
            (true, _) if self.base + 1 == self.takers.len() => (Fate::Holds, "wins".into()),
            (true, true) => (Fate::Holds, "part of the value".into()),
            (true, false) => (Fate::Holds, format!("gives {}", bits(kept))),
            (false, false) => (Fate::Partly, format!("keeps {}", bits(kept))),
            (false, true) => {
                let numbers = takers.iter().map(|taker| (taker + 1 - self.first_shown).to_string());
                (Fate::Overridden, format!("overridden by {}", listed(numbers.collect())))
            }
        }
    }
}
