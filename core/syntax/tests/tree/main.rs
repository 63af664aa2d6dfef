//! The lossless tree: its shape, its recovery, and that it loses nothing of any text.

mod files;
mod lossless;
mod shape;

use tdlab_syntax::tree::Tree;

/// A tree that has been checked to be lossless.
#[track_caller]
fn parse(text: impl AsRef<[u8]>) -> Tree {
    let tree = Tree::parse(text.as_ref().into());
    lossless::check(&tree);
    tree
}
