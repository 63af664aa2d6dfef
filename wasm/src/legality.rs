//! The questions of the legality view.
