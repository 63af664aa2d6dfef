//! The inference of one def: its dags are read into a graph, fragments are expanded, and rules narrow the types.

mod admit;
mod bindings;
mod fragment;
mod graph;
pub mod operator;
mod pattern;
mod predicate;
mod read;
mod reasons;
mod retype;
mod rules;
pub mod signature;
mod wording;

pub use admit::{is_constant, stranded_constant};
pub use fragment::combinations;
pub use graph::{Demand, Graph, Head, Inference, Label, Node, NodeId, Rule, Scope, Why};
pub use pattern::Inferred;
pub use read::mentions_null_frag;
pub use rules::Trees;
