//! Finds the blocks in Markdown: fences, in the dialects of mdBook, Hugo, MkDocs and MyST, and elements.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::block::{Block, Excerpt, indentation, line_at};
use super::html;
use super::words::{self, Word};

pub fn blocks(text: &str, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut openings = html::openings(text).peekable();
    let mut element_end = 0;
    let mut events = Parser::new(text).into_offset_iter();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Html(_) | Event::InlineHtml(_) => {
                // Those that were passed are quoted in code.
                while let Some(at) = openings.next_if(|&at| at < range.end) {
                    if at >= range.start {
                        let (block, end) = html::element(text, at, 1);
                        blocks.push(block);
                        element_end = end;
                    }
                }
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let pieces = events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(piece) => Some(piece.into_string()),
                    _ => None,
                });
                let (body, line) = (pieces.collect::<String>(), line_at(text, range.start));
                let column = range.start - text[..range.start].rfind('\n').map_or(0, |end| end + 1);
                let found = match kind {
                    CodeBlockKind::Fenced(info) => vec![fenced(&info, &body, line)],
                    CodeBlockKind::Indented => indented_fences(&body, line),
                };
                for (language, mut block) in found {
                    block.source.indent += column;
                    match blocks.last_mut().filter(|_| range.start < element_end) {
                        Some(element) => (element.source, element.included) = (block.source, block.included),
                        None if is_wanted(&language) => blocks.push(block),
                        None => {}
                    }
                }
            }
            _ => {}
        }
    }
    blocks
}

/// A fence's language and block, from the text after its backticks and the text between them.
fn fenced(info: &str, body: &str, line: usize) -> (String, Block) {
    let (mut words, _) = words::read(info, &[',', '{', '}'], None);
    let is_directive = info.starts_with("{code");
    let language = words.drain(..words.len().min(1 + usize::from(is_directive))).next_back();
    let language = language.map(|word| word.name.trim_start_matches('.').into()).unwrap_or_default();
    let fields = body.lines().take_while(|line| is_directive && line.starts_with(':')).count();
    let source = Excerpt::dedented(body.lines().skip(fields), line + 1 + fields);
    let included = source.text.trim().strip_prefix("{{#include ").and_then(|rest| rest.strip_suffix("}}"));
    let included = included.map(|path| path.trim().to_owned());
    // A colon picks some of the file's lines, which only mdBook knows how to find.
    words.extend(included.as_ref().filter(|path| path.contains(':')).map(|_| Word::new("skip", "")));
    (language, Block { line, words, source, included })
}

/// MkDocs indents the fences of a tab or an admonition, which makes them plain code to CommonMark.
fn indented_fences(body: &str, line: usize) -> Vec<(String, Block)> {
    let (mut lines, mut found) = (body.lines().zip(line..), Vec::new());
    while let Some((opening, line)) = lines.next() {
        if let Some(info) = opening[indentation(opening)..].strip_prefix("```") {
            let inner = lines.by_ref().map(|(text, _)| text).take_while(|text| text.trim() != "```");
            found.push(fenced(info.trim(), &inner.collect::<Vec<_>>().join("\n"), line));
        }
    }
    found
}
