//! Keeps the names that best match what has been typed.

use super::Entry;
use super::resolve::Target;

/// How many are kept.
const MOST: usize = 100;

pub(super) enum Candidate {
    /// Described only if it stays among the best.
    Named(Target),
    Ready(Entry),
}

pub(super) struct Ranking<'a> {
    typed: &'a [u8],
    /// The lowest score first, and of equal scores, the first offered.
    pub best: Vec<(u32, Candidate)>,
}

impl<'a> Ranking<'a> {
    pub fn new(typed: &'a [u8]) -> Self {
        Self { typed, best: Vec::new() }
    }

    /// The score of a name that would be kept. How well it matches counts most, then its `group`,
    /// then its length, unless nothing has been typed.
    pub fn score(&self, name: &[u8], group: u32) -> Option<u32> {
        let typed = self.typed;
        let mut rest = name.iter();
        if !typed.iter().all(|letter| rest.any(|other| other.eq_ignore_ascii_case(letter))) {
            return None;
        }
        let found = name.windows(typed.len().max(1)).position(|part| part.eq_ignore_ascii_case(typed));
        let quality = match found {
            _ if name == typed => 0,
            _ if name.starts_with(typed) => 1,
            Some(0) => 2,
            Some(_) => 3,
            None if name.first()?.eq_ignore_ascii_case(typed.first()?) => 4,
            None => return None,
        };
        let length = if typed.is_empty() { 0 } else { name.len().min(255) as u32 };
        let score = quality << 16 | group << 8 | length;
        self.best.get(MOST - 1).is_none_or(|worst| score < worst.0).then_some(score)
    }

    pub fn insert(&mut self, score: u32, candidate: Candidate) {
        self.best.insert(self.best.partition_point(|other| other.0 <= score), (score, candidate));
        self.best.truncate(MOST);
    }

    pub fn offer(&mut self, name: &[u8], group: u32, target: Target) {
        if let Some(score) = self.score(name, group) {
            self.insert(score, Candidate::Named(target));
        }
    }

    /// Offers an entry, unless one of its label has been.
    pub fn offer_entry(&mut self, group: u32, entry: Entry) {
        let is_same =
            |other: &(u32, Candidate)| matches!(&other.1, Candidate::Ready(it) if it.label == entry.label);
        if let Some(score) =
            self.score(entry.label.as_bytes(), group).filter(|_| !self.best.iter().any(is_same))
        {
            self.insert(score, Candidate::Ready(entry));
        }
    }
}
