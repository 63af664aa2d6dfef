//! What a def stands for in a pattern.

use std::sync::Arc;

use crate::sdnode::model::read::{by_mode, modal_type};
use crate::sdnode::model::{Catalog, DEFAULT_MODE, Node, ValueType};
use crate::sdnode::solve::{TypeSet, Universe};
use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, ValueRef};

#[derive(Clone)]
pub enum Meaning {
    Node(Arc<Node>),
    Fragment,
    /// A cast, the type of a named operand, or an operand that names a type.
    Type(Stated),
    /// States its types only when it has a name.
    RegisterClass(Stated),
    /// An `Operand`, a `ComplexPattern` or a condition code.
    Typed(Stated),
    Set,
    /// `node`, which in a fragment stands for an argument.
    Parameter,
    /// Says nothing that is checked here, as an intrinsic or a register does.
    Opaque,
}

/// The types that something may have, in each mode that it tells apart.
#[derive(Clone)]
pub struct Stated(Arc<[(Arc<str>, TypeSet)]>);

impl Stated {
    pub fn modes(&self) -> impl Iterator<Item = &Arc<str>> {
        self.0.iter().map(|(mode, _)| mode)
    }

    pub fn in_mode(&self, mode: &str) -> Option<TypeSet> {
        let named = |wanted: &str| self.0.iter().find(|(mode, _)| **mode == *wanted).map(|&(_, types)| types);
        named(mode).or_else(|| named(DEFAULT_MODE))
    }

    fn fixed(ty: &ValueType, universe: &Universe) -> Self {
        Self([(DEFAULT_MODE.into(), universe.matching(ty))].into())
    }

    /// Any of these `ValueType` defs.
    fn any_of(types: &[Def<'_>], universe: &Universe) -> Option<Self> {
        let types: Vec<_> = types.iter().map(|&ty| modal_type(ty).ok()).collect::<Option<_>>()?;
        let modes = types.iter().flat_map(|ty| ty.entries()).map(|(mode, _)| mode.clone());
        let mut modes = sorted(modes, Ord::cmp);
        modes.dedup();
        let in_mode = |mode: Arc<str>| {
            let sets = types.iter().filter_map(|ty| ty.in_mode(&mode)).map(|ty| universe.matching(ty));
            let union = sets.fold(TypeSet::default(), |union, set| union | set);
            (mode, union)
        };
        Some(Self(modes.into_iter().map(in_mode).collect()))
    }

    fn of_class(class: Def<'_>, universe: &Universe) -> Option<Self> {
        let plain = |class: Def<'_>| Self::any_of(&class.defs("RegTypes").ok()?, universe);
        if !class.is_a("HwModeSelect") {
            return plain(class);
        }
        // The chosen class may itself depend on modes, which are not those that choose it.
        let in_any_mode =
            |(mode, class)| Some((mode, plain(class)?.0.iter().map(|&(_, set)| set).reduce(|a, b| a | b)?));
        by_mode(class).ok()?.into_iter().map(in_any_mode).collect::<Option<_>>().map(Self)
    }
}

impl Meaning {
    /// A def of the wrong shape is opaque: there is nothing certain to say of its uses.
    pub fn of(def: Def<'_>, catalog: &Catalog, universe: &Universe) -> Self {
        let field = |name| def.get(name).and_then(ValueRef::as_def);
        let meaning = if let Some(node) = catalog.nodes.of(def.id()).first() {
            node.as_ref().ok().cloned().map(Self::Node)
        } else if def.is_a("PatFrags") {
            Some(Self::Fragment)
        } else if def.is_a("ValueType") {
            Stated::any_of(&[def], universe).map(Self::Type)
        } else if def.is_a("RegisterOperand") {
            field("RegClass").and_then(|class| Stated::of_class(class, universe)).map(Self::Typed)
        } else if def.is_a("RegisterClass") || def.is_a("RegClassByHwMode") {
            Stated::of_class(def, universe).map(Self::RegisterClass)
        } else if def.is_a("CondCode") {
            Some(Self::Typed(Stated::fixed(&ValueType::Other, universe)))
        } else if def.is_a("ComplexPattern") || def.is_a("Operand") {
            // Targets write `untyped` here to leave the type to the pattern.
            let ty = field("Ty").or(field("Type")).filter(|ty| ty.name() != "untyped");
            ty.and_then(|ty| Stated::any_of(&[ty], universe)).map(Self::Typed)
        } else {
            match def.name_bytes() {
                b"set" => Some(Self::Set),
                b"node" => Some(Self::Parameter),
                _ => None,
            }
        };
        meaning.unwrap_or(Self::Opaque)
    }
}
