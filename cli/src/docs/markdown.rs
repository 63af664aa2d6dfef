//! Finds the blocks in Markdown: fences, in the dialects of mdBook, Hugo, MkDocs and MyST, and elements.

use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Parser, Tag};
use tdlab_core::blocks::Markup;

use super::block::{Found, line_at};
use super::html::{self, Edge};

/// How deep MkDocs' tabs and admonitions are looked into.
const MOST_NESTED: usize = 8;

/// A fence's language, and its block.
type Fence = (String, Found);

pub fn blocks(text: &str, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Found> {
    let mut blocks: Vec<Found> = Vec::new();
    let mut is_in_element = false;
    let mut events = Parser::new(text).into_offset_iter();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                for edge in html::edges(&text[range.clone()]) {
                    is_in_element = matches!(edge, Edge::Start(_));
                    if let Edge::Start(at) = edge {
                        let at = range.start + at;
                        blocks.push(html::element(&text[at..], line_at(text, at)));
                    }
                }
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                for (language, fence) in fences_of(&kind, text, range.start, &mut events, 0) {
                    match blocks.last_mut().filter(|_| is_in_element) {
                        Some(element) => wrap(element, fence),
                        None if is_wanted(&language) => blocks.push(fence),
                        None => {}
                    }
                }
            }
            _ => {}
        }
    }
    blocks
}

/// Makes a fence the content of the element around it.
fn wrap(element: &mut Found, mut fence: Found) {
    fence.line = element.line;
    fence.markup.defaults = std::mem::take(&mut element.markup.defaults);
    fence.markup.attributes.append(&mut element.markup.attributes);
    *element = fence;
}

/// The fences of the code block that starts at an offset of `text`, and whose content comes next in `events`.
fn fences_of(
    kind: &CodeBlockKind,
    text: &str,
    at: usize,
    events: &mut OffsetIter,
    depth: usize,
) -> Vec<Fence> {
    let pieces = events.map_while(|(event, _)| match event {
        Event::Text(piece) => Some(piece.into_string()),
        _ => None,
    });
    let body: String = pieces.collect();
    let mut fences = match kind {
        CodeBlockKind::Fenced(info) => vec![fence(info, &body)],
        // MkDocs indents the content of a tab or an admonition, which makes it plain code to CommonMark.
        CodeBlockKind::Indented if depth < MOST_NESTED => fences_in(&body, depth + 1),
        CodeBlockKind::Indented => Vec::new(),
    };
    let lines_before = line_at(text, at) - 1;
    let column = at - text[..at].rfind('\n').map_or(0, |end| end + 1);
    for (_, found) in &mut fences {
        found.line += lines_before;
        found.text_line += lines_before;
        found.indent += column;
    }
    fences
}

fn fences_in(text: &str, depth: usize) -> Vec<Fence> {
    let mut fences = Vec::new();
    let mut events = Parser::new(text).into_offset_iter();
    while let Some((event, range)) = events.next() {
        if let Event::Start(Tag::CodeBlock(kind)) = event {
            fences.extend(fences_of(&kind, text, range.start, &mut events, depth));
        }
    }
    fences
}

/// A fence in line 1, from the text after its backticks and the text between them.
fn fence(info: &str, body: &str) -> Fence {
    let is_directive = info.starts_with("{code");
    let mut words = info.split([' ', '\t', ',', '{', '}']).filter(|word| !word.is_empty());
    let language = words.nth(usize::from(is_directive)).unwrap_or("").trim_start_matches('.');
    let fields = body.lines().take_while(|line| is_directive && line.starts_with(':')).count();
    let text: String = body.split_inclusive('\n').skip(fields).collect();
    let markup = Markup { fence: info.into(), text: text.clone(), ..Markup::default() };
    let mut found = Found { line: 1, markup, text_line: 2 + fields, ..Found::default() };
    if let Some(path) = text.trim().strip_prefix("{{#include ").and_then(|rest| rest.strip_suffix("}}")) {
        // A colon picks some of the file's lines.
        found = found.including(path.trim(), path.contains(':'));
    }
    (language.into(), found)
}
