//! The predicates on instructions from which LLVM writes C++: those of variants, and its named functions.

use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::Def;

use super::{Checker, repeats};
use crate::scheduling::fields::{self, named, this};
use crate::scheduling::kinds::Shape;
use crate::target::{Mistake, Spot};

/// The fields through which one predicate or statement holds others.
const PARTS: [&str; 7] = ["Pred", "Predicates", "Body", "Cases", "CaseStmt", "DefaultCase", "DefaultValue"];
/// LLVM's classes of predicates and statements that say nothing by themselves.
const ABSTRACT: [&str; 5] =
    ["MCInstPredicate", "MCStatement", "MCOperandPredicate", "CheckOperandBase", "CheckPredicateSequence"];

fn error(def: Def<'_>, spot: Spot, message: String) -> Mistake {
    Mistake::error("sched-predicate", def, spot, message)
}

impl<'a> Checker<'a> {
    pub(super) fn predicates(&mut self) {
        for (class, field) in [("TIIPredicate", "FunctionName"), ("STIPredicateDecl", "Name")] {
            let names = self
                .watched(class)
                .into_iter()
                .filter_map(|def| Some((def.string(field).ok()?.into_owned(), def)));
            for (name, def, first) in repeats(&mut { names }) {
                let error = error(
                    def,
                    Spot::field(def, field),
                    format!("there is already a `{class}` named \"{name}\""),
                );
                self.found.push(error.with_note(Spot::field(first, field), "the first is here"));
            }
        }
        for class in self.watched("InstructionEquivalenceClass") {
            if fields::defs(class, "Opcodes").next().is_none() {
                self.found.push(error(
                    class,
                    Spot::field(class, "Opcodes"),
                    format!("{} lists no instruction", this(class)),
                ));
            }
        }
        let mut roots = self.watched("TIIPredicate");
        roots.extend(self.equivalences());
        for (kind, read) in self.catalog.kinds.all.with_defs() {
            if let Shape::Variant { choices, .. } = &read.shape
                && self.used.contains(&kind)
            {
                roots.extend(choices.iter().map(|choice| self.def(choice.predicate)));
                self.mixed_choices(self.def(kind), read.is_write);
            }
        }
        let mut seen = Set::default();
        while let Some(def) = roots.pop() {
            if seen.insert(def.id()) {
                self.found.extend(flaw(def));
                roots.extend(
                    PARTS.iter().flat_map(|field| fields::defs(def, field).chain(fields::def(def, field))),
                );
            }
        }
    }

    /// A variant of writes selects only writes, and one of reads only reads.
    fn mixed_choices(&mut self, variant: Def<'a>, is_write: bool) {
        for (choice_place, choice) in fields::defs(variant, "Variants").enumerate() {
            let selected = fields::defs(choice, "Selected").enumerate();
            for (place, kind) in selected.filter(|it| self.catalog.kinds.get(it.1.id()).is_write != is_write)
            {
                let [own, other] = if is_write { ["write", "read"] } else { ["read", "write"] };
                let message =
                    format!("{} is a {other}, but {} chooses among {own}s", named(kind), this(variant));
                let spot = Spot::element(variant, "Variants", choice_place)
                    .then(tdlab_backend::point::Step::Field("Selected"))
                    .then(tdlab_backend::point::Step::Element(place));
                self.found.push(Mistake::error("sched-variant", variant, spot, message));
            }
        }
    }

    /// Checks that each function has one answer for an instruction in a model, and gives the predicates of all.
    fn equivalences(&mut self) -> Vec<Def<'a>> {
        let (mut predicates, mut first) = (Vec::new(), Map::default());
        for function in self.catalog.members_of(self.records, "STIPredicate") {
            let Some(declaration) = fields::def(function, "Declaration") else { continue };
            predicates.push(declaration);
            for class in fields::defs(function, "Classes") {
                predicates.extend(fields::def(class, "Predicate"));
                if let Some(place) = fields::ints(class, "OperandIndices").iter().position(|&index| index < 0)
                {
                    let spot = Spot::element(class, "OperandIndices", place);
                    self.found.push(error(class, spot, "the index of an operand cannot be negative".into()));
                }
                for (place, opcode) in fields::defs(class, "Opcodes").enumerate() {
                    let spot = Spot::element(class, "Opcodes", place);
                    if let Some(earlier) =
                        first.insert((declaration.id(), fields::model(function), opcode.id()), spot.clone())
                    {
                        let message = format!(
                            "{} is listed twice for {} in one model",
                            named(opcode),
                            named(declaration)
                        );
                        self.found.push(error(class, spot, message).with_note(earlier, "it is also here"));
                    }
                }
            }
        }
        predicates
    }
}

/// Why no C++ can be written for a predicate or a statement.
fn flaw(def: Def<'_>) -> Option<Mistake> {
    let is_empty = |field| def.list(field).is_ok_and(|list| list.len() == 0);
    if let Some(field) = ["Predicates", "ValidOpcodes"].into_iter().find(|field| is_empty(field)) {
        let mistake = error(def, Spot::field(def, field), format!("{} has nothing to test", this(def)));
        // Only a build of LLVM with assertions stops at the others.
        return Some(match def.is_a("SchedPredicateCombiner") {
            true => mistake,
            false => mistake.demoted().with_help("the C++ made from it will not compile"),
        });
    }
    let classes = def.superclasses();
    let root = classes.iter().find(|class| ABSTRACT[..2].contains(&&*class.name()))?;
    let is_known =
        classes.iter().any(|it| it.span().source == root.span().source && !ABSTRACT.contains(&&*it.name()));
    let message = format!("{} is of no class of `{}` that LLVM can write C++ for", this(def), root.name());
    (!is_known).then(|| error(def, Spot::def(def), message))
}
