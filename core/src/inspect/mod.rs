//! Questions about a result: which records match a query, and why a record is as it is.

mod listing;
mod query;
mod record;
mod search;

pub use listing::{Listing, Matches};
pub use query::{Query, QueryError};
pub use record::RecordId;
