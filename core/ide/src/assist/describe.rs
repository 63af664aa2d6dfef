//! Puts a declaration into words: its text and its comment.

use super::index::{Index, Item};
use super::program::Id;
use super::resolve::Target;
use super::{Analysis, Entry, Kind, comment};
use crate::reference;
use tdlab_syntax::tree::Extent;

const LONGEST_LINE: usize = 200;
const LONGEST_DECLARATION: usize = 900;
const MOST_DECLARATION_LINES: usize = 40;
const LONGEST_DOC: usize = 3000;

fn cut(bytes: &[u8], longest: usize) -> String {
    let mut text = String::from_utf8_lossy(&bytes[..bytes.len().min(longest)]).into_owned();
    if bytes.len() > longest {
        text.pop();
        text.push('…');
    }
    text
}

impl Item {
    /// All but its body.
    fn head(&self) -> Extent {
        Extent { start: self.extent.start, end: self.head_end }
    }
}

impl Index {
    /// The comment above an item, or else the one that ends its line.
    pub(super) fn doc(&self, at: u32) -> String {
        let item = &self.items[at as usize];
        // A `let` without braces is written as a part of the one statement that it is for.
        let is_prefix = |owner: &Item| owner.kind == Kind::Let && owner.extent.end == item.extent.end;
        let mut around = self.outwards(at).take_while(|&(inner, owner)| inner == at || is_prefix(owner));
        let above = around.find_map(|(_, item)| comment::above(&self.tree, item.extent.start));
        let text = above.as_deref().or_else(|| comment::after(&self.tree, item.extent.end));
        cut(text.unwrap_or_default().trim_ascii(), LONGEST_DOC)
    }
}

/// The help for a keyword, or an operator with its `!`.
pub(super) fn help(entry: &reference::Entry) -> Entry {
    let kind = if entry.name.starts_with('!') { Kind::Operator } else { Kind::Keyword };
    Entry { doc: entry.help.into(), ..Entry::new(kind, &entry.name, entry.usage.into()) }
}

impl Analysis<'_> {
    /// An item with its declaration on one line, and without its comment.
    pub(super) fn entry(&self, id: Id) -> Entry {
        let (index, item) = (self.index(id.0), self.item(id));
        let written = index.tree.excerpt(item.label, LONGEST_LINE);
        let mut entry = Entry::new(item.kind, &written, index.tree.excerpt(item.head(), LONGEST_LINE));
        if item.kind == Kind::Variable {
            entry.label = self.names.text(item.name).into();
            if entry.label != written {
                entry.detail = format!("string {}", entry.label);
            }
        }
        entry.location = Some(self.location(id.0, item.label));
        entry
    }

    pub(super) fn documented(&self, target: Target) -> Entry {
        let def = match target {
            Target::Item(id) => return Entry { doc: self.index(id.0).doc(id.1), ..self.entry(id) },
            Target::Made(def) => self.records.def_at(def),
        };
        let parents: Vec<_> = def.parents().map(|class| class.name()).collect();
        let colon = if parents.is_empty() { "" } else { " : " };
        let detail = format!("def {}{colon}{}", def.name(), parents.join(", "));
        let mut entry = Entry::new(Kind::Def, &def.name(), cut(detail.as_bytes(), LONGEST_LINE));
        if let Some(&maker) = self.makers(def.id()).first() {
            (entry.doc, entry.location) = (self.index(maker.0).doc(maker.1), self.entry(maker).location);
        }
        entry
    }

    /// An item's declaration with its own line breaks, less the indentation of its first line.
    pub(super) fn declaration(&self, id: Id) -> String {
        let index = self.index(id.0);
        let head = self.item(id).head();
        let indent = (head.start - index.line_start(head.start)) as usize;
        let lines =
            index.slice(head.start, head.end).split(|&byte| byte == b'\n').take(MOST_DECLARATION_LINES);
        let lines: Vec<_> = lines
            .map(|line| {
                line[line.iter().take(indent).take_while(|&&byte| byte == b' ').count()..].trim_ascii_end()
            })
            .collect();
        cut(&lines.join(&b'\n'), LONGEST_DECLARATION)
    }
}
