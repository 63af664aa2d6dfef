//! The intrinsics of LLVM IR, read from the records of LLVM's own `Intrinsics.td`.

use std::cell::RefCell;
use std::rc::Rc;

use tdlab_backend::diagnostic::closest;
use tdlab_backend::intern::Map;
use tdlab_backend::records::{Def, Records};
use tdlab_backend::{Companion, Consulted, Input};

use super::types::{IrType, Lane};

pub(crate) const HEADER: &str = "llvm/IR/Intrinsics.td";
/// Where a checkout of LLVM has Clang's schema.
const SCHEMA_FOLDER: &str = "clang/include/clang/Basic/";
const SCHEMA: &str = "arm_mve_defs.td";
/// The intrinsics whose alignment LLVM 22 moved into an attribute, with their operands since, and its place before.
const ONCE_ALIGNED: [(&str, usize, usize); 2] = [("masked_load", 3, 1), ("masked_store", 3, 2)];

/// Asks for LLVM's intrinsics if a dag may call any. Those of the same checkout come first.
pub(crate) fn companion(input: Input<'_>, is_old_schema: bool) -> Option<Companion> {
    input.records.defs_of("IRIntBase").next()?;
    let schema = input.sources.path(input.records.class("IRIntBase")?.span().source);
    let own_folder = schema.strip_suffix(SCHEMA).map(|folder| match folder.strip_suffix(SCHEMA_FOLDER) {
        Some(checkout) => format!("{checkout}llvm/include"),
        None => format!("{folder}../../../../llvm/include"),
    });
    // Other targets' intrinsics are nine tenths of the work, and an Arm backend could select none of them.
    let skips = |name: &str| {
        name.strip_prefix("llvm/IR/Intrinsics").is_some_and(|rest| rest != ".td" && !rest.starts_with("ARM"))
    };
    Some(Companion { include: HEADER, own_folder, may_be_elsewhere: !is_old_schema, skips })
}

/// What an overloaded type may be.
#[derive(Clone, Copy)]
pub(super) enum Class {
    Any,
    Integer,
    Float,
    Vector,
    Pointer,
}

impl Class {
    pub fn admits(self, ty: &IrType) -> bool {
        match self {
            Self::Any => true,
            Self::Integer => matches!(ty.lane(), Some(Lane::Integer(_))),
            Self::Float => matches!(ty.lane(), Some(Lane::Float(_))),
            Self::Vector => matches!(ty, IrType::Vector(..)),
            Self::Pointer => *ty == IrType::Scalar(Lane::Pointer),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Any => "any type",
            Self::Integer => "an integer type",
            Self::Float => "a floating-point type",
            Self::Vector => "a vector type",
            Self::Pointer => "a pointer type",
        }
    }
}

/// The type of a result or an operand. A number is that of an overloaded type.
#[derive(Clone)]
pub(super) enum Slot {
    Fixed(IrType),
    Same(usize),
    /// With lanes of twice the width.
    Extended(usize),
    Truncated(usize),
    LaneOf(usize),
    /// With these lanes in place of its own.
    Shaped(usize, Lane),
    AsIntegers(usize),
}

impl Slot {
    pub fn resolve(&self, overloads: &[IrType]) -> Option<IrType> {
        let relaned = |number: usize, new: &dyn Fn(Lane) -> Option<Lane>| {
            let ty = overloads.get(number)?;
            Some(ty.with_lane(new(ty.lane()?)?))
        };
        let integer = |bits: u32| (bits > 0).then_some(Lane::Integer(bits));
        let scaled = |lane, bits| if let Lane::Integer(_) = lane { integer(bits) } else { None };
        match *self {
            Self::Fixed(ref ty) => Some(ty.clone()),
            Self::Same(number) => overloads.get(number).cloned(),
            Self::Extended(number) => relaned(number, &|lane| scaled(lane, lane.bits().checked_mul(2)?)),
            Self::Truncated(number) => relaned(number, &|lane| scaled(lane, lane.bits() / 2)),
            Self::LaneOf(number) => overloads.get(number)?.lane().map(IrType::Scalar),
            Self::Shaped(number, lane) => relaned(number, &|_| Some(lane)),
            Self::AsIntegers(number) => relaned(number, &|lane| integer(lane.bits())),
        }
    }
}

pub(super) struct Signature {
    /// Such as `llvm.arm.mve.vabd`.
    pub name: String,
    pub overloads: Vec<Class>,
    pub results: Vec<Slot>,
    /// Each with whether it must be a constant.
    pub operands: Vec<(Slot, bool)>,
}

/// What LLVM has of some name.
#[derive(Clone)]
pub(super) enum Found {
    Nothing,
    /// An intrinsic with a type that is not modelled, such as metadata.
    Opaque,
    Signature(Rc<Signature>),
}

/// LLVM's intrinsics, each read when it is first called.
pub(crate) struct Signatures<'a> {
    pub path: &'a str,
    records: &'a Records,
    /// Whether the dags were written for a release before 22, which brought `strictFPAlt`.
    is_before_22: bool,
    known: RefCell<Map<String, Found>>,
}

impl<'a> Signatures<'a> {
    /// `schema` holds the dags that call them.
    pub fn new(header: Consulted<'a>, schema: &Records) -> Option<Self> {
        let is_before_22 = schema.class("strictFPAlt").is_none();
        Some(Self { path: header.path, records: header.records?, is_before_22, known: RefCell::default() })
    }

    /// `name` is that of C++, such as `arm_mve_vabd`.
    pub(super) fn find(&self, name: &str) -> Found {
        if let Some(found) = self.known.borrow().get(name) {
            return found.clone();
        }
        let found = match self.records.def(&format!("int_{name}")).filter(|def| def.is_a("Intrinsic")) {
            Some(def) => self.read(def, name).map_or(Found::Opaque, |it| Found::Signature(Rc::new(it))),
            None => Found::Nothing,
        };
        self.known.borrow_mut().insert(name.into(), found.clone());
        found
    }

    /// What should stand between `start` and `end`, in place of `written`, to name an intrinsic.
    pub(super) fn nearest(&self, [start, written, end]: [&str; 3]) -> Option<String> {
        let middles = self.records.defs_of("Intrinsic").filter_map(|def| {
            def.name_bytes()
                .strip_prefix(b"int_")?
                .strip_prefix(start.as_bytes())?
                .strip_suffix(end.as_bytes())
        });
        closest(written.as_bytes(), middles)
    }

    fn read(&self, def: Def<'_>, name: &str) -> Option<Signature> {
        let mut overloads = Vec::new();
        let mut slots = |field| -> Option<Vec<Slot>> {
            def.list(field).ok()?.map(|ty| slot(ty.as_def()?, &mut overloads)).collect()
        };
        let results = slots("RetTypes")?;
        let mut operands: Vec<_> = slots("ParamTypes")?.into_iter().map(|slot| (slot, false)).collect();
        // Since LLVM 11, the result has the number 0.
        let first = i64::from(self.records.class("AttrIndex").is_some());
        for property in def.list("IntrProperties").ok()?.filter_map(|it| it.as_def()) {
            if property.is_a("ImmArg") {
                let position = usize::try_from(property.int("ArgNo").ok()?.checked_sub(first)?).ok()?;
                operands.get_mut(position)?.1 = true;
            }
        }
        let lost = ONCE_ALIGNED.iter().find(|&&(known, count, _)| known == name && count == operands.len());
        if let Some(&(_, _, position)) = lost.filter(|_| self.is_before_22) {
            operands.insert(position, (Slot::Fixed(IrType::integer(32)), true));
        }
        let own_name = def.string("LLVMName").ok().filter(|own| !own.is_empty());
        let name = own_name.map_or_else(|| dotted(name), String::from);
        Some(Signature { name, overloads, results, operands })
    }
}

/// The name in IR of an intrinsic whose record gives it no other.
pub(super) fn dotted(name: &str) -> String {
    format!("llvm.{}", name.replace('_', "."))
}

/// Reads an `LLVMType`, and adds it to `overloads` if it is one.
fn slot(ty: Def<'_>, overloads: &mut Vec<Class>) -> Option<Slot> {
    if ty.is_a("LLVMMatchType") {
        let number = usize::try_from(ty.int("Number").ok()?).ok()?;
        let (class, arguments) = ty.parents_with_arguments().into_iter().next()?;
        return Some(match &*class.name() {
            "LLVMMatchType" => Slot::Same(number),
            "LLVMExtendedType" => Slot::Extended(number),
            "LLVMTruncatedType" => Slot::Truncated(number),
            "LLVMVectorElementType" => Slot::LaneOf(number),
            "LLVMVectorOfBitcastsToInt" => Slot::AsIntegers(number),
            "LLVMScalarOrSameVectorWidth" => {
                let lane = arguments.get(1)?.as_def()?.def("VT").ok()?;
                Slot::Shaped(number, IrType::named(&lane.name())?.lane()?)
            }
            _ => return None,
        });
    }
    overloads.push(match &*ty.def("VT").ok()?.name() {
        "Any" => Class::Any,
        "iAny" => Class::Integer,
        "fAny" => Class::Float,
        "vAny" => Class::Vector,
        "pAny" | "iPTRAny" => Class::Pointer,
        name => return IrType::named(name).map(Slot::Fixed),
    });
    Some(Slot::Same(overloads.len() - 1))
}
