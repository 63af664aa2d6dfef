//! Shows values as their author wrote them: `HalfSize<Scalar>`, where the records say `anonymous_7`.

use tdlab_backend::records::{Dag, Def, FieldRef, ValueKind, ValueRef};

/// A spelling is cut short after this many bytes.
const LONGEST: usize = 4000;
const DEEPEST: usize = 80;
/// A dag wider than this is broken into lines.
const WIDTH: usize = 64;

/// A def's name, or the class call that made it.
pub(super) fn of_def(def: Def<'_>) -> String {
    let mut speller = Speller::default();
    speller.def(def);
    speller.finish()
}

/// A def's first parent with its arguments, such as `VecOf<Scalar>`.
pub(super) fn of_parent(def: Def<'_>) -> String {
    let mut speller = Speller::default();
    speller.parent(def);
    speller.finish()
}

/// A value on one line.
pub(super) fn of_value(value: ValueRef<'_>) -> String {
    let mut speller = Speller::default();
    speller.value(value);
    speller.finish()
}

/// A dag, with the operands of a wide one on lines of their own. It is cut into runs, each with the
/// positions of the operands that lead to it.
pub(super) fn of_dag(dag: Dag<'_>) -> Vec<(String, Vec<usize>)> {
    let mut speller = Speller { wraps: true, ..Speller::default() };
    speller.value(dag.value());
    let (cuts, mut start) = (std::mem::take(&mut speller.cuts), 0);
    let text = speller.finish();
    let runs = cuts.into_iter().chain([(text.len(), Vec::new())]);
    let runs = runs.map(|(end, path)| (text[std::mem::replace(&mut start, end)..end].to_owned(), path));
    runs.filter(|(run, _)| !run.is_empty()).collect()
}

#[derive(Default)]
struct Speller {
    text: String,
    depth: usize,
    wraps: bool,
    /// Within a list or a class call, a dag is not part of the one that is cut into runs.
    lists: usize,
    path: Vec<usize>,
    /// Where each run ends, and its path.
    cuts: Vec<(usize, Vec<usize>)>,
}

impl Speller {
    fn is_full(&self) -> bool {
        self.text.len() > LONGEST
    }

    fn finish(self) -> String {
        if self.is_full() { self.text + "…" } else { self.text }
    }

    fn value(&mut self, value: ValueRef<'_>) {
        if self.depth == DEEPEST {
            return self.text.push('…');
        }
        self.depth += 1;
        match value.kind() {
            ValueKind::Def(def) => self.def(def),
            ValueKind::Dag(dag) => self.dag(dag),
            ValueKind::List(mut elements) => self.list(['[', ']'], &mut elements),
            _ => self.text += &value.abridged(LONGEST),
        }
        self.depth -= 1;
    }

    fn list(&mut self, [open, close]: [char; 2], values: &mut dyn Iterator<Item = ValueRef<'_>>) {
        self.text.push(open);
        self.lists += 1;
        for (index, value) in values.enumerate() {
            if self.is_full() {
                return;
            }
            self.text += if index == 0 { "" } else { ", " };
            self.value(value);
        }
        self.lists -= 1;
        self.text.push(close);
    }

    /// Ends a run, on the way into the operand at a position or else out of one.
    fn cut(&mut self, into: Option<usize>) {
        if self.wraps && self.lists == 0 {
            self.cuts.push((self.text.len(), self.path.clone()));
            match into {
                Some(position) => self.path.push(position),
                None => _ = self.path.pop(),
            }
        }
    }

    fn def(&mut self, def: Def<'_>) {
        if def.is_class_call() { self.parent(def) } else { self.text += &def.name() }
    }

    fn parent(&mut self, def: Def<'_>) {
        let Some((class, arguments)) = def.parents_with_arguments().into_iter().next() else { return };
        self.text += &class.name();
        let mut with_defaults =
            arguments.iter().zip(class.parameters().map(FieldRef::value).collect::<Vec<_>>());
        let needed = with_defaults.rposition(|(&given, default)| given != default).map_or(0, |last| last + 1);
        if needed > 0 || def.is_class_call() {
            self.list(['<', '>'], &mut arguments.into_iter().take(needed));
        }
    }

    fn dag(&mut self, dag: Dag<'_>) {
        let nests = dag.arguments().any(|argument| argument.value.as_dag().is_some());
        let is_broken = self.wraps && nests && of_value(dag.value()).len() + 2 * self.depth > WIDTH;
        self.text.push('(');
        self.value(dag.operator().value);
        for (index, argument) in dag.arguments().enumerate() {
            if self.is_full() {
                return;
            }
            self.text += if index == 0 { "" } else { "," };
            self.text += &if is_broken { format!("\n{}", "  ".repeat(self.depth)) } else { " ".into() };
            let is_bare_name = argument.name.is_some() && argument.value.is_unset();
            self.cut(Some(index));
            if !is_bare_name {
                self.value(argument.value);
            }
            if let Some(name) = argument.name {
                self.text.extend([if is_bare_name { "$" } else { ":$" }, &name]);
            }
            self.cut(None);
        }
        self.text.push(')');
    }
}
