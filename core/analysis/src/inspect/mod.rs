//! Questions about a result: which records match a query, and why a record is as it is.

mod listing;
mod query;
mod record;
mod referrers;
mod search;
mod show;
mod table;
mod why;

pub use listing::{Listing, Matches, Referrer};
pub use query::{Query, QueryError};
pub(crate) use record::Record;
pub use record::{ClassLink, RecordId, RecordKind};
pub use show::{Branch, Shown};
pub use table::Table;
pub use why::{Assigned, Binding, BitRange, Explanation, Fate, Provenance, Read, Stage, provenance, why};
