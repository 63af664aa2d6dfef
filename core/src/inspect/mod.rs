//! Questions about a result and its files, as an editor asks them.

mod filter;
mod listing;
mod root;

pub use listing::{Listing, Matches};
pub use root::{Candidate, choose_root};
