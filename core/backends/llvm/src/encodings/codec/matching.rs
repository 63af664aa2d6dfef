//! Holds a line of assembly against one assembly string, and takes out what it gives each operand.

use tdlab_backend::diagnostic::{closest, cut};
use tdlab_backend::records::Def;

use super::input::{is_in_name, number};
use super::operands::{is_optional, parsers_of, printer_of};
use super::{Codec, Members};
use crate::encodings::encoding::text;
use crate::target::Piece;

/// What a line, or an alias, gives a field.
#[derive(Clone)]
pub enum Given {
    Register {
        name: String,
        number: i128,
    },
    Number(i128),
    /// The field itself, written `<0x1f>`.
    Raw(i128),
    /// A label, whose value is not known yet.
    Symbol(String),
}

/// A `$name` of an assembly string.
pub struct Blank<'a> {
    pub name: String,
    /// The class by which it is parsed.
    pub class: Def<'a>,
    /// For each thing that is written there, its class and the fields that it goes to.
    pub parts: Vec<(Def<'a>, Vec<usize>)>,
    /// Whether C++ makes several operands of one piece of text.
    pub is_compound: bool,
}

/// Why a line does not fit an assembly string.
pub struct Mismatch {
    /// How many bytes of the line did.
    pub at: usize,
    /// None if not even the mnemonic did.
    pub problem: Option<String>,
}

/// A field's place, the class by which its text was read, and what that gave.
pub type Taken<'a> = (usize, Def<'a>, Given);

pub struct Matcher<'l, 'a> {
    codec: &'l Codec<'a>,
    line: &'l str,
    rest: &'l str,
    is_past_mnemonic: bool,
    taken: Vec<Taken<'a>>,
}

fn without_prefix<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|it| it.1)
}

/// The first word of some text, for a message.
fn next_word(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    match rest.split(|c| !is_in_name(c) && c != '.' && c != '-').next().unwrap_or_default() {
        _ if text.is_empty() => "the end of the line".into(),
        more => format!("`{first}{}`", cut(more, 40)),
    }
}

impl<'l, 'a> Matcher<'l, 'a> {
    pub fn run(
        codec: &'l Codec<'a>,
        line: &'l str,
        pieces: &[Piece<'_>],
        blanks: &[Blank<'a>],
    ) -> Result<Vec<Taken<'a>>, Mismatch> {
        let mut matcher = Self { codec, line, rest: line, is_past_mnemonic: false, taken: Vec::new() };
        let mut skipped = None;
        for piece in pieces {
            let outcome = match piece {
                Piece::Text(text) => matcher.text(text),
                Piece::Special(_) => Ok(()),
                Piece::Operand { name, .. } => {
                    let Some(blank) = blanks.iter().find(|blank| blank.name == *name) else {
                        return Err(matcher
                            .mismatch(format!("its assembly string names `${name}`, which is no operand")));
                    };
                    let before = (matcher.rest, matcher.taken.len());
                    matcher.blank(blank).or_else(|problem| {
                        if !is_optional(blank.class) {
                            return Err(problem);
                        }
                        matcher.rest = before.0;
                        matcher.taken.truncate(before.1);
                        skipped = Some(problem);
                        Ok(())
                    })
                }
            };
            outcome.map_err(|problem| matcher.mismatch(problem))?;
        }
        matcher.is_past_mnemonic |= matcher.is_between_words();
        match matcher.rest.trim() {
            "" => Ok(matcher.taken),
            more => {
                Err(matcher.mismatch(skipped.unwrap_or_else(|| format!("`{}` is left over", cut(more, 40)))))
            }
        }
    }

    fn mismatch(&self, problem: String) -> Mismatch {
        Mismatch { at: self.line.len() - self.rest.len(), problem: self.is_past_mnemonic.then_some(problem) }
    }

    fn is_between_words(&self) -> bool {
        let before = &self.line[..self.line.len() - self.rest.len()];
        !before.ends_with(is_in_name) || !self.rest.starts_with(|c| is_in_name(c) || c == '.')
    }

    /// Spaces may be added or left out wherever that neither splits a word nor joins two.
    fn text(&mut self, text: &str) -> Result<(), String> {
        let mut is_in_word = false;
        for (at, character) in text.char_indices() {
            let expected =
                |found| format!("{} should be {}", next_word(found), next_word(text[at..].trim_start()));
            if character.is_whitespace() {
                if !self.is_between_words() {
                    return Err(expected(self.rest));
                }
                self.is_past_mnemonic |= self.rest.len() < self.line.len();
                (self.rest, is_in_word) = (self.rest.trim_start(), false);
                continue;
            }
            let rest = if is_in_word && is_in_name(character) { self.rest } else { self.rest.trim_start() };
            self.rest = match without_prefix(rest, character.encode_utf8(&mut [0; 4])) {
                Some(after) => after,
                None if character == '#' => rest,
                None => return Err(expected(rest)),
            };
            is_in_word = is_in_name(character);
        }
        Ok(())
    }

    fn blank(&mut self, blank: &Blank<'a>) -> Result<(), String> {
        let name = &blank.name;
        if self.is_past_mnemonic {
            self.rest = self.rest.trim_start();
        }
        if let Some(inside) = self.rest.strip_prefix('<') {
            self.rest = inside;
            for (place, (class, fields)) in blank.parts.iter().enumerate() {
                self.text(if place == 0 { " " } else { ", " })?;
                if let Some(after) = self.rest.strip_prefix('?') {
                    self.rest = after;
                } else if let Some((raw, length)) = number(self.rest).filter(|_| !self.is_at_register(*class))
                {
                    self.take(*class, fields, Given::Raw(raw), length);
                } else {
                    self.value(name, *class, fields)?;
                }
            }
            return self.text(" >");
        }
        let hook = parsers_of(blank.class).into_iter().chain(printer_of(blank.class)).next();
        let form = vec!["…"; blank.parts.len()].join(", ");
        let advice = hook
            .map(|it| format!("`{}` decides how `${name}` is written; give its bits as `<{form}>`", it.name));
        match &blank.parts[..] {
            [(class, fields)] if !blank.is_compound => {
                self.value(name, *class, fields).map_err(|problem| match advice {
                    Some(advice) if !self.rest.is_empty() => format!("{problem}. {advice}"),
                    _ => problem,
                })
            }
            _ => Err(advice
                .unwrap_or_else(|| format!("`${name}` has several parts; give their bits as `<{form}>`"))),
        }
    }

    /// Whether the text goes on with a register whose name is a number after a prefix, as `$4`.
    fn is_at_register(&self, class: Def<'a>) -> bool {
        self.rest.starts_with(['$', '%']) && self.codec.members(class).is_some()
    }

    fn value(&mut self, name: &str, class: Def<'a>, fields: &[usize]) -> Result<(), String> {
        let found = next_word(self.rest);
        if let Some(members) = self.codec.members(class) {
            let Some((given, length)) = self.register(&members) else {
                let names = members.all.iter().flat_map(|it| &it.names).map(|it| it.as_bytes());
                let near = closest(found.trim_matches('`').as_bytes(), names).filter(|_| found.len() > 5);
                let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                return Err(format!("`${name}` takes a register of `{}`, not {found}{hint}", members.class));
            };
            return Ok(self.take(class, fields, given, length));
        }
        let is_address = text(class, "OperandType").is_some_and(|it| it == "OPERAND_PCREL")
            || class.def("Type").is_ok_and(|it| it.name() == "OtherVT");
        let label = self.rest.find(|c| !is_in_name(c) && c != '.').unwrap_or(self.rest.len());
        match number(self.rest) {
            Some((number, length)) => self.take(class, fields, Given::Number(number), length),
            None if is_address && label > 0 => {
                self.take(class, fields, Given::Symbol(self.rest[..label].into()), label)
            }
            None => return Err(format!("`${name}` takes a number, not {found}")),
        }
        Ok(())
    }

    /// The register with the longest name that the text goes on with, and that name's length.
    fn register(&self, members: &Members) -> Option<(Given, usize)> {
        let starts = [Some(self.rest), self.rest.strip_prefix(['%', '$'])];
        let named = members.all.iter().flat_map(|member| member.names.iter().map(move |name| (member, name)));
        let matches = named.filter_map(|(member, name)| {
            let after = starts.iter().flatten().find_map(|start| without_prefix(start, name))?;
            (!after.starts_with(is_in_name)).then_some((member, after.len()))
        });
        let (member, left) = matches.min_by_key(|it| it.1)?;
        Some((
            Given::Register { name: self.codec.register_text(member), number: member.number },
            self.rest.len() - left,
        ))
    }

    fn take(&mut self, class: Def<'a>, fields: &[usize], given: Given, length: usize) {
        self.taken.extend(fields.iter().map(|&field| (field, class, given.clone())));
        self.rest = &self.rest[length..];
    }
}
