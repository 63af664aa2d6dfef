//! The explanation of each diagnostic code, read from the `codes.md` of the part that gives it.

use crate::BACKENDS;

/// Every diagnostic code with its explanation, which is Markdown and holds an example.
pub fn explanations() -> impl Iterator<Item = (&'static str, &'static str)> {
    let pages =
        [tdlab_base::diagnostic::CODES].into_iter().chain(BACKENDS.iter().map(|backend| backend.codes));
    let sections = pages.flat_map(|page| {
        // A page need not have a title before its first code.
        let untitled = page.strip_prefix("## ");
        untitled.unwrap_or(page).split("\n## ").skip(usize::from(untitled.is_none()))
    });
    sections.filter_map(|section| section.split_once('\n')).map(|(code, text)| (code.trim(), text.trim()))
}

/// The explanation of one diagnostic code, in Markdown.
pub fn explain(code: &str) -> Option<&'static str> {
    explanations().find(|(known, _)| *known == code).map(|(_, text)| text)
}
