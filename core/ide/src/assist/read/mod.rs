//! Reads one file into an [`Index`]. It refuses nothing: what is missing is taken as there, and what
//! is stray is passed over, so that half-typed text still has its scopes.

mod record;
mod statement;
mod value;

use std::sync::Arc;

use super::Kind;
use super::index::{Index, Item, Mention, NONE, Role, Shape};
use tdlab_base::intern::Map;
use tdlab_base::names::{Names, Symbol};
use tdlab_syntax::Word;
use tdlab_syntax::scan::{Extent, Lexeme, Scan, is_word_byte, scan};

/// Brackets and statements that are nested deeper are read flat, which spares a worker's stack.
const DEPTH: u32 = 100;

struct Reader<'a> {
    index: Index,
    names: &'a Names,
    tokens: Vec<(Lexeme, Extent)>,
    at: usize,
    /// The end of the last token taken.
    end: u32,
    /// The token that is being typed.
    cursor: Option<usize>,
    depth: u32,
    /// The innermost open item.
    item: u32,
    is_in_multiclass: bool,
    /// The variables of the open scopes, each with the one that it hides.
    locals: Vec<(u32, u32)>,
    visible: Map<Symbol, u32>,
}

/// With a `cursor`, whatever word is there, or none, is read as a name of which nothing is known.
pub(super) fn read(text: Arc<[u8]>, names: &mut Names, cursor: Option<u32>) -> Index {
    let Scan { mut tokens, directives } = scan(&text, names);
    let index = Index { text, directives, ..Index::default() };
    let cursor = cursor.and_then(|offset| place_cursor(&index, &mut tokens, offset));
    let (at, end, depth, is_in_multiclass, locals, visible) = Default::default();
    let mut reader = Reader {
        index,
        names,
        tokens,
        at,
        end,
        cursor,
        depth,
        item: NONE,
        is_in_multiclass,
        locals,
        visible,
    };
    while reader.peek() != Lexeme::End {
        reader.statements();
        reader.take();
    }
    reader.index
}

/// Makes a token for the cursor, unless that is in a comment, a directive or a literal.
fn place_cursor(index: &Index, tokens: &mut Vec<(Lexeme, Extent)>, offset: u32) -> Option<usize> {
    let (blank, next) = (Word::Empty.symbol(), tokens.partition_point(|(_, it)| it.start < offset));
    let previous = next.checked_sub(1).map_or((Lexeme::End, Extent::default()), |at| tokens[at]);
    if previous.0 != Lexeme::End && previous.1.end >= offset {
        let lexeme = match index.slice(previous.1.start, offset) {
            [b'!', ..] => Some(Lexeme::Operator(blank)),
            [b'$', ..] => Some(Lexeme::DagName(blank)),
            [b'"' | b'0'..=b'9', ..] | [b'-' | b'+' | b'[', _, ..] => return None,
            [first, ..] if is_word_byte(*first) => Some(Lexeme::Name(blank)),
            _ => None,
        };
        if let Some(lexeme) = lexeme {
            tokens[next - 1].0 = lexeme;
            return Some(next - 1);
        }
    }
    let (gap, line) = (previous.1.end, index.line_start(offset));
    let count = |from, pair: &[u8]| index.slice(from, offset).windows(2).filter(|it| *it == pair).count();
    if count(gap.max(line), b"//") > 0
        || count(gap, b"/*") > count(gap, b"*/")
        || index.directives.iter().any(|(_, extent)| extent.start < offset && offset <= extent.end)
    {
        return None;
    }
    tokens.insert(next, (Lexeme::Name(blank), Extent { start: offset, end: offset }));
    Some(next)
}

impl Reader<'_> {
    fn ahead(&self, count: usize) -> Lexeme {
        self.tokens.get(self.at + count).map_or(Lexeme::End, |token| token.0)
    }

    fn peek(&self) -> Lexeme {
        self.ahead(0)
    }

    fn here(&self) -> Extent {
        let end = self.index.text.len() as u32;
        self.tokens.get(self.at).map_or(Extent { start: end, end }, |token| token.1)
    }

    fn take(&mut self) {
        (self.end, self.at) = (self.here().end, self.at + 1);
    }

    fn is_at(&self, mark: u8) -> bool {
        self.peek() == Lexeme::Mark(mark)
    }

    fn eat(&mut self, mark: u8) -> bool {
        self.is_at(mark).then(|| self.take()).is_some()
    }

    /// Takes the next token, and notes it if it is a word. Gives the mention.
    fn mention(&mut self, role: Role) -> u32 {
        let (lexeme, extent, is_cursor) = (self.peek(), self.here(), self.cursor == Some(self.at));
        self.take();
        let name = match lexeme {
            Lexeme::Name(name) | Lexeme::String(name) | Lexeme::DagName(name) | Lexeme::Operator(name) => {
                name
            }
            Lexeme::Keyword(word) => word.symbol(),
            _ => return NONE,
        };
        let (at, local) = (self.index.mentions.len() as u32, self.local(name));
        self.index.mentions.push(Mention { name, extent, role, item: self.item, local });
        if is_cursor {
            self.index.cursor = Some((at, self.locals.iter().map(|local| local.0).collect()));
        }
        at
    }

    /// The mention of the next token, if that is a name.
    fn name(&mut self, role: Role) -> u32 {
        if matches!(self.peek(), Lexeme::Name(_)) { self.mention(role) } else { NONE }
    }

    fn local(&self, name: Symbol) -> u32 {
        self.visible.get(&name).copied().unwrap_or(NONE)
    }

    /// Begins an item at the next token.
    fn open(&mut self, kind: Kind) -> u32 {
        let (here, owner) = (self.here(), self.item);
        self.item = self.index.items.len() as u32;
        self.index.items.push(Item {
            kind,
            name: Word::Empty.symbol(),
            label: here,
            extent: here,
            head_end: NONE,
            owner,
            end: NONE,
            is_global: false,
            shape: Shape::UNKNOWN,
            parents: Vec::new(),
        });
        self.item
    }

    fn current(&mut self) -> &mut Item {
        &mut self.index.items[self.item as usize]
    }

    /// Takes the name of the open item.
    fn declare(&mut self, is_global: bool) {
        let mention = self.name(Role::Declaration);
        self.name_item(mention, is_global);
    }

    fn name_item(&mut self, mention: u32, is_global: bool) {
        if let Some(&Mention { name, extent, .. }) = self.index.mentions.get(mention as usize) {
            let item = self.current();
            (item.name, item.label, item.is_global) =
                (name, extent, is_global && name != Word::Empty.symbol());
        }
    }

    fn end_head(&mut self) {
        self.current().head_end = self.end;
    }

    fn close(&mut self) {
        let (end, count) = (self.end, self.index.items.len() as u32);
        let item = self.current();
        (item.extent.end, item.head_end, item.end) = (end, item.head_end.min(end), count);
        self.item = item.owner;
    }

    /// Brings a variable into scope.
    fn bind(&mut self, item: u32) {
        if let Some(name) = self.index.items.get(item as usize).map(|item| item.name) {
            self.locals.push((item, self.visible.insert(name, item).unwrap_or(NONE)));
        }
    }

    /// Ends the scopes that began when there were `count` variables.
    fn unbind(&mut self, count: usize) {
        for (item, hidden) in self.locals.drain(count..).rev() {
            self.visible.insert(self.index.items[item as usize].name, hidden);
        }
    }
}
