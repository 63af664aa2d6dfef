//! Puts a declaration into words: its text and its comment.

use super::index::{Index, Item};
use super::program::Id;
use super::resolve::Target;
use super::{Analysis, Entry, Kind};
use crate::reference;
use tdlab_syntax::scan::Extent;

const LONGEST_LINE: usize = 200;
const LONGEST_DECLARATION: usize = 900;
const LONGEST_DOC: usize = 3000;

fn cut(bytes: &[u8], longest: usize) -> String {
    let mut text = String::from_utf8_lossy(&bytes[..bytes.len().min(longest)]).into_owned();
    if bytes.len() > longest {
        text.pop();
        text.push('…');
    }
    text
}

/// The text of a `//` comment that fills a line.
fn comment(line: &[u8]) -> Option<&[u8]> {
    let text = line.trim_ascii().strip_prefix(b"//")?;
    let text = &text[text.iter().take_while(|byte| b"/<".contains(byte)).count()..];
    Some(text.strip_prefix(b" ").unwrap_or(text))
}

impl Index {
    /// Source text on one line, without its line comments.
    pub(super) fn brief(&self, start: u32, end: u32) -> String {
        let (mut text, mut is_quoted, mut is_comment) = (Vec::new(), false, false);
        let source = self.slice(start, end);
        for (at, &byte) in source.iter().enumerate() {
            is_comment = byte != b'\n' && (is_comment || !is_quoted && source[at..].starts_with(b"//"));
            is_quoted ^= byte == b'"' && !is_comment;
            let is_space = is_comment || byte.is_ascii_whitespace();
            if text.len() > LONGEST_LINE {
                break;
            } else if !is_space || text.last().is_some_and(|&last| last != b' ') {
                text.push(if is_space { b' ' } else { byte });
            }
        }
        cut(text.trim_ascii_end(), LONGEST_LINE)
    }

    /// The comment that ends on the line before `start`, if nothing but `let` or `defset` lines lie between.
    fn comment_above(&self, start: u32) -> Vec<u8> {
        let line = self.line_start(start);
        let mut lines = self.slice(0, line.saturating_sub(1)).rsplit(|&byte| byte == b'\n').peekable();
        let mut found: Vec<&[u8]> = Vec::new();
        if lines.peek().is_some_and(|line| line.trim_ascii_end().ends_with(b"*/")) {
            for line in lines.map(<[u8]>::trim_ascii).take(100) {
                let text = line.strip_suffix(b"*/").unwrap_or(line);
                found.push(text[text.iter().take_while(|byte| b"/*".contains(byte)).count()..].trim_ascii());
                if line.starts_with(b"/*") {
                    break;
                } else if line.windows(2).any(|pair| pair == b"/*") {
                    return Vec::new();
                }
            }
        } else {
            // A ruled line is the edge of a heading, which is about more than what follows.
            let is_rule = |text: &[u8]| text.starts_with(b"===") || text.starts_with(b"----");
            found.extend(lines.map_while(comment).take_while(|text| !is_rule(text)).take(200));
        }
        found.reverse();
        found.join(&b'\n')
    }

    /// The comment above an item, or else the one that ends its line.
    pub(super) fn doc(&self, at: u32) -> String {
        let item = &self.items[at as usize];
        // A `let` without braces is written as a part of the one statement that it is for.
        let is_prefix = |owner: &Item| owner.kind == Kind::Let && owner.extent.end == item.extent.end;
        let around = self.outwards(at).take_while(|&(inner, owner)| inner == at || is_prefix(owner));
        let starts = around.map(|(_, item)| item.extent.start);
        let mut firsts =
            starts.filter(|&start| self.slice(self.line_start(start), start).trim_ascii().is_empty());
        let above = firsts.find_map(|start| Some(self.comment_above(start)).filter(|text| !text.is_empty()));
        let after = self.slice(item.extent.end, self.line_end(item.extent.end));
        let after = &after[after.iter().take_while(|byte| b",;> ".contains(byte)).count()..];
        cut(above.as_deref().or(comment(after)).unwrap_or_default().trim_ascii(), LONGEST_DOC)
    }

    /// An item without its body.
    pub(super) fn head(&self, item: &Item) -> Extent {
        let Extent { start, .. } = item.extent;
        let text = self.slice(start, item.head_end);
        let text = text.strip_suffix(b"{").or(text.strip_suffix(b";")).unwrap_or(text);
        Extent { start, end: start + text.trim_ascii_end().len() as u32 }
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
        let (head, written) = (index.head(item), index.brief(item.label.start, item.label.end));
        let mut entry = Entry::new(item.kind, &written, index.brief(head.start, head.end));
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
        let head = index.head(self.item(id));
        let indent = (head.start - index.line_start(head.start)) as usize;
        let lines = index.slice(head.start, head.end).split(|&byte| byte == b'\n').take(40);
        let lines: Vec<_> = lines
            .map(|line| {
                line[line.iter().take(indent).take_while(|&&byte| byte == b' ').count()..].trim_ascii_end()
            })
            .collect();
        cut(&lines.join(&b'\n'), LONGEST_DECLARATION)
    }
}
