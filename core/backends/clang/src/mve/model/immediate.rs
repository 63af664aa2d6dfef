//! The values that a constant argument may take, as Clang checks them.

use std::fmt;

use super::Type;

/// What Clang demands of an argument that must be a constant.
#[derive(Clone, Debug)]
pub struct Immediate {
    pub(crate) low: i128,
    pub(crate) high: i128,
    /// The argument's own type.
    pub(crate) ty: Type,
    pub(crate) rule: Option<Rule>,
}

/// A further check: a call to Clang's `BuiltinConstantArg<name>`.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub name: String,
    /// C++ text; empty if there is none.
    pub argument: String,
}

/// The rules that Clang implements.
#[derive(Clone, Copy)]
enum KnownRule {
    PowerOfTwo,
    Multiple(i128),
    ShiftedByte { bits: u32, or_ends_in_ff: bool },
}

impl Rule {
    fn known(&self) -> Option<KnownRule> {
        let number = parse_integer(&self.argument).filter(|&number| number > 0);
        let shifted =
            |or_ends_in_ff| Some(KnownRule::ShiftedByte { bits: number?.min(64) as u32, or_ends_in_ff });
        match self.name.as_str() {
            "Power2" => Some(KnownRule::PowerOfTwo),
            "Multiple" => number.map(KnownRule::Multiple),
            "ShiftedByte" => shifted(false),
            "ShiftedByteOrXXFF" => shifted(true),
            _ => None,
        }
    }
}

impl KnownRule {
    fn allows(self, value: i128) -> bool {
        match self {
            Self::PowerOfTwo => value > 0 && value.count_ones() == 1,
            Self::Multiple(step) => value % step == 0,
            Self::ShiftedByte { bits, or_ends_in_ff } => {
                let pattern = value as u64 & u64::MAX >> (64 - bits);
                let used_bytes = pattern.to_le_bytes().iter().filter(|&&byte| byte != 0).count();
                used_bytes <= 1 || or_ends_in_ff && pattern & !0xFF00 == 0xFF
            }
        }
    }

    fn describe(self) -> String {
        match self {
            Self::PowerOfTwo => "a power of 2".into(),
            Self::Multiple(step) => format!("a multiple of {step}"),
            Self::ShiftedByte { or_ends_in_ff, .. } => {
                let other = if or_ends_in_ff { ", or of the form 0x??FF" } else { "" };
                format!("one byte shifted left by whole bytes{other}")
            }
        }
    }
}

impl Immediate {
    /// Whether Clang tests the range. It does not if the range is as large as the argument's type.
    pub(crate) fn is_range_checked(&self) -> bool {
        let span = (self.high as i64).wrapping_sub(self.low as i64);
        (span as u128) < largest(self.ty.bits())
    }

    /// Judges a C integer literal, which may have a sign. `Ok(false)` means that it passes all but a
    /// rule that only a changed Clang could know; the error says why Clang would refuse it.
    pub fn admits(&self, literal: &str) -> Result<bool, String> {
        let value = parse_integer(literal).ok_or("not a 64-bit integer")?;
        let most = largest(self.ty.bits().min(64)) as i128;
        if self.is_range_checked() && !(self.low..=self.high).contains(&value) {
            return Err(format!("outside {} to {}", self.low, self.high));
        }
        if value > most || value < -(most / 2) - 1 {
            return Err(format!("too wide for {}", self.ty));
        }
        match self.rule.as_ref().map(Rule::known) {
            Some(Some(rule)) if !rule.allows(value) => Err(format!("not {}", rule.describe())),
            Some(None) => Ok(false),
            _ => Ok(true),
        }
    }

    /// A value to call it with in an example: a small one that it admits, and not 0 if another will do.
    pub(crate) fn sample(&self) -> i128 {
        let step = match self.rule.as_ref().and_then(Rule::known) {
            Some(KnownRule::Multiple(step)) => step,
            _ => 1,
        };
        let lowest = self.low + (-self.low).rem_euclid(step);
        let candidates = [step, lowest].into_iter().chain((1..64).map(|power| 1 << power));
        let mut in_range = candidates.filter(|value| (self.low..=self.high).contains(value));
        in_range.find(|value| self.admits(&value.to_string()).is_ok()).unwrap_or(self.low)
    }

    /// The range of an unsigned number of this width.
    pub(crate) fn unsigned_range(bits: u32) -> (i128, i128) {
        (0, largest(bits.min(64)) as i128)
    }
}

/// "a constant from 1 to 8, which must be a power of 2"
impl fmt::Display for Immediate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a constant from {} to {}", self.low, self.high)?;
        let Some(rule) = &self.rule else { return Ok(()) };
        match rule.known() {
            Some(known) => write!(f, ", which must be {}", known.describe()),
            None => write!(f, ", which must pass BuiltinConstantArg{}({})", rule.name, rule.argument),
        }
    }
}

fn largest(bits: u32) -> u128 {
    1u128.checked_shl(bits).map_or(u128::MAX, |power| power - 1)
}

fn parse_integer(literal: &str) -> Option<i128> {
    let literal = literal.trim().to_ascii_lowercase();
    let (sign, digits) = literal.strip_prefix('-').map_or((1, literal.as_str()), |digits| (-1, digits));
    let digits = digits.trim_end_matches(['u', 'l']);
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (if digits.starts_with('0') { 8 } else { 10 }, digits),
    };
    Some(sign * i128::from(u64::from_str_radix(digits, radix).ok()?))
}
