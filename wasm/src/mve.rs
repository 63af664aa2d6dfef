//! The questions of the mve view.
