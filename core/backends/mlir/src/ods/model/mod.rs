//! MLIR's records as types, which the checks read.

mod by_name;
mod inference;
mod op;
mod parametric;
mod traits;

pub use by_name::ByName;
pub use inference::{INFERENCE, has_known_results, infers, infers_by_hand};
pub use op::{Arity, Member, Op, Role, cpp_class, op_name};
pub use parametric::{Parameter, Parametric};
pub use traits::Trait;

use tdlab_backend::records::{Def, ValueRef};

/// Whether a bit field is there and 1.
pub fn is_set(def: Def<'_>, field: &str) -> bool {
    def.get(field).and_then(ValueRef::as_int).is_some_and(|bit| bit != 0)
}

/// The elements of a list field; none if it is absent or unset.
pub fn elements<'a>(def: Def<'a>, field: &str) -> impl Iterator<Item = ValueRef<'a>> + use<'a> {
    def.get(field).and_then(ValueRef::as_list).into_iter().flatten()
}

/// The bytes of a value that a message quotes.
const LONGEST_QUOTE: usize = 120;

/// A constraint as a message names it: `OptionalAttr<I32Attr>`, and never `anonymous_360`.
pub fn spelt(def: Def<'_>) -> String {
    def.written()
}

pub fn spelt_value(value: ValueRef<'_>) -> String {
    value.written(LONGEST_QUOTE)
}
