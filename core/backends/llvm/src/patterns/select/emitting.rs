//! The patterns that select an instruction.

use tdlab_backend::records::Def;

use super::{Entry, Form, Inference, Selection, Selector, Tree};

impl<'a> Selector<'a> {
    /// The first `most` patterns whose result has an instruction, each in its first form and mode; and how many there are.
    pub fn emitting(self, instruction: Def<'_>, most: usize) -> (Vec<Selection>, usize) {
        let name = instruction.name();
        let defs = self.summaries().filter(|(_, _, it)| it.instructions.iter().any(|it| **it == *name));
        let defs: Vec<_> = defs.map(|(def, ..)| def).filter(|_| self.is_whole()).collect();
        let first = defs.iter().take(most).filter_map(|&def| self.first_entry(def));
        (first.map(|entry| self.selection(&entry, None)).collect(), defs.len())
    }

    fn first_entry(self, def: Def<'a>) -> Option<Entry<'a>> {
        let mut inference = Inference::new(self.context, def.id());
        let inferred = inference.pattern(def).ok()?;
        let source = Tree::of(&inference.graph, *inferred.sources.first()?);
        let form =
            Form { def, source, result: Tree::of(&inference.graph, inferred.result?), is_variant: false };
        let modes = self.mode_groups(&form).into_iter().next()?;
        Some(Entry { complexity: self.complexity(&form, modes[0]), form, modes })
    }
}
