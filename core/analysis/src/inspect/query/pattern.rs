//! Text in which `*` stands for anything.

/// The pieces between the stars. There is at least one.
#[derive(Clone, Debug)]
pub(super) struct Pattern(pub Vec<String>);

fn is_same(left: &[u8], right: &[u8], ignores_case: bool) -> bool {
    if ignores_case { left.eq_ignore_ascii_case(right) } else { left == right }
}

/// What follows the first occurrence of `piece`.
fn after<'a>(text: &'a [u8], piece: &[u8], ignores_case: bool) -> Option<&'a [u8]> {
    if piece.is_empty() {
        return Some(text);
    }
    let start = text.windows(piece.len()).position(|part| is_same(part, piece, ignores_case))?;
    text.get(start + piece.len()..)
}

impl Pattern {
    /// Its text, if it has no star.
    pub fn plain(&self) -> Option<&str> {
        if let [text] = &self.0[..] { Some(text) } else { None }
    }

    /// A path without a leading `./`.
    pub fn without_dot(mut self) -> Self {
        if let Some(first) = self.0.first_mut().filter(|it| it.starts_with("./")) {
            first.drain(..2);
        }
        self
    }

    /// Whether it matches all of `text`.
    pub fn matches(&self, text: &[u8], ignores_case: bool) -> bool {
        let [first, middle @ .., last] = &self.0[..] else {
            return self.plain().is_some_and(|plain| is_same(text, plain.as_bytes(), ignores_case));
        };
        let rest = text
            .split_at_checked(first.len())
            .filter(|(start, _)| is_same(start, first.as_bytes(), ignores_case))
            .and_then(|(_, rest)| skip(rest, middle, ignores_case));
        rest.and_then(|rest| rest.get(rest.len().checked_sub(last.len())?..))
            .is_some_and(|end| is_same(end, last.as_bytes(), ignores_case))
    }

    /// Whether it matches some part of `text`, in any case.
    pub fn is_within(&self, text: &[u8]) -> bool {
        skip(text, &self.0, true).is_some()
    }

    /// Whether it matches a path, or all that follows one of its slashes.
    pub fn matches_path(&self, path: &str) -> bool {
        let starts = path.match_indices(['/', '\\']).map(|(at, _)| at + 1);
        starts.chain([0]).any(|start| self.matches(&path.as_bytes()[start..], false))
    }
}

fn skip<'a>(text: &'a [u8], pieces: &[String], ignores_case: bool) -> Option<&'a [u8]> {
    pieces.iter().try_fold(text, |rest, piece| after(rest, piece.as_bytes(), ignores_case))
}
