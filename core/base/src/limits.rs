//! The bounds that keep any input from exhausting time, memory or the stack.
//!
//! None is measured with a clock or by the platform, so with the same options an input is accepted or
//! refused alike natively and in a browser.

/// Bytes in one file.
pub const FILE_SIZE: usize = 64 << 20;
/// Bytes in all files, each counted as often as it is included.
pub const INCLUDED_SIZE: usize = 256 << 20;
/// `include` directives open at once.
pub const INCLUDE_DEPTH: u32 = 100;
/// `include` directives followed in all.
pub const INCLUDES: usize = 100_000;
/// Brackets and statements open at once.
pub const NESTING: u32 = 300;
/// Tokens in one top-level statement.
pub const STATEMENT_TOKENS: u32 = 2_000_000;
/// Operations spent on one top-level statement. A fuzzer would spend all its time reaching the real one.
pub const STATEMENT_WORK: u64 = if cfg!(fuzzing) { 300_000 } else { 100_000_000 };
/// Values nested in one another. A chain of pastes or of one operator's operands counts once.
pub const VALUE_DEPTH: u16 = 600;
/// Class calls inside one another. LLVM's own stack overflows well before.
pub const CALL_DEPTH: u32 = 20_000;
/// Values and fields being resolved at once, unless `Options` allows more.
/// A browser worker's stack, of about 500 KB, must hold them all, as `tests/browser/limits.spec.js` checks.
pub const RESOLUTION_DEPTH: u32 = 1_400;
/// Elements and bytes in one value, with shared parts counted as often as they would print.
pub const VALUE_SIZE: u32 = 1 << 26;
/// Elements in one list.
pub const LIST_LENGTH: usize = 1 << 20;
/// The `n` of `bits<n>`.
pub const BITS_WIDTH: u32 = 1 << 16;
/// Distinct ancestors of one class.
pub const ANCESTORS: usize = 1_000;
/// Superclasses of one record as printed, where a diamond repeats its top.
pub const SUPERCLASSES: u32 = 100_000;
/// Defs in all, and def prototypes held by multiclasses.
pub const DEFS: usize = 2_000_000;
/// Bytes of values and records.
pub const MEMORY: usize = 768 << 20;
/// Instructions in one regular expression, after counted repeats are written out.
pub const REGEX_SIZE: usize = 100_000;
/// Errors reported before evaluation gives up.
pub const ERRORS: usize = 100;
