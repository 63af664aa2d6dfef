//! The card of an instruction.

use serde::Serialize;
use tdlab_backend::diagnostic::{Diagnostic, count};
use tdlab_backend::records::{Def, ValueKind};
use tdlab_backend::source::Span;
use tdlab_backend::{Input, point};
use ts_rs::TS;

use super::Machine;
use crate::assembly::{SyntaxCard, syntax_card};
use crate::encodings::{Choice, Diagram, Encoded};
use crate::patterns::Selection;
use crate::scheduling::{Availability, Timing, availability, timings};
use crate::target::{Flag, Instruction, Spot, register_class};

/// A common instruction is emitted by thousands of patterns.
const MOST_PATTERNS: usize = 30;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct InstructionCard {
    pub record: String,
    /// Its `def`, or the outermost `defm` that made it.
    pub place: Span,
    pub syntax: SyntaxCard,
    /// The outputs, the inputs, and then the registers that it writes or reads without naming them.
    pub operands: Vec<OperandLine>,
    pub is_variadic: bool,
    /// Empty if it has none of a fixed width.
    pub encodings: Vec<Diagram>,
    /// A line of assembly, with its bytes.
    pub sample: Option<Encoded>,
    pub availability: Availability,
    /// The flags that it sets.
    pub flags: Vec<FlagLine>,
    /// Those that it leaves for LLVM to infer from its pattern.
    pub inferred_flags: Vec<&'static str>,
    /// The first patterns whose result has it, each in its first form; and how many there are in all.
    pub patterns: Vec<Selection>,
    pub pattern_count: usize,
    pub timings: Vec<Timing>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OperandLine {
    /// `OutOperandList`, `InOperandList`, `Defs` or `Uses`.
    pub field: &'static str,
    /// The same in a word: `out`, `in`, `writes` or `reads`.
    pub role: &'static str,
    /// Without its `$`; empty for a register that is implied.
    pub name: String,
    /// Its register class or `Operand`, or the register.
    pub class: String,
    /// The record that has a card of its registers, if it is one.
    pub registers: Option<String>,
    /// What it takes, in words: its parts, its bits and range, its tie, and the C++ that has a say.
    pub facts: Vec<String>,
    pub place: Span,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FlagLine {
    pub name: String,
    pub place: Span,
}

pub(super) fn card<'a>(machine: Machine<'a>, def: Def<'a>) -> Result<InstructionCard, Box<Diagnostic>> {
    let Machine { input, encodings, selector } = machine;
    let instruction = Instruction::read(def).map_err(|mistake| mistake.report(input))?;
    let diagrams = encodings.diagrams(input, def);
    let (patterns, pattern_count) = selector.emitting(def, MOST_PATTERNS);
    let is_inferred = |flag: &Flag| def.get(flag.field()).is_some() && flag.of(def).is_none();
    Ok(InstructionCard {
        record: def.name().into(),
        place: point::statements(def).pop().unwrap_or(def.span()),
        syntax: syntax_card(input, def),
        operands: operands(input, &instruction, diagrams.first()),
        is_variadic: instruction.is_variadic,
        sample: encodings.codec(input, &Choice::default()).and_then(|codec| codec.sample(def)).ok(),
        encodings: diagrams,
        availability: availability(input, def),
        flags: flags(input, def),
        inferred_flags: Flag::ALL.into_iter().filter(is_inferred).map(Flag::field).collect(),
        patterns,
        pattern_count,
        timings: timings(input, def),
    })
}

fn operands(input: Input<'_>, instruction: &Instruction<'_>, diagram: Option<&Diagram>) -> Vec<OperandLine> {
    let (def, mut lines) = (instruction.def, Vec::new());
    for operand in &instruction.operands {
        let mut facts = Vec::new();
        if !operand.parts.is_empty() {
            let parts: Vec<_> = operand.parts.iter().map(|part| part.name()).collect();
            facts.push(format!("made of {}", parts.join(", ")));
        }
        for slot in &instruction.slots[operand.slots.clone()] {
            let tied = slot.tied_to.map(|tie| &instruction.operands[instruction.slots[tie].operand].name);
            facts.extend(tied.map(|name| format!("tied to ${name}")));
            facts.extend(slot.is_early_clobber.then(|| "written before the inputs are read".into()));
        }
        facts.extend(operand.has_default.then(|| "has a default".into()));
        for encoded in diagram.iter().flat_map(|it| &it.operands) {
            let prefix = match operand.part_names.iter().find(|name| **name == encoded.name) {
                Some(part) => format!("${part}: "),
                None if encoded.name == operand.name => String::new(),
                None => continue,
            };
            let bits = (encoded.bits > 0).then(|| count(encoded.bits as usize, "bit"));
            let range = encoded.range.as_ref().map(|range| match &*range.step {
                "1" => format!("{} to {}", range.least, range.most),
                step => format!("{} to {} in steps of {step}", range.least, range.most),
            });
            let hooks = encoded.hooks.iter().map(ToString::to_string);
            facts.extend(bits.into_iter().chain(range).chain(hooks).map(|fact| format!("{prefix}{fact}")));
        }
        let (field, place) = operand.written;
        lines.push(OperandLine {
            field,
            role: if lines.len() < instruction.outputs { "out" } else { "in" },
            name: operand.name.to_string(),
            class: operand.class.name().into(),
            registers: register_class(operand.class).map(|class| class.name().into()),
            facts,
            place: Spot::operand(def, field, place).span(input),
        });
    }
    for (field, role) in [("Defs", "writes"), ("Uses", "reads")] {
        let registers = def.defs(field).unwrap_or_default().into_iter().enumerate();
        lines.extend(registers.map(|(at, register)| OperandLine {
            field,
            role,
            name: String::new(),
            class: register.name().into(),
            registers: Some(register.name().into()),
            facts: Vec::new(),
            place: Spot::element(def, field, at).span(input),
        }));
    }
    lines
}

/// The bits of class `Instruction` that are set here, and not by default. A target's own bits are left out.
fn flags(input: Input<'_>, def: Def<'_>) -> Vec<FlagLine> {
    let is_set = |kind| matches!(kind, ValueKind::Bit(true));
    let declared = input.records.class("Instruction").into_iter().flat_map(|class| class.fields());
    let set = declared.filter(|field| {
        !is_set(field.value().kind()) && def.get(&field.name()).is_some_and(|value| is_set(value.kind()))
    });
    let line = |name: String| {
        let place = point::field(input.sources, def, &name, &[]).map_or(def.span(), |it| it.span);
        FlagLine { name, place }
    };
    set.map(|field| line(field.name().into())).collect()
}
