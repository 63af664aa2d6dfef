//! Reads a unified diff, as `git diff`, `git format-patch` and `diff -u` write it.

use super::Remark;
use super::place::{shared_parts, without_last};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Context,
    Removed,
    Added,
}

#[derive(Default)]
pub(super) struct Hunk<'a> {
    /// The line of the patch on which it starts.
    pub line: usize,
    /// How many lines of the old file come before it.
    pub start: usize,
    /// Without their marks and line ends.
    pub lines: Vec<(Role, &'a [u8])>,
    /// Whether the new file ends here without a line end.
    pub is_unterminated: bool,
}

impl Hunk<'_> {
    /// Whether it could be all of a new file.
    pub fn only_adds(&self) -> bool {
        self.start == 0 && self.lines.iter().all(|(role, _)| *role == Role::Added)
    }
}

/// The changes to one file.
#[derive(Default)]
pub(super) struct Section<'a> {
    pub line: usize,
    /// None for a file that is made, and for one that is removed.
    pub old: Option<String>,
    pub new: Option<String>,
    /// Whether the file is renamed or copied, and whether it is the latter.
    pub is_moved: bool,
    pub is_copy: bool,
    /// Which commit of a series it belongs to.
    pub commit: usize,
    pub hunks: Vec<Hunk<'a>>,
}

impl<'a> Section<'a> {
    /// The paths of the `include`s that it adds.
    pub fn new_includes(&self) -> impl Iterator<Item = &'a str> {
        let added = self.hunks.iter().flat_map(|hunk| &hunk.lines).filter(|(role, _)| *role == Role::Added);
        added.filter_map(|(_, line)| {
            str::from_utf8(line.trim_ascii_start().strip_prefix(b"include")?).ok()?.split('"').nth(1)
        })
    }
}

pub(super) fn parse(text: &[u8]) -> Result<Vec<Section<'_>>, Remark> {
    let ended = text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n');
    let lines: Vec<_> = ended.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect();
    // Git names a renamed file once, or twice if it has changes too.
    let (mut sections, mut at, mut is_named) = (Vec::<Section<'_>>::new(), 0, false);
    let mut commit = 0;
    while let Some(&line) = lines.get(at) {
        at += 1;
        let after =
            |prefixes: [&str; 2]| prefixes.iter().find_map(|prefix| line.strip_prefix(prefix.as_bytes()));
        let next =
            |prefixes: [&str; 2]| prefixes.iter().find_map(|it| lines.get(at)?.strip_prefix(it.as_bytes()));
        if starts_commit(line) {
            commit += 1;
            at += message_length(&lines[at..]);
        } else if line.starts_with(b"diff ") {
            is_named = false;
            sections.extend(empty_file(&lines[at - 1..], at).map(|section| Section { commit, ..section }));
        } else if let Some((old, new)) =
            after(["rename from ", "copy from "]).zip(next(["rename to ", "copy to "]))
        {
            let is_copy = line.starts_with(b"copy");
            sections.push(Section {
                line: at,
                old: path(old),
                new: path(new),
                is_moved: true,
                is_copy,
                commit,
                hunks: Vec::new(),
            });
            is_named = true;
        } else if let Some((old, new)) = after(["--- "; 2]).zip(next(["+++ "; 2])) {
            if !std::mem::take(&mut is_named) {
                sections.push(Section {
                    line: at,
                    old: path(old),
                    new: path(new),
                    commit,
                    ..Section::default()
                });
            }
            at += 1;
        } else if line.starts_with(b"@@") {
            let unnamed =
                || Remark::error(at, "this hunk names no file; copy the `---` and `+++` lines above it too");
            sections.last_mut().ok_or_else(unnamed)?.hunks.push(hunk(&lines, &mut at)?);
        }
    }
    if sections.is_empty() {
        return Err(Remark::error(
            1,
            "this is not a unified diff: it has no `---` and `+++` lines that name a file",
        ));
    }
    drop_prefixes(&mut sections);
    Ok(sections)
}

/// Whether a line begins a commit, in a mail or in `git log`.
fn starts_commit(line: &[u8]) -> bool {
    const SHORTEST_HASH: usize = 40;
    let has_hash = |word: &str| {
        let hash = line.strip_prefix(word.as_bytes()).and_then(|rest| rest.get(..SHORTEST_HASH));
        hash.is_some_and(|hash| hash.iter().all(u8::is_ascii_hexdigit))
    };
    line.starts_with(b"Subject: ") || has_hash("From ") || has_hash("commit ")
}

/// How many of these lines are a commit's message, which may quote any part of a patch.
fn message_length(lines: &[&[u8]]) -> usize {
    let commit = &lines[..lines.iter().position(|line| starts_commit(line)).unwrap_or(lines.len())];
    let first = |starts: &dyn Fn(&[&[u8]]) -> bool| commit.windows(2).position(starts);
    let of_git = first(&|pair| pair[0].starts_with(b"diff --git "));
    let of_others = || first(&|pair| pair[0].starts_with(b"--- ") && pair[1].starts_with(b"+++ "));
    of_git.or_else(of_others).unwrap_or(commit.len())
}

/// Git names an empty file that is made or removed only on the `diff` line, which is the first of these.
fn empty_file<'a>(lines: &[&[u8]], line: usize) -> Option<Section<'a>> {
    let [first, mode, rest @ ..] = lines else { return None };
    let has_text =
        |next: &&[u8]| ["--- ", "Binary ", "GIT "].iter().any(|it| next.starts_with(it.as_bytes()));
    if rest.iter().find(|next| !next.starts_with(b"index ")).is_some_and(has_text) {
        return None;
    }
    // Both halves have the same name, which may hold spaces.
    let names = first.strip_prefix(b"diff --git ")?;
    let (old, new) = names.split_at(names.len() / 2);
    match mode {
        _ if mode.starts_with(b"new file") => Some(Section { line, new: path(new), ..Section::default() }),
        _ if mode.starts_with(b"deleted file") => {
            Some(Section { line, old: path(old), ..Section::default() })
        }
        _ => None,
    }
}

/// A name without its quotes or the time after it.
fn path(text: &[u8]) -> Option<String> {
    let name = text.split(|&byte| byte == b'\t').next().unwrap_or(text).trim_ascii();
    let Some(mut quoted) = name.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")) else {
        return (name != b"/dev/null").then(|| String::from_utf8_lossy(name).replace('\\', "/"));
    };
    let mut bytes = Vec::new();
    loop {
        let (byte, rest) = match quoted {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', rest @ ..] => {
                ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), rest)
            }
            [b'\\', byte, rest @ ..] | [byte, rest @ ..] => (*byte, rest),
            [] => return Some(String::from_utf8_lossy(&bytes).into()),
        };
        bytes.push(byte);
        quoted = rest;
    }
}

/// Drops what tells the two trees apart, such as `a/` and `b/`. It shows in the files that both have.
fn drop_prefixes(sections: &mut [Section<'_>]) {
    let mut prefixes = Vec::new();
    for section in sections.iter_mut().filter(|section| !section.is_moved) {
        let (Some(old), Some(new)) = (&section.old, &section.new) else { continue };
        let shared = shared_parts(old, new);
        // Only git's own headers rename a file, so `x.td.orig` against `x.td` is a change to the latter.
        let name = match shared {
            0 => if new.ends_with(".td") { new } else { old }.clone(),
            _ => new[without_last(new, shared).len()..].to_string(),
        };
        if shared > 0 && prefixes.is_empty() {
            prefixes = [old, new].map(|path| without_last(path, shared).to_string()).to_vec();
        }
        (section.old, section.new) = (Some(name.clone()), Some(name));
    }
    for section in sections.iter_mut().filter(|it| it.is_moved || it.old.is_none() || it.new.is_none()) {
        for (side, (name, git)) in
            [(&mut section.old, "a/"), (&mut section.new, "b/")].into_iter().enumerate()
        {
            let prefix = prefixes.get(side).map_or(git, String::as_str);
            // Git leaves its own prefixes out of the headers of a move.
            let prefix = prefix.strip_prefix(git).filter(|_| section.is_moved).unwrap_or(prefix);
            *name = name.as_deref().map(|name| name.strip_prefix(prefix).unwrap_or(name).into());
        }
    }
}

/// `-START,COUNT` or `+START`.
fn range(word: Option<&str>, sign: char) -> Option<(usize, usize)> {
    let numbers = word?.strip_prefix(sign)?;
    let (start, count) = numbers.split_once(',').unwrap_or((numbers, "1"));
    Some((start.parse::<u32>().ok()? as usize, count.parse::<u32>().ok()? as usize))
}

/// Reads the hunk whose header is the line before `at`.
fn hunk<'a>(lines: &[&'a [u8]], at: &mut usize) -> Result<Hunk<'a>, Remark> {
    let (line, header) = (*at, String::from_utf8_lossy(lines[*at - 1]));
    let mut words = header.split(' ').skip(1);
    let ((start, mut old), (_, mut new)) = range(words.next(), '-')
        .zip(range(words.next(), '+'))
        .ok_or_else(|| Remark::error(line, "a hunk must start as in `@@ -12,7 +12,8 @@`"))?;
    let mut hunk = Hunk { line, start: start.saturating_sub(usize::from(old > 0)), ..Hunk::default() };
    while let Some(&text) = lines.get(*at) {
        let role = match text.first() {
            Some(b'\\') => {
                hunk.is_unterminated |= hunk.lines.last().is_some_and(|(role, _)| *role == Role::Added);
                *at += 1;
                continue;
            }
            // Mail and editors drop the space from an empty line.
            Some(b' ') | None if old > 0 && new > 0 => Role::Context,
            Some(b'-') if old > 0 => Role::Removed,
            Some(b'+') if new > 0 => Role::Added,
            _ => break,
        };
        old -= usize::from(role != Role::Added);
        new -= usize::from(role != Role::Removed);
        // A file's byte-order mark is in its first line for git, and in none for us.
        let text = text.get(1..).unwrap_or_default();
        let unmarked = text.strip_prefix("\u{FEFF}".as_bytes()).filter(|_| hunk.start == 0);
        hunk.lines.push((role, unmarked.unwrap_or(text)));
        *at += 1;
    }
    let (next, following) = (lines.get(*at).copied(), lines.get(*at + 1).copied().unwrap_or_default());
    // Copying often trims the last line of all, if it is blank.
    let is_trimmed = next.is_none() && (old, new) == (1, 1);
    if old + new > 0 && !is_trimmed {
        let message =
            format!("the hunk that starts on line {line} is cut short, or its lines are miscounted");
        return Err(Remark::error(lines.len().min(*at + 1), &message));
    }
    let is_change = |next: &[u8]| match next {
        b"--" | b"-- " | b"---" => false,
        [b'-', b'-', b'-', b' ', ..] => !following.starts_with(b"+++ "),
        _ => matches!(next.first(), Some(b'+' | b'-')),
    };
    if next.is_some_and(is_change) {
        return Err(Remark::error(
            *at + 1,
            &format!("the hunk that starts on line {line} has more lines than it counts"),
        ));
    }
    Ok(hunk)
}
