//! The inference of one def: its dags are read into a graph, fragments are expanded, and rules narrow the types.

mod admit;
mod bindings;
mod fragment;
mod graph;
mod pattern;
mod predicate;
mod read;
mod reasons;
mod rules;
mod wording;

pub use admit::{is_constant, stranded_constant};
pub use fragment::{Fragment, combinations};
pub use graph::{Demand, Graph, Head, Inference, Label, Node, NodeId, Rule, Scope, Why};
pub use pattern::Inferred;
pub use read::{SELECTED, mentions_null_frag};
pub use rules::Trees;
