//! Each operand of an encoding: where its bits are, and which C++ functions stand between those and its text.

use std::borrow::Cow;

use serde::Serialize;
use tdlab_backend::point::Step;
use tdlab_backend::records::{Def, ValueRef};
use ts_rs::TS;

use crate::encodings::encoding::{Encoding, is_set};
use crate::encodings::layout::{Bit, Layout};
use crate::encodings::word::{Pattern, Word};
use crate::target::{Instruction, Spot, register_class};

/// The bits of an operand that are looked at.
const WIDEST: usize = 126;

/// What a hook decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum HookRole {
    /// The bits for a value: an `EncoderMethod` or a `PostEncoderMethod`.
    Encodes,
    /// The value of some bits: a `DecoderMethod`.
    Decodes,
    /// The text of a value: a `PrintMethod`.
    Prints,
    /// The value of some text: a `ParserMethod`, a `RenderMethod` or an `AsmMatchConverter`.
    Parses,
}

/// A C++ function that the records name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "EncodingHook")]
pub struct Hook {
    pub name: String,
    pub role: HookRole,
}

impl std::fmt::Display for Hook {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let verb = match self.role {
            HookRole::Encodes => "encoded",
            HookRole::Decodes => "decoded",
            HookRole::Prints => "printed",
            HookRole::Parses => "parsed",
        };
        write!(f, "{verb} by `{}`", self.name)
    }
}

/// What one field of an encoding can stand for: an operand, or a sub-operand that has a name.
#[derive(Clone)]
pub struct Part<'a> {
    pub name: Cow<'a, str>,
    pub class: Def<'a>,
    /// Its place among the instruction's operands, and its first among the slots.
    pub operand: usize,
    pub slot: usize,
    /// Whether it is several of C++'s operands in one.
    pub is_compound: bool,
    /// The part that must have the same value.
    pub tie: Option<usize>,
}

/// A part with its bits.
pub struct Field<'a> {
    pub part: Part<'a>,
    /// Each bit of the word that it has, and which of its own that is.
    pub bits: Vec<(usize, usize)>,
    /// Its bits that are in the word, those that its field fixes, and the value of the latter.
    pub encoded: i128,
    pub fixed: i128,
    pub fixed_value: i128,
}

/// An encoding with its instruction's operands.
pub struct Fields<'a> {
    pub encoding: &'a Encoding,
    pub def: Def<'a>,
    pub instruction: Instruction<'a>,
    pub layout: Layout<'a>,
    pub all: Vec<Field<'a>>,
}

fn hook(def: Def<'_>, field: &str, role: HookRole) -> Option<Hook> {
    def.text(field).map(|name| Hook { name: name.into(), role })
}

/// The function that the generated decoder calls for an operand of this class.
pub fn decoder_of(class: Def<'_>) -> Option<String> {
    let registers = register_class(class);
    let named = class.text("DecoderMethod").or_else(|| registers?.text("DecoderMethod"));
    named.map(String::from).or_else(|| match registers {
        Some(registers) if registers.is_a("RegClassByHwMode") => {
            Some(format!("Decode{}RegClassByHwMode", registers.name()))
        }
        Some(registers) => Some(format!("Decode{}RegisterClass", registers.name())),
        None => Some(format!("DecodePointerLikeRegClass{}", class.get("RegClassKind")?)),
    })
}

pub fn printer_of(class: Def<'_>) -> Option<Hook> {
    hook(class, "PrintMethod", HookRole::Prints).filter(|it| it.name != "printOperand")
}

/// The functions that make an operand of a number as it is written.
pub fn parsers_of(class: Def<'_>) -> Vec<Hook> {
    let Some(matcher) = class.get("ParserMatchClass").and_then(ValueRef::as_def) else { return Vec::new() };
    let usual = || matcher.text("Name").map(|name| format!("add{name}Operands"));
    let renderer = matcher.text("RenderMethod").map(String::from).or_else(usual);
    let renderer = renderer.filter(|it| it != "addImmOperands" && it != "addRegOperands");
    let renderer = renderer.map(|name| Hook { name, role: HookRole::Parses });
    hook(matcher, "ParserMethod", HookRole::Parses).into_iter().chain(renderer).collect()
}

/// Whether the assembler supplies it when it is not written.
pub fn is_optional(class: Def<'_>) -> bool {
    let matcher = class.get("ParserMatchClass").and_then(ValueRef::as_def);
    matcher.is_some_and(|it| is_set(it, "IsOptional"))
        || class.is_a("PredicateOp")
        || class.is_a("OptionalDefOperand")
}

pub fn parts_of<'a>(instruction: &Instruction<'a>) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    for (place, operand) in instruction.operands.iter().enumerate() {
        let part = |name: &Cow<'a, str>, class, slot, is_compound| Part {
            name: name.clone(),
            class,
            operand: place,
            slot,
            is_compound,
            tie: None,
        };
        let named = operand.part_names.iter().zip(&operand.parts).zip(operand.slots.clone());
        parts.extend(named.map(|((name, &class), slot)| part(name, class, slot, false)));
        if operand.part_names.is_empty() {
            parts.push(part(&operand.name, operand.class, operand.slots.start, operand.slots.len() > 1));
        }
    }
    for (slot, output) in instruction.slots.iter().enumerate().filter_map(|(at, it)| Some((at, it.tied_to?)))
    {
        let [input, output] = [slot, output].map(|slot| parts.iter().rposition(|part| part.slot <= slot));
        if let Some((input, output)) = input.zip(output) {
            (parts[input].tie, parts[output].tie) = (Some(output), Some(input));
        }
    }
    parts
}

impl Part<'_> {
    /// The names that its field may have. That of a whole operand stands for the first of its named parts.
    pub fn field_names<'n>(&'n self, instruction: &'n Instruction<'_>) -> [Option<&'n str>; 2] {
        let operand = &instruction.operands[self.operand];
        [Some(&*self.name), (self.slot == operand.slots.start).then_some(&*operand.name)]
    }

    /// Whether a field of this name is its.
    pub fn answers_to(&self, field: &str, instruction: &Instruction<'_>) -> bool {
        self.field_names(instruction).contains(&Some(field))
    }

    pub fn spot(&self, instruction: &Instruction<'_>) -> Spot {
        let (operand, whole) = (&instruction.operands[self.operand], instruction.spot(self.operand));
        if operand.part_names.is_empty() {
            whole
        } else {
            whole.then(Step::Operand(self.slot - operand.slots.start))
        }
    }
}

impl Field<'_> {
    /// Its bits as a word has them.
    pub fn read(&self, word: Word) -> i128 {
        self.bits.iter().fold(self.fixed_value, |raw, &(at, own)| raw | i128::from(word.get(at)) << own)
    }

    /// The bits of a word that hold `raw`.
    pub fn placed(&self, raw: i128) -> Pattern {
        let mut pattern = Pattern::default();
        self.bits.iter().for_each(|&(at, own)| pattern.fix(at, raw >> own & 1 == 1));
        pattern
    }

    pub fn known(&self) -> i128 {
        self.encoded | self.fixed
    }

    /// How many bits its numbers have, counting low ones that are left out.
    pub fn width(&self) -> u32 {
        i128::BITS - self.known().leading_zeros()
    }

    pub fn encoder(&self) -> Option<Hook> {
        hook(self.part.class, "EncoderMethod", HookRole::Encodes)
    }

    /// A `DecoderMethod` that the records name, as opposed to the one that every register class has.
    pub fn decoder(&self) -> Option<Hook> {
        let class = self.part.class;
        hook(class, "DecoderMethod", HookRole::Decodes)
            .or_else(|| hook(register_class(class)?, "DecoderMethod", HookRole::Decodes))
    }
}

impl<'a> Fields<'a> {
    /// None if the instruction's operands have an error, or the encoding is not of `bits`.
    pub fn read(encoding: &'a Encoding, instruction: Def<'a>, is_reversed: bool) -> Option<Self> {
        let records = instruction.records();
        let (def, instruction) = (records.def_at(encoding.def), Instruction::read(instruction).ok()?);
        let layout = Layout::of(def, "Inst")?.reversed_if(is_reversed);
        let field = |part: Part<'a>| {
            let mut field = Field { part, bits: Vec::new(), encoded: 0, fixed: 0, fixed_value: 0 };
            for (at, bit) in layout.bits().take(Word::BITS) {
                if let Bit::Of(name, own @ ..WIDEST) = bit
                    && field.part.answers_to(&records.names.text(name), &instruction)
                {
                    field.bits.push((at, own));
                    field.encoded |= 1 << own;
                }
            }
            for (own, bit) in
                Layout::of(def, &field.part.name).into_iter().flat_map(Layout::bits).take(WIDEST)
            {
                if let Bit::Fixed(is_set) = bit {
                    field.fixed |= 1 << own;
                    field.fixed_value |= i128::from(is_set) << own;
                }
            }
            field
        };
        let mut all: Vec<_> = parts_of(&instruction).into_iter().map(field).collect();
        for place in 0..all.len() {
            if let Some(tie) =
                all[place].part.tie.filter(|&tie| all[place].known() == 0 && !all[tie].part.is_compound)
            {
                all[place] = Field { part: all[place].part.clone(), bits: all[tie].bits.clone(), ..all[tie] };
            }
        }
        Some(Self { encoding, def, instruction, layout, all })
    }

    /// The places of the fields that a name in the assembly string stands for.
    pub fn named(&self, name: &str) -> Vec<usize> {
        let is_named =
            |part: &Part<'_>| part.name == name || self.instruction.operands[part.operand].name == name;
        (0..self.all.len()).filter(|&place| is_named(&self.all[place].part)).collect()
    }

    /// The function that decodes the whole instruction.
    pub fn decoder(&self) -> Option<Hook> {
        hook(self.def, "DecoderMethod", HookRole::Decodes)
    }

    /// The functions that may change any of its bits on the way from assembly.
    pub fn encoders(&self) -> Vec<Hook> {
        let fields = [("AsmMatchConverter", HookRole::Parses), ("PostEncoderMethod", HookRole::Encodes)];
        fields.into_iter().filter_map(|(field, role)| hook(self.instruction.def, field, role)).collect()
    }

    /// Whether a hook may turn a word down, so that the decoder goes on to the next that matches.
    pub fn may_decline(&self) -> bool {
        let declines = |def: Def<'_>| def.bit("hasCompleteDecoder").is_ok_and(|is_complete| !is_complete);
        match self.decoder() {
            Some(_) => declines(self.def),
            None => self.all.iter().any(|field| declines(field.part.class)),
        }
    }
}
