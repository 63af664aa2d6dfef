//! Where a new `include` goes.

use tdlab_base::diagnostic::Fix;
use tdlab_base::source::{Sources, Span};
use tdlab_syntax::tree::{DirectiveKind, Extent, Tree};

/// The edit that includes a header in time for the use of a name at `usage`.
pub(super) fn fix(sources: &Sources, usage: Span, include: &str) -> Option<Fix> {
    let tree = Tree::of(sources, usage.source)?;
    let statement = tree.nodes_around(usage.into()).next().map_or(usage.start, |node| node.extent().start);
    let line_end = line_end(tree);
    let directive = format!("include \"{include}\"");
    let (offset, text) = match (last_include(tree, statement), end_of_heading(tree, statement)) {
        (Some(end), _) => (after_comments(tree, end), format!("{line_end}{directive}")),
        (None, Some(end)) => (after_comments(tree, end), format!("{line_end}{line_end}{directive}")),
        (None, None) => (0, format!("{directive}{line_end}")),
    };
    let fix = Fix::new(format!("Add `{directive}`"), Extent::at(offset).in_source(usage.source), text);
    Some(Fix { revision: sources.revision(usage.source), ..fix })
}

fn line_end(tree: &Tree) -> &'static str {
    let is_used = |end: &&str| memchr::memmem::find(tree.text(), end.as_bytes()).is_some();
    ["\r\n", "\n", "\r"].into_iter().find(is_used).unwrap_or("\n")
}

/// The end of the last `include` before an offset that is in no statement, and under no condition that has ended.
fn last_include(tree: &Tree, offset: u32) -> Option<u32> {
    let (mut last, mut outside) = (None, Vec::new());
    for directive in tree.directives().take_while(|it| it.argument.unwrap_or(it.word).end <= offset) {
        match directive.kind {
            DirectiveKind::Ifdef | DirectiveKind::Ifndef => outside.push(last),
            DirectiveKind::Else => last = outside.last().copied().flatten(),
            DirectiveKind::Endif => last = outside.pop().flatten(),
            DirectiveKind::Include if tree.nodes_around(directive.word).next().is_none() => {
                last = directive.argument.map(|path| path.end).or(last);
            }
            DirectiveKind::Include | DirectiveKind::Define => {}
        }
    }
    last
}

/// The end of the file's include guard, or else of an opening comment that a blank line follows.
fn end_of_heading(tree: &Tree, offset: u32) -> Option<u32> {
    let code = tree.statements().next().map_or(offset, |first| first.extent().start.min(offset));
    let directives: Vec<_> = tree.directives().take_while(|directive| directive.word.start < code).collect();
    if let [test, define] = directives[..]
        && (test.kind, define.kind) == (DirectiveKind::Ifndef, DirectiveKind::Define)
    {
        return define.argument.map(|name| name.end);
    }
    let last_byte = line_end(tree).bytes().last();
    let is_before_blank_line = |&end: &u32| {
        let space = tree.text()[end as usize..].iter().take_while(|byte| byte.is_ascii_whitespace());
        space.filter(|&&byte| Some(byte) == last_byte).count() > 1
    };
    let comments = tree.trivia_in(Extent { start: 0, end: code }).iter().take_while(|it| it.is_comment());
    comments.map(|comment| comment.extent.end).find(is_before_blank_line)
}

/// Passes the comments that follow an offset on its line.
fn after_comments(tree: &Tree, mut offset: u32) -> u32 {
    for trivia in tree.trivia_in(Extent { start: offset, end: u32::MAX }) {
        let between = tree.slice(Extent { start: offset, end: trivia.extent.start });
        if !trivia.is_comment() || between.iter().any(|byte| !b" \t".contains(byte)) {
            break;
        }
        offset = trivia.extent.end;
    }
    offset
}
