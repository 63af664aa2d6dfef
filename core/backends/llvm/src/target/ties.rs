//! An instruction's `Constraints`, which tie an input to an output or keep an output apart, and its `DisableEncoding`.

use std::ops::Range;

use super::{Instruction, Mistake, Spot};
use tdlab_backend::diagnostic::closest;
use tdlab_backend::records::ValueRef;

const CODE: &str = "operand-constraint";
const BLANKS: [char; 2] = [' ', '\t'];
const EARLY_CLOBBER: &str = "@earlyclobber";

/// Some bytes of a string field.
#[derive(Clone, Copy)]
struct Excerpt<'t> {
    field: &'static str,
    whole: &'t str,
    start: usize,
    text: &'t str,
}

impl<'t> Excerpt<'t> {
    /// The pieces of a field between separators, without the empty ones.
    fn split(field: &'static str, whole: &'t str, separators: &'t [char]) -> impl Iterator<Item = Self> {
        let mut next = 0;
        let pieces = whole.split(separators).map(move |text| {
            let start = next;
            next += text.len() + 1;
            Self { field, whole, start, text }
        });
        pieces.filter(|piece| !piece.text.is_empty())
    }

    /// What follows its first `length` bytes and any blanks.
    fn after(self, length: usize) -> Self {
        let text = self.text[length..].trim_start_matches(BLANKS);
        Self { start: self.range().end - text.len(), text, ..self }
    }

    fn first_word(self) -> Self {
        let rest = self.after(0);
        Self { text: rest.text.split(BLANKS).next().unwrap_or_default(), ..rest }
    }

    fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

impl Instruction<'_> {
    pub(super) fn read_constraints(&mut self) -> Result<(), Mistake> {
        let def = self.def;
        let text = |field| def.get(field).and_then(ValueRef::as_string).unwrap_or_default();
        for constraint in Excerpt::split("Constraints", &text("Constraints"), &[',']) {
            if constraint.text.split(BLANKS).next() == Some(EARLY_CLOBBER) {
                let name = constraint.after(EARLY_CLOBBER.len());
                let slot = self.slot_named(if name.text.is_empty() { constraint } else { name })?;
                self.claim(slot, name)?;
                self.slots[slot].is_early_clobber = true;
            } else {
                self.tie(constraint)?;
            }
        }
        for name in Excerpt::split("DisableEncoding", &text("DisableEncoding"), &[' ', '\t', ',']) {
            let slot = self.slot_named(name)?;
            self.slots[slot].is_disabled = true;
        }
        Ok(())
    }

    fn error(&self, excerpt: Excerpt<'_>, problem: &str) -> Mistake {
        let message = format!("in the `{}` of `{}`, {problem}", excerpt.field, self.def.name());
        Mistake::error(CODE, self.def, Spot::bytes(self.def, excerpt.field, excerpt.range()), message)
    }

    fn tie(&mut self, constraint: Excerpt<'_>) -> Result<(), Mistake> {
        let sides = constraint.text.split_once('=');
        let is_spaced = |(left, right): &(&str, &str)| {
            left.ends_with(BLANKS)
                && right.starts_with(BLANKS)
                && !left.trim().is_empty()
                && !right.trim().is_empty()
        };
        let Some((left, _)) = sides.filter(is_spaced) else { return Err(self.unknown_form(constraint)) };
        let mut ends = [constraint.first_word(), constraint.after(left.len() + 1)].map(|name| (0, name));
        for (slot, name) in &mut ends {
            *slot = self.slot_named(*name)?;
        }
        if ends[0].0 > ends[1].0 {
            ends.reverse();
        }
        let [(output, output_name), (input, input_name)] = ends;
        let [first, second] = [output, input].map(|slot| self.slots[slot].operand);
        if (first < self.outputs) == (second < self.outputs) {
            let kind = if first < self.outputs { "outputs" } else { "inputs" };
            let problem = format!("`{}` and `{}` are both {kind}", output_name.text, input_name.text);
            return Err(self
                .error(constraint.after(0), &problem)
                .with_note(self.spot(first), format!("`{}` is listed here", output_name.text))
                .with_note(self.spot(second), format!("`{}` is listed here", input_name.text))
                .with_help("a tie joins one output and one input"));
        }
        self.claim(input, input_name)?;
        if self.slots.iter().any(|slot| slot.tied_to == Some(output)) {
            return Err(self.error(output_name, &format!("two inputs are tied to `{}`", output_name.text)));
        }
        self.slots[input].tied_to = Some(output);
        Ok(())
    }

    fn unknown_form(&self, constraint: Excerpt<'_>) -> Mistake {
        let trimmed = constraint.text.trim();
        let respaced = match trimmed.split_once('=') {
            Some((left, right)) if !left.is_empty() && !right.is_empty() => {
                Some(format!("{} = {}", left.trim(), right.trim()))
            }
            _ => trimmed.starts_with(EARLY_CLOBBER).then(|| trimmed.into()),
        };
        self.error(constraint, &format!("`{}` is no constraint", constraint.text))
            .with_suggestion(respaced.filter(|it| it != constraint.text))
            .with_help("write `$out = $in` or `@earlyclobber $out`, with just those spaces")
    }

    /// Refuses a second constraint on one slot.
    fn claim(&self, slot: usize, name: Excerpt<'_>) -> Result<(), Mistake> {
        if self.slots[slot].is_early_clobber || self.slots[slot].tied_to.is_some() {
            return Err(self.error(name, &format!("`{}` has a constraint already", name.text)));
        }
        Ok(())
    }

    /// The slot of `$operand`, `$part` or `$operand.part`.
    fn slot_named(&self, excerpt: Excerpt<'_>) -> Result<usize, Mistake> {
        let text = excerpt.text;
        let Some(path) = text.strip_prefix('$') else {
            let meant = self.operand_named(text).map(|_| format!("${text}"));
            return Err(self
                .error(excerpt, &format!("`{text}` should be an operand's `$name`"))
                .with_suggestion(meant));
        };
        if let Some(slot) = self.part_named(path) {
            return Ok(slot);
        }
        let (name, part) = path.split_once('.').map_or((path, None), |(name, part)| (name, Some(part)));
        let Some(place) = self.operand_named(name) else {
            let is_named = |operand: usize| {
                let mut words = excerpt.whole.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
                words.any(|word| word == self.operands[operand].name)
            };
            let meant = self.operand_named(name.trim()).or_else(|| self.meant(name, &is_named));
            let name = Excerpt { text: &text[..1 + name.len()], ..excerpt };
            let mut error = self.error(name, &format!("`{}` is no operand", name.text));
            if let Some(meant) = meant {
                let text = format!("${}", self.operands[meant].name);
                error = error
                    .with_note(self.spot(meant), format!("`{text}` is listed here"))
                    .with_suggestion(Some(text));
            }
            return Err(self.with_lists(error));
        };
        let operand = &self.operands[place];
        if part.is_none() && operand.slots.len() == 1 {
            return Ok(operand.slots.start);
        }
        let known: Vec<_> = operand.class_part_names().collect();
        let problem = match part {
            None => {
                format!("`{text}` has {} parts, so one must be named, as `{text}.part`", operand.slots.len())
            }
            Some(part) => match known.iter().position(|it| it.as_deref() == Some(part)) {
                Some(at) if at < operand.slots.len() => return Ok(operand.slots.start + at),
                _ => format!("`${name}` has no part `{part}`"),
            },
        };
        let near =
            part.and_then(|part| closest(part.as_bytes(), known.iter().flatten().map(|it| it.as_bytes())));
        Err(self
            .error(excerpt, &problem)
            .with_suggestion(near.map(|part| format!("${name}.{part}")))
            .with_note(self.spot(place), format!("`${name}` is listed here"))
            .with_note(Spot::field(operand.class, "MIOperandInfo"), "its parts are here"))
    }
}
