//! Runs a program over a text by backtracking. Without backreferences no state is visited twice, so
//! the time is at most the product of their lengths.

use super::{Instruction, Regex};

const UNSET: u32 = u32::MAX;

/// What to do when a path fails.
enum Retreat {
    Try { step: u32, at: u32 },
    Restore { register: u32, value: u32 },
}

fn is_word(byte: Option<&u8>) -> bool {
    byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
}

impl Regex {
    /// False if the program begins with `^` and some bytes, and `text` does not begin with those.
    pub(crate) fn may_match(&self, text: &[u8]) -> bool {
        let [Instruction::Start, rest @ ..] = &self.program[..] else { return true };
        let prefix =
            rest.iter().map_while(|step| if let Instruction::Byte(byte) = step { Some(byte) } else { None });
        prefix.zip(text).all(|(wanted, byte)| wanted == byte)
    }

    /// Whether any part of `text` matches, unless that takes more than `allowed` operations; and how many it took.
    pub(super) fn search(&self, text: &[u8], allowed: u64) -> (Option<bool>, u64) {
        let states = if self.has_backreference {
            0
        } else {
            (self.program.len() as u64 * (text.len() as u64 + 1)).div_ceil(32)
        };
        let mut work = states + u64::from(self.registers);
        if work > allowed {
            return (None, 0);
        }
        let (mut visited, mut registers) =
            (vec![0_u32; states as usize], vec![UNSET; self.registers as usize]);
        let mut retreats = Vec::new();
        for start in 0..=text.len() as u32 {
            retreats.push(Retreat::Try { step: 0, at: start });
            while let Some(retreat) = retreats.pop() {
                let (mut step, mut at) = match retreat {
                    Retreat::Try { step, at } => (step as usize, at as usize),
                    Retreat::Restore { register, value } => {
                        registers[register as usize] = value;
                        continue;
                    }
                };
                loop {
                    let Some(&instruction) = self.program.get(step) else { return (Some(true), work) };
                    work += 3;
                    if work > allowed {
                        return (None, 0);
                    }
                    let state = at as u64 * self.program.len() as u64 + step as u64;
                    if let Some(word) = visited.get_mut((state / 32) as usize)
                        && std::mem::replace(word, *word | 1 << (state % 32)) >> (state % 32) & 1 == 1
                    {
                        break;
                    }
                    let (next, before) =
                        (text.get(at), at.checked_sub(1).and_then(|before| text.get(before)));
                    let (holds, width) = match instruction {
                        Instruction::Byte(byte) => (next == Some(&byte), 1),
                        Instruction::Any => (next.is_some(), 1),
                        Instruction::Class(class) => {
                            (next.is_some_and(|&byte| self.classes[class as usize][usize::from(byte)]), 1)
                        }
                        Instruction::Start => (before.is_none(), 0),
                        Instruction::End => (next.is_none(), 0),
                        Instruction::WordStart => (!is_word(before) && is_word(next), 0),
                        Instruction::WordEnd => (is_word(before) && !is_word(next), 0),
                        Instruction::Split(offset) => {
                            retreats.push(Retreat::Try {
                                step: (step as u32).wrapping_add_signed(offset),
                                at: at as u32,
                            });
                            (true, 0)
                        }
                        Instruction::Jump(offset) => {
                            step = step.wrapping_add_signed(offset as isize);
                            continue;
                        }
                        // Registers matter only to backreferences: otherwise a loop ends at a visited state.
                        Instruction::Save(_) | Instruction::Progress(_) if !self.has_backreference => {
                            (true, 0)
                        }
                        Instruction::Save(register) => {
                            let value = std::mem::replace(&mut registers[register as usize], at as u32);
                            retreats.push(Retreat::Restore { register, value });
                            (true, 0)
                        }
                        Instruction::Progress(register) => {
                            step += usize::from(registers[register as usize] == at as u32);
                            (true, 0)
                        }
                        Instruction::Backreference(group) => {
                            let bounds = registers[2 * group as usize] as usize
                                ..registers[2 * group as usize + 1] as usize;
                            work += text.get(bounds.clone()).map_or(0, |earlier| earlier.len() as u64 / 8);
                            text.get(bounds).map_or((false, 0), |earlier| {
                                (text[at..].starts_with(earlier), earlier.len())
                            })
                        }
                    };
                    if !holds {
                        break;
                    }
                    (step, at) = (step + 1, at + width);
                }
            }
        }
        (Some(false), work)
    }
}
