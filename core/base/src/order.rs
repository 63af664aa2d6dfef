//! The one sort of this crate. Each further instance of the standard library's adds about 9 KB of Wasm.

use std::cmp::Ordering;

/// Sorts stably.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() < 2 {
        return;
    }
    let mut sources = sorted_indexes(items.len(), &|left, right| compare(&items[left], &items[right]));
    // Each cycle of the permutation is carried out by swaps, and marked as done on the way.
    for start in 0..items.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start || source == place {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

/// Sorts stably by a key, which is worked out for every comparison.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |left, right| key(left).cmp(&key(right)));
}

/// Collects and sorts stably.
pub fn sorted<T>(items: impl IntoIterator<Item = T>, compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    sort_by(&mut items, compare);
    items
}

/// The numbers below `count`, ordered by `compare` and then by themselves.
#[inline(never)]
pub fn sorted_indexes(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<_> = (0..count).collect();
    indexes.sort_unstable_by(|&left, &right| compare(left, right).then(left.cmp(&right)));
    indexes
}

#[test]
fn it_equals_the_standard_sort() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..60 {
        let mut ours: Vec<_> = (0..length).map(|index| (random.u8(..8), index)).collect();
        let mut standard = ours.clone();
        sort_by_key(&mut ours, |item| item.0);
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
    }
}
