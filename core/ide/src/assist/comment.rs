//! Finds the comment that belongs to a declaration.

use tdlab_syntax::tree::{Extent, Tree, Trivia, TriviaKind};

/// No more lines of a comment than this are read.
const MOST_LINES: usize = 200;

/// The words of a `//` comment.
fn line_text<'a>(tree: &'a Tree, comment: &Trivia) -> &'a [u8] {
    let text = without_leading(tree.slice(comment.extent).trim_ascii_end(), b"/<");
    text.strip_prefix(b" ").unwrap_or(text)
}

/// The words of a `/* */` comment, without the stars that begin its lines.
fn block_lines<'a>(tree: &'a Tree, comment: &Trivia) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let text = tree.slice(comment.extent);
    let lines = text.strip_suffix(b"*/").unwrap_or(text).split(|&byte| byte == b'\n');
    lines.take(MOST_LINES).map(|line| without_leading(line.trim_ascii(), b"/*").trim_ascii())
}

fn without_leading<'a>(text: &'a [u8], marks: &[u8]) -> &'a [u8] {
    &text[text.iter().take_while(|byte| marks.contains(byte)).count()..]
}

/// Whether a comment has its lines to itself, and ends on the line before an offset.
pub(super) fn is_just_above(tree: &Tree, comment: &Trivia, offset: u32) -> bool {
    tree.starts_line(comment.extent.start)
        && tree.starts_line(offset)
        && tree.line_breaks(Extent { start: comment.extent.end, end: offset }) == 1
}

/// The comment just above a token, which must be the first of its line.
pub(super) fn above(tree: &Tree, token_start: u32) -> Option<Vec<u8>> {
    let (mut lines, mut below) = (Vec::new(), token_start);
    for comment in tree.trivia_before(token_start).iter().rev().take(MOST_LINES) {
        if !is_just_above(tree, comment, below) {
            break;
        }
        if comment.kind == TriviaKind::BlockComment && lines.is_empty() {
            return Some(block_lines(tree, comment).collect::<Vec<_>>().join(&b'\n'));
        }
        let text = line_text(tree, comment);
        // A ruled line is the edge of a heading, which is about more than what follows.
        if comment.kind != TriviaKind::LineComment || text.starts_with(b"===") || text.starts_with(b"----") {
            break;
        }
        lines.push(text);
        below = comment.extent.start;
    }
    lines.reverse();
    Some(lines.join(&b'\n')).filter(|text| !text.is_empty())
}

/// The `//` comment that ends the line of a declaration, if only closing marks come between.
pub(super) fn after(tree: &Tree, declaration_end: u32) -> Option<&[u8]> {
    let rest = Extent { start: declaration_end, end: u32::MAX };
    let comment = tree.trivia_in(rest).first().filter(|next| next.kind == TriviaKind::LineComment)?;
    let between = Extent { end: comment.extent.start, ..rest };
    let is_closing = tree.tokens_in(between).all(|token| token.is(b',') || token.is(b';') || token.is(b'>'));
    (is_closing && tree.line_breaks(between) == 0).then(|| line_text(tree, comment))
}
