//! What LLVM's backends read of a target: its nodes, its legality rules and its predicates.

pub mod legality;
pub mod predicates;
pub mod sdnode;
