//! The filters of numbers and bits. Jinja has no operators for bits.

use minijinja::value::Kwargs;
use minijinja::{Error, State, Value};

use super::operands;
use crate::run::errors::wrong_value;
use crate::run::objects::{BitsObject, unsigned};
use crate::run::with;

const MOST_DIGITS: usize = 1 << 16;

/// A whole number, as its lowest 128 bits in two's complement.
#[derive(Clone, Copy)]
struct Whole {
    bits: u128,
    is_negative: bool,
}

impl Whole {
    fn of(value: &Value) -> Result<Self, Error> {
        let value = operands::plain(value)?;
        if !value.is_integer() && value.kind() != minijinja::value::ValueKind::Bool {
            let what = if value.is_none() { "unset".into() } else { format!("a {}", value.kind()) };
            return Err(wrong_value(format!("this needs a whole number, and the value is {what}")));
        }
        Ok(match i128::try_from(value.clone()) {
            Ok(number) => Self { bits: number as u128, is_negative: number < 0 },
            Err(_) => Self { bits: u128::try_from(value)?, is_negative: false },
        })
    }

    fn value(self) -> Value {
        match i64::try_from(self.bits as i128) {
            _ if !self.is_negative => unsigned(self.bits),
            Ok(small) => small.into(),
            Err(_) => (self.bits as i128).into(),
        }
    }
}

fn combine(left: &Value, right: &Value, operator: fn(u128, u128) -> u128) -> Result<Value, Error> {
    let (left, right) = (Whole::of(left)?, Whole::of(right)?);
    let is_negative = operator(left.is_negative.into(), right.is_negative.into()) == 1;
    Ok(Whole { bits: operator(left.bits, right.bits), is_negative }.value())
}

pub(super) fn and(left: &Value, right: &Value) -> Result<Value, Error> {
    combine(left, right, |left, right| left & right)
}

pub(super) fn or(left: &Value, right: &Value) -> Result<Value, Error> {
    combine(left, right, |left, right| left | right)
}

pub(super) fn xor(left: &Value, right: &Value) -> Result<Value, Error> {
    combine(left, right, |left, right| left ^ right)
}

fn shifted_right(number: Whole, places: u32) -> Whole {
    let bits = match number.is_negative {
        true => (number.bits as i128 >> places.min(127)) as u128,
        false => number.bits.checked_shr(places).unwrap_or(0),
    };
    Whole { bits, ..number }
}

pub(super) fn shift_right(number: &Value, places: u32) -> Result<Value, Error> {
    Ok(shifted_right(Whole::of(number)?, places).value())
}

pub(super) fn shift_left(number: &Value, places: u32) -> Result<Value, Error> {
    let number = Whole::of(number)?;
    let shifted = Whole { bits: number.bits.checked_shl(places).unwrap_or(0), ..number };
    let is_whole = shifted_right(shifted, places).bits == number.bits;
    is_whole.then(|| shifted.value()).ok_or_else(|| wrong_value("the result needs more than 128 bits"))
}

/// As `value{high-low}` in TableGen.
pub(super) fn bits(value: &Value, high: u32, low: Option<u32>) -> Result<Value, Error> {
    let low = low.unwrap_or(high);
    if low > high {
        return Err(wrong_value(format!("give the higher bit first: `bits({low}, {high})`")));
    }
    if let Some(bits) = value.downcast_object_ref::<BitsObject>() {
        return bits.part(high as usize, low as usize);
    }
    let spare =
        127_u32.checked_sub(high - low).ok_or_else(|| wrong_value("a number has at most 128 bits"))?;
    Ok(unsigned(shifted_right(Whole::of(value)?, low).bits & u128::MAX >> spare))
}

pub(super) fn hex(value: &Value, digits: Option<usize>, options: Kwargs) -> Result<String, Error> {
    spell(value, 4, "0x", digits, &options)
}

pub(super) fn bin(value: &Value, digits: Option<usize>, options: Kwargs) -> Result<String, Error> {
    spell(value, 1, "0b", digits, &options)
}

/// With at least so many digits, or else as many as `bits` of that width can need.
fn spell(
    value: &Value,
    per_digit: usize,
    prefix: &str,
    least: Option<usize>,
    options: &Kwargs,
) -> Result<String, Error> {
    let prefix = if options.get::<Option<bool>>("prefix")? == Some(false) { "" } else { prefix };
    options.assert_all_used()?;
    let (sign, bits, width) = match value.downcast_object_ref::<BitsObject>() {
        Some(bits) => with(|run| bits.digits(run)).map(|bits| ("", bits.clone(), bits.len()))?,
        None => {
            let Whole { bits, is_negative } = Whole::of(value)?;
            let (sign, size) = if is_negative { ("-", bits.wrapping_neg()) } else { ("", bits) };
            (sign, (0..u128::BITS - size.leading_zeros()).map(|at| size >> at & 1 == 1).collect(), 1)
        }
    };
    let least = least.unwrap_or(width.div_ceil(per_digit)).max(1);
    if least > MOST_DIGITS {
        return Err(wrong_value(format!("a number is written with at most {MOST_DIGITS} digits")));
    }
    let digit = |bits: &[bool]| bits.iter().rfold(0, |digit, &bit| 2 * digit + u32::from(bit));
    let digits = bits.chunks(per_digit).rev().map(digit).skip_while(|&digit| digit == 0);
    let digits: String = digits.filter_map(|digit| char::from_digit(digit, 16)).collect();
    Ok(format!("{sign}{prefix}{}{digits}", "0".repeat(least.saturating_sub(digits.len()))))
}

pub(super) fn sum(state: &mut State, list: Value, options: Kwargs) -> Result<Value, Error> {
    let path = options.get::<Option<&str>>("attribute")?;
    options.assert_all_used()?;
    let mut sum = 0_i128;
    for element in operands::elements(&list, path)? {
        operands::require(state, &element)?;
        let number = i128::try_from(Whole::of(&element)?.value())?;
        sum = sum.checked_add(number).ok_or_else(|| wrong_value("the sum needs more than 128 bits"))?;
    }
    Ok(Whole { bits: sum as u128, is_negative: sum < 0 }.value())
}

pub(super) fn is_divisible_by(number: i128, divisor: i128) -> Result<bool, Error> {
    number.checked_rem(divisor).map(|rest| rest == 0).ok_or_else(|| wrong_value("nothing is divisible by 0"))
}
