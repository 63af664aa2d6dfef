//! What LLVM's backends read of a target: its nodes, its patterns, its legality rules and its predicates.

pub mod assembly;
pub mod cards;
mod digest;
pub mod encodings;
pub mod instr_info;
pub mod legality;
pub mod patterns;
pub mod predicates;
pub mod registers;
pub mod renamed_operand;
pub mod scheduling;
pub mod sdnode;
mod target;
