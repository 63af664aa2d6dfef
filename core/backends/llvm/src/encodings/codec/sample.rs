//! Makes up a line of assembly for an instruction.

use tdlab_backend::records::Def;

use super::operands::{Field, HookRole};
use super::{Codec, Encoded};
use crate::encodings::encoding::Role;
use crate::encodings::word::Pattern;
use crate::target::Syntax;

impl<'a> Codec<'a> {
    /// A line in which each operand has another value, and what it comes to. The error says why there is none.
    pub fn sample(&self, instruction: Def<'_>) -> Result<Encoded, String> {
        let name = instruction.name();
        let own = self.backend.encodings.of(instruction.id()).iter();
        let usable =
            own.filter(|it| it.is_fixed_width() && it.role != Role::Additional && self.is_in_mode(it));
        let encoding = usable.min_by_key(|it| it.role != Role::InMode(None));
        let fields = encoding.and_then(|encoding| self.fields(encoding));
        let fields = fields.ok_or_else(|| format!("`{name}` has no encoding of a fixed width"))?;
        let whole =
            instruction.text("AsmString").ok_or_else(|| format!("`{name}` has no assembly string"))?;
        let mut word = Pattern::default();
        for (place, field) in fields.all.iter().enumerate() {
            word = word.with(field.placed(self.some_bits(field, place + 1)).within(!word.mask));
        }
        let mut operands = self.values(&fields, word.value);
        // The line is for an assembler, which takes a number however a disassembler would make it.
        for (operand, field) in operands.iter_mut().zip(&fields.all) {
            if self.members(field.part.class).is_none() && !field.part.is_compound && field.known() != 0 {
                operand.value = Some(field.read(word.value).to_string());
                operand.hooks.retain(|hook| hook.role == HookRole::Prints);
            }
        }
        let line = self.line(&fields, &operands);
        let syntax = Syntax::new(&whole, self.variant.unwrap_or(self.dialects.printed[0]));
        Ok(Encoded { text: line.clone(), ..self.attempt_one(&line, &fields, &syntax)? })
    }

    /// The raw field of the register, or the number, at about this place among those that fit.
    fn some_bits(&self, field: &Field<'_>, place: usize) -> i128 {
        let Some(members) = self.members(field.part.class) else {
            // It stays clear of the top bit, which may be a sign.
            let wanted = (place as i128) << field.encoded.trailing_zeros().min(100);
            return wanted & field.encoded & field.known() >> 1 | field.fixed_value;
        };
        let raws = members.all.iter().map(|member| member.number & field.known());
        let fitting: Vec<_> = raws.filter(|raw| raw & field.fixed == field.fixed_value).collect();
        fitting.get(place % fitting.len().max(1)).copied().unwrap_or(field.fixed_value)
    }
}
