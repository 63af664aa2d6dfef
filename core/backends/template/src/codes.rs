//! The codes of the errors in a template itself.

pub const SYNTAX: &str = "template-syntax";
pub const NAME: &str = "template-name";
pub const VALUE: &str = "template-value";
pub const LIMIT: &str = "template-limit";
