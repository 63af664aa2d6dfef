//! Users' own generators: Jinja templates that read the records, and write any text.
//!
//! [`render`] runs one. [`Templates`] is the backend that keeps all of a project's up to date.

#![warn(missing_docs)]

mod backend;
mod codes;
mod library;
pub mod limits;
pub mod model;
mod paths;
mod prepare;
mod render;
mod run;

pub use backend::Templates;
pub use paths::{is_template, output_name};
pub use prepare::parts_of;
pub use render::{Output, render};
pub use run::writer::Origin;
