//! Questions about a result and its files, as an editor asks them.

mod filter;
mod listing;

pub use listing::{Listing, Matches};
