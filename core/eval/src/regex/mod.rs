//! The regular expressions of `!match` and `!instances`: POSIX extended, over bytes, with
//! backreferences. No well-kept crate has that dialect, and `regex` would double the download.

mod bracket;
mod compile;
mod search;
mod sorted;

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

/// A regular expression as LLVM's tools read one.
#[derive(Default)]
pub struct Regex {
    program: Vec<Instruction>,
    classes: Vec<Class>,
    registers: u32,
    has_backreference: bool,
}

fn explain(problem: &compile::Problem, pattern: &[u8]) -> String {
    match problem {
        compile::Problem::Invalid(reason) => {
            format!(
                "\"{}\" is not a regular expression: {reason}",
                abridge(&String::from_utf8_lossy(pattern))
            )
        }
        compile::Problem::TooLarge => format!(
            "a regular expression may nest {} deep and have {} parts with its repeats written out",
            limits::NESTING,
            limits::REGEX_SIZE
        ),
    }
}

impl Regex {
    /// Reads a pattern, or says what is wrong with it.
    pub fn new(pattern: &[u8]) -> Result<Self, String> {
        compile::compile(pattern).map_err(|problem| explain(&problem, pattern))
    }

    /// Whether it matches somewhere in a text, unless finding out would take too long.
    pub fn finds(&self, text: &[u8]) -> Result<bool, String> {
        let too_slow = || format!("one match may take at most {} operations", limits::STATEMENT_WORK);
        self.search(text, limits::STATEMENT_WORK).0.ok_or_else(too_slow)
    }
}

impl Evaluator {
    pub(crate) fn regex(&mut self, pattern: Symbol) -> Outcome<Regex> {
        let regex = compile::compile(self.records.names.bytes(pattern)).map_err(|problem| {
            let code = if matches!(problem, compile::Problem::TooLarge) { "limit" } else { "bad-regex" };
            self.fail_here(code, explain(&problem, self.records.names.bytes(pattern)))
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
