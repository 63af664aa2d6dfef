//! Lays out a file in LLVM's prevailing style. Only space changes, and the author's line breaks stay.

mod indentation;
mod layout;
mod spacing;
mod tables;
mod words;

use tdlab_base::limits;
use tdlab_base::source::{Contents, Encoding, decode};
use tdlab_syntax::tree::{Extent, Tree};

pub use tdlab_syntax::tree::SyntaxError;
use words::{Word, words};

/// Moving a line can end or begin its alignment with others, so the layout is repeated until it rests.
const MOST_PASSES: usize = 12;

/// One stretch of space, and what is to stand there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Respacing {
    /// The offset of its first byte.
    pub start: u32,
    /// The offset after its last byte.
    pub end: u32,
    /// Spaces and line ends.
    pub text: String,
}

fn refusal(code: &'static str, message: String) -> SyntaxError {
    SyntaxError { extent: Extent::default(), code, message }
}

fn parse(text: Contents) -> Result<Tree, SyntaxError> {
    if text.len() > limits::FILE_SIZE {
        return Err(refusal("limit", format!("a file may have at most {} MiB", limits::FILE_SIZE >> 20)));
    }
    let tree = Tree::parse(text);
    match tree.errors().first() {
        Some(error) => Err(error.clone()),
        None => Ok(tree),
    }
}

/// A text that is laid out, with its words.
type LaidOut = (Contents, Vec<Word>);

/// The text as it was, and laid out. The second has been parsed again, and has the same words.
fn before_and_after(text: &[u8]) -> Result<(Tree, LaidOut), SyntaxError> {
    let before = parse(text.into())?;
    let old_words = words(&before);
    let (mut text, mut new_words) = (before.text().clone(), old_words.clone());
    let mut next = layout::lay_out(&before, &old_words);
    for _ in 0..MOST_PASSES {
        if *next == *text {
            break;
        }
        let after = parse(next.into())?;
        new_words = words(&after);
        let is_same = |(old, new): (&Word, &Word)| {
            old.kind == new.kind && before.slice(old.extent) == after.slice(new.extent)
        };
        if old_words.len() != new_words.len() || !old_words.iter().zip(&new_words).all(is_same) {
            return Err(refusal("syntax", "this file cannot be formatted without changing a token".into()));
        }
        (text, next) = (after.text().clone(), layout::lay_out(&after, &new_words));
    }
    Ok((before, (text, new_words)))
}

/// A file as it is saved, formatted. It keeps its encoding and its line ends. The error is the first that
/// its syntax has, placed in the [decoded](decode) text.
pub fn format(saved: &[u8]) -> Result<Vec<u8>, SyntaxError> {
    let (text, encoding) = decode(saved.to_vec());
    let (_, (formatted, _)) = before_and_after(&text)?;
    Ok(match encoding {
        None => formatted.to_vec(),
        Some(Encoding::Utf8WithMark) => ["\u{FEFF}".as_bytes(), &formatted].concat(),
        Some(Encoding::Utf16) => {
            let bytes_of = if saved.starts_with(&[0xFF]) { u16::to_le_bytes } else { u16::to_be_bytes };
            let encode = |text: &[u8]| -> Vec<u8> {
                format!("\u{FEFF}{}", String::from_utf8_lossy(text))
                    .encode_utf16()
                    .flat_map(bytes_of)
                    .collect()
            };
            if encode(&text) != saved {
                return Err(refusal("encoding", "this file is not sound UTF-16; save it as UTF-8".into()));
            }
            encode(&formatted)
        }
    })
}

/// The same as edits to a decoded text, in order, so that an editor's cursors and marks stay where they are.
pub fn respacings(text: &[u8]) -> Result<Vec<Respacing>, SyntaxError> {
    let (before, (formatted, new_words)) = before_and_after(text)?;
    let old_words = words(&before);
    let pairs = gaps(&old_words, text.len()).zip(gaps(&new_words, formatted.len()));
    let edits = pairs.filter_map(|(old, new)| {
        let space = &formatted[new.start as usize..new.end as usize];
        let text = (space != before.slice(old)).then(|| String::from_utf8_lossy(space).into_owned())?;
        Some(Respacing { start: old.start, end: old.end, text })
    });
    Ok(edits.collect())
}

/// The space before each word, and that after the last.
fn gaps(words: &[Word], length: usize) -> impl Iterator<Item = Extent> {
    let starts = [0].into_iter().chain(words.iter().map(|word| word.extent.end));
    let ends = words.iter().map(|word| word.extent.start).chain([length as u32]);
    starts.zip(ends).map(|(start, end)| Extent { start, end })
}
