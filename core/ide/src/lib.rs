//! What an editor asks: about the text, the language, which file to evaluate, and the blocks of a document.

mod advice;
pub mod assist;
pub mod blocks;
mod declarations;
pub mod formatter;
pub mod includes;
pub mod reference;
pub mod root;
