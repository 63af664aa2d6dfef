//! One sort for every table of this subject, since each further instance of it adds kilobytes of Wasm.

use std::cmp::Ordering;

/// The numbers below `count`, ordered by `compare` and then by themselves.
pub(super) fn sorted_indexes(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<_> = (0..count).collect();
    indexes.sort_unstable_by(|&left, &right| compare(left, right).then(left.cmp(&right)));
    indexes
}

/// The items, ordered by a text of each. Equal ones keep their order.
pub(super) fn sorted_by_text<T>(items: Vec<T>, text: fn(&T) -> &str) -> Vec<T> {
    let order = sorted_indexes(items.len(), &|left, right| text(&items[left]).cmp(text(&items[right])));
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|index| items[index].take()).collect()
}
