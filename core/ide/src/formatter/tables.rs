//! Finds the space that lines up a column with the lines around it.

use std::ops::Range;

use tdlab_syntax::Word as Keyword;
use tdlab_syntax::tree::{NodeKind, PieceKind, TokenKind};

use super::spacing::wanted;
use super::words::Word;

/// How many lines away the row may be that a column was made wide enough for.
const REACH: usize = 24;
/// The same for comments that end their lines.
const COMMENT_REACH: usize = 4;

/// The words of each line. What follows a word of several lines counts as a line too.
fn rows(words: &[Word]) -> Vec<Range<usize>> {
    let begins = |&at: &usize| words[at].starts_line || words[at - 1].has_line_end;
    let starts: Vec<_> = (0..words.len()).filter(begins).chain([words.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

#[derive(PartialEq)]
enum Sort {
    Separator(u8),
    Keyword(Keyword),
    Other,
}

fn sort_of(word: &Word) -> Sort {
    match word.kind {
        PieceKind::Token(TokenKind::Mark(mark)) if b",:=#;<([{".contains(&mark) => Sort::Separator(mark),
        PieceKind::Token(TokenKind::Keyword(Keyword::Def | Keyword::Defm)) => Sort::Keyword(Keyword::Def),
        PieceKind::Token(TokenKind::Keyword(word @ (Keyword::Class | Keyword::Let | Keyword::Defvar))) => {
            Sort::Keyword(word)
        }
        _ => Sort::Other,
    }
}

fn mix(digest: u64, next: u64) -> u64 {
    const PRIME: u64 = 1_000_003;
    digest.wrapping_mul(PRIME).wrapping_add(next)
}

/// For each word, a digest of its place in its row: how the row begins, the brackets that are open, and the
/// separators before it that are in no closed bracket. The cells of a column have the same.
fn forms(words: &[Word], rows: &[Range<usize>]) -> Vec<u64> {
    let mut forms = Vec::with_capacity(words.len());
    for row in rows {
        let mut form = match sort_of(&words[row.start]) {
            Sort::Keyword(keyword) => mix(1, keyword.symbol().0.into()),
            _ => u64::from(!matches!(words[row.start].kind, PieceKind::Token(_))),
        };
        let mut outer = Vec::new();
        for word in &words[row.clone()] {
            forms.push(form);
            match word.mark() {
                Some(b'<' | b'(' | b'[' | b'{') => {
                    outer.push(form);
                    form = mix(form, b'('.into());
                }
                Some(b'>' | b')' | b']' | b'}') => form = outer.pop().unwrap_or(0),
                Some(b':') if word.holder == Some(NodeKind::DagEntry) => {}
                Some(mark @ (b',' | b':' | b'=')) => form = mix(form, mark.into()),
                _ => {}
            }
        }
    }
    forms
}

/// Whether two words that line up are cells of one column, and the space before one of them serves that.
fn is_column(words: &[Word], ours: usize, theirs: usize) -> bool {
    let (left, word, other_left, other) =
        (&words[ours - 1], &words[ours], &words[theirs - 1], &words[theirs]);
    let is_alike = match sort_of(left) {
        _ if other.is_comment() != word.is_comment() => false,
        Sort::Separator(_) => sort_of(left) == sort_of(other_left) || sort_of(word) == sort_of(other),
        _ if sort_of(word) != Sort::Other => sort_of(word) == sort_of(other),
        sort => sort == sort_of(other_left) && sort_of(other) == Sort::Other,
    };
    // Names and arguments are also padded to a width that leaves room for rows to come.
    let has_room = word.gap > 1 && (word.mark() == Some(b':') || left.mark() == Some(b','));
    is_alike && (word.gap != other.gap || has_room)
}

/// For each word, whether it lines up with a cell or a comment of another line, or comes before such a cell.
pub(super) fn aligned(words: &[Word]) -> Vec<bool> {
    let rows = rows(words);
    let forms = forms(words, &rows);
    let mut aligned = vec![false; words.len()];
    // The end of each row's last cell that lines up.
    let mut ends: Vec<_> = rows.iter().map(|row| row.start).collect();
    for (number, row) in rows.iter().enumerate() {
        let near = |reach: usize| {
            (number.saturating_sub(reach)..rows.len().min(number + reach + 1))
                .filter(move |&other| other != number)
        };
        for at in row.start + 1..row.end {
            let word = &words[at];
            if word.is_comment() && at + 1 == row.end {
                let lasts = near(COMMENT_REACH).map(|other| &words[rows[other].end - 1]);
                aligned[at] = lasts
                    .filter(|last| last.is_comment())
                    .any(|last| last.column == word.column && last.gap.max(word.gap) > 1);
                continue;
            }
            let usual = wanted(&words[at - 1], word);
            if word.gap == usual {
                continue;
            }
            for other in near(REACH) {
                let cells = rows[other].start + 1..rows[other].end;
                let place =
                    cells.start + words[cells.clone()].partition_point(|cell| cell.column < word.column);
                let lines_up = |&theirs: &usize| {
                    let cell = &words[theirs];
                    let is_right_aligned = cell.end_column == word.end_column && cell.kind == word.kind;
                    // A space that is left out makes room for a long cell only in a row of the same form.
                    let is_same_cell =
                        theirs - rows[other].start == at - row.start && words[at - 1].mark() == Some(b',');
                    (cell.column == word.column || is_right_aligned)
                        && (word.gap > usual || is_same_cell)
                        && forms[at] == forms[theirs]
                        && is_column(words, at, theirs)
                };
                if let Some(theirs) =
                    [place, place - 1].into_iter().filter(|it| cells.contains(it)).find(lines_up)
                {
                    ends[number] = ends[number].max(at + 1);
                    ends[other] = ends[other].max(theirs + 1);
                }
            }
        }
    }
    for (row, end) in rows.iter().zip(ends) {
        aligned[row.start..end].fill(true);
    }
    aligned
}
