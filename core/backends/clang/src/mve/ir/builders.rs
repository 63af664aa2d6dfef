//! The C++ functions that `codegen` dags call, known by the `prefix` of their records, whatever the schema.

use std::ops::RangeInclusive;

use super::value::Form;

/// What the lanes of an operand must hold.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lanes {
    Integer,
    Float,
}

/// How the lanes that a conversion gives relate to those that it takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Conversion {
    Narrower,
    Wider,
    /// From integers to floats or back, of any width.
    OtherKind,
}

/// Where a variant has a text, that starts its instruction.
#[derive(Clone)]
pub(super) enum Builder {
    Binary(String, Lanes),
    Compare(String, Lanes),
    Convert(String, Lanes, Conversion),
    Not,
    Negate,
    FloatNegate,
    BitCast,
    Select,
    ExtractElement,
    InsertElement,
    ExtractValue,
    Load,
    Store,
    /// Widens with zeros or with the sign, by a flag.
    Extend,
    /// Shifts right by a constant, which may be the width of a lane.
    ShiftRight,
    Splat,
    /// A splat of a number with this top bit, and all its other bits alike.
    Extreme {
        top: bool,
        others: bool,
    },
    Unzip,
    Zip,
    Reverse,
    /// A constant of a type.
    Constant(Form),
    /// An `i1`.
    Flag,
    Identity,
}

const INTEGER_TESTS: [&str; 10] = ["EQ", "NE", "SGT", "SGE", "SLT", "SLE", "UGT", "UGE", "ULT", "ULE"];
const FLOAT_TESTS: [&str; 14] =
    ["OEQ", "ONE", "OGT", "OGE", "OLT", "OLE", "ORD", "UEQ", "UNE", "UGT", "UGE", "ULT", "ULE", "UNO"];

impl Builder {
    /// The function that a record's `prefix` calls, if it is one that is modelled.
    pub fn of(prefix: &str) -> Option<Self> {
        if let Some(method) = prefix.strip_prefix("Builder.Create") {
            return Self::method(method.strip_suffix('(')?);
        }
        Some(match prefix {
            "(" => Self::Identity,
            "UndefValue::get(" => Self::Constant(Form::Undef),
            "PoisonValue::get(" => Self::Constant(Form::Poison),
            "llvm::Constant::getNullValue(" => Self::Constant(Form::Number(0)),
            "llvm::ConstantInt::get(Builder.getInt1Ty(), " => Self::Flag,
            // On a little-endian target, which is the one shown, this is no more than that.
            "ARMMVEVectorReinterpret(Builder, this, " => Self::BitCast,
            _ => match prefix.strip_suffix("(Builder, ")? {
                "SignOrZeroExtend" => Self::Extend,
                "MVEImmediateShr" => Self::ShiftRight,
                "ARMMVEVectorSplat" => Self::Splat,
                "VectorUnzip" => Self::Unzip,
                "VectorZip" => Self::Zip,
                "ARMMVEVectorElementReverse" => Self::Reverse,
                "ARMMVEConstantSplat<1,0>" => Self::Extreme { top: true, others: false },
                "ARMMVEConstantSplat<0,1>" => Self::Extreme { top: false, others: true },
                "ARMMVEConstantSplat<1,1>" => Self::Extreme { top: true, others: true },
                _ => return None,
            },
        })
    }

    /// A method of `IRBuilder`, by what follows `Create`.
    fn method(name: &str) -> Option<Self> {
        use Conversion::{Narrower, OtherKind, Wider};
        use Lanes::{Float, Integer};
        let opcode = || name.to_ascii_lowercase();
        let compare = |test: &str, lanes| {
            Self::Compare(
                format!(
                    "{} {}",
                    name[..name.len() - test.len()].to_ascii_lowercase(),
                    test.to_ascii_lowercase()
                ),
                lanes,
            )
        };
        Some(match name {
            "Add" | "Sub" | "Mul" | "UDiv" | "SDiv" | "URem" | "SRem" => Self::Binary(opcode(), Integer),
            "And" | "Or" | "Xor" | "Shl" | "LShr" | "AShr" => Self::Binary(opcode(), Integer),
            "FAdd" | "FSub" | "FMul" | "FDiv" | "FRem" => Self::Binary(opcode(), Float),
            "Trunc" => Self::Convert(opcode(), Integer, Narrower),
            "ZExt" | "SExt" => Self::Convert(opcode(), Integer, Wider),
            "SIToFP" | "UIToFP" => Self::Convert(opcode(), Integer, OtherKind),
            "FPTrunc" => Self::Convert(opcode(), Float, Narrower),
            "FPExt" => Self::Convert(opcode(), Float, Wider),
            "FPToSI" | "FPToUI" => Self::Convert(opcode(), Float, OtherKind),
            "Not" => Self::Not,
            "Neg" => Self::Negate,
            "FNeg" => Self::FloatNegate,
            "BitCast" => Self::BitCast,
            "Select" => Self::Select,
            "ExtractElement" => Self::ExtractElement,
            "InsertElement" => Self::InsertElement,
            "ExtractValue" => Self::ExtractValue,
            "Load" => Self::Load,
            "Store" => Self::Store,
            _ => match name.split_at_checked(4)? {
                ("ICmp", test) if INTEGER_TESTS.contains(&test) => compare(test, Integer),
                ("FCmp", test) if FLOAT_TESTS.contains(&test) => compare(test, Float),
                _ => return None,
            },
        })
    }

    /// How many operands it takes. Only the least count is modelled; a further one makes an access volatile.
    pub fn operands(&self) -> RangeInclusive<usize> {
        match self {
            Self::Not | Self::Negate | Self::FloatNegate | Self::Splat => 1..=1,
            Self::Extreme { .. } | Self::Constant(_) | Self::Flag | Self::Identity => 1..=1,
            Self::Binary(..) | Self::Compare(..) | Self::Convert(..) | Self::BitCast => 2..=2,
            Self::ExtractElement | Self::ExtractValue | Self::Unzip | Self::Zip | Self::Reverse => 2..=2,
            Self::Select | Self::InsertElement | Self::Extend | Self::ShiftRight => 3..=3,
            Self::Load => 1..=2,
            Self::Store => 2..=3,
        }
    }

    /// What its operands that are values must hold.
    pub fn lanes(&self) -> Option<Lanes> {
        match *self {
            Self::Binary(_, lanes) | Self::Compare(_, lanes) | Self::Convert(_, lanes, _) => Some(lanes),
            Self::Not | Self::Negate | Self::Extend | Self::ShiftRight => Some(Lanes::Integer),
            Self::FloatNegate => Some(Lanes::Float),
            _ => None,
        }
    }
}

/// The prefix of the call that does the same to the other kind of lanes.
pub(super) fn counterpart(prefix: &str) -> Option<String> {
    let method = prefix.strip_prefix("Builder.Create")?;
    let (float, plain) = method.strip_prefix('F').map_or(("F", method), |plain| ("", plain));
    matches!(plain, "Add(" | "Sub(" | "Mul(" | "Neg(").then(|| format!("Builder.Create{float}{plain}"))
}
