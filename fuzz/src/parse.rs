//! Any bytes parse to the end, every error lies within the text and can be shown, and the tree loses nothing.

#![cfg_attr(fuzzing, no_main)]

#[path = "../../core/syntax/tests/tree/lossless.rs"]
mod lossless;

use tdlab_core::{Options, Palette};
use tdlab_syntax::tree::Tree;

fn check(data: &[u8]) {
    let (sources, diagnostics) = tdlab_syntax::alone::parse_only(&Options::new("a"), &[("a", data)]);
    for diagnostic in diagnostics {
        let span = diagnostic.span;
        assert!(span.start <= span.end && span.end as usize <= sources.text(span.source).len());
        assert!(diagnostic.render(&sources, Palette::Plain).starts_with(sources.path(span.source)));
    }
    let tree = Tree::parse(data.into());
    lossless::check(&tree);
    let (head, tail) = data.split_at(data.len() / 2);
    let earlier = [head, tail.get(1 + data.len() % 7..).unwrap_or_default()].concat();
    lossless::check_edit(&Tree::parse_every_branch(earlier.into()), data);
    if let Some(word) = tree.word_at(data.len() as u32 / 2) {
        lossless::check(&tree.with_name_at(word));
    }
}

tdlab_fuzz::target!(check);
