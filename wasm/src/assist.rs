//! The editor's questions about the text.
