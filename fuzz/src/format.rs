//! Any text that parses is formatted without a change to its tokens, and once is enough.

#![cfg_attr(fuzzing, no_main)]

use tdlab_core::decode;
use tdlab_core::formatter::{format, respacings};
use tdlab_syntax::tree::{PieceKind, Tree};

fn tokens(tree: &Tree) -> Vec<&[u8]> {
    let tokens = tree.pieces().filter(|piece| matches!(piece.kind, PieceKind::Token(_)));
    tokens.map(|token| tree.slice(token.extent)).collect()
}

fn check(data: &[u8]) {
    let (text, encoding) = decode(data.to_vec());
    let before = Tree::parse(text.as_slice().into());
    let once = match format(data) {
        Ok(once) => once,
        Err(error) => return assert!(!before.errors().is_empty() || error.code == "encoding", "{error:?}"),
    };
    assert!(format(&once).is_ok_and(|twice| twice == once), "it changes again");
    let (formatted, new_encoding) = decode(once);
    assert!(new_encoding == encoding, "its encoding has changed");
    assert!(tokens(&before) == tokens(&Tree::parse(formatted.as_slice().into())), "a token has changed");

    let mut edited = text.clone();
    for edit in respacings(&text).into_iter().flatten().rev() {
        edited.splice(edit.start as usize..edit.end as usize, edit.text.bytes());
    }
    assert!(edited == formatted, "an editor gets another text");
}

tdlab_fuzz::target!(check);
