//! An incremental evaluator for TableGen that gives the same records as LLVM 22.
//!
//! Start at [`Project`]. This crate does no I/O of its own: files come through [`Files`].
//!
//! What this documentation does not list serves tdlab's own page and command, and may change in any release.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod assist;
mod diagnostic;
pub mod diff;
mod dump;
mod eval;
pub mod inspect;
mod intern;
#[doc(hidden)]
pub mod legality;
mod library;
pub mod limits;
#[doc(hidden)]
pub mod mve;
mod names;
mod options;
mod order;
#[doc(hidden)]
pub mod predicates;
mod project;
mod records;
#[doc(hidden)]
pub mod reference;
#[doc(hidden)]
pub mod root;
mod scope;
#[doc(hidden)]
pub mod sdnode;
mod source;
mod subject;
mod syntax;

pub use diagnostic::{Diagnostic, Fix, Note, Palette, Severity, explain, explanations};
pub use eval::Progress;
pub use library::LIBRARIES;
pub use options::{Language, Options, is_macro_name};
pub use project::Project;
pub use records::{
    Class, ClassId, Dag, DagArgument, Def, DefId, Elements, FieldRef, Records, ValueKind, ValueRef,
    natural_order,
};
pub use source::{Encoding, Files, Lookup, Position, SourceId, Sources, Span, decode};
pub use subject::GenerateError;
#[doc(hidden)]
pub use subject::Input;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub use syntax::alone::parse_only;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
