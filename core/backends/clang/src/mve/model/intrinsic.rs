//! One C function that the compiler knows: its names, signature and code generation.

use std::rc::Rc;

use super::{Body, Formula, Immediate, LaneKind, Type};

pub(crate) struct Intrinsic {
    /// The name that it shares with its overloads, if that differs from its own.
    pub polymorphic_name: Option<String>,
    /// The `X` of `__builtin_arm_X_name`.
    pub extension: Rc<str>,
    pub is_polymorphic_only: bool,
    pub is_non_evaluating: bool,
    pub is_header_only: bool,
    pub result: Rc<Typed>,
    /// Most intrinsics have the same as some others.
    pub arguments: Rc<[Argument]>,
    pub body: Rc<Body>,
    /// What the types that `body` mentions come to for this intrinsic.
    pub code_types: Vec<Rc<Typed>>,
    pub parameter_kind: Option<LaneKind>,
}

/// A type, with the formula that gave it.
pub(crate) struct Typed {
    pub ty: Type,
    /// Its name in C, of which a header holds tens of thousands.
    pub c_name: String,
    pub formula: Rc<Formula>,
}

pub(crate) struct Argument {
    pub name: Option<Rc<str>>,
    pub typed: Rc<Typed>,
    pub immediate: Option<Box<Immediate>>,
}

impl Intrinsic {
    pub fn argument_types(&self) -> impl Iterator<Item = &Type> {
        self.arguments.iter().map(|argument| &argument.typed.ty)
    }

    fn targets(&self) -> impl Iterator<Item = &Type> {
        self.argument_types().chain([&self.result.ty]).map(Type::target)
    }

    /// Whether its signature needs MVE's floating-point types.
    pub fn uses_floats(&self) -> bool {
        self.targets().any(|ty| ty.kind() == Some(LaneKind::Float))
    }

    /// Whether its signature needs MVE's vector or predicate types.
    pub fn uses_vectors(&self) -> bool {
        self.targets().any(|ty| !matches!(ty, Type::Void | Type::Scalar(_)))
    }

    /// Whether it is written for `arm_cde.h`, which also redeclares some builtins of MVE.
    pub fn is_cde(&self) -> bool {
        &*self.extension == "cde" || self.is_header_only
    }

    /// The names under which a header declares it, each with whether it is overloaded.
    pub fn declared_names<'a>(&'a self, full: &'a str) -> impl Iterator<Item = (&'a str, bool)> {
        let own = (!self.is_polymorphic_only).then_some((full, false));
        own.into_iter().chain(self.polymorphic_name.as_deref().map(|name| (name, true)))
    }
}
