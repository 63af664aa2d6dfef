//! Finds the blocks in Markdown, in the dialects of mdBook, Hugo, MkDocs, Docusaurus and MyST.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Parser, Tag};
use tdlab_core::blocks::Markup;

use super::block::{Found, Languages, Lines};
use super::directive::Directive;
use super::extension::{self, Extension};
use super::html::{self, Edge};
use super::rst;

/// How deep tabs, admonitions and directives are looked into.
const MOST_NESTED: usize = 32;

pub fn blocks(text: &str, languages: &mut Languages<'_>) -> Vec<Found> {
    Finder::new(text, languages, 0).run()
}

struct Finder<'a, 'b> {
    text: &'a str,
    lines: Lines,
    languages: &'a mut Languages<'b>,
    depth: usize,
    blocks: Vec<Found>,
    /// Whether the last block is an element that has not been closed.
    is_in_element: bool,
}

impl<'a, 'b> Finder<'a, 'b> {
    fn new(text: &'a str, languages: &'a mut Languages<'b>, depth: usize) -> Self {
        Self { text, lines: Lines::of(text), languages, depth, blocks: Vec::new(), is_in_element: false }
    }

    fn run(mut self) -> Vec<Found> {
        let mut start = 0;
        // CommonMark would misread the content of an extension, so it starts afresh after each.
        while let Some(extension) = self.read_up_to_extension(start) {
            start = extension.extent.end;
            self.add(extension.extent.start, &extension.info, &extension.body);
        }
        self.blocks
    }

    fn read_up_to_extension(&mut self, start: usize) -> Option<Extension> {
        let text = self.text;
        let mut next = extension::first(text, start);
        let mut events = Parser::new(&text[start..horizon(text, start)]).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let range = start + range.start..start + range.end;
            let ahead = next.as_ref().map_or(text.len(), |extension| extension.extent.start);
            if ahead < range.start {
                break;
            }
            let is_quoting = is_quoting(&event, &text[range.clone()]);
            match event {
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                    self.read_html(range.start..if is_quoting { range.end } else { range.end.min(ahead) });
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    self.add(range.start, &info, &content(&mut events));
                }
                // MkDocs indents the content of a tab or an admonition, which makes it plain code to CommonMark.
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                    let found = self.nested(&content(&mut events));
                    self.place(range.start, found);
                }
                _ => {}
            }
            if is_quoting && ahead < range.end {
                next = extension::first(text, range.end);
            }
        }
        next
    }

    fn read_html(&mut self, range: Range<usize>) {
        for edge in html::edges(&self.text[range.clone()], self.languages) {
            match edge {
                Edge::Start(at) | Edge::Marked(at) if !self.is_in_element => {
                    let at = range.start + at;
                    let found = html::block(&self.text[at..]);
                    self.blocks.extend(found.map(|it| it.moved(self.lines.before(at), 0)));
                    self.is_in_element = matches!(edge, Edge::Start(_));
                }
                Edge::End => self.is_in_element = false,
                _ => {}
            }
        }
    }

    fn nested(&mut self, text: &str) -> Vec<Found> {
        if self.depth == MOST_NESTED {
            return Vec::new();
        }
        let mut finder = Finder::new(text, self.languages, self.depth + 1);
        // In an element that is further out, a fence counts whatever its language.
        finder.is_in_element = self.is_in_element;
        finder.run()
    }

    /// Takes in the fence at an offset, from the text after its backticks and the text between them.
    fn add(&mut self, at: usize, info: &str, body: &str) {
        let directive = info.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let is_name = |name: &str| name.starts_with(char::is_alphabetic) && !name.contains([' ', ',', '=']);
        let found = match directive.filter(|(name, _)| is_name(name) && !self.languages.wants(name)) {
            Some((name, argument)) => self.directive(name, argument, body),
            None if info == "mdx-code-block" => moved(self.nested(body), 1),
            None => {
                let mut words = info.split([' ', '\t', ',', '{', '}']).filter(|word| !word.is_empty());
                let language = words.next().unwrap_or("").trim_start_matches('.');
                Vec::from_iter(
                    (self.is_in_element || self.languages.wants(language)).then(|| fence(info, body)),
                )
            }
        };
        self.place(at, found);
    }

    /// The blocks of one of MyST's directives.
    fn directive(&mut self, name: &str, argument: &str, body: &str) -> Vec<Found> {
        let lines: Vec<_> = body.lines().collect();
        // Words after a block's language are options, as they are on a plain fence.
        let is_code = name.starts_with("code");
        let first_word = argument.split_whitespace().next().unwrap_or("");
        let mut directive = Directive::new(name, if is_code { first_word } else { argument }, &lines);
        if let ["---", rest @ ..] = &lines[..]
            && let Some(end) = rest.iter().position(|line| line.starts_with("---"))
        {
            directive.options = rest[..end].iter().filter_map(|line| line.split_once(':')).collect();
            (directive.content, directive.option_lines) = (&rest[end + 1..], end + 2);
        }
        if is_code && (self.is_in_element || self.languages.wants(first_word)) {
            let mut found = directive.code();
            found.markup.fence = argument.into();
            return vec![found];
        }
        let found = match name {
            "eval-rst" => Some(moved(rst::blocks(body, self.languages), 1)),
            // Unlike Sphinx's own, MyST's does not mark the code with its language.
            "include" => Some(Vec::new()),
            _ => directive.blocks(self.languages),
        };
        found.unwrap_or_else(|| moved(self.nested(&directive.content.join("\n")), 1 + directive.option_lines))
    }

    /// Adds blocks whose first line and column are at an offset.
    fn place(&mut self, at: usize, blocks: Vec<Found>) {
        let lines = self.lines.before(at);
        let columns = at - self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        for found in blocks.into_iter().map(|it| it.moved(lines, columns)) {
            match self.blocks.last_mut().filter(|_| self.is_in_element) {
                Some(element) => wrap(element, found),
                None => self.blocks.push(found),
            }
        }
    }
}

/// Whether what looks like an extension is only text inside this piece.
fn is_quoting(event: &Event<'_>, text: &str) -> bool {
    match event {
        Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => text.trim_start().starts_with("<!--"),
        Event::Start(Tag::CodeBlock(_)) | Event::Code(_) => true,
        _ => false,
    }
}

/// A blank line after the first extension that is not quoted, or else the end. The parser reads all that it
/// is given before its first event, so giving it all the rest after each extension would be quadratic.
fn horizon(text: &str, start: usize) -> usize {
    let (mut sought_from, mut end) = (start, start);
    while let Some(ahead) = extension::first(text, sought_from).map(|it| it.extent.start) {
        let least = ahead.max(end + (end - start));
        let rest = text.as_bytes().get(least..).unwrap_or_default();
        let Some(blank) = rest.windows(2).position(|pair| pair == b"\n\n") else { break };
        end = least + blank + 2;
        let (window, ahead) = (&text[start..end], ahead - start);
        let mut events = Parser::new(window).into_offset_iter();
        match events
            .find(|(event, range)| range.contains(&ahead) && is_quoting(event, &window[range.clone()]))
        {
            Some((_, quote)) => sought_from = start + quote.end,
            None => return end,
        }
    }
    text.len()
}

fn moved(blocks: Vec<Found>, lines: usize) -> Vec<Found> {
    blocks.into_iter().map(|it| it.moved(lines, 0)).collect()
}

/// The text of the code block that has just started.
fn content(events: &mut OffsetIter) -> String {
    let pieces = events.map_while(|(event, _)| match event {
        Event::Text(piece) => Some(piece.into_string()),
        _ => None,
    });
    pieces.collect()
}

/// Makes a fence the content of the element around it.
fn wrap(element: &mut Found, mut fence: Found) {
    fence.line = element.line;
    fence.markup.defaults = std::mem::take(&mut element.markup.defaults);
    fence.markup.attributes.append(&mut element.markup.attributes);
    *element = fence;
}

/// A plain fence in line 1.
fn fence(info: &str, body: &str) -> Found {
    let markup = Markup { fence: info.into(), text: body.into(), ..Markup::default() };
    let found = Found { line: 1, markup, text_line: 2, ..Found::default() };
    match body.trim().strip_prefix("{{#include ").and_then(|rest| rest.strip_suffix("}}")) {
        // A colon picks some of the file's lines.
        Some(path) => found.including(path.trim(), path.contains(':')),
        None => found,
    }
}
