//! Questions about results: which records match a query, why one is as it is, and what changed between two.

pub mod diff;
pub mod inspect;
