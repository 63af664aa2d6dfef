//! The ways to write a block that CommonMark does not know: MyST's colon fences and Hugo's `highlight`.

use std::ops::Range;

/// One of those, in the terms of a fence.
pub struct Extension {
    pub extent: Range<usize>,
    pub info: String,
    pub body: String,
}

/// The first that starts at an offset of `text` or later.
pub fn first(text: &str, start: usize) -> Option<Extension> {
    text[start..].match_indices('{').find_map(|(at, _)| {
        let at = start + at;
        shortcode(text, at).or_else(|| colon_fence(text, at).filter(|it| it.extent.start >= start))
    })
}

/// What comes before an offset in its line.
fn margin_at(text: &str, at: usize) -> &str {
    text[..at].rsplit('\n').next().unwrap_or("")
}

/// A line without as much indentation and as many marks of quotation as the margin is wide.
fn unindented<'a>(line: &'a str, margin: &str) -> &'a str {
    &line[line.bytes().take(margin.len()).take_while(|byte| b" \t>".contains(byte)).count()..]
}

/// `:::{name} argument`, whose brace is at an offset. As many colons or more close it.
fn colon_fence(text: &str, brace: usize) -> Option<Extension> {
    let before = text[..brace].trim_end_matches(' ');
    let start = before.trim_end_matches(':').len();
    let colons = Some(&before[start..]).filter(|colons| colons.len() >= 3)?;
    let margin = margin_at(text, start);
    if !margin.chars().all(|c| c.is_ascii_digit() || " \t>-*+.)".contains(c)) {
        return None;
    }
    let mut lines = text[brace..].split_inclusive('\n');
    let info = lines.next()?;
    let (mut end, mut body) = (brace + info.len(), String::new());
    for line in lines {
        end += line.len();
        let line = unindented(line, margin);
        let is_closing = line.trim().starts_with(colons) && line.trim().bytes().all(|byte| byte == b':');
        if is_closing && !line.starts_with("    ") {
            break;
        }
        body += line;
    }
    Some(Extension { extent: start..end, info: info.trim().into(), body })
}

/// The words of the shortcode at an offset, and where it ends.
fn call(text: &str, at: usize) -> Option<(&str, usize)> {
    let (closing, rest) = match text[at..].split_at_checked(3)? {
        ("{{<", rest) => (">}}", rest),
        ("{{%", rest) => ("%}}", rest),
        _ => return None,
    };
    let (words, rest) = rest.split_once(closing)?;
    Some((words.trim(), text.len() - rest.len()))
}

/// `{{< highlight tablegen "options" >}}`, at an offset.
fn shortcode(text: &str, start: usize) -> Option<Extension> {
    let (words, content) = call(text, start)?;
    let words = words.strip_prefix("highlight")?.strip_prefix(char::is_whitespace)?;
    let language = words.split_whitespace().next()?.trim_matches(['"', '`']);
    let (closing, end) = text[content..].match_indices("{{").find_map(|(at, _)| {
        let (words, end) = call(text, content + at)?;
        (words.strip_prefix('/')?.trim() == "highlight").then_some((content + at, end))
    })?;
    // That one is code within a sentence.
    if words.to_ascii_lowercase().contains("hl_inline=true") {
        return None;
    }
    let body = &text[content..closing];
    let lines = body.strip_prefix('\n').unwrap_or(body).split_inclusive('\n');
    let body = lines.map(|line| unindented(line, margin_at(text, start))).collect();
    Some(Extension { extent: start..end, info: language.into(), body })
}
