//! Finds the blocks in reStructuredText, as Sphinx reads it.

use tdlab_core::blocks::Markup;

use super::block::Found;
use super::html;

/// The options with which `literalinclude` shows less than its file.
const SELECTIONS: [&str; 5] = ["lines", "start-after", "start-at", "end-before", "end-at"];

pub fn blocks(text: &str, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Found> {
    let lines: Vec<&str> = text.lines().collect();
    let (mut blocks, mut default_language, mut next) = (Vec::new(), "", 0);
    while let Some(&first) = lines.get(next) {
        next += 1;
        let (line, content) = (next, without_bullet(first.trim()));
        let markup = content.strip_prefix(".. ").or((content == "..").then_some(""));
        if markup.is_none() && !content.ends_with("::") {
            continue;
        }
        let depth = first.trim_end().len() - content.len();
        let is_inside = |line: &&&str| line.trim().is_empty() || indentation(line) > depth;
        let body = &lines[next..][..lines[next..].iter().take_while(is_inside).count()];
        let fields: Vec<_> =
            body.iter().map_while(|line| line.trim().strip_prefix(':')?.split_once(':')).collect();
        let field = |name: &str| fields.iter().find(|field| field.0 == name).map(|field| field.1.trim());
        let code = || {
            let markup = Markup { text: body[fields.len()..].join("\n"), ..Markup::default() };
            Found { line, markup, text_line: line + 1 + fields.len(), ..Found::default() }
        };
        let or_default =
            |language: &str| is_wanted(if language.is_empty() { default_language } else { language });

        match markup.map(|markup| markup.split_once("::").map(|(name, rest)| (name.trim(), rest.trim()))) {
            // A paragraph that ends in `::` brings in a literal block.
            None => {
                blocks.extend(Some(code()).filter(|it| or_default("") && !it.markup.text.trim().is_empty()))
            }
            Some(Some(("code-block" | "code" | "sourcecode", language))) => {
                blocks.extend(or_default(language).then(code));
            }
            Some(Some(("literalinclude", path))) => {
                let is_part = SELECTIONS.into_iter().any(|name| field(name).is_some());
                let wanted = or_default(field("language").unwrap_or(""));
                blocks.extend(wanted.then(|| code().including(path, is_part)));
            }
            Some(Some(("highlight", language))) => default_language = language,
            Some(Some(("raw", "html"))) => blocks.extend(html::blocks(&body.join("\n"), line + 1)),
            // Any other directive, and a footnote, may hold blocks.
            Some(Some(_)) => continue,
            Some(None) if content.starts_with(".. [") => continue,
            // A comment, which takes nothing in if it is empty and a blank line follows.
            Some(None) if content == ".." && body.first().is_some_and(|line| line.trim().is_empty()) => {
                continue;
            }
            Some(None) => {}
        }
        next += body.len();
    }
    blocks
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// What follows the mark of a list's item.
fn without_bullet(line: &str) -> &str {
    let Some((mark, rest)) = line.split_once(' ') else { return line };
    let is_number =
        |mark: &str| mark == "#" || !mark.is_empty() && mark.bytes().all(|it| it.is_ascii_digit());
    let is_bullet = matches!(mark, "-" | "*" | "+") || mark.strip_suffix(['.', ')']).is_some_and(is_number);
    if is_bullet { rest.trim_start() } else { line }
}
