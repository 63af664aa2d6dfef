//! Every request that an editor, a page or a script can put to a project, and its answer.
//!
//! A [`Session`] holds a project with its files and its baseline. A request is a name and an array of
//! arguments in any serde format, and [`Session::ask`] serialises its answer. Each file here holds the
//! requests of one topic, and each backend brings its own. `schema.d.ts` lists them all.

#![warn(missing_docs)]

#[cfg(feature = "full")]
mod assist;
#[cfg(feature = "full")]
mod baseline;
mod blocks;
mod bytes;
mod client_files;
#[cfg(feature = "full")]
mod diff;
mod dispatch;
mod evaluation;
#[cfg(feature = "full")]
mod functions;
#[cfg(feature = "full")]
mod generators;
#[cfg(feature = "full")]
mod output;
#[cfg(feature = "full")]
mod pinned;
mod records;
mod session;
#[cfg(feature = "full")]
pub mod typescript;
#[cfg(feature = "full")]
mod values;
mod version;
#[cfg(feature = "full")]
mod views;
#[cfg(feature = "full")]
mod why;
#[cfg(feature = "full")]
mod wrapper;

pub use bytes::Bytes;
pub use dispatch::{call, is_request};
pub use evaluation::{Progress, Summary};
pub use session::{Session, Settings};
pub use tdlab_core::backend::{Answer, Refusal};
pub use version::{Clock, Step};
#[cfg(feature = "full")]
pub use views::ViewSummary;

/// The TypeScript types of every request and answer, as [`typescript::schema`] last generated them.
pub const SCHEMA: &str = include_str!("../schema.d.ts");
