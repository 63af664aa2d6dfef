//! Finds the `<tdlab-playground>` elements in HTML.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use tdlab_core::blocks::Markup;

use super::block::{Found, line_at};

const ELEMENT: &[u8] = b"tdlab-playground";

/// Where one of our elements begins or ends.
pub enum Edge {
    Start(usize),
    End,
}

/// The elements in `html`, which begins at `first_line` of its document.
pub fn blocks(html: &str, first_line: usize) -> Vec<Found> {
    let starts = edges(html).filter_map(|edge| match edge {
        Edge::Start(at) => Some(at),
        Edge::End => None,
    });
    starts.map(|at| element(&html[at..], first_line - 1 + line_at(html, at))).collect()
}

pub fn edges(html: &str) -> impl Iterator<Item = Edge> {
    tokens(html).filter_map(|token| match token {
        Token::StartTag(tag) if *tag.name == ELEMENT => Some(Edge::Start(tag.span.start)),
        Token::EndTag(tag) if *tag.name == ELEMENT => Some(Edge::End),
        _ => None,
    })
}

/// The element with which `html` begins, in `line` of its document. As in a browser, its text is
/// that of its last `<pre>` or `<script>` if it has one.
pub fn element(html: &str, line: usize) -> Found {
    let mut tokens = tokens(html).skip_while(|token| !matches!(token, Token::StartTag(_)));
    let Some(Token::StartTag(tag)) = tokens.next() else { return Found { line, ..Found::default() } };
    let mut markup = Markup { attributes: attributes(&tag).collect(), ..Markup::default() };
    let is_holder = |name: &[u8]| matches!(name, b"pre" | b"script");
    let mut text_start = None;
    let mut is_past_holder = false;
    for token in tokens {
        match token {
            Token::StartTag(tag) if *tag.name == ELEMENT => break,
            Token::EndTag(tag) if *tag.name == ELEMENT => break,
            Token::StartTag(tag) if is_holder(&tag.name) => {
                markup.text.clear();
                text_start = None;
                is_past_holder = false;
            }
            Token::EndTag(tag) if is_holder(&tag.name) => is_past_holder = true,
            // mdBook turns the words of a fence into classes.
            Token::StartTag(tag) if *tag.name == b"code" && !is_past_holder => {
                markup.fence = attribute(&tag, "class");
            }
            Token::String(text) if !is_past_holder => {
                text_start.get_or_insert(text.span.start);
                markup.text += &String::from_utf8_lossy(&text.value);
            }
            _ => {}
        }
    }
    markup.defaults = attribute(&tag, "data-options");
    let text_line = line - 1 + line_at(html, text_start.unwrap_or(0));
    Found { line, markup, text_line, ..Found::default() }
}

fn tokens(html: &str) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::new_with_span();
    // A script holds text, and no tags.
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

fn attributes(tag: &StartTag<usize>) -> impl Iterator<Item = (String, String)> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    tag.attributes.iter().map(move |(name, value)| (text(name), text(&value.value)))
}

fn attribute(tag: &StartTag<usize>, name: &str) -> String {
    attributes(tag).find(|(each, _)| each == name).map(|(_, value)| value).unwrap_or_default()
}
