//! Puts a word together from what a line gives its operands.

use tdlab_backend::diagnostic::count;
use tdlab_backend::records::{Def, ValueRef};

use super::matching::{Given, Taken};
use super::operands::{Field, Fields, Hook, HookRole, parsers_of};
use super::{Codec, Encoded, OperandValue};
use crate::encodings::word::{Pattern, Word};

impl<'a> Codec<'a> {
    pub(super) fn assemble(&self, fields: &Fields<'a>, taken: &[Taken<'a>]) -> Result<Encoded, String> {
        let (width, fixed) = (fields.encoding.width, fields.layout.summary().0.value);
        let (mut certain, mut raw) = (Pattern::default(), Pattern::default());
        let mut operands: Vec<_> = fields.all.iter().map(|field| self.unwritten(field)).collect();
        for (place, class, given) in taken {
            let (field, operand) = (&fields.all[*place], &mut operands[*place]);
            let (value, hooks, bits) = self.bits_for(field, *class, given);
            let bits = match bits {
                Err(problem) if hooks.is_empty() => return Err(problem),
                bits => bits.ok().flatten(),
            };
            if let Some(placed) = bits.map(|bits| field.placed(bits)) {
                if !placed.meets(raw) {
                    let other = field
                        .part
                        .tie
                        .map_or("another".into(), |tie| format!("`${}`", fields.all[tie].part.name));
                    return Err(format!("`${}` must be the same as {other}", field.part.name));
                }
                raw = raw.with(placed);
                certain = if hooks.is_empty() { certain.with(placed) } else { certain };
            }
            (operand.value, operand.hooks) = (value, hooks);
            operand.raw = bits.filter(|_| field.known() != 0).map(|bits| format!("{bits:#x}"));
            if let Some(tie) = field.part.tie.filter(|&tie| fields.all[tie].bits == field.bits) {
                let OperandValue { raw, value, hooks, .. } = operand.clone();
                operands[tie] = OperandValue { raw, value, hooks, ..operands[tie].clone() };
            }
        }
        let needed =
            Word::of(fields.all.iter().flat_map(|field| &field.bits).map(|it| it.0)) & Word::low(width);
        let hooks = fields.encoders();
        let unknown = if hooks.is_empty() { needed & !certain.mask } else { Word::low(width) };
        let whole = raw.mask.covers(needed).then(|| self.machine_word(fixed | raw.value, width));
        let digits = (fixed | certain.value)
            .hex(width)
            .chars()
            .zip(unknown.hex(width).chars())
            .skip(2)
            .map(|(digit, open)| if open == '0' { digit } else { '?' })
            .collect::<String>();
        Ok(Encoded {
            record: Some(fields.instruction.def.name().into()),
            mode: fields.encoding.mode_name(self.input.records),
            word: Some(format!("0x{digits}")),
            bytes: whole.clone().filter(|_| unknown.is_zero()).map(|it| it.bytes),
            raw: whole.filter(|_| !unknown.is_zero()),
            operands,
            hooks,
            ..Encoded::default()
        })
    }

    /// An operand that the line has not given a value, with whatever then does.
    fn unwritten(&self, field: &Field<'_>) -> OperandValue {
        let class = field.part.class;
        let matcher = class.get("ParserMatchClass").and_then(ValueRef::as_def);
        let default = matcher.and_then(|it| it.text("DefaultMethod"));
        let default = default.map(|name| Hook { name: name.into(), role: HookRole::Parses });
        let hooks = default.into_iter().chain(field.encoder()).filter(|_| !field.bits.is_empty()).collect();
        OperandValue {
            name: field.part.name.to_string(),
            class: class.name().into(),
            raw: None,
            value: None,
            hooks,
        }
    }

    /// How a value is shown, the hooks that have a say in its bits, and those bits if no hook changed them.
    fn bits_for(
        &self,
        field: &Field<'_>,
        class: Def<'_>,
        given: &Given,
    ) -> (Option<String>, Vec<Hook>, Result<Option<i128>, String>) {
        let encoder = field.encoder().filter(|_| !field.bits.is_empty());
        match *given {
            Given::Raw(raw) => (None, Vec::new(), fit(field, raw).map(Some)),
            Given::Symbol(ref name) => (Some(name.clone()), encoder.into_iter().collect(), Ok(None)),
            Given::Number(number) => {
                let hooks = parsers_of(class).into_iter().filter(|_| !field.bits.is_empty()).chain(encoder);
                (Some(number.to_string()), hooks.collect(), fit(field, number).map(Some))
            }
            Given::Register { ref name, number } => {
                let members = self
                    .members(field.part.class)
                    .filter(|it| it.are_numbered_in(field) || field.bits.is_empty());
                let Some(members) = members else {
                    let usual = Hook { name: "getMachineOpValue".into(), role: HookRole::Encodes };
                    return (Some(name.clone()), vec![encoder.unwrap_or(usual)], Ok(None));
                };
                let raw = number & field.known();
                let is_its = members.with_number(field, raw).iter().any(|it| it.number == number);
                let bits = match raw & field.fixed == field.fixed_value && is_its {
                    true => Ok(Some(raw)),
                    false => Err(format!(
                        "`{name}`, whose number is {number}, does not fit `${}`",
                        field.part.name
                    )),
                };
                (Some(name.clone()), encoder.into_iter().collect(), bits)
            }
        }
    }
}

/// The raw field for a number, which may be negative, since the records do not say whether it has a sign.
fn fit(field: &Field<'_>, number: i128) -> Result<i128, String> {
    let (name, width) = (&field.part.name, field.width());
    if width == 0 {
        return Ok(0);
    }
    let (least, most, raw) = (-(1 << (width - 1)), field.known(), number & ((1 << width) - 1));
    let step = 1_i128 << field.known().trailing_zeros();
    let problem = if number < least || number >> width > 0 {
        format!("has {}, for {least} to {most}", count(width as usize, "bit"))
    } else if raw % step != 0 {
        format!("takes only multiples of {step}")
    } else if raw & !field.known() != 0 || raw & field.fixed != field.fixed_value {
        let bit = |own: u32| match (field.encoded >> own & 1, field.fixed_value >> own & 1) {
            (1, _) => 'x',
            (_, 1) => '1',
            _ => '0',
        };
        format!("takes only 0b{}", (0..width).rev().map(bit).collect::<String>())
    } else {
        return Ok(raw);
    };
    Err(format!("{number} does not fit `${name}`, which {problem}"))
}
