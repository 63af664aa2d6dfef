//! The questions about why a field has its value.
