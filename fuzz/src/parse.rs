//! Any bytes parse to the end, and every error lies within the text and can be shown.

#![cfg_attr(fuzzing, no_main)]

use tdlab_core::{Options, Palette};

fn check(data: &[u8]) {
    let (sources, diagnostics) = tdlab_syntax::alone::parse_only(&Options::new("a"), &[("a", data)]);
    for diagnostic in diagnostics {
        let span = diagnostic.span;
        assert!(span.start <= span.end && span.end as usize <= sources.text(span.source).len());
        assert!(diagnostic.render(&sources, Palette::Plain).starts_with(sources.path(span.source)));
    }
}

tdlab_fuzz::target!(check);
