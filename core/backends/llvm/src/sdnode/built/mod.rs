//! Holds nodes, as C++ builds them, against their descriptions.

pub mod dump;
mod layout;
mod mend;
mod read;
mod trial;
mod verify;

use std::sync::Arc;

pub use layout::{Layout, Place, Side};
pub use trial::Trial;

use super::Settings;
use super::model::{Node, ValueType};
use tdlab_backend::source::Span;
use verify::Reach;

/// How many descriptions of one opcode a node of a dump is tried against.
const MOST_CANDIDATES: usize = 32;

/// A node as it is built.
#[derive(Clone, Debug)]
pub struct Built {
    /// `t9` in a dump, or the name of a def that has one.
    pub label: Option<String>,
    pub span: Span,
    /// How many nodes of a dump are built in just this way; the label and the place are the first one's.
    pub copies: usize,
    /// A type that is not known is never a violation.
    pub results: Vec<Option<ValueType>>,
    pub operands: Vec<Operand>,
    /// These two win over the settings.
    pub pointer_width: Option<u32>,
    pub mode: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Operand {
    pub ty: Option<ValueType>,
    pub producer: Producer,
}

/// The kind of node that gives an operand, as far as a description can care.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Producer {
    #[default]
    Unknown,
    Register,
    RegisterMask,
    /// A node that names this type.
    Type(ValueType),
    Other,
}

/// One way in which a node departs from its description.
#[derive(Clone, Debug)]
pub struct Violation {
    pub code: &'static str,
    pub message: String,
    pub help: Option<String>,
    /// The results and operands at fault.
    pub places: Vec<Place>,
    /// Whether `SDNodeInfo::verifyNode` looks for it.
    pub is_verified: bool,
    /// Whether it is the first of those, at which LLVM stops.
    pub aborts: bool,
}

/// The outcome for one built node.
pub struct Verdict {
    pub built: Arc<Built>,
    pub node: Arc<Node>,
    pub results: Layout,
    pub operands: Layout,
    pub violations: Vec<Violation>,
}

impl Built {
    pub fn ty(&self, place: Place) -> Option<&ValueType> {
        match place.side {
            Side::Result => self.results.get(place.position)?.as_ref(),
            Side::Operand => self.operands.get(place.position)?.ty.as_ref(),
        }
    }

    fn count(&self, side: Side) -> usize {
        match side {
            Side::Result => self.results.len(),
            Side::Operand => self.operands.len(),
        }
    }
}

/// A type as a dump spells it, where `Other` in the place of a chain is `ch`.
pub fn dump_name(ty: &ValueType) -> String {
    match ty {
        ValueType::Other => "ch".into(),
        ValueType::Glue => "glue".into(),
        _ => ty.to_string(),
    }
}

/// Judges `built` by whichever of `candidates` fits best, in whichever mode fits best unless one is
/// chosen.
fn judge(
    built: &Arc<Built>,
    candidates: &[&Arc<Node>],
    reach: Reach,
    settings: &Settings,
) -> Option<Verdict> {
    let width = built.pointer_width.or(settings.pointer_width);
    let chosen = built.mode.as_deref().or(settings.mode.as_deref());
    let verdicts = candidates.iter().take(MOST_CANDIDATES).flat_map(|node| {
        let modes = chosen.map_or_else(|| node.profile.modes(), |mode| vec![mode]);
        modes.into_iter().map(move |mode| verify::verify(built, node, mode, width, reach))
    });
    verdicts.min_by_key(|verdict| {
        (verdict.violations.iter().any(Violation::is_of_shape), verdict.violations.len())
    })
}

impl Violation {
    /// Whether it is about anything but the types of the values.
    fn is_of_shape(&self) -> bool {
        self.code != "built-type"
    }
}
