//! `@FILE`, which stands for the words in that file.

use std::ffi::OsString;
use std::io::ErrorKind;

use crate::input::read_file;
use crate::{Failure, Outcome};

/// How many such files one command may read. It ends one that names itself.
const MOST_FILES: usize = 1000;

/// As in LLVM, a word that names no file stays as it is.
pub fn expand(mut pending: Vec<OsString>) -> Outcome<Vec<OsString>> {
    pending.reverse();
    let (mut words, mut files) = (Vec::new(), 0);
    while let Some(word) = pending.pop() {
        let Some(path) = word.to_str().and_then(|word| word.strip_prefix('@')) else {
            words.push(word);
            continue;
        };
        let unread =
            |reason: &dyn std::fmt::Display| Failure::Message(format!("cannot read `{path}`: {reason}"));
        match read_file(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => words.push(word),
            Err(error) => return Err(unread(&error)),
            Ok(_) if files == MOST_FILES => {
                return Err(unread(&format!(
                    "at most {MOST_FILES} `@` files are read; does it name itself?"
                )));
            }
            Ok(bytes) => {
                files += 1;
                let text = tdlab_core::decode(bytes).0;
                pending.extend(split(&String::from_utf8_lossy(&text)).into_iter().rev().map(OsString::from));
            }
        }
    }
    Ok(words)
}

/// Unlike a shell, LLVM has no comments, and a backslash escapes between either kind of quote.
fn split(text: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            // On Windows it parts folders.
            '\\' => word.push(characters.next_if(|&next| !cfg!(windows) || next == '"').unwrap_or('\\')),
            _ if quote == Some(character) => quote = None,
            _ if quote.is_some() => word.push(character),
            '"' => quote = Some('"'),
            '\'' if !cfg!(windows) => quote = Some('\''),
            ' ' | '\t' | '\r' | '\n' => words.push(std::mem::take(&mut word)),
            _ => word.push(character),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}
