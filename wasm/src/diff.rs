//! The questions of the Diff view.
