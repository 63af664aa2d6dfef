//! An incremental evaluator for TableGen that gives the same records as LLVM 22.
//!
//! Start at [`Project`]. This crate does no I/O of its own: files come through [`Files`].

#![warn(missing_docs)]

mod backends;
mod explain;
mod project;
#[cfg(feature = "full")]
mod rename;
#[cfg(feature = "full")]
pub mod show;
#[cfg(feature = "full")]
mod trial;

pub use backends::{BACKENDS, BackendVisitor, visit_backends};
pub use explain::{explain, explanations};
pub use project::Project;
/// What changed between two results: the defs added, removed and changed, grouped by what caused it.
///
/// ```
/// use tdlab_core::diff::Comparison;
/// use tdlab_core::{Options, Project};
///
/// let evaluate = |text| Project::evaluate(Options::new("a.td"), &[("a.td", text)]);
/// let (old, new) = (evaluate("def A { int X = 1; }"), evaluate("def A { int X = 2; }"));
/// let mut comparison = Comparison::new(&old, &new);
/// let diff = comparison.diff();
/// let change = comparison.describe(&diff.groups[0].changes[0], 80);
/// assert_eq!((change.old.as_deref(), change.new.as_deref()), (Some("1"), Some("2")));
/// ```
pub use tdlab_analysis::diff;
/// Which records match a query, and why a record is as it is.
///
/// ```
/// use tdlab_core::{Options, Project, inspect::Query};
///
/// let files = [("a.td", "class Lamp<int w> { int Watts = w; }  def Desk : Lamp<40>;  def Hall : Lamp<60>;")];
/// let project = Project::evaluate(Options::new("a.td"), &files);
/// let bright = Query::parse("class:Lamp Watts>50").unwrap().defs(&project);
/// assert_eq!(format!("{bright:?}"), "[Hall]");
/// ```
pub use tdlab_analysis::inspect;
pub use tdlab_backend as backend;
pub use tdlab_backend::{GenerateError, Input};
pub use tdlab_base::diagnostic::{Diagnostic, Fix, Note, Palette, Severity};
pub use tdlab_base::library::LIBRARIES;
pub use tdlab_base::limits;
pub use tdlab_base::options::{Language, Options, is_macro_name};
pub use tdlab_base::source::{
    Contents, Encoding, Files, Lookup, Position, Search, SourceId, Sources, Span, decode,
};
#[cfg(feature = "full")]
pub use tdlab_clang::mve;
pub use tdlab_eval::Progress;
pub use tdlab_ide::blocks;
#[cfg(feature = "full")]
pub use tdlab_ide::{assist, formatter, reference, root};
#[cfg(feature = "full")]
pub use tdlab_llvm::{assembly, cards, encodings, instr_info, registers};
#[cfg(feature = "full")]
pub use tdlab_llvm::{legality, patterns, predicates, scheduling, sdnode};
#[cfg(feature = "full")]
pub use tdlab_mlir::ods;
pub use tdlab_records::{
    Class, ClassId, Dag, DagArgument, Def, DefId, Elements, FieldRef, Records, ValueKind, ValueRef,
    natural_order,
};
/// Generators that are Jinja templates.
///
/// ```
/// use tdlab_core::{Options, Project, template};
///
/// let files = [("a.td", "def Desk { int Watts = 40; }"), ("a.jinja", "{{ def('Desk').Watts }} W")];
/// let mut project = Project::evaluate(Options::new("a.td"), &files);
/// let id = project.load_template(&files, "a.jinja").unwrap();
/// let output = template::render(project.input(), id, template::limits::STEPS);
/// assert_eq!(output.text.as_deref(), Some("40 W"));
/// ```
#[cfg(feature = "full")]
pub use tdlab_template as template;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
