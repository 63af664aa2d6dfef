//! Compares values of two evaluations.
