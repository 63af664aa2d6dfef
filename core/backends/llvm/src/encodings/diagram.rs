//! An instruction's encodings, laid out for drawing.

use serde::Serialize;
use tdlab_backend::Input;
use tdlab_backend::point;
use tdlab_backend::records::Def;
use tdlab_backend::source::Span;
use ts_rs::TS;

use super::Encodings;
use super::codec::{Field, Fields, Hook, decoder_of, parsers_of, printer_of};
use super::encoding::{Role, soft_bits};
use super::layout::Bit;
use super::word::Word;
use crate::target::register_class;

/// One encoding of an instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "EncodingDiagram")]
pub struct Diagram {
    /// The def that has the field `Inst`: the instruction, unless it is for one mode or is additional.
    pub record: String,
    pub mode: Option<String>,
    /// Whether it is an `AdditionalEncoding`, which is decoded but never emitted.
    pub is_additional: bool,
    pub is_decoded: bool,
    pub namespace: String,
    /// In bits.
    pub width: usize,
    /// Whether `Inst{0}` is the word's highest bit. The fields are numbered as the word is.
    pub is_reversed: bool,
    /// From the highest bit down.
    pub fields: Vec<DiagramField>,
    pub operands: Vec<DiagramOperand>,
    /// The functions that decode, or may change, the whole word.
    pub hooks: Vec<Hook>,
}

/// Adjacent bits that one assignment gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "EncodingField")]
pub struct DiagramField {
    pub high: usize,
    pub low: usize,
    pub content: FieldContent,
    /// The assignment's expression.
    pub place: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(rename = "EncodingContent")]
pub enum FieldContent {
    /// The digits, the highest first. If they are soft, a word that differs is still decoded.
    Fixed { bits: String, is_soft: bool },
    /// These bits of the operand, or other field, of that name.
    Operand { name: String, high: usize, low: usize },
    /// `?`, or an expression that LLVM takes for it: 0 when emitted, and anything when decoded.
    Unset,
}

/// An operand, or a sub-operand that has a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "EncodingOperand")]
pub struct DiagramOperand {
    pub name: String,
    pub class: String,
    /// The class of its registers, if it is one.
    pub registers: Option<String>,
    /// How many bits of the word it has.
    pub bits: u32,
    pub tied_to: Option<String>,
    /// The numbers that it takes, if it is a number and no hook has a say in them.
    pub range: Option<OperandRange>,
    pub hooks: Vec<Hook>,
}

/// Numbers in decimal, since they may be too large for JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct OperandRange {
    pub least: String,
    pub most: String,
    pub step: String,
}

impl Encodings {
    /// An instruction's encodings: its own or one for each mode, and then any additional ones. Those of
    /// variable length are left out.
    pub fn diagrams(&self, input: Input<'_>, instruction: Def<'_>) -> Vec<Diagram> {
        let instruction = input.records.def_at(instruction.id());
        let fields =
            self.of(instruction.id()).filter_map(|it| Fields::read(it, instruction, self.rules.is_reversed));
        let drawn = fields
            .filter(|it| it.encoding.is_fixed_width() || it.encoding.width == 0 && !it.layout.is_blank());
        drawn.map(|fields| self.diagram(&fields, input)).collect()
    }

    fn diagram(&self, fields: &Fields<'_>, input: Input<'_>) -> Diagram {
        let encoding = fields.encoding;
        let width = if encoding.width > 0 { encoding.width } else { fields.layout.width().min(Word::BITS) };
        Diagram {
            record: fields.def.name().into(),
            mode: encoding.mode_name(input.records),
            is_additional: encoding.role == Role::Additional,
            is_decoded: encoding.is_decoded,
            namespace: encoding.namespace(input.records).into(),
            width,
            is_reversed: self.rules.is_reversed,
            fields: runs(fields, width, input),
            operands: fields.all.iter().map(|field| operand(field, fields)).collect(),
            hooks: fields.decoder().into_iter().chain(fields.encoders()).collect(),
        }
    }
}

fn runs(fields: &Fields<'_>, width: usize, input: Input<'_>) -> Vec<DiagramField> {
    let (assignments, soft) = (point::assignments(input.sources, fields.def, "Inst"), soft_bits(fields.def));
    let mut runs = Vec::<DiagramField>::new();
    for at in (0..width).rev() {
        let place =
            assignments.iter().find(|it| it.bits.contains(&fields.layout.renumbered(at))).map(|it| it.span);
        let content = match fields.layout.get(at) {
            Bit::Fixed(is_set) => {
                FieldContent::Fixed { bits: u8::from(is_set).to_string(), is_soft: soft.get(at) }
            }
            Bit::Of(name, own) => {
                FieldContent::Operand { name: input.records.names.text(name).into(), high: own, low: own }
            }
            Bit::Unset | Bit::Computed => FieldContent::Unset,
        };
        match runs.last_mut().filter(|last| last.place == place) {
            Some(last) if last.content.goes_on_with(&content) => last.extend(content),
            _ => runs.push(DiagramField { high: at, low: at, content, place }),
        }
    }
    runs
}

impl FieldContent {
    fn goes_on_with(&self, next: &Self) -> bool {
        match (self, next) {
            (Self::Fixed { is_soft, .. }, Self::Fixed { is_soft: next, .. }) => is_soft == next,
            (Self::Operand { name, low, .. }, Self::Operand { name: next, high, .. }) => {
                name == next && *low == high + 1
            }
            (Self::Unset, Self::Unset) => true,
            _ => false,
        }
    }
}

impl DiagramField {
    fn extend(&mut self, next: FieldContent) {
        self.low -= 1;
        match (&mut self.content, next) {
            (FieldContent::Fixed { bits, .. }, FieldContent::Fixed { bits: more, .. }) => *bits += &more,
            (FieldContent::Operand { low, .. }, _) => *low -= 1,
            _ => {}
        }
    }
}

fn operand(field: &Field<'_>, fields: &Fields<'_>) -> DiagramOperand {
    let class = field.part.class;
    // A register is the one that is named, whatever parses it.
    let parsers = parsers_of(class).into_iter().filter(|_| register_class(class).is_none());
    let mut hooks: Vec<_> = parsers.chain(field.encoder()).chain(field.decoder()).collect();
    let is_number = decoder_of(class).is_none() && !field.part.is_compound && field.known() != 0;
    let step = 1_i128 << field.encoded.trailing_zeros().min(field.width());
    let has_gaps = (field.encoded / step + 1).count_ones() != 1;
    let range =
        (is_number && hooks.is_empty() && fields.decoder().is_none() && !has_gaps).then(|| OperandRange {
            least: field.fixed_value.to_string(),
            most: (field.fixed_value | field.encoded).to_string(),
            step: if field.encoded == 0 { 1 } else { step }.to_string(),
        });
    hooks.extend(printer_of(fields.instruction.operands[field.part.operand].class));
    DiagramOperand {
        name: field.part.name.to_string(),
        class: class.name().into(),
        registers: register_class(class).map(|it| it.name().into()),
        bits: field.encoded.count_ones(),
        tied_to: field.part.tie.map(|tie| fields.all[tie].part.name.to_string()),
        range,
        hooks,
    }
}
