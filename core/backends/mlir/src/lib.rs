//! What MLIR's backends read: operations, types, attributes, their assembly formats, and rewrites.

pub mod ods;
