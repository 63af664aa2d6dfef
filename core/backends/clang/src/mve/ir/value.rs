//! What a step of code generation gives, and the constants that Clang folds as it builds.

use std::fmt;
use std::rc::Rc;

use super::types::{IrType, Lane};

/// What the C++ variable of a step holds.
#[derive(Clone)]
pub(super) enum Given {
    Value(Value),
    Type(IrType),
    Address(Address),
    /// An operand that `special_params` marks as a C++ integer.
    Integer(u64),
    /// It comes from C++ that is not modelled, or from a mistake. Nothing is concluded from it.
    Unknown,
}

/// A pointer with what a load or a store needs to know of it.
#[derive(Clone)]
pub(super) struct Address {
    pub pointer: Value,
    /// The type that it points to, and the alignment in bytes; none for `void` or a struct.
    pub target: Option<(IrType, u32)>,
    /// The generator takes the bare pointer out of an argument where it is needed, but not out of an `address`.
    pub is_argument: bool,
}

#[derive(Clone)]
pub(super) struct Value {
    pub ty: IrType,
    pub form: Form,
}

#[derive(Clone, PartialEq)]
pub(super) enum Form {
    Argument(Rc<str>),
    /// The result of the instruction with this number.
    Register(usize),
    /// The bits of a scalar, or of each lane. For all but integers it is 0.
    Number(u128),
    Undef,
    Poison,
}

impl Value {
    /// The constant that has the low bits of `bits` in each lane.
    pub fn number(ty: IrType, bits: u128) -> Self {
        let unused = u128::BITS - width(&ty);
        Self { ty, form: Form::Number(bits << unused >> unused) }
    }

    pub fn is_constant(&self) -> bool {
        !matches!(self.form, Form::Argument(_) | Form::Register(_))
    }

    pub fn unsigned(&self) -> Option<u128> {
        if let Form::Number(bits) = self.form { Some(bits) } else { None }
    }

    pub fn signed(&self) -> Option<i128> {
        let unused = u128::BITS - width(&self.ty);
        Some((self.unsigned()? << unused) as i128 >> unused)
    }

    /// How it is written where its type is known.
    pub fn bare(&self) -> String {
        let number = match &self.form {
            Form::Argument(name) => return format!("%{name}"),
            Form::Register(number) => return format!("%{number}"),
            Form::Undef => return "undef".into(),
            Form::Poison => return "poison".into(),
            Form::Number(bits) => *bits,
        };
        match self.ty {
            IrType::Scalar(Lane::Integer(1)) => (number != 0).to_string(),
            IrType::Scalar(Lane::Integer(_)) => self.signed().unwrap_or_default().to_string(),
            IrType::Scalar(Lane::Float(16)) => "0xH0000".into(),
            IrType::Scalar(Lane::Float(_)) => "0.000000e+00".into(),
            IrType::Scalar(Lane::Pointer) => "null".into(),
            IrType::Vector(_, lane) if number != 0 => {
                format!("splat ({})", Self::number(IrType::Scalar(lane), number))
            }
            _ => "zeroinitializer".into(),
        }
    }

    /// The result of an integer instruction on two numbers; none if it is not a plain number.
    pub fn fold(&self, opcode: &str, other: &Self) -> Option<Self> {
        let (left, right) = (self.unsigned()?, other.unsigned()?);
        let shift = u32::try_from(right).ok().filter(|&shift| shift < width(&self.ty));
        let bits = match opcode {
            "add" => left.wrapping_add(right),
            "sub" => left.wrapping_sub(right),
            "mul" => left.wrapping_mul(right),
            "and" => left & right,
            "or" => left | right,
            "xor" => left ^ right,
            "shl" => left << shift?,
            "lshr" => left >> shift?,
            "ashr" => (self.signed()? >> shift?) as u128,
            _ => return None,
        };
        Some(Self::number(self.ty.clone(), bits))
    }

    /// The result of a conversion of a constant, where that is as simple a constant.
    pub fn fold_conversion(&self, opcode: &str, to: &IrType) -> Option<Self> {
        let ty = to.clone();
        match (opcode, &self.form) {
            (_, Form::Poison | Form::Number(0)) | ("bitcast" | "trunc", Form::Undef) => {
                Some(Self { ty, form: self.form.clone() })
            }
            ("trunc" | "zext", &Form::Number(bits)) => Some(Self::number(ty, bits)),
            ("sext", Form::Number(_)) => Some(Self::number(ty, self.signed()? as u128)),
            _ => None,
        }
    }
}

/// The bits of each lane that a [`Form::Number`] holds.
fn width(ty: &IrType) -> u32 {
    ty.lane().map_or(u128::BITS, Lane::bits).clamp(1, u128::BITS)
}

/// With its type, as an operand is written.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.bare())
    }
}
