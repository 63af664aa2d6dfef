//! Finds the `<tdlab-playground>` elements in HTML.

use html_escape::decode_html_entities;

use super::block::{Block, Excerpt, line_at};
use super::words;

const OPENING: &str = "<tdlab-playground";
const CLOSING: &str = "</tdlab-playground>";

/// The elements in `html`, which begins at `first_line` of its document.
pub fn blocks(html: &str, first_line: usize) -> Vec<Block> {
    openings(html).map(|at| element(html, at, first_line).0).collect()
}

/// Where elements begin, outside comments.
pub fn openings(html: &str) -> impl Iterator<Item = usize> {
    html.match_indices(OPENING).map(|(at, _)| at).filter(|&at| {
        let is_whole_name = html[at + OPENING.len()..].starts_with(|c: char| c.is_whitespace() || c == '>');
        is_whole_name && html[..at].rfind("<!--") <= html[..at].rfind("-->")
    })
}

/// The element that begins at an offset, and the offset of its end.
pub fn element(html: &str, at: usize, first_line: usize) -> (Block, usize) {
    let (mut words, rest) = words::read(&html[at + OPENING.len()..], &[], Some('>'));
    for word in &mut words {
        word.value = decode_html_entities(&word.value).into();
    }
    let rest = rest.strip_prefix('>').unwrap_or(rest);
    let content = rest.split(CLOSING).next().unwrap_or(rest);
    let text = match inside(content, "script") {
        Some(script) => script,
        None => inside(content, "pre").map_or(content, |pre| inside(pre, "code").unwrap_or(pre)),
    };
    let line = |offset| first_line - 1 + line_at(html, offset);
    let mut source = Excerpt::dedented(text.lines(), line(text.as_ptr().addr() - html.as_ptr().addr()));
    if inside(content, "script").is_none() {
        source.text = decode_html_entities(&source.text).into();
    }
    (Block { line: line(at), words, source, included: None }, html.len() - rest.len() + content.len())
}

/// What the element of this name holds, if `html` begins with one.
fn inside<'a>(html: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = html.trim_start().strip_prefix('<')?.strip_prefix(name)?.split_once('>')?;
    rest.split(&format!("</{name}")).next()
}
