//! Links each real instruction to the pseudos among its template arguments, and lists what it lacks of theirs.

use super::{FINAL, Loss, REQUIRED, machine};
use tdlab_backend::intern::Map;
use tdlab_backend::names::Symbol;
use tdlab_backend::records::history::{Cause, Onward, Substitutions};
use tdlab_backend::records::{ClassId, Def, DefId, Kind, Origin, Records, Step, Type, TypeKind};
use tdlab_backend::source::Span;
use tdlab_backend::{PerDef, Sliced, Work};

/// Parents followed from a def. A real hierarchy has about ten levels.
const DEPTH: usize = 100;

struct Linker<'a> {
    records: &'a Records,
    is_pseudo: Option<Symbol>,
    /// One of these fields marks a class whose defs could be pseudos.
    marks: Vec<Symbol>,
    /// Whether a class or one of its ancestors takes such a def.
    takes_one: Map<ClassId, bool>,
    /// The pseudos of the def in hand, each with the outermost place that passes it.
    pseudos: Vec<(DefId, Span)>,
    substitutions: Substitutions,
}

/// Finds the losses of the defs that have not been read.
pub(super) fn find_losses(losses: &mut PerDef<Loss>, work: &mut Work<'_>) -> Sliced {
    let records = work.input.records;
    let symbol = |name: &str| records.names.find(name.as_bytes());
    let required: Vec<_> = REQUIRED.into_iter().filter_map(symbol).collect();
    let Some(final_field) = symbol(FINAL).filter(|_| !required.is_empty()) else {
        losses.clear();
        return Ok(());
    };
    let (instruction, is_pseudo) = (records.class("Instruction"), symbol("isPseudo"));
    let marks = required.iter().copied().chain([final_field]).collect();
    let mut linker = Linker {
        records,
        is_pseudo,
        marks,
        takes_one: Map::default(),
        pseudos: Vec::new(),
        substitutions: Substitutions::default(),
    };
    losses.read_all(work, |def, _| {
        let (real, mut out) = (def.id(), Vec::<Loss>::new());
        let is_real = match linker.pseudo_flag(real) {
            Some(is_pseudo) => !is_pseudo,
            None => instruction.is_some_and(|class| def.derives_from(class)),
        };
        let Some(kept) = is_real.then(|| records.field_of_def(real, final_field)).flatten() else {
            return out;
        };
        let Some(kept) = records.parts_of_kind(kept, Kind::List) else { return out };
        linker.link(def);
        for &(pseudo, passed) in &linker.pseudos {
            for &field in &required {
                let Some(value) = records.field_of_def(pseudo, field) else { continue };
                let alone = [value];
                let wanted = records.parts_of_kind(value, Kind::List).unwrap_or(&alone);
                for predicate in wanted.iter().filter(|it| !kept.contains(it)).filter_map(|it| it.as_def()) {
                    let is_known = out.iter().any(|loss| loss.predicate == predicate);
                    if !is_known && !machine::always_holds(records.def_at(predicate)) {
                        out.push(Loss { real, pseudo, predicate, field, passed });
                    }
                }
            }
        }
        out
    })
}

impl<'a> Linker<'a> {
    /// A def's `isPseudo`, if it has that field.
    fn pseudo_flag(&self, def: DefId) -> Option<bool> {
        self.records.field_of_def(def, self.is_pseudo?).map(|flag| self.records.is_true(flag))
    }

    fn could_be_pseudo(&self, ty: Type) -> bool {
        let (records, TypeKind::Record(classes)) = (self.records, ty.kind()) else { return false };
        records.classes_in(classes).iter().any(|&class| {
            let layout = records.class_data(class).body.layout;
            self.marks.iter().any(|&mark| records.layouts.slot(layout, mark).is_some())
        })
    }

    fn takes_pseudo(&mut self, class: ClassId) -> bool {
        if let Some(&known) = self.takes_one.get(&class) {
            return known;
        }
        let records = self.records;
        let takes = |class| records.class_data(class).parameters.iter().any(|it| self.could_be_pseudo(it.ty));
        let mut found = takes(class);
        records.each_superclass(records.class_data(class).body.parents, &mut |class| found |= takes(class));
        self.takes_one.insert(class, found);
        found
    }

    fn link(&mut self, def: Def<'a>) {
        self.pseudos.clear();
        self.substitutions.clear();
        let first =
            self.follow_parents(def.id(), self.records.def_data(def.id()).origin, Onward::default(), 0);
        let expansions = self.substitutions.from(first).filter(|it| matches!(it.cause, Cause::Expansion(_)));
        for onward in expansions.map(|it| it.at).collect::<Vec<_>>() {
            self.read_arguments(def.id(), onward);
        }
    }

    /// Reads the arguments of the parents in a history, and gives all that followed its start.
    fn follow_parents(&mut self, real: DefId, origin: Origin, mut onward: Onward, depth: usize) -> Onward {
        let records = self.records;
        for step in records.origins.steps(origin) {
            let Step::Inherit(id) = step else {
                onward = self.substitutions.before(records, step, None, onward);
                continue;
            };
            let parent = records.origins.inheritance(id);
            if depth < DEPTH && self.takes_pseudo(parent.class) {
                let inner = self.substitutions.through(parent, None, onward);
                self.read_arguments(real, inner);
                self.follow_parents(real, parent.origin, inner, depth + 1);
            }
        }
        onward
    }

    /// Notes the pseudos among the arguments of the first substitution of a list.
    fn read_arguments(&mut self, real: DefId, onward: Onward) {
        let records = self.records;
        let Some(substitution) = self.substitutions.from(onward).next() else { return };
        for (arguments, span) in substitution.cause.binders(records) {
            for &(_, value) in records.origins.arguments(arguments) {
                if records.type_of(value).is_some_and(|ty| self.could_be_pseudo(ty))
                    && let Some(pseudo) = self.substitutions.def(records, real, value, onward)
                    && self.pseudo_flag(pseudo) != Some(false)
                    && self.pseudos.iter().all(|&(known, _)| known != pseudo)
                {
                    self.pseudos.push((pseudo, span));
                }
            }
        }
    }
}
