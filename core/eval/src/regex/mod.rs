//! The regular expressions of `!match` and `!instances`: POSIX extended, over bytes, with
//! backreferences. No well-kept crate has that dialect, and `regex` would double the download.

mod bracket;
mod compile;
mod search;

use crate::{Evaluator, Outcome};
use tdlab_base::diagnostic::abridge;
use tdlab_base::limits;
use tdlab_base::names::Symbol;

/// A set of bytes.
type Class = [bool; 256];

/// Jumps are relative, so that a piece of a program can be copied for a counted repeat.
#[derive(Clone, Copy)]
enum Instruction {
    Byte(u8),
    Any,
    Class(u32),
    Start,
    End,
    WordStart,
    WordEnd,
    /// Goes on, or failing that jumps.
    Split(i32),
    Jump(i32),
    /// Notes the position in a register: a group's two bounds, or where a loop's turn began.
    Save(u32),
    /// Leaves a loop, by skipping the jump that follows, if its turn matched nothing.
    Progress(u32),
    Backreference(u32),
}

#[derive(Default)]
pub(crate) struct Regex {
    program: Vec<Instruction>,
    classes: Vec<Class>,
    registers: u32,
    has_backreference: bool,
}

impl Evaluator {
    pub(crate) fn regex(&mut self, pattern: Symbol) -> Outcome<Regex> {
        let regex = compile::compile(self.records.names.bytes(pattern)).map_err(|problem| {
            let text = abridge(&self.records.names.text(pattern));
            match problem {
                compile::Problem::Invalid(reason) => self.fail_here("bad-regex", format!("\"{text}\" is not a regular expression: {reason}")),
                compile::Problem::TooLarge => self.fail_here(
                    "limit",
                    format!("a regular expression may nest {} deep and have {} parts with its repeats written out", limits::NESTING, limits::REGEX_SIZE),
                ),
            }
        })?;
        self.charge(regex.program.len() + 64 * regex.classes.len())?;
        Ok(regex)
    }

    pub(crate) fn is_match(&mut self, regex: &Regex, text: Symbol) -> Outcome<bool> {
        let allowed = limits::STATEMENT_WORK.saturating_sub(self.statement.work);
        let (is_match, work) = regex.search(self.records.names.bytes(text), allowed);
        self.charge(work as usize)?;
        is_match.ok_or_else(|| {
            self.exhaust(format!("one statement may take at most {} operations", limits::STATEMENT_WORK))
        })
    }
}
