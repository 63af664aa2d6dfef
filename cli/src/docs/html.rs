//! Finds the blocks in HTML: `<tdlab-playground>` elements, and the code that `data-upgrade` makes live.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use tdlab_core::blocks::Markup;

use super::block::{Found, Languages, Lines};

const ELEMENT: &[u8] = b"tdlab-playground";
/// The elements that have no end tag, of those that stand in or around code.
const VOID: [&[u8]; 7] = [b"br", b"wbr", b"hr", b"img", b"input", b"link", b"meta"];
/// The classes of the line numbers and buttons that documentation tools put among the code.
const TRIMMINGS: [&str; 5] = ["linenos", "lineno", "ln", "lnt", "buttons"];

#[derive(Clone, Copy)]
pub enum Edge {
    /// One of our elements begins here.
    Start(usize),
    End,
    /// An element begins here that is a block if it holds a `<pre>`.
    Marked(usize),
}

pub fn blocks(html: &str, languages: &Languages<'_>) -> Vec<Found> {
    let starts = edges(html, languages).into_iter().filter_map(|edge| match edge {
        Edge::Start(at) | Edge::Marked(at) => Some(at),
        Edge::End => None,
    });
    let lines = Lines::of(html);
    starts.filter_map(|at| Some(block(&html[at..])?.moved(lines.before(at), 0))).collect()
}

/// The elements that are open at some point, outermost first.
#[derive(Default)]
struct Open(Vec<StartTag<usize>>);

impl Open {
    fn follow(&mut self, token: &Token<usize>) {
        match token {
            Token::StartTag(tag) if !VOID.contains(&&**tag.name) => self.0.push(tag.clone()),
            Token::EndTag(tag) => {
                let open = self.0.iter().rposition(|open| open.name == tag.name);
                self.0.truncate(open.unwrap_or(self.0.len()));
            }
            _ => {}
        }
    }

    fn closest(&self, is_it: impl Fn(&StartTag<usize>) -> bool) -> Option<usize> {
        self.0.iter().rfind(|tag| is_it(tag)).map(|tag| tag.span.start)
    }
}

pub fn edges(html: &str, languages: &Languages<'_>) -> Vec<Edge> {
    let is_marked = |class: &str| {
        let language = class.strip_prefix("highlight-").or(class.strip_prefix("language-"));
        language.is_some_and(|it| !it.is_empty() && languages.wants(it))
    };
    let (mut edges, mut open, mut last_block) = (Vec::new(), Open::default(), None);
    for token in tokens(html) {
        open.follow(&token);
        match token {
            Token::StartTag(tag) if *tag.name == ELEMENT => {
                last_block = Some(tag.span.start);
                edges.push(Edge::Start(tag.span.start));
            }
            Token::EndTag(tag) if *tag.name == ELEMENT => edges.push(Edge::End),
            Token::StartTag(tag)
                if has_class(&tag, is_marked)
                    && open.closest(|it| Some(it.span.start) == last_block).is_none() =>
            {
                // It may be the innermost element of a block, which has a frame and line numbers around it.
                let frame = open.closest(|it| has_class(it, |class| class == "highlight"));
                let start = frame.or(open.closest(|it| *it.name == b"pre")).unwrap_or(tag.span.start);
                last_block = Some(start);
                edges.push(Edge::Marked(start));
            }
            _ => {}
        }
    }
    edges
}

/// The block of the element with which `html` begins, in line 1. As in a browser, its text is that of its
/// last `<pre>` or `<script>`. Only our own element may have neither.
pub fn block(html: &str) -> Option<Found> {
    let mut tokens = tokens(html).skip_while(|token| !matches!(token, Token::StartTag(_)));
    let Some(Token::StartTag(outer)) = tokens.next() else { return None };
    let is_holder = |tag: &StartTag<usize>| matches!(&**tag.name, b"pre" | b"script");
    let mut holder = is_holder(&outer).then_some(outer.span.start);
    let (mut markup, mut text_start, mut open) = (Markup::default(), None, Open(vec![outer.clone()]));
    for token in tokens {
        open.follow(&token);
        let is_held = holder.is_none() || open.closest(is_holder) == holder;
        let is_code = is_held && open.closest(is_trimming).is_none();
        match token {
            _ if open.0.is_empty() => break,
            Token::StartTag(tag) if *tag.name == ELEMENT => break,
            Token::StartTag(tag) if is_holder(&tag) => {
                markup.text.clear();
                (holder, text_start) = (Some(tag.span.start), None);
            }
            // mdBook turns the words of a fence into classes.
            Token::StartTag(tag) if *tag.name == b"code" && is_held => {
                markup.fence = attribute(&tag, "class")
            }
            // Docusaurus ends each line so.
            Token::StartTag(tag) if *tag.name == b"br" && is_code => markup.text.push('\n'),
            Token::String(text) if is_code => {
                text_start.get_or_insert(text.span.start);
                markup.text += &String::from_utf8_lossy(&text.value);
            }
            _ => {}
        }
    }
    if *outer.name == ELEMENT {
        markup.attributes = attributes(&outer).collect();
        markup.defaults = attribute(&outer, "data-options");
    } else {
        holder?;
    }
    let text_line = 1 + html.bytes().take(text_start.unwrap_or(0)).filter(|&byte| byte == b'\n').count();
    Some(Found { line: 1, markup, text_line, ..Found::default() })
}

fn has_class(tag: &StartTag<usize>, is_it: impl Fn(&str) -> bool) -> bool {
    attribute(tag, "class").split_whitespace().any(is_it)
}

fn is_trimming(tag: &StartTag<usize>) -> bool {
    *tag.name == b"button"
        || has_class(tag, |class| TRIMMINGS.contains(&class))
        || attribute(tag, "style").contains("user-select:none")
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
