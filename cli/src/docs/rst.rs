//! Finds the blocks in reStructuredText, as Sphinx reads it.

use super::block::{Found, Languages};
use super::directive::Directive;

pub fn blocks(text: &str, languages: &mut Languages<'_>) -> Vec<Found> {
    let lines: Vec<&str> = text.lines().collect();
    let (mut blocks, mut next) = (Vec::new(), 0);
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
        let placed = |found: Found| found.moved(line - 1, 0);
        match markup.map(|markup| markup.split_once("::")) {
            // A paragraph that ends in `::` brings in a literal block.
            None => {
                let code = Directive::new("", "", body).code();
                blocks.extend(
                    (languages.wants("") && !code.markup.text.trim().is_empty()).then(|| placed(code)),
                );
            }
            Some(Some((name, argument))) => {
                match Directive::new(name.trim(), argument, body).blocks(languages) {
                    Some(found) => blocks.extend(found.into_iter().map(placed)),
                    None => continue,
                }
            }
            // A footnote may hold blocks.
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
