//! Hover and completion inside the `assemblyFormat` of MLIR's ops, types and attributes.

mod members;
mod references;

use tdlab_mlir::ods::words::{self, DirectiveHelp, Owner, Word};
use tdlab_syntax::tree::{Extent, Token, TokenKind};

use super::program::Id;
use super::rank::Ranking;
use super::{Analysis, Completions, Entry, Hover, Kind};

const FIELD: &str = "assemblyFormat";

/// How many tokens may lie between the field's name and a string of its value.
const REACH: usize = 200;

// Of words that match equally well, those of an earlier group come first.
const UNUSED: u32 = 0;
const DIRECTIVE: u32 = 1;
const USED: u32 = 2;

/// A word in the format of a record.
struct InFormat {
    record: Id,
    word: Word,
    extent: Extent,
    /// The string that holds it, without its quotes.
    string: Extent,
}

/// What is between the quotes of a string or a code block, of which the second may not be typed yet.
fn inside(token: Token<'_>) -> Option<Extent> {
    let Extent { start, end } = token.extent();
    let quote = match token.text() {
        [b'"', ..] => 1,
        [b'[', b'{', ..] => 2,
        _ => return None,
    };
    Some(Extent {
        start: start + quote,
        end: if token.kind() == TokenKind::Invalid { end } else { end - quote },
    })
}

/// Whether a token is in the value of the field. Tokens tell that even where the grammar has lost its way.
fn is_in_format(token: Token<'_>) -> bool {
    let earlier = std::iter::successors(token.previous(), |token| token.previous()).take(REACH);
    let assignment =
        earlier.take_while(|token| !token.is(b';') && !token.is(b'{')).find(|token| token.is(b'='));
    assignment.and_then(Token::previous).is_some_and(|name| name.text() == FIELD.as_bytes())
}

fn directive_entry(directive: &DirectiveHelp) -> Entry {
    Entry {
        doc: directive.help.into(),
        ..Entry::new(Kind::Keyword, directive.name(), directive.usage.into())
    }
}

impl Analysis<'_> {
    fn in_format(&self, offset: u32) -> Option<InFormat> {
        let token = self.own().tree.token_before(offset)?;
        let string = inside(token).filter(|string| string.touches(offset) && is_in_format(token))?;
        // One character for each byte, so that offsets hold whatever the encoding.
        let bytes = self.own().tree.slice(string).iter();
        let text: String = bytes.map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' }).collect();
        let word = words::word_at(&text, (offset - string.start) as usize)?;
        let [start, end] = [word.range.start, word.range.end].map(|at| string.start + at as u32);
        Some(InFormat {
            record: self.record_at(token.extent().start)?,
            word,
            extent: Extent { start, end },
            string,
        })
    }

    /// The class or def around an offset, or the first that a `let` there is for.
    fn record_at(&self, offset: u32) -> Option<Id> {
        let index = self.own();
        let statement = index.statement_at(offset)?;
        let is_record = |&at: &u32| matches!(index.items[at as usize].kind, Kind::Class | Kind::Def);
        let is_let = index.items[statement as usize].kind == Kind::Let;
        let governed = (statement..index.items[statement as usize].end).filter(|_| is_let);
        index
            .outwards(statement)
            .map(|(at, _)| at)
            .chain(governed)
            .find(is_record)
            .map(|at| Id(self.file, at))
    }

    pub(super) fn hover_format(&self, offset: u32) -> Option<Hover> {
        let (extent, subject) = if let Some(named) = self.member_at(offset) {
            let member =
                self.members(named.record).into_iter().find(|it| it.name.as_bytes() == named.name)?;
            (named.extent, member.entry)
        } else {
            let extent = self.in_format(offset)?.extent;
            let directive =
                words::directives().find(|it| it.name().as_bytes() == self.own().tree.slice(extent))?;
            (extent, directive_entry(&directive))
        };
        let range = self.location(self.file, extent);
        Some(Hover { range, subject, origins: Vec::new(), values: Vec::new(), more: 0 })
    }

    pub(super) fn complete_format(&self, offset: u32) -> Option<Completions> {
        let InFormat { record, word, extent, string } = self.in_format(offset)?;
        let (index, is_op) = (self.own(), !self.has_field(record, "parameters"));
        let mut ranking = Ranking::new(index.slice(extent.start, offset));
        let text = index.tree.slice(string);
        for member in self.members(record) {
            let mut uses = words::variables(text).filter(|range| *range != word.range);
            let is_used = uses.any(|range| text[range] == *member.entry.label.as_bytes());
            if word.is_in_type && member.may_have_type {
                ranking.offer_entry(UNUSED, member.entry);
            } else if !word.is_in_type && !member.is_result {
                ranking.offer_entry(if is_used { USED } else { UNUSED }, member.entry);
            }
        }
        for directive in words::directives().filter(|_| !word.is_variable) {
            let is_placed = match directive.name() {
                "operands" => true,
                name => word.is_in_type == (name == "results"),
            };
            if is_placed && directive.owner != if is_op { Owner::Parametric } else { Owner::Op } {
                ranking.offer_entry(DIRECTIVE, directive_entry(&directive));
            }
        }
        Some(Completions { range: self.location(self.file, extent), entries: self.entries(ranking) })
    }

    fn has_field(&self, record: Id, name: &str) -> bool {
        let is_named = &mut |field| self.names.bytes(self.item(field).name) == name.as_bytes();
        self.find_field(&[record], u32::MAX, is_named).is_some()
    }
}
