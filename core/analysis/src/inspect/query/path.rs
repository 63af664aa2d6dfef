//! A way from a record to a value: `Size`, `Pfl.DstVT.Size` or `Inst{6-0}`.

use tdlab_records::{Kind, Records, Value};

/// Matching recurses once for each field.
const LONGEST: usize = 16;

#[derive(Clone, Debug)]
pub(in crate::inspect) struct Path {
    /// There is at least one.
    pub fields: Vec<String>,
    /// The first and the last bit that are selected, as written.
    pub bits: Option<(usize, usize)>,
}

impl Path {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (names, bits) = match text.split_once('{') {
            None => (text, None),
            Some((names, range)) => {
                let wrong = || format!("`{{{range}` is no range of bits; write `{{7}}` or `{{6-0}}`");
                (names, Some(range.strip_suffix('}').and_then(bit_range).ok_or_else(wrong)?))
            }
        };
        let fields: Vec<String> = names.split('.').map(String::from).collect();
        let is_name = |name: &String| {
            !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
        };
        if !fields.iter().all(is_name) {
            return Err(format!("`{text}` is not a field, nor a path such as `Field.Other`"));
        }
        if fields.len() > LONGEST {
            return Err(format!("a path may have at most {LONGEST} fields"));
        }
        Ok(Self { fields, bits })
    }
}

fn bit_range(text: &str) -> Option<(usize, usize)> {
    let (first, last) = text.split_once("...").or_else(|| text.split_once('-')).unwrap_or((text, text));
    Some((first.trim().parse().ok()?, last.trim().parse().ok()?))
}

/// A range of a `bits` or an `int`, the first that was named first; none if it has no such bits.
pub(in crate::inspect) fn select(
    records: &Records,
    value: Value,
    (first, last): (usize, usize),
) -> Option<Vec<Value>> {
    let range = first.min(last)..=first.max(last);
    let mut bits = match records.as_int(value) {
        Some(number) if *range.end() < 64 => range.map(|bit| Value::bit(number >> bit & 1 == 1)).collect(),
        _ => records.parts_of_kind(value, Kind::Bits)?.get(range)?.to_vec(),
    };
    if first > last {
        bits.reverse();
    }
    Some(bits)
}

/// The number that these bits spell, highest first, if all are known and it fits.
pub(in crate::inspect) fn number_of<'a>(bits: impl IntoIterator<Item = &'a Value>) -> Option<i128> {
    bits.into_iter().try_fold(0_i128, |number, &bit| {
        let is_known = bit == Value::TRUE || bit == Value::FALSE;
        (is_known && number >> 126 == 0).then(|| 2 * number + i128::from(bit == Value::TRUE))
    })
}

/// The number that an `int`, a `bit` or `bits` hold. Unlike in evaluation, `bits` never wrap around.
pub(in crate::inspect) fn number(records: &Records, value: Value) -> Option<i128> {
    match records.parts_of_kind(value, Kind::Bits) {
        Some(bits) => number_of(bits.iter().rev()),
        None => records.as_number(value).map(i128::from),
    }
}
