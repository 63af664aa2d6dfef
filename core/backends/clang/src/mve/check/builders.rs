//! What is known of the C++ functions that `codegen` dags call: their operands and their results.

use std::ops::RangeInclusive;

/// What the lanes of an IR value hold. IR does not tell signed from unsigned.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lanes {
    Integer,
    Float,
}

#[derive(Clone, Copy)]
pub(super) enum Gives {
    /// The same lanes as this operand, which may be a type.
    Like(usize),
    Integer,
    Unknown,
}

pub(super) struct Signature {
    pub operands: RangeInclusive<usize>,
    /// What the operands that are values must hold.
    pub takes: Option<Lanes>,
    pub gives: Gives,
}

/// The signature of the function that a record's `prefix` calls, if it is one of Clang's.
pub(super) fn signature(prefix: &str) -> Option<Signature> {
    use Gives::{Like, Unknown};
    const INTEGER: Option<Lanes> = Some(Lanes::Integer);
    const FLOAT: Option<Lanes> = Some(Lanes::Float);

    let method = prefix.strip_prefix("Builder.Create").and_then(|rest| rest.strip_suffix('('));
    let helper = || prefix.strip_suffix("(Builder, ").or_else(|| prefix.strip_suffix("(Builder, this, "));
    let (operands, takes, gives) = match (method, helper()) {
        (Some(method), _) => match method {
            "Add" | "Sub" | "Mul" | "UDiv" | "SDiv" | "URem" | "SRem" => (2..=2, INTEGER, Gives::Integer),
            "And" | "Or" | "Xor" | "Shl" | "LShr" | "AShr" => (2..=2, INTEGER, Gives::Integer),
            "Not" | "Neg" => (1..=1, INTEGER, Gives::Integer),
            "FAdd" | "FSub" | "FMul" | "FDiv" | "FRem" => (2..=2, FLOAT, Like(0)),
            "FNeg" => (1..=1, FLOAT, Like(0)),
            "Trunc" | "ZExt" | "SExt" | "SIToFP" | "UIToFP" => (2..=2, INTEGER, Like(1)),
            "FPTrunc" | "FPExt" | "FPToSI" | "FPToUI" => (2..=2, FLOAT, Like(1)),
            "BitCast" => (2..=2, None, Like(1)),
            "Select" => (3..=3, None, Like(1)),
            "ExtractElement" => (2..=2, None, Like(0)),
            "InsertElement" => (3..=3, None, Like(0)),
            "ExtractValue" => (2..=2, None, Unknown),
            "Load" => (1..=2, None, Unknown),
            "Store" => (2..=3, None, Unknown),
            _ => match method.split_at_checked(4)? {
                ("ICmp", test) if test.len() >= 2 => (2..=2, INTEGER, Gives::Integer),
                ("FCmp", test) if test.len() == 3 => (2..=2, FLOAT, Gives::Integer),
                _ => return None,
            },
        },
        (_, Some("SignOrZeroExtend" | "MVEImmediateShr")) => (3..=3, INTEGER, Gives::Integer),
        (_, Some("ARMMVEVectorSplat")) => (1..=1, None, Like(0)),
        (_, Some("VectorUnzip" | "VectorZip" | "ARMMVEVectorElementReverse")) => (2..=2, None, Like(0)),
        (_, Some("ARMMVEVectorReinterpret")) => (2..=2, None, Like(1)),
        _ => match prefix {
            "(" | "UndefValue::get(" | "PoisonValue::get(" | "llvm::Constant::getNullValue(" => {
                (1..=1, None, Like(0))
            }
            _ => return None,
        },
    };
    Some(Signature { operands, takes, gives })
}

/// The prefix of the call that does the same to the other kind of lanes.
pub(super) fn counterpart(prefix: &str) -> Option<String> {
    let method = prefix.strip_prefix("Builder.Create")?;
    let (float, plain) = method.strip_prefix('F').map_or(("F", method), |plain| ("", plain));
    matches!(plain, "Add(" | "Sub(" | "Mul(" | "Neg(").then(|| format!("Builder.Create{float}{plain}"))
}
