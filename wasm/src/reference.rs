//! The reference of statements and operators.
