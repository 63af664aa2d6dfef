//! Options as authors write them, in a fence, a comment or a tag: `name`, `name=value`, `name="a value"`.

#[derive(Clone)]
pub struct Word {
    pub name: String,
    pub value: String,
}

impl Word {
    pub fn new(name: &str, value: &str) -> Self {
        Self { name: name.to_ascii_lowercase(), value: value.into() }
    }
}

/// Reads words up to the end of `text`, or to the first `end` that is not quoted, and gives the rest of it.
/// White space parts them, and so does each of `separators`.
pub fn read<'a>(mut text: &'a str, separators: &[char], end: Option<char>) -> (Vec<Word>, &'a str) {
    let parts = |c: char| c.is_whitespace() || separators.contains(&c);
    let stops = |c: char| parts(c) || Some(c) == end;
    let mut words = Vec::new();
    loop {
        text = text.trim_start_matches(parts);
        if text.is_empty() || text.starts_with(stops) {
            return (words, text);
        }
        let (name, rest) = text.split_at(text.find(|c| stops(c) || c == '=').unwrap_or(text.len()));
        let (value, rest) = match rest.strip_prefix('=') {
            None => ("", rest),
            Some(rest) => match rest.chars().next().filter(|first| matches!(first, '"' | '\'')) {
                Some(quote) => rest[1..].split_once(quote).unwrap_or((&rest[1..], &rest[rest.len()..])),
                None => rest.split_at(rest.find(stops).unwrap_or(rest.len())),
            },
        };
        words.push(Word::new(name, value));
        text = rest;
    }
}
