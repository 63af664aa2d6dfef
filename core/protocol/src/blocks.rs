//! The blocks of a page of documentation, for the element.

use tdlab_core::backend::Requests;
use tdlab_core::blocks::{Markup, Outcome, Reader};

use crate::Answer;

pub(crate) fn requests(list: &mut impl Requests<()>) {
    list.add("readBlocks", ["page"], read);
    list.add("readFetchedBlock", ["markup", "text"], read_fetched);
}

/// What each block comes to, in the order of the page.
fn read(_: &(), page: Vec<Markup>) -> Answer<Vec<Outcome>> {
    let mut reader = Reader::default();
    Ok(page.iter().map(|markup| reader.read(markup)).collect())
}

/// A block by itself, with the text that was fetched from its `src`.
fn read_fetched(_: &(), markup: Markup, text: String) -> Answer<Outcome> {
    let mut outcome = Reader::default().read(&markup);
    if let Outcome::Block(block) = &mut outcome {
        block.use_fetched(&text);
    }
    Ok(outcome)
}
