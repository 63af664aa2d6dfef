//! The bounds on the work that encodings may cost.

/// Times that an encoding is looked at in building all of a target's decoder tables.
pub const DECODER_STEPS: usize = 20_000_000;
/// Pieces of one variable-length encoding, with its names' bytes.
pub const VARIABLE_SIZE: usize = 10_000;
/// Bits that an opcode map is drawn over.
pub const MAP_BITS: usize = 12;
/// Times that an encoding is looked at in searching one map for free words.
pub const MAP_STEPS: usize = 20_000_000;
/// Bytes in a line that is decoded or encoded.
pub const LINE_LENGTH: usize = 1_000;
