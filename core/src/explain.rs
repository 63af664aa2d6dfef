//! The explanation of each diagnostic code, read from the `codes.md` of the part that gives it.

const PAGES: &[&str] = &[
    tdlab_base::diagnostic::CODES,
    tdlab_llvm::sdnode::CODES,
    tdlab_llvm::legality::CODES,
    tdlab_llvm::predicates::CODES,
    tdlab_clang::mve::CODES,
];

/// Every diagnostic code with its explanation, which is Markdown and holds an example.
pub fn explanations() -> impl Iterator<Item = (&'static str, &'static str)> {
    let sections = PAGES.iter().flat_map(|page| page.split("\n## ").skip(1));
    sections.filter_map(|section| section.split_once('\n')).map(|(code, text)| (code.trim(), text.trim()))
}

/// The explanation of one diagnostic code, in Markdown.
pub fn explain(code: &str) -> Option<&'static str> {
    explanations().find(|(known, _)| *known == code).map(|(_, text)| text)
}
