//! Finds the instruction of a word, and writes it out.

use std::cmp::Reverse;

use serde::Serialize;
use tdlab_backend::diagnostic::count;
use tdlab_backend::order::{sort_by_key, sorted};
use ts_rs::TS;

use super::index::Buckets;
use super::operands::{Field, Fields, Hook, HookRole, decoder_of, printer_of};
use super::{Codec, MachineWord, OperandValue, input, quoted};
use crate::encodings::encoding::{Encoding, soft_bits};
use crate::encodings::tables::Table;
use crate::encodings::word::Word;
use crate::target::{Piece, Syntax};

/// What a word is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Decoded {
    /// In hex; what was given, if that is no word.
    pub word: String,
    /// In the order of memory.
    pub bytes: Vec<u8>,
    /// The instruction; none if there is a problem.
    pub record: Option<String>,
    /// Its assembly. What a hook would print is in angle brackets.
    pub text: Option<String>,
    pub namespace: Option<String>,
    /// The hardware mode, if the encoding is that of one.
    pub mode: Option<String>,
    pub operands: Vec<OperandValue>,
    /// The function that decodes the whole instruction, if there is one.
    pub hooks: Vec<Hook>,
    /// Whether it differs from the encoding in bits of `SoftFail`.
    pub is_soft_fail: bool,
    /// What else it may be, if C++ tries another table first or a hook declines it.
    pub alternatives: Vec<String>,
    pub problem: Option<String>,
}

/// The matches of one table, in the order in which they count.
struct Found<'a> {
    table: &'a Table,
    matches: Vec<Fields<'a>>,
}

impl<'a> Codec<'a> {
    /// Reads one word in hex, or its bytes.
    pub fn decode(&self, text: &str) -> Decoded {
        let given = match input::word(text.trim(), self.is_big_endian) {
            Ok(given) => given,
            Err(problem) => {
                return Decoded { word: text.trim().into(), problem: Some(problem), ..Decoded::default() };
            }
        };
        let mut widths =
            sorted(self.backend.tables.all.iter().map(|it| it.width).filter(|&it| it > 0), Ord::cmp);
        widths.dedup();
        // Leading zeros may have been left out, unless it is as long as some instruction.
        let is_whole = given.is_whole || widths.contains(&given.width);
        let fits = |&width: &usize| width == given.width || !is_whole && width > given.width;
        let mut problem = None;
        for width in widths.iter().copied().filter(fits) {
            match self.find(given.word, width) {
                Ok(found) => return self.describe(&found, given.word),
                Err(said) => problem = problem.or(said),
            }
        }
        let problem = problem.unwrap_or_else(|| match &widths[..] {
            [] => "no instruction is ever decoded".into(),
            _ if widths.iter().any(fits) => "no instruction has these bits".into(),
            _ => {
                let sizes: Vec<_> = widths.iter().map(|width| (width / 8).to_string()).collect();
                format!(
                    "this is {}, but an instruction has {}",
                    count(given.width / 8, "byte"),
                    sizes.join(" or ")
                )
            }
        });
        let MachineWord { word, bytes } = self.machine_word(given.word, given.width);
        Decoded { word, bytes, problem: Some(problem), ..Decoded::default() }
    }

    /// The tables that have a match, the likeliest first; or why what matches does not count.
    fn find(&self, word: Word, width: usize) -> Result<Vec<Found<'a>>, Option<String>> {
        let (records, mut found, mut problem) = (self.input.records, Vec::new(), None);
        let is_modal = !self.backend.modes.is_empty();
        let is_chosen = |table: &Table| !is_modal || self.mode.is_none_or(|mode| mode == table.mode);
        let tables = self.backend.tables.all.iter().zip(&self.buckets);
        for (table, buckets) in tables.filter(|(it, _)| it.width == width && is_chosen(it)) {
            if table.is_past_limit() {
                return Err(Some("the decoder's tables are past the limit of work".into()));
            }
            let mut matches = Vec::new();
            let encodings = table.in_order().map(|index| &self.backend.encodings[index]);
            for encoding in buckets.get_or_init(|| Buckets::new(&Vec::from_iter(encodings))).matching(word) {
                let (unmet, title) = (self.unmet(records.def_at(encoding.def)), || encoding.title(records));
                match self.fields(encoding) {
                    _ if !unmet.is_empty() => {
                        problem.get_or_insert_with(|| {
                            format!("it would be {}, which needs {}", title(), quoted(unmet))
                        });
                    }
                    Some(fields) => matches.push(fields),
                    None => problem = Some(format!("it is {}, whose operands have an error", title())),
                }
            }
            sort_by_key(&mut matches, |fields| self.lacks_register(fields, word));
            found.extend((!matches.is_empty()).then_some(Found { table, matches }));
        }
        // Which table is tried first is for C++ to say. An encoding that fixes more bits is of use only if it comes
        // before a wider one, or if that one's hooks decline it. Of the rest, the largest table is the main one.
        sort_by_key(&mut found, |Found { table, matches }| {
            let (first, is_unlikely) = (&matches[0], self.is_unlikely(matches[0].def));
            let fixed = if is_unlikely { 0 } else { first.encoding.pattern.mask.count() };
            let lacks_register = self.lacks_register(first, word);
            (is_unlikely, lacks_register, table.mode.is_some(), Reverse((fixed, table.members.len())))
        });
        if found.is_empty() { Err(problem) } else { Ok(found) }
    }

    /// Whether a field has a number that no register of its class has.
    fn lacks_register(&self, fields: &Fields<'_>, word: Word) -> bool {
        fields.all.iter().filter(|field| field.encoder().is_none()).any(|field| {
            let members = self.members(field.part.class).filter(|it| it.are_numbered_in(field));
            members.is_some_and(|it| it.with_number(field, field.read(word)).is_empty())
        })
    }

    fn describe(&self, found: &[Found<'a>], word: Word) -> Decoded {
        let (records, fields) = (self.input.records, &found[0].matches[0]);
        let encoding: &Encoding = fields.encoding;
        let mut alternatives = Vec::new();
        for Found { matches, .. } in found {
            let declining = matches.iter().take_while(|it| it.may_decline()).count();
            for other in matches.iter().take(declining + 1).map(|it| it.instruction.def) {
                let is_new = other != fields.instruction.def && !alternatives.contains(&other);
                alternatives.extend(is_new.then_some(other));
            }
        }
        let operands = self.values(fields, word);
        let MachineWord { word: hex, bytes } = self.machine_word(word, encoding.width);
        Decoded {
            word: hex,
            bytes,
            record: Some(fields.instruction.def.name().into()),
            text: Some(self.line(fields, &operands)),
            namespace: Some(encoding.namespace(records).into()),
            mode: encoding.mode_name(records),
            operands,
            hooks: fields.decoder().into_iter().collect(),
            is_soft_fail: !fields.layout.summary().0.within(soft_bits(fields.def)).matches(word),
            alternatives: alternatives.into_iter().map(|def| def.name().into()).collect(),
            problem: None,
        }
    }

    pub(super) fn values(&self, fields: &Fields<'_>, word: Word) -> Vec<OperandValue> {
        let value = |field: &Field<'_>| {
            let (class, raw) = (field.part.class, field.read(word));
            let mut hooks: Vec<_> = field.decoder().or_else(|| fields.decoder()).into_iter().collect();
            let value = match self.members(class) {
                // With no encoder in between, its bits are its number, whatever decodes them.
                Some(members) => match members.with_number(field, raw)[..] {
                    [only] if field.encoder().is_none() && members.are_numbered_in(field) => {
                        Some(self.register_text(only))
                    }
                    _ => None,
                },
                None => {
                    let is_plain = hooks.is_empty() && decoder_of(class).is_none() && !field.part.is_compound;
                    (is_plain && field.known() != 0).then(|| raw.to_string())
                }
            };
            if value.is_some() {
                hooks.clear();
            } else if hooks.is_empty() {
                hooks.extend(decoder_of(class).map(|name| Hook { name, role: HookRole::Decodes }));
            }
            hooks.extend(printer_of(fields.instruction.operands[field.part.operand].class));
            let raw = (field.known() != 0).then(|| format!("{raw:#x}"));
            OperandValue { name: field.part.name.to_string(), class: class.name().into(), raw, value, hooks }
        };
        fields.all.iter().map(value).collect()
    }

    /// The assembly string with the operands put in.
    pub(super) fn line(&self, fields: &Fields<'_>, operands: &[OperandValue]) -> String {
        let whole = fields.instruction.def.text("AsmString").unwrap_or_default();
        let syntax = Syntax::new(&whole, self.variant.unwrap_or(self.dialects.printed[0]));
        let mut line = String::new();
        for piece in syntax.pieces().unwrap_or_else(|_| vec![Piece::Text(&syntax.text)]) {
            line += &match piece {
                Piece::Text(text) => text.into(),
                Piece::Special(name) => format!("<{name}>"),
                Piece::Operand { name, modifier, .. } => {
                    let parts: Vec<_> =
                        fields.named(name).into_iter().map(|place| &operands[place]).collect();
                    match parts[..] {
                        [OperandValue { value: Some(value), hooks, .. }]
                            if hooks.is_empty() && modifier.is_empty() =>
                        {
                            value.clone()
                        }
                        _ => {
                            let shown = parts
                                .iter()
                                .map(|it| it.value.as_deref().or(it.raw.as_deref()).unwrap_or("?"));
                            format!("<{}>", shown.collect::<Vec<_>>().join(", "))
                        }
                    }
                }
            };
        }
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
