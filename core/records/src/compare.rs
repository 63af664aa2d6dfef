//! Walks the parts of a value, for those who compare or search values.

use super::{Records, Value};
use tdlab_base::intern::Set;

impl Records {
    /// Calls `visit` with a value and all its parts, from left to right. A shared node is visited once.
    pub fn each_part(&self, value: Value, visit: &mut dyn FnMut(Value)) {
        let (mut pending, mut seen) = (vec![value], Set::default());
        while let Some(value) = pending.pop() {
            if !value.is_node() {
                visit(value);
            } else if seen.insert(value) {
                visit(value);
                pending.extend(self.parts(self.node(value)).iter().rev());
            }
        }
    }
}
