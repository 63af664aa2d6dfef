//! The bounds on one pattern. Past any of them it is refused, with the code `limit`.

/// Dags nested in one another, with each use of a fragment counted as one more.
pub const DEPTH: usize = 100;
/// Operators and leaves, as written.
pub const WRITTEN: usize = 2_000;
/// Fragments defined in terms of one another.
pub const FRAGMENT_DEPTH: usize = 32;
/// Nodes made while fragments are expanded.
pub const NODES: usize = 50_000;
/// Alternatives that the fragments give.
pub const ALTERNATIVES: usize = 1_024;
/// Commuted and reassociated forms of one alternative.
pub const VARIANTS: usize = 4_096;
/// Constraints applied.
pub const WORK: usize = 20_000_000;
