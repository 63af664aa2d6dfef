//! Finds one of an op's members or a type's parameters by its name, without looking at all of them.

use tdlab_backend::order::sorted_indexes;

/// The positions of a list, in the order of their names.
pub struct ByName(Vec<usize>);

impl ByName {
    pub fn new<'a>(count: usize, name_at: &dyn Fn(usize) -> &'a str) -> Self {
        Self(sorted_indexes(count, &|left, right| name_at(left).cmp(name_at(right))))
    }

    /// The positions that have a name, in their order.
    pub fn find<'a>(&self, name: &str, name_at: &dyn Fn(usize) -> &'a str) -> &[usize] {
        let later = &self.0[self.0.partition_point(|&at| name_at(at) < name)..];
        &later[..later.partition_point(|&at| name_at(at) == name)]
    }
}
