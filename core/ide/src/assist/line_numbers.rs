//! Repairs text that was copied from a code browser together with its line numbers.

use tdlab_syntax::tree::Tree;

/// Fewer numbers than this may be chance.
const FEWEST: usize = 3;
/// How far the next number is sought in text that has lost its line ends.
const LONGEST_LINE: usize = 2000;

/// The text without a code browser's line numbers; none if it has none.
///
/// The numbers count up by one from anywhere. They may stand in a column before all the text, each on
/// a line of its own, or each before its line, even if the line ends have become spaces. Text that
/// parses as TableGen is never changed.
pub fn without_line_numbers(text: &str) -> Option<String> {
    let plain = text.replace('\u{A0}', " ");
    let lines: Vec<&str> = plain.lines().skip_while(|line| is_filler(line)).collect();
    let repaired = column(&lines)
        .or_else(|| alternating(&lines))
        .or_else(|| prefixed(&lines))
        .or_else(|| run_together(plain.trim()))?;
    // Numbers that are followed by commas are the elements of a list.
    if repaired.iter().filter(|line| line.starts_with(',')).nth(FEWEST - 2).is_some() {
        return None;
    }
    let is_broken = !Tree::parse(text.as_bytes().into()).errors().is_empty();
    let repaired = repaired.join("\n");
    // A list of numbers is no TableGen either, but nothing is left of it.
    let has_words = repaired.bytes().any(|byte| byte.is_ascii_alphabetic());
    (is_broken && has_words).then(|| format!("{}\n", repaired.trim_end()))
}

/// Whether a line is blank, or the border of a table's cell.
fn is_filler(line: &str) -> bool {
    matches!(line.trim(), "" | "|")
}

/// The number with which a line begins, and the rest of the line.
fn numbered(line: &str) -> Option<(u32, &str)> {
    let line = line.trim_start();
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok().filter(|&number| number < u32::MAX / 2)?, rest))
}

fn lone_number(line: &str) -> Option<u32> {
    numbered(line).filter(|(_, rest)| is_filler(rest)).map(|(number, _)| number)
}

/// All the numbers, and then all the text.
fn column<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let first = lone_number(lines.first()?.trim_start_matches('|'))?;
    let gutter =
        1 + lines[1..].iter().take_while(|line| is_filler(line) || lone_number(line).is_some()).count();
    let numbers = lines[1..gutter].iter().filter_map(|line| lone_number(line));
    let count = numbers.clone().count() as u32;
    let mut text = lines[gutter..].to_vec();
    while text.last().is_some_and(|line| is_filler(line)) {
        text.pop();
    }
    // If the numbers go on, these were only those of some blank lines.
    let goes_on = text.iter().any(|line| lone_number(line) == Some(first + count + 1));
    (count as usize + 1 >= FEWEST && numbers.eq(first + 1..=first + count) && !goes_on).then_some(text)
}

/// Each number on a line of its own, and its text, if there is any, on the next.
fn alternating<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    // A selection usually begins after the first line's number.
    let start = lines.iter().take(2).position(|line| lone_number(line).is_some())?;
    let (first, mut text) = (lone_number(lines[start])?, Vec::new());
    for (at, &line) in lines.iter().enumerate().skip(start) {
        // A line of the text may hold just the number of the next.
        let is_next = |line: &&str| lone_number(line) == Some(first + text.len() as u32);
        if is_next(&line) && !lines.get(at + 1).is_some_and(is_next) {
            text.push("");
        } else if !line.trim().is_empty() {
            *text.last_mut().filter(|last| last.is_empty())? = line;
        }
    }
    (text.len() >= FEWEST).then(|| [&lines[..start], &text].concat())
}

/// Each number before its line, perhaps with a mark and padding between.
fn prefixed<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let start = usize::from(numbered(lines.first()?).is_none());
    let filled = lines[start..].iter().filter(|line| !is_filler(line));
    let mut rests = Vec::new();
    let first = numbered(filled.clone().next()?)?.0;
    for (&line, number) in filled.zip(first..) {
        rests.push((
            line,
            line.trim_start()
                .strip_prefix(itoa::Buffer::new().format(number))
                .or_else(|| numbered(line).filter(|padded| padded.0 == number).map(|padded| padded.1))?,
        ));
    }
    // `grep -n` marks its matches with `:` and the lines around them with `-`.
    for mark in [&[':', '-'][..], &['|'], &['│'], &['.'], &['→'], &['\t']] {
        let after = |rest: &'a str| rest.trim_start_matches(' ').strip_prefix(mark);
        if rests.iter().all(|(_, rest)| rest.trim().is_empty() || after(rest).is_some()) {
            rests.iter_mut().for_each(|(_, rest)| *rest = after(rest).unwrap_or_default());
        }
    }
    // The padding is the same after each number, or else fills up to one column.
    let spaces = |rest: &str| rest.len() - rest.trim_start_matches(' ').len();
    let with_text = rests.iter().filter(|(_, rest)| !rest.trim().is_empty());
    let padding = with_text.clone().map(|(_, rest)| spaces(rest)).min()?;
    let column = with_text.map(|(line, rest)| line.len() - rest.len() + spaces(rest)).min()?;
    let text = rests.iter().map(|(line, rest)| {
        &rest[padding.max(column.saturating_sub(line.len() - rest.len())).min(spaces(rest))..]
    });
    (rests.len() >= FEWEST).then(|| lines[..start].iter().copied().chain(text).collect())
}

/// Each number before its line, and spaces for line ends. A number may also occur in the text, so
/// among the places that leave room for all the later numbers, the likeliest is taken.
fn run_together(text: &str) -> Option<Vec<&str>> {
    let (first, rest) = numbered(text)?;
    let bytes = text.as_bytes();
    let label = |line: usize| (first as usize + 1 + line).to_string();
    let is_at = |at: usize, label: &str| {
        bytes[at - 1].is_ascii_whitespace() && bytes[at..].starts_with(label.as_bytes())
    };
    let mut start = text.len() - rest.len();

    let (mut at, mut count) = (start, 0);
    loop {
        let label = label(count);
        let Some(found) = (at + 1..text.len()).take(LONGEST_LINE).find(|&at| is_at(at, &label)) else {
            break;
        };
        (at, count) = (found + label.len(), count + 1);
    }
    if count + 1 < FEWEST || text.len() - at > LONGEST_LINE {
        return None;
    }
    let (mut latest, mut end) = (vec![0; count], text.len());
    for line in (0..count).rev() {
        let label = label(line);
        end = (start + 1..end).rev().find(|&at| is_at(at, &label))?;
        latest[line] = end;
    }

    let mut lines = Vec::new();
    for (line, &latest) in latest.iter().enumerate() {
        let label = label(line);
        let places = (start + 1..=latest).take(2 * LONGEST_LINE).filter(|&at| is_at(at, &label));
        let at = places.min_by_key(|&at| doubt(&text[start..at], &text[at + label.len()..]))?;
        lines.push(text[start..at].trim_end());
        start = at + label.len();
    }
    lines.push(&text[start..]);
    Some(lines)
}

/// How unlikely it is that one line is `before`, and the next begins with `after`.
fn doubt(before: &str, after: &str) -> u32 {
    let (code, is_comment) = before.split_once("//").map_or((before, false), |(code, _)| (code, true));
    let next = after.trim_start();
    let word = &next[..next.bytes().take_while(u8::is_ascii_alphabetic).count()];
    let is_statement = "class def defm defvar foreach include let multiclass".split(' ').any(|it| it == word);
    let start = match after.bytes().next() {
        _ if is_statement || next.starts_with("//") || next.starts_with('}') => 0,
        Some(b'0'..=b'9' | b',' | b';' | b'-' | b'.' | b':') => 6,
        Some(b'>' | b')' | b']') => 4,
        Some(b' ') | None => 1,
        _ => 2,
    };
    let is_in_string = code.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
    let is_ended = is_comment || code.trim().is_empty() || code.trim_end().ends_with([';', '{', '}']);
    start + 8 * u32::from(is_in_string) + u32::from(!is_ended)
}
