//! The three strengths of conversion: at once, by a deferred cast, and into a field.

use crate::{Evaluator, Outcome};
use tdlab_records::{Atom, Detail, Kind, Op, Type, TypeKind, Value};

/// Whether a number fits in `width` bits, as signed or as unsigned.
fn fits(number: i64, width: u32) -> bool {
    width >= 64 || number >> width == 0 || number.wrapping_shr(width.wrapping_sub(1)) == -1
}

impl Evaluator {
    /// `value` as a `ty`, if that needs nothing that is still unknown.
    pub(crate) fn convert(&mut self, value: Value, ty: Type) -> Outcome<Option<Value>> {
        let Some(from) = self.records.type_of(value).filter(|&from| from != ty) else {
            return Ok(Some(value));
        };
        if self.records.node_of_kind(value, Kind::List).is_some() {
            return ty.element().map_or(Ok(None), |element| self.convert_list(value, element));
        }
        let number = self.records.as_number(value);
        Ok(match (from.kind(), ty.kind(), number) {
            (TypeKind::Bit | TypeKind::Bits(_), TypeKind::Int, Some(number)) => {
                Some(self.records.int(number))
            }
            (TypeKind::Int, TypeKind::Bit, Some(number @ (0 | 1))) => Some(Value::bit(number == 1)),
            (TypeKind::Int, TypeKind::Bits(width), Some(number)) if fits(number, width) => {
                Some(self.bits_of_number(number, width)?)
            }
            (TypeKind::Bit, TypeKind::Bits(1), _) => Some(self.bits(&[value])?),
            (TypeKind::Bits(1), TypeKind::Bit, _) => {
                self.records.parts_of_kind(value, Kind::Bits).map(|bits| bits[0])
            }
            _ => self.records.is_subtype(from, ty).then_some(value),
        })
    }

    /// A list keeps its own type unless an element changes.
    fn convert_list(&mut self, list: Value, element: Type) -> Outcome<Option<Value>> {
        let (range, mut elements) = (self.records.node(list).range(), Vec::new());
        self.charge(range.len())?;
        for place in range {
            let Some(converted) = self.convert(self.records.part(place), element)? else { return Ok(None) };
            elements.push(converted);
        }
        if elements == self.records.parts(self.records.node(list)) {
            Ok(Some(list))
        } else {
            self.list(element, &elements).map(Some)
        }
    }

    /// Whether a value is one of type `ty` as it stands. `?` is.
    #[inline(always)]
    pub(crate) fn has_type(&self, value: Value, ty: Type) -> bool {
        self.records.type_of(value).is_none_or(|own| self.records.is_subtype(own, ty))
    }

    /// `value` as a `ty`, under a `!cast` if only a later value can tell. None if the types rule it out.
    #[inline]
    pub(crate) fn cast(&mut self, value: Value, ty: Type) -> Outcome<Option<Value>> {
        let Some(from) = self.records.type_of(value).filter(|&from| !self.records.is_subtype(from, ty))
        else {
            return Ok(Some(value));
        };
        match self.convert(value, ty)? {
            None if self.records.is_convertible(from, ty) => {
                self.make(Kind::Operator(Op::Cast), ty, Detail::NONE, &[value]).map(Some)
            }
            converted => Ok(converted),
        }
    }

    /// `value` as a field of type `ty` holds it: `bits` are always spelt out one by one.
    pub(crate) fn store(&mut self, value: Value, ty: Type) -> Outcome<Option<Value>> {
        let Some(value) = self.cast(value, ty)? else { return Ok(None) };
        match ty.width() {
            Some(width)
                if value != Value::VANISHED && self.records.node_of_kind(value, Kind::Bits).is_none() =>
            {
                let start = self.scratch.stack.len();
                for position in 0..width {
                    let bit = self.bit(value, position)?;
                    self.scratch.stack.push(bit);
                }
                self.make_from_stack(Kind::Bits, ty, Detail::NONE, start).map(Some)
            }
            _ => Ok(Some(value)),
        }
    }

    /// One bit of a value.
    #[inline]
    pub(crate) fn bit(&mut self, value: Value, position: u32) -> Outcome<Value> {
        match self.records.parts_of_kind(value, Kind::Bits).and_then(|bits| bits.get(position as usize)) {
            Some(&bit) => Ok(bit),
            None if self.records.is_own_first_bit(value) => Ok(value),
            None => self.bit_of_other(value, position),
        }
    }

    #[inline(never)]
    fn bit_of_other(&mut self, value: Value, position: u32) -> Outcome<Value> {
        if let Some(number) = self.records.as_int(value) {
            return Ok(Value::bit(number.wrapping_shr(position) & 1 == 1));
        }
        match value.atom() {
            Atom::Node
                if matches!(
                    self.records.node(value).kind,
                    Kind::Variable | Kind::FieldOf | Kind::Operator(_)
                ) =>
            {
                self.make(Kind::BitOf, Type::BIT, Detail::of_number(position), &[value])
            }
            _ => {
                Err(self.fail_here("out-of-range", format!("{} has no bit {position}", self.describe(value))))
            }
        }
    }

    /// A value with its type, for a message.
    pub(crate) fn describe(&self, value: Value) -> String {
        match self.records.type_of(value) {
            None => "`?`".into(),
            Some(Type::ANY_RECORD) if value.as_def().is_some() => {
                format!("the def `{}`", self.records.brief(value))
            }
            Some(ty) => format!("the `{}` value `{}`", self.records.type_text(ty), self.records.brief(value)),
        }
    }
}
