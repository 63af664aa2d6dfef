//! Types as GlobalISel tells them apart: by shape and size, so that `i32` and `f32` are one type.

use tdlab_backend::records::{Def, ValueRef};

/// The order is that of the view's columns: scalars, pointers, fixed vectors, scalable vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LowLevelType {
    is_scalable: bool,
    is_vector: bool,
    address_space: Option<i64>,
    /// Of one lane.
    bits: i64,
    lanes: i64,
}

/// A type with the name by which a rule gives it.
#[derive(Clone, Debug)]
pub struct Type {
    pub shape: LowLevelType,
    pub name: String,
}

impl LowLevelType {
    /// The width of a scalar. A pointer is not one.
    pub fn scalar_bits(self) -> Option<i64> {
        (!self.is_vector && !self.holds_pointers()).then_some(self.bits)
    }

    /// Whether it is a pointer or a vector of them.
    pub fn holds_pointers(self) -> bool {
        self.address_space.is_some()
    }

    pub fn is_pointer(self) -> bool {
        self.holds_pointers() && !self.is_vector
    }

    pub fn has_size_of(self, other: Self) -> bool {
        let size = |ty: Self| (ty.is_scalable, ty.bits.saturating_mul(ty.lanes));
        size(self) == size(other)
    }
}

impl Type {
    /// Nothing for a type of no definite size, such as `iPTR` or one that depends on the mode.
    pub fn read(def: Def<'_>) -> Option<Self> {
        let number = |def: Def<'_>, field| def.get(field).and_then(ValueRef::as_int);
        let is_set = |field| number(def, field).is_some_and(|value| value != 0);
        let (lane, lanes) =
            if is_set("isVector") { (def.def("ElementType").ok()?, number(def, "nElem")?) } else { (def, 1) };
        let is_scalable = is_set("isScalable");
        let shape = LowLevelType {
            is_scalable,
            // GlobalISel has no fixed vector of one lane: it is that lane.
            is_vector: lanes > 1 || is_scalable,
            address_space: number(lane, "AddrSpace"),
            bits: number(lane, "Size").filter(|&bits| bits > 0 && lanes > 0)?,
            lanes,
        };
        let spell = |def: Def<'_>| match shape.address_space {
            Some(space) if def.is_anonymous() => format!("PtrValueType<i{}, {space}>", shape.bits),
            _ => def.name().into(),
        };
        let name = match (def.is_anonymous() && lane != def, is_scalable) {
            (true, true) => format!("VTScalableVec<{lanes}, {}>", spell(lane)),
            (true, false) => format!("VTVec<{lanes}, {}>", spell(lane)),
            (false, _) => spell(def),
        };
        Some(Self { shape, name })
    }
}
