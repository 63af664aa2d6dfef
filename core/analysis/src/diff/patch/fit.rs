//! Finds where each hunk belongs in a file that has drifted, and makes the new text.

use super::Remark;
use super::parse::{Hunk, Role};
use tdlab_base::diagnostic::{abridge, count};

/// The lines of context at each end of a hunk that may be ignored.
const MOST_FUZZ: usize = 2;
/// Lines compared for one file, which only a file of near-identical lines would reach.
const WORK: usize = 200_000_000;

struct File<'a> {
    /// With their line ends.
    lines: Vec<&'a [u8]>,
    /// How many have been passed by earlier hunks.
    done: usize,
    /// How far from its stated place the last hunk was found.
    drift: i64,
    work: usize,
}

/// Trailing spaces rarely survive a paste, and a file's line ends need not be the patch's. Bytes that are
/// not UTF-8 are pasted as U+FFFD.
fn is_same(left: &[u8], right: &[u8]) -> bool {
    let (left, right) = (left.trim_ascii_end(), right.trim_ascii_end());
    let may_be_lossy = || !left.is_ascii() && !right.is_ascii();
    left == right || may_be_lossy() && String::from_utf8_lossy(left) == String::from_utf8_lossy(right)
}

/// The lines of a hunk that the file has before it is applied, or those that it has after.
fn side<'a>(lines: &[(Role, &'a [u8])], left_out: Role) -> Vec<&'a [u8]> {
    lines.iter().filter(|(role, _)| *role != left_out).map(|&(_, text)| text).collect()
}

/// The patched text; none if a hunk does not fit. `remarks` gains a line for each that needed help or failed.
pub(super) fn apply(
    name: &str,
    text: &[u8],
    hunks: &[Hunk<'_>],
    remarks: &mut Vec<Remark>,
) -> Option<Vec<u8>> {
    let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    let ending: &[u8] =
        if lines.first().is_some_and(|line| line.ends_with(b"\r\n")) { b"\r\n" } else { b"\n" };
    let (mut file, mut out, mut fits) = (File { lines, done: 0, drift: 0, work: WORK }, Vec::new(), true);
    for (number, hunk) in (1..).zip(hunks) {
        let title = format!("hunk {number} of `{name}`");
        let (start, fuzz, skipped, lines) = match file.find(hunk) {
            Ok(found) => found,
            Err(reason) => {
                remarks.push(Remark::error(hunk.line, &format!("{title} {reason}")));
                fits = false;
                continue;
            }
        };
        file.drift = start as i64 - skipped as i64 - hunk.start as i64;
        if file.drift != 0 || fuzz > 0 {
            let way = if file.drift < 0 { "earlier" } else { "later" };
            let offset = format!(", {} {way}", count(file.drift.unsigned_abs() as usize, "line"));
            let offset = if file.drift == 0 { "" } else { &offset };
            let fuzz = if fuzz == 0 { String::new() } else { format!(", with fuzz {fuzz}") };
            let line = start.saturating_sub(skipped) + 1;
            remarks.push(Remark::note(hunk.line, &format!("{title} fits at line {line}{offset}{fuzz}")));
        }
        out.extend(file.lines[file.done..start].concat());
        file.done = start;
        // Context at the end is left in place, since the next hunk may share it.
        let changes = lines.iter().rposition(|(role, _)| *role != Role::Context).map_or(0, |last| last + 1);
        for &(role, text) in &lines[..changes] {
            match role {
                Role::Context => out.extend_from_slice(file.lines[file.done]),
                Role::Removed => {}
                Role::Added => {
                    let opening = if out.last().is_some_and(|&last| last != b'\n') { ending } else { b"" };
                    out.extend([opening, text, ending].concat());
                }
            }
            file.done += usize::from(role != Role::Added);
        }
        if hunk.is_unterminated && file.done == file.lines.len() && out.ends_with(ending) {
            out.truncate(out.len() - ending.len());
        }
    }
    out.extend(file.lines[file.done..].concat());
    fits.then_some(out)
}

/// The line at which a hunk fits, the fuzz, how many leading lines that drops, and the lines that remain.
type Found<'a, 'b> = (usize, usize, usize, &'a [(Role, &'b [u8])]);

impl File<'_> {
    fn find<'a, 'b>(&mut self, hunk: &'a Hunk<'b>) -> Result<Found<'a, 'b>, String> {
        let is_context = |line: &&(Role, &[u8])| line.0 == Role::Context;
        let leading = hunk.lines.iter().take_while(is_context).count();
        let trailing = hunk.lines[leading..].iter().rev().take_while(is_context).count();
        let expected = usize::try_from((hunk.start as i64 + self.drift).max(0)).unwrap_or(usize::MAX);
        for fuzz in 0..=MOST_FUZZ {
            // One line of context is kept at each end that has any.
            let [head, tail] = [leading, trailing].map(|context| fuzz.min(context.saturating_sub(1)));
            let lines = &hunk.lines[head..hunk.lines.len() - tail];
            let (before, after) = (side(lines, Role::Added), side(lines, Role::Removed));
            // A hunk with context on one side only was made at an end of its file.
            let edge = match (fuzz, leading, trailing) {
                (0, 1.., 0) => Some(true),
                (0, 0, 1..) => Some(false),
                _ => None,
            };
            let near = expected.saturating_add(head);
            if let Some(start) = self.search(&before, near, edge) {
                return Ok((start, fuzz, head, lines));
            }
            if let Some(start) = self.search(&after, near, edge).filter(|_| !after.is_empty()) {
                return Err(format!(
                    "seems to be applied already, at line {}",
                    start.saturating_sub(head) + 1
                ));
            }
        }
        Err(self.explain(&side(&hunk.lines, Role::Added), expected))
    }

    /// The place nearest to `near` that has these lines. `at_end` ties them to the end or the start.
    fn search(&mut self, wanted: &[&[u8]], near: usize, at_end: Option<bool>) -> Option<usize> {
        let last = self.lines.len().checked_sub(wanted.len()).filter(|&last| last >= self.done)?;
        let range =
            at_end.map_or(self.done..=last, |at_end| if at_end { last..=last } else { self.done..=0 });
        let near = near.clamp(self.done, last);
        for distance in 0..=last - self.done {
            for start in
                [near.wrapping_sub(distance), near + distance].into_iter().filter(|it| range.contains(it))
            {
                let same = self.lines[start..].iter().zip(wanted).take_while(|(a, b)| is_same(a, b)).count();
                if same == wanted.len() {
                    return Some(start);
                }
                self.work = self.work.saturating_sub(same + 1);
            }
            self.work = self.work.checked_sub(1)?;
        }
        None
    }

    /// Says how the likeliest place differs from what a hunk expects.
    fn explain(&mut self, wanted: &[&[u8]], expected: usize) -> String {
        let cost = wanted.len().saturating_mul(self.lines.len());
        let searched = if cost <= self.work { self.done..self.lines.len() } else { 0..0 };
        self.work = self.work.saturating_sub(cost);
        let pairs = |start: usize| self.lines[start..].iter().zip(wanted);
        let likeness =
            |start| pairs(start).filter(|(a, b)| is_same(a, b) && b.trim_ascii().len() > 1).count();
        let best = searched.max_by_key(|&start| (likeness(start), usize::MAX - start.abs_diff(expected)));
        let quote = |text: &[u8]| abridge(&String::from_utf8_lossy(text.trim_ascii()));
        let difference = best.filter(|&start| likeness(start) > 0).and_then(|start| {
            let (line, (found, wanted)) =
                (start + 1..).zip(pairs(start)).find(|(_, (a, b))| !is_same(a, b))?;
            Some(match [quote(found), quote(wanted)] {
                [found, wanted] if found == wanted => format!("line {line} is indented differently"),
                texts => {
                    let [found, wanted] =
                        texts.map(|it| if it.is_empty() { "a blank line".into() } else { format!("`{it}`") });
                    format!("line {line} is {found}, where the patch expects {wanted}")
                }
            })
        });
        format!("does not fit: {}", difference.as_deref().unwrap_or("the file has nothing like its lines"))
    }
}
