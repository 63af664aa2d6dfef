//! Runs a program over many sorted texts at once, so that a start which several share is read only once.

use std::ops::Range;

use super::{Instruction, Regex};
use tdlab_base::limits;

impl Regex {
    /// The places of the `texts` in which it matches, once `skipped` bytes, which all share, are left out.
    /// The texts must be sorted and distinct.
    pub fn finds_among(&self, texts: &[Box<[u8]>], skipped: usize) -> Result<Vec<usize>, String> {
        let looks_back = |step: &Instruction| matches!(step, Instruction::WordStart | Instruction::WordEnd);
        let mut found = Vec::new();
        if self.has_backreference || self.program.iter().any(looks_back) {
            for (place, text) in texts.iter().enumerate() {
                found.extend(self.finds(&text[skipped..])?.then_some(place));
            }
            return Ok(found);
        }
        let is_anchored = matches!(self.program.first(), Some(Instruction::Start));
        let (mut work, mut seen) = (0, vec![false; self.program.len() + 1]);
        // Texts that agree before a position, with the steps that the program may be at there.
        let mut pending: Vec<(Range<usize>, usize, Vec<usize>)> = vec![(0..texts.len(), skipped, vec![0])];
        while let Some((mut range, at, steps)) = pending.pop() {
            let Some(waiting) = self.waiting(&steps, at == skipped, false, &mut seen) else {
                found.extend(range);
                continue;
            };
            if texts[range.clone()].first().is_some_and(|text| text.len() == at) {
                found.extend(
                    self.waiting(&steps, at == skipped, true, &mut seen).is_none().then_some(range.start),
                );
                range.start += 1;
            }
            let goes_on = !is_anchored || !waiting.is_empty();
            while goes_on && !range.is_empty() {
                let byte = texts[range.start][at];
                let end = range.start + texts[range.clone()].partition_point(|text| text[at] == byte);
                let taking = waiting.iter().filter(|&&step| self.takes(step, byte));
                let next: Vec<_> = taking.map(|step| step + 1).chain((!is_anchored).then_some(0)).collect();
                if !next.is_empty() {
                    pending.push((range.start..end, at + 1, next));
                }
                range.start = end;
                work += waiting.len() as u64;
            }
            work += seen.len() as u64 / 8;
            if work > limits::STATEMENT_WORK {
                return Err(format!("one match may take at most {} operations", limits::STATEMENT_WORK));
            }
        }
        Ok(found)
    }

    fn takes(&self, step: usize, byte: u8) -> bool {
        match self.program[step] {
            Instruction::Byte(wanted) => wanted == byte,
            Instruction::Class(class) => self.classes[class as usize][usize::from(byte)],
            _ => true,
        }
    }

    /// The steps that want a byte, of those reached from `steps` without one. None if the program's end is reached.
    fn waiting(
        &self,
        steps: &[usize],
        is_start: bool,
        is_end: bool,
        seen: &mut [bool],
    ) -> Option<Vec<usize>> {
        seen.fill(false);
        let (mut pending, mut waiting) = (steps.to_vec(), Vec::new());
        while let Some(step) = pending.pop() {
            if std::mem::replace(&mut seen[step], true) {
                continue;
            }
            match *self.program.get(step)? {
                Instruction::Byte(_) | Instruction::Any | Instruction::Class(_) => waiting.push(step),
                Instruction::Split(offset) => {
                    pending.extend([step + 1, step.wrapping_add_signed(offset as isize)])
                }
                Instruction::Jump(offset) => pending.push(step.wrapping_add_signed(offset as isize)),
                Instruction::Start if !is_start => {}
                Instruction::End if !is_end => {}
                _ => pending.push(step + 1),
            }
        }
        Some(waiting)
    }
}

#[cfg(test)]
mod tests {
    use super::Regex;

    #[test]
    fn many_texts_give_what_each_does_alone() {
        let texts = ["", "A", "AB", "ABA", "ABB", "B", "BA", "BAB", "B_A"].map(|it| Box::from(it.as_bytes()));
        for pattern in
            ["^A", "^A$", "^(A|BA)B?$", "^A|BA", "A$", "^.*B", "^(A*)*$", "(.)\\1", "[[:<:]]A", "^[^A]_"]
        {
            let regex = Regex::new(pattern.as_bytes()).unwrap();
            let mut found = regex.finds_among(&texts, 0).unwrap();
            found.sort_unstable();
            let alone: Vec<_> = (0..texts.len()).filter(|&at| regex.finds(&texts[at]).unwrap()).collect();
            assert_eq!(found, alone, "{pattern}");
        }
    }
}
