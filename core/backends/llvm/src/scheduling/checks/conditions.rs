//! The dags with which predicates tell the assembler and the disassembler which features they mean.

use tdlab_backend::point::Step;
use tdlab_backend::records::{Def, ValueRef};

use super::Checker;
use crate::scheduling::fields::{self, named};
use crate::target::{Mistake, Spot};

const FIELD: &str = "AssemblerCondDag";
/// The most operators and features that are read of one condition, and how deep.
const MOST_PARTS: usize = 10_000;
const DEEPEST: usize = 64;

/// The way to a piece that is wrong, from the piece outwards, and what is wrong with it.
type Flaw = (Vec<Step<'static>>, String);

impl<'a> Checker<'a> {
    pub(super) fn conditions(&mut self) {
        for predicate in self.watched("Predicate") {
            let is_for_assembler = fields::is_on(predicate, "AssemblerMatcherPredicate");
            let is_emitted =
                is_for_assembler && predicate.string("CondString").is_ok_and(|code| !code.is_empty());
            let condition = match predicate.dag(FIELD) {
                Ok(dag) => dag.value(),
                Err(error) => {
                    self.found.extend(is_emitted.then(|| Mistake::wrong_shape(predicate, error)));
                    continue;
                }
            };
            let general = flaw(condition, 0, &mut 0);
            let for_alias = flaw_for_alias(condition).filter(|_| is_for_assembler);
            let decoded = general.as_ref().and_then(|_| self.decoded_with(predicate));
            let user = decoded.or_else(|| for_alias.as_ref().and_then(|_| self.printed_with(predicate)));
            let Some((path, problem)) = general.clone().or(for_alias.filter(|_| user.is_some())) else {
                continue;
            };
            let spot = Spot::Piece(predicate.id(), FIELD, path.into_iter().rev().collect());
            let message = format!("in the assembler's condition for {}, {problem}", named(predicate));
            let mistake = Mistake::error("assembler-condition", predicate, spot, message);
            match user {
                Some(user) => self.found.push(mistake.with_note(user, "it is needed here")),
                None if is_emitted => {
                    self.found.push(mistake.demoted().with_help("the C++ made from it will not compile"))
                }
                None => {}
            }
        }
    }

    /// Where an instruction that the disassembler knows lists a predicate.
    fn decoded_with(&self, predicate: Def<'a>) -> Option<Spot> {
        let is_decoded = |&def: &Def<'_>| {
            let is_left_out =
                ["isPseudo", "isCodeGenOnly", "isAsmParserOnly"].iter().any(|it| fields::is_on(def, it));
            !is_left_out && def.get("Inst").is_some() && fields::is_on(def, "Size")
        };
        let instructions = self.catalog.opcodes.defs.iter().map(|&def| self.def(def));
        instructions.filter(is_decoded).find_map(|def| use_of(def, predicate))
    }

    /// Where an alias lists a predicate, if the printer both uses the alias and is told the features.
    fn printed_with(&self, predicate: Def<'a>) -> Option<Spot> {
        let target = *self.watched("Target").first()?;
        fields::defs(target, "AssemblyWriters").next().filter(|&it| fields::is_on(it, "PassSubtarget"))?;
        let is_printed = |&alias: &Def<'_>| fields::int(alias, "EmitPriority").is_some_and(|it| it > 0);
        self.watched("InstAlias").into_iter().filter(is_printed).find_map(|alias| use_of(alias, predicate))
    }
}

fn use_of(user: Def<'_>, predicate: Def<'_>) -> Option<Spot> {
    Some(Spot::element(user, "Predicates", fields::defs(user, "Predicates").position(|it| it == predicate)?))
}

fn flaw(value: ValueRef<'_>, depth: usize, parts: &mut usize) -> Option<Flaw> {
    *parts += 1;
    if depth > DEEPEST || *parts > MOST_PARTS {
        return None;
    }
    let Some(dag) = value.as_dag() else {
        let is_feature = value.as_def().is_some_and(|def| def.is_a("SubtargetFeature"));
        return (!is_feature)
            .then(|| (Vec::new(), format!("`{}` is not a `SubtargetFeature`", value.abridged(40))));
    };
    let operator = dag.operator().value.abridged(40);
    match (operator.as_str(), dag.arguments().len()) {
        ("not", 1) | ("all_of" | "any_of", 1..) => {
            dag.arguments().enumerate().find_map(|(place, operand)| {
                let (mut path, problem) = flaw(operand.value, depth + 1, parts)?;
                path.push(Step::Operand(place));
                Some((path, problem))
            })
        }
        ("not", _) => Some((Vec::new(), "`not` takes one operand".into())),
        ("all_of" | "any_of", _) => Some((Vec::new(), format!("`{operator}` needs at least one feature"))),
        _ => Some((vec![Step::Operator], format!("`{operator}` is none of `all_of`, `any_of` and `not`"))),
    }
}

/// The printer of aliases knows only a flat list of features and their negations.
fn flaw_for_alias(condition: ValueRef<'_>) -> Option<Flaw> {
    let problem =
        "an alias that is printed allows only one `all_of` or `any_of`, of features and `(not Feature)`s";
    let dag = condition.as_dag()?;
    let operator = dag.operator().value.abridged(40);
    if !matches!(operator.as_str(), "all_of" | "any_of") || dag.arguments().len() == 0 {
        return Some((vec![Step::Operator], problem.into()));
    }
    let is_flat = |value: ValueRef<'_>| {
        value.as_dag().is_none_or(|dag| {
            let negates = dag.operator().value.abridged(40) == "not" && dag.arguments().len() == 1;
            negates
                && dag.arguments().all(|it| it.value.as_def().is_some_and(|it| it.is_a("SubtargetFeature")))
        }) && value.as_def().is_none_or(|def| def.is_a("SubtargetFeature"))
    };
    let is_allowed = |place, value: ValueRef<'_>| match value.as_dag() {
        // The second of two alternatives is spliced in, whatever its operator.
        Some(rest) if operator == "any_of" && (place, dag.arguments().len()) == (1, 2) => {
            rest.arguments().all(|it| is_flat(it.value))
        }
        _ => is_flat(value),
    };
    let (place, _) = dag.arguments().enumerate().find(|(place, it)| !is_allowed(*place, it.value))?;
    Some((vec![Step::Operand(place)], problem.into()))
}
