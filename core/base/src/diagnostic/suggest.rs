//! Finds the name that a misspelt one was meant to be.

use crate::order::sorted;

/// Names longer than this are not compared, since the comparison is quadratic.
const LONGEST: usize = 100;

/// The candidate nearest to `wanted`, if one is near enough to be a slip of the keys.
/// The order of the candidates does not matter. To ask many times of many names, use a [`Dictionary`].
pub fn closest<'a>(wanted: &[u8], candidates: impl IntoIterator<Item = &'a [u8]>) -> Option<String> {
    let mut search = Search::new(wanted)?;
    candidates.into_iter().for_each(|candidate| search.consider(candidate));
    search.best.map(|(_, name)| name.into())
}

/// Names that are sorted, so that a search passes over all those whose start is already too far off.
#[derive(Default)]
pub struct Dictionary(Vec<Word>);

struct Word {
    name: Box<[u8]>,
    /// How many bytes at its start are those of the word before it.
    shared: usize,
    /// The position of the next word that shares fewer.
    next_branch: usize,
}

impl Dictionary {
    /// Copies the names, whose order does not matter.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut names = sorted(names, |left, right| left.cmp(right));
        names.dedup();
        let mut words = Vec::<Word>::with_capacity(names.len());
        // The words that no later one has yet shared fewer bytes than.
        let mut open = Vec::<usize>::new();
        for (at, &name) in names.iter().enumerate() {
            let before = words.last().map_or(&[][..], |word| &word.name);
            let shared = name.iter().zip(before).take_while(|(own, other)| own == other).count();
            while let Some(earlier) = open.pop_if(|earlier| words[*earlier].shared > shared) {
                words[earlier].next_branch = at;
            }
            open.push(at);
            words.push(Word { name: name.into(), shared, next_branch: names.len() });
        }
        Self(words)
    }

    /// What [`closest`] gives for its names.
    pub fn closest(&self, wanted: &[u8]) -> Option<String> {
        let mut search = Search::new(wanted)?;
        // Most slips are of one key, and far fewer names start that near.
        for most in 0..=search.most {
            search.most = most;
            self.search(&mut search);
            if let Some((_, name)) = search.best {
                return Some(name.into());
            }
        }
        None
    }

    /// Stops at the first name that is near enough, and gives the number of names that it looked at.
    fn search<'a>(&'a self, search: &mut Search<'a, '_>) -> usize {
        let (mut at, mut count) = (0, 0);
        while let Some(word) = self.0.get(at).filter(|_| search.best.is_none()) {
            let hopeless = search.measure(&word.name).unwrap_or(usize::MAX);
            (at, count) = (at + 1, count + 1);
            while let Some(alike) = self.0.get(at).filter(|next| next.shared >= hopeless) {
                at = alike.next_branch;
            }
        }
        count
    }
}

/// Counts the bytes that are added, dropped, changed or swapped with a neighbour, in any case.
struct Search<'a, 'w> {
    wanted: &'w [u8],
    /// The greatest distance that is still of interest.
    most: u8,
    best: Option<(u8, &'a str)>,
    /// The start of the last name, in lower case.
    start: Vec<u8>,
    /// For each length of that start, its distance to each start of `wanted`.
    rows: Vec<u8>,
}

impl<'a, 'w> Search<'a, 'w> {
    fn new(wanted: &'w [u8]) -> Option<Self> {
        (wanted.len() <= LONGEST).then(|| Self {
            wanted,
            most: (wanted.len() / 3).min(3) as u8,
            best: None,
            start: Vec::new(),
            rows: (0..=wanted.len() as u8).collect(),
        })
    }

    fn consider(&mut self, name: &'a [u8]) {
        if name.len().abs_diff(self.wanted.len()) <= self.most.into() {
            self.measure(name);
        }
    }

    /// Keeps a name that is the best so far. Gives the length of a start of it that no near name has.
    fn measure(&mut self, name: &'a [u8]) -> Option<usize> {
        let width = self.wanted.len() + 1;
        let shared =
            self.start.iter().zip(name).take_while(|(old, new)| old.eq_ignore_ascii_case(new)).count();
        self.start.truncate(shared);
        self.rows.truncate((shared + 1) * width);
        while self.rows[self.rows.len() - width..].iter().any(|&distance| distance <= self.most) {
            let Some(byte) = name.get(self.start.len()) else {
                self.keep(name, self.rows[self.rows.len() - 1]);
                return None;
            };
            self.add_row(byte.to_ascii_lowercase());
        }
        Some(self.start.len())
    }

    fn add_row(&mut self, byte: u8) {
        let (width, before) = (self.wanted.len() + 1, self.start.last().copied());
        self.start.push(byte);
        self.rows.push(self.start.len() as u8);
        let mut wanted_before = None;
        for wanted in self.wanted.iter().map(u8::to_ascii_lowercase) {
            let (rows, at) = (&self.rows, self.rows.len());
            let changed = rows[at - width - 1] + u8::from(wanted != byte);
            let mut distance = changed.min(rows[at - 1] + 1).min(rows[at - width] + 1);
            if before == Some(wanted) && wanted_before == Some(byte) {
                distance = distance.min(rows[at - 2 * width - 2] + 1);
            }
            self.rows.push(distance);
            wanted_before = Some(wanted);
        }
    }

    fn keep(&mut self, name: &'a [u8], distance: u8) {
        if distance <= self.most
            && name != self.wanted
            && let Ok(name) = std::str::from_utf8(name)
            && self.best.is_none_or(|best| (distance, name) < best)
        {
            (self.best, self.most) = (Some((distance, name)), distance);
        }
    }
}

#[test]
fn both_searches_find_the_least_distance() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = || (0..random.usize(..13)).map(|_| ['a', 'A', 'b', '_'][random.usize(..4)]).collect();
    let names: Vec<String> = (0..200).map(|_| word()).collect();
    let dictionary = Dictionary::new(names.iter().map(String::as_bytes));
    for wanted in (0..200).map(|_| word()) {
        let distance = |name: &str| strsim::osa_distance(&wanted.to_lowercase(), &name.to_lowercase());
        let best = names.iter().filter(|name| **name != wanted).map(|name| (distance(name), name)).min();
        let expected = best.filter(|it| it.0 <= (wanted.len() / 3).min(3)).map(|it| it.1.clone());
        assert_eq!(closest(wanted.as_bytes(), names.iter().map(String::as_bytes)), expected, "{wanted}");
        assert_eq!(dictionary.closest(wanted.as_bytes()), expected, "{wanted}");
    }
}

#[test]
fn a_dictionary_looks_at_few_of_its_names() {
    let names: Vec<_> = (0..20_000).map(|number| format!("KNOWN_{number}")).collect();
    let dictionary = Dictionary::new(names.iter().map(String::as_bytes));
    for (wanted, most, best) in [("KNOWS_12345", 1, Some((1, "KNOWN_12345"))), ("OTHER_12345", 3, None)] {
        let mut search = Search { most, ..Search::new(wanted.as_bytes()).unwrap() };
        assert!(dictionary.search(&mut search) < 100);
        assert_eq!(search.best, best);
    }
}
