//! The contract of whatever reads records. It is all that tdlab's own backends use.
//!
//! A backend is a type that implements [`Backend`]. It names its [`Setting`]s, codes, actions and [`Requests`], reads
//! the records into a model of its own, and checks or writes out that model. If it keeps what it reads in
//! [`PerDef`] tables, it is incremental and works in slices with no further code.
//! `examples/opcodes.rs` of `tdlab-core` is a whole one.

#![warn(missing_docs)]

mod companion;
mod contract;
mod fixes;
mod host;
mod input;
mod lookout;
mod per_def;
pub mod point;
mod requests;
mod settings;
mod shared;
pub mod string_table;
mod threads;
mod work;

pub use companion::{Companion, Consulted};
pub use contract::{Backend, GenerateError};
pub use fixes::Fixes;
pub use host::{Host, Registration};
pub use input::Input;
pub use per_def::{PerDef, Reading};
pub use requests::{Answer, Arguments, Asked, Handler, Refusal, Requests};
pub use settings::{Setting, SettingError, SettingKind, Settings, Steers};
pub use shared::Shared;
pub use tdlab_base::{diagnostic, intern, limits, names, options, order, places, source};
pub use tdlab_eval::Regex;
pub use tdlab_records as records;
pub use threads::Thread;
pub use work::{Cursor, Paused, Sliced, Work};
