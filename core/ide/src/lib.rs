//! What an editor asks: about the text, about the language, and which file to evaluate.

pub mod assist;
pub mod reference;
pub mod root;
