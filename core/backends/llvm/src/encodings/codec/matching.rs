//! Holds a line of assembly against one assembly string, and takes out what it gives each operand.

use tdlab_backend::diagnostic::cut;
use tdlab_backend::records::Def;

use super::Codec;
use super::blanks::Blank;
use super::input::{is_in_name, number};
use super::operands::{Hook, is_optional, parsers_of, printer_of};
use super::registers::Members;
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
    /// How to write the last operand, if C++ decides that.
    advice: Option<String>,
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
        let taken = Vec::new();
        let mut matcher = Self { codec, line, rest: line, is_past_mnemonic: false, advice: None, taken };
        for piece in pieces {
            let outcome = match piece {
                Piece::Text(text) => matcher.text(text).map(|()| matcher.advice = None),
                Piece::Special(_) => Ok(()),
                Piece::Operand { name, .. } => match blanks.iter().find(|blank| blank.name == *name) {
                    Some(blank) => matcher.blank_or_nothing(blank),
                    None => Err(format!("`${name}` is no operand")),
                },
            };
            outcome.map_err(|problem| matcher.mismatch(problem))?;
        }
        matcher.is_past_mnemonic |= matcher.is_between_words();
        match matcher.rest.trim() {
            "" => Ok(matcher.taken),
            more => Err(matcher.mismatch(format!("`{}` is left over", cut(more, 40)))),
        }
    }

    fn mismatch(&self, problem: String) -> Mismatch {
        let problem = match &self.advice {
            Some(advice) if !self.is_past_mnemonic => Some(advice.clone()),
            Some(advice) if !self.rest.is_empty() => Some(format!("{problem}; {advice}")),
            _ => self.is_past_mnemonic.then_some(problem),
        };
        Mismatch { at: self.line.len() - self.rest.len(), problem }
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

    fn blank_or_nothing(&mut self, blank: &Blank<'a>) -> Result<(), String> {
        let (rest, taken) = (self.rest, self.taken.len());
        let outcome = self.blank(blank);
        if outcome.is_ok() || !is_optional(blank.class) {
            return outcome;
        }
        self.rest = rest;
        self.taken.truncate(taken);
        Ok(())
    }

    fn blank(&mut self, blank: &Blank<'a>) -> Result<(), String> {
        let name = &blank.name;
        if self.is_past_mnemonic {
            self.rest = self.rest.trim_start();
        }
        if let Some(inside) = self.rest.strip_prefix('<') {
            (self.rest, self.advice) = (inside, None);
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
        let hook = printer_of(blank.class).or_else(|| parsers_of(blank.class).into_iter().next());
        let form = vec!["…"; blank.parts.len()].join(", ");
        let advice = |it: Hook| {
            format!("`{}` decides how `${name}` is written, so give its raw field as `<{form}>`", it.name)
        };
        self.advice = hook.map(advice);
        match &blank.parts[..] {
            [(class, fields)] if !blank.is_compound => self.value(name, *class, fields),
            _ if self.advice.is_some() => Err(format!("`${name}` has several parts")),
            _ => Err(format!("`${name}` has several parts, so give it as `<{form}>`")),
        }
    }

    /// Whether the text goes on with a register whose name is a number after a prefix, as `$4`.
    fn is_at_register(&self, class: Def<'a>) -> bool {
        self.rest.starts_with(['$', '%']) && self.codec.members(class).is_some()
    }

    fn value(&mut self, name: &str, class: Def<'a>, fields: &[usize]) -> Result<(), String> {
        let (found, members) = (next_word(self.rest), self.codec.members(class));
        let register = members.as_ref().and_then(|members| self.register(members));
        // C++ may take a number for a register, as PowerPC's does.
        let number = number(self.rest).filter(|_| members.is_none() || !parsers_of(class).is_empty());
        let number = number.map(|(number, length)| (Given::Number(number), length));
        let Some((given, length)) = register.or(number).or_else(|| self.label(class)) else {
            return Err(match members {
                Some(members) => format!("`${name}` takes a register of `{}`, not {found}", members.class),
                None => format!("`${name}` takes a number, not {found}"),
            });
        };
        self.take(class, fields, given, length);
        Ok(())
    }

    fn label(&self, class: Def<'a>) -> Option<(Given, usize)> {
        let is_address = class.text("OperandType").is_some_and(|it| it == "OPERAND_PCREL")
            || class.def("Type").is_ok_and(|it| it.name() == "OtherVT");
        let label = self.rest.split(|c| !is_in_name(c) && !".+-".contains(c)).next()?;
        let is_label = is_address && self.is_past_mnemonic && !is_optional(class) && !label.is_empty();
        is_label.then(|| (Given::Symbol(label.into()), label.len()))
    }

    /// The register with the longest name that the text goes on with, and that name's length.
    fn register(&self, members: &Members) -> Option<(Given, usize)> {
        let prefix = &self.codec.dialects.parsed[0].register_prefix;
        // Where registers are `$1` and so on, a bare `1` is a number.
        let bare =
            Some(self.rest).filter(|it| prefix.is_empty() || !it.starts_with(|c: char| c.is_ascii_digit()));
        let starts = [
            bare,
            self.rest.strip_prefix(['%', '$']),
            self.rest.strip_prefix(prefix).filter(|_| !prefix.is_empty()),
        ];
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
