//! From a pattern to a program.

use super::{Instruction, Regex, bracket};
use tdlab_base::limits;

/// The most that a counted repeat may ask for.
const MOST_REPEATS: u32 = 255;

pub(super) enum Problem {
    Invalid(&'static str),
    TooLarge,
}

use Problem::{Invalid, TooLarge};

type Code = Vec<Instruction>;

struct Compiler<'a> {
    rest: &'a [u8],
    regex: Regex,
    groups: u32,
    /// One bit for each of the groups 1 to 9 that has been closed.
    closed: u16,
}

pub(super) fn compile(pattern: &[u8]) -> Result<Regex, Problem> {
    // Registers 2 to 19 are the bounds of the groups that a backreference can name.
    let mut compiler =
        Compiler { rest: pattern, regex: Regex { registers: 20, ..Regex::default() }, groups: 0, closed: 0 };
    let program = compiler.alternatives(0)?;
    Ok(Regex { program, ..compiler.regex })
}

fn bounded(code: Code) -> Result<Code, Problem> {
    if code.len() > limits::REGEX_SIZE { Err(TooLarge) } else { Ok(code) }
}

impl Compiler<'_> {
    fn eat(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    fn alternatives(&mut self, depth: u32) -> Result<Code, Problem> {
        let (mut code, mut exits) = (Code::new(), Vec::new());
        loop {
            let (mut branch, before) = (Code::new(), self.rest.len());
            while !matches!((self.rest, depth), ([] | [b'|', ..], _) | ([b')', ..], 1..)) {
                branch.extend(self.repeated(depth)?);
                branch = bounded(branch)?;
            }
            if self.rest.len() == before {
                return Err(Invalid("it, or one of its alternatives, is empty"));
            }
            if !self.eat(b'|') {
                code.extend(branch);
                break;
            }
            code.push(Instruction::Split(branch.len() as i32 + 2));
            code.extend(branch);
            exits.push(code.len());
            code.push(Instruction::Jump(0));
            code = bounded(code)?;
        }
        for exit in exits {
            code[exit] = Instruction::Jump((code.len() - exit) as i32);
        }
        bounded(code)
    }

    fn is_at_repeat(&self) -> bool {
        matches!(self.rest, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..])
    }

    fn repeated(&mut self, depth: u32) -> Result<Code, Problem> {
        let is_anchor = self.rest.starts_with(b"^");
        if self.is_at_repeat() {
            return Err(Invalid("a repeat follows nothing that can be repeated"));
        }
        let atom = self.atom(depth)?;
        // A repeat after `^` or another repeat is refused on the next turn.
        if is_anchor || !self.is_at_repeat() {
            return Ok(atom);
        }
        let (least, most) = self.bounds()?;
        self.repeat(&atom, least, most)
    }

    fn bounds(&mut self) -> Result<(u32, Option<u32>), Problem> {
        for (sign, bounds) in [(b'*', (0, None)), (b'+', (1, None)), (b'?', (0, Some(1)))] {
            if self.eat(sign) {
                return Ok(bounds);
            }
        }
        self.eat(b'{');
        let least = self.number().unwrap_or_default();
        let most = if self.eat(b',') { self.number() } else { Some(least) };
        if !self.eat(b'}') || !(least..=MOST_REPEATS).contains(&most.unwrap_or(least)) {
            return Err(Invalid("a count is written {n}, {n,} or {n,m}, with n ≤ m ≤ 255"));
        }
        Ok((least, most))
    }

    fn number(&mut self) -> Option<u32> {
        let (digits, rest) =
            self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.rest = rest;
        digits
            .iter()
            .map(|digit| u32::from(digit - b'0'))
            .reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }

    #[inline(never)]
    fn repeat(&mut self, atom: &[Instruction], least: u32, most: Option<u32>) -> Result<Code, Problem> {
        if atom.len() * most.unwrap_or(least + 1) as usize > limits::REGEX_SIZE {
            return Err(TooLarge);
        }
        let (mut code, length) = (atom.repeat(least as usize), atom.len() as i32);
        let Some(most) = most else {
            let register = self.regex.registers;
            self.regex.registers += 1;
            code.extend([Instruction::Split(length + 4), Instruction::Save(register)]);
            code.extend(atom);
            code.extend([Instruction::Progress(register), Instruction::Jump(-length - 3)]);
            return Ok(code);
        };
        for left in (1..=(most - least) as i32).rev() {
            code.push(Instruction::Split(left * (length + 1)));
            code.extend(atom);
        }
        Ok(code)
    }

    fn atom(&mut self, depth: u32) -> Result<Code, Problem> {
        let (instruction, rest) = match self.rest {
            [b'(', rest @ ..] => {
                self.rest = rest;
                return self.group(depth + 1);
            }
            [b')', ..] => return Err(Invalid("a `)` closes nothing")),
            [b'^', rest @ ..] => (Instruction::Start, rest),
            [b'$', rest @ ..] => (Instruction::End, rest),
            [b'.', rest @ ..] => (Instruction::Any, rest),
            [b'[', b'[', b':', b'<', b':', b']', b']', rest @ ..] => (Instruction::WordStart, rest),
            [b'[', b'[', b':', b'>', b':', b']', b']', rest @ ..] => (Instruction::WordEnd, rest),
            [b'[', rest @ ..] if self.regex.classes.len() < limits::REGEX_SIZE => {
                let rest = bracket::parse(rest, &mut self.regex.classes).map_err(Invalid)?;
                (Instruction::Class(self.regex.classes.len() as u32 - 1), rest)
            }
            [b'[', ..] => return Err(TooLarge),
            [b'\\', digit @ b'1'..=b'9', rest @ ..] => {
                if self.closed & 1 << (digit - b'0') == 0 {
                    return Err(Invalid("a backreference names a group that is not closed before it"));
                }
                self.regex.has_backreference = true;
                (Instruction::Backreference(u32::from(digit - b'0')), rest)
            }
            [] | [b'\\'] => return Err(Invalid("it ends in a backslash")),
            [b'\\', byte, rest @ ..] | [byte, rest @ ..] => (Instruction::Byte(*byte), rest),
        };
        self.rest = rest;
        Ok(vec![instruction])
    }

    fn group(&mut self, depth: u32) -> Result<Code, Problem> {
        if depth > limits::NESTING {
            return Err(TooLarge);
        }
        self.groups += 1;
        let number = self.groups;
        let mut code =
            if matches!(self.rest, [] | [b')', ..]) { Code::new() } else { self.alternatives(depth)? };
        if !self.eat(b')') {
            return Err(Invalid("a `(` is never closed"));
        }
        if number <= 9 {
            self.closed |= 1 << number;
            code.insert(0, Instruction::Save(2 * number));
            code.push(Instruction::Save(2 * number + 1));
        }
        Ok(code)
    }
}
