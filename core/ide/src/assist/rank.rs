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

/// How a name matches what has been typed, the best first. All but the first two ignore case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Whole,
    ExactStart,
    Start,
    Inside,
    /// Its first letter, and the others in order.
    Scattered,
}

/// The lower, the better. The fields count in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    quality: Match,
    group: u32,
    length: usize,
}

pub(super) struct Ranking<'a> {
    typed: &'a [u8],
    /// The lowest score first, and of equal scores, the first offered.
    pub best: Vec<(Score, Candidate)>,
}

impl<'a> Ranking<'a> {
    pub fn new(typed: &'a [u8]) -> Self {
        Self { typed, best: Vec::new() }
    }

    /// The score of a name that would be kept. How well it matches counts most, then its `group`,
    /// then its length, unless nothing has been typed.
    pub fn score(&self, name: &[u8], group: u32) -> Option<Score> {
        let typed = self.typed;
        let mut rest = name.iter();
        if !typed.iter().all(|letter| rest.any(|other| other.eq_ignore_ascii_case(letter))) {
            return None;
        }
        let found = name.windows(typed.len().max(1)).position(|part| part.eq_ignore_ascii_case(typed));
        let quality = match found {
            _ if name == typed => Match::Whole,
            _ if name.starts_with(typed) => Match::ExactStart,
            Some(0) => Match::Start,
            Some(_) => Match::Inside,
            None if name.first()?.eq_ignore_ascii_case(typed.first()?) => Match::Scattered,
            None => return None,
        };
        let length = if typed.is_empty() { 0 } else { name.len() };
        let score = Score { quality, group, length };
        self.best.get(MOST - 1).is_none_or(|worst| score < worst.0).then_some(score)
    }

    pub fn insert(&mut self, score: Score, candidate: Candidate) {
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
            |other: &(Score, Candidate)| matches!(&other.1, Candidate::Ready(it) if it.label == entry.label);
        if let Some(score) =
            self.score(entry.label.as_bytes(), group).filter(|_| !self.best.iter().any(is_same))
        {
            self.insert(score, Candidate::Ready(entry));
        }
    }
}
