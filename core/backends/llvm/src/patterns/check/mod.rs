//! Checks each def that holds a pattern, and gathers the findings.

mod flags;
mod shadowed;
mod unguarded;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::infer::{Head, Inference, Inferred, Label, mentions_null_frag};
use super::meaning::signature::own_pattern;
use super::meaning::{Effects, Kind};
use super::mistake::{Mistake, Outcome, Place, Spot, Stop};
use super::select::{Essence, Tree};
use super::{Context, Patterns};
use crate::target::Model;
use tdlab_backend::diagnostic::{Diagnostic, Severity};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId, natural_order};
use tdlab_backend::source::Span;
use tdlab_backend::{Input, Sliced, Work, limits};

/// The codes that hold of a target that is not yet whole.
const CERTAIN: [&str; 2] = ["pattern-types", "pattern-operand-count"];
/// The most mistakes that are placed in the text. One slip in a multiclass can make very many.
const MOST_PLACED: usize = 2_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Fragment,
    Instruction,
    Pattern,
    Defaults,
}

impl Role {
    /// The root of a def's source.
    fn source(self, def: DefId) -> Spot {
        let (field, number) = if self == Self::Instruction { ("Pattern", 1) } else { ("PatternToMatch", 0) };
        Spot::Piece(Place { def, field, number })
    }
}

/// What the checks of the whole target need of a pattern. It names defs, so that it outlives them.
#[derive(Default)]
pub struct Summary {
    /// The opcodes, or the intrinsics, at which it is tried.
    pub roots: Vec<Rc<str>>,
    /// Those of each alternative, without repeats.
    pub effects: Vec<Effects>,
    pub instructions: Vec<Rc<str>>,
    /// That of its one alternative, if it can match and its types are the same in every mode.
    pub essence: Option<Essence>,
    operations: unguarded::Operations,
}

pub struct Checked {
    pub role: Role,
    digest: u64,
    pub outcome: Outcome<Rc<Summary>>,
    warnings: Vec<Mistake>,
}

/// Whether LLVM comes to a pattern before an earlier def's. It takes instructions' own first, and then the others by name.
fn is_read_before((role, def): (Role, Def<'_>), (earlier_role, earlier): (Role, Def<'_>)) -> bool {
    earlier_role == Role::Pattern
        && (role == Role::Instruction || natural_order(def.name_bytes(), earlier.name_bytes()).is_lt())
}

/// The opcodes, or the intrinsic, that a source with this root matches.
pub fn roots_of(label: &Label) -> Vec<Rc<str>> {
    match (label.operator(), label.kind()) {
        (_, Some(Kind::Node(node))) => vec![node.opcode.clone()],
        (_, Some(Kind::Complex(complex))) => complex.roots.clone(),
        (Some(operator), _) => vec![operator.name.clone()],
        _ => vec!["ISD::Constant".into()],
    }
}

fn summarise(inference: &Inference<'_>, inferred: &Inferred) -> Summary {
    let (mut summary, graph) = (Summary::default(), &inference.graph);
    for &source in &inferred.sources {
        let effects = graph.under(&[source]).into_iter().map(|node| {
            let label = inference.label(node);
            match label.kind() {
                Some(Kind::Node(node)) => node.effects,
                Some(Kind::Intrinsic(call)) => call.effects,
                Some(Kind::Complex(complex)) if label.is_leaf() => complex.effects,
                _ => Effects::default(),
            }
        });
        let effects = effects.fold(Effects::default(), Effects::with);
        summary.effects.extend(Some(effects).filter(|it| !summary.effects.contains(it)));
        for root in roots_of(inference.label(source)) {
            summary.roots.extend(Some(root).filter(|it| !summary.roots.contains(it)));
        }
    }
    summary.operations = unguarded::Operations::of(inference, &inferred.sources);
    for node in graph.under(inferred.result.as_slice()) {
        if let Head::Apply(operator) = &inference.label(node).head
            && let Kind::Instruction(_) = operator.kind
        {
            summary.instructions.push(operator.name.clone());
        }
    }
    let is_modal = || graph.slots.iter().any(|slot| inference.context.table().is_modal(slot.types));
    if let (&[source], Some(result)) = (&inferred.sources[..], inferred.result.filter(|_| !is_modal())) {
        summary.essence =
            Some(Essence::of(&Tree::of(graph, source), &Tree::of(graph, result))).filter(|it| !it.is_off);
    }
    summary
}

impl Context<'_> {
    /// A digest of all that the check of a def reads; none if it has nothing to check.
    fn digest_of(&self, def: Def<'_>, role: Role) -> Option<u64> {
        let mut hasher = DefaultHasher::new();
        let dags = match role {
            Role::Fragment => [None, None],
            Role::Instruction => [Some(own_pattern(def)?), None],
            Role::Pattern => [
                Some(def.get("PatternToMatch").filter(|&it| !mentions_null_frag(it))?),
                def.get("ResultInstrs"),
            ],
            Role::Defaults => [def.get("DefaultOps"), None],
        };
        let own = matches!(role, Role::Fragment | Role::Instruction).then(|| self.operator(def).digest);
        (role, own).hash(&mut hasher);
        dags.into_iter().flatten().for_each(|dag| self.digest(def.id(), dag, &mut hasher, &mut |_| {}));
        Some(hasher.finish())
    }

    fn infer(self, def: Def<'_>, role: Role) -> Outcome<(Summary, Vec<Mistake>)> {
        let mut inference = Inference::new(self, def.id());
        let inferred = match role {
            Role::Fragment => {
                let operator = self.operator(def);
                let Kind::Fragment(fragment) = &operator.kind else { return Ok(Default::default()) };
                if fragment.is_result && !self.shared.is_whole {
                    return Ok(Default::default());
                }
                let body = fragment.own_body(self, &operator).as_ref().map_err(Stop::clone)?;
                let clash = body.clash.iter().filter(|(_, is_certain)| *is_certain);
                let warnings =
                    clash.map(|(clash, _)| Mistake { severity: Severity::Warning, ..(**clash).clone() });
                let flaw = body.flaw.iter().map(|(flaw, _)| flaw.clone());
                return Ok((Summary::default(), warnings.chain(flaw).take(1).collect()));
            }
            Role::Defaults => inference.defaults(def).map(|()| Inferred::default())?,
            _ if self.shared.is_whole => inference.pattern(def)?,
            _ => inference.sketch(def)?,
        };
        Ok((summarise(&inference, &inferred), inferred.warnings))
    }
}

impl Patterns {
    pub(super) fn check_defs(&mut self, work: &mut Work<'_>, model: &Model) -> Sliced {
        let Self { shared, checked, sound, inferences, .. } = self;
        let context = Context { input: work.input, model, shared };
        let mut roles = vec![
            ("Instruction", Role::Instruction),
            ("Pattern", Role::Pattern),
            ("PatFrags", Role::Fragment),
        ];
        roles.extend(shared.is_whole.then_some(("OperandWithDefaultOps", Role::Defaults)));
        let records = work.input.records;
        let roles: Vec<_> =
            roles.into_iter().filter_map(|(class, role)| Some((records.class(class)?, role))).collect();
        let mut check = |def: Def<'_>, role| {
            let mut entry =
                Checked { role, digest: 0, outcome: Err(Stop::Uses(def.id())), warnings: Vec::new() };
            if role == Role::Instruction
                && context.shared.is_whole
                && matches!(context.operator(def).kind, Kind::Faulty)
            {
                return Some(entry);
            }
            entry.digest = context.digest_of(def, role)?;
            if let Some(summary) = sound.get(&entry.digest) {
                return Some(Checked { outcome: Ok(summary.clone()), ..entry });
            }
            *inferences += 1;
            entry.outcome = context.infer(def, role).map(|(summary, warnings)| {
                let summary = Rc::new(summary);
                sound.extend(warnings.is_empty().then(|| (entry.digest, summary.clone())));
                entry.warnings = warnings;
                summary
            });
            Some(entry)
        };
        checked.read_all(work, |def, _| {
            let roles = roles.iter().filter(|(class, _)| def.derives_from(*class));
            roles.filter_map(|&(_, role)| check(def, role)).collect::<Vec<_>>()
        })?;
        // What a half-typed statement has cost will be back in a moment, so it is not forgotten at once.
        if work.input.is_complete() && !work.input.has_errors() && sound.len() > checked.len() * 2 {
            let live: Set<_> = checked.iter().map(|entry| entry.digest).collect();
            sound.retain(|digest, _| live.contains(digest));
        }
        Ok(())
    }

    /// Each def with a finding of its own that stopped a check, with the def checked and whether that is a fragment.
    pub fn faulty_uses(&self) -> impl Iterator<Item = (DefId, DefId, bool)> {
        self.checked.with_defs().filter_map(|(user, entry)| match entry.outcome {
            Err(Stop::Uses(used)) => Some((used, user, entry.role == Role::Fragment)),
            _ => None,
        })
    }

    /// The findings, each with the nodes that have a part in it. A mistake that many records share is one finding.
    pub fn findings(&self, input: Input<'_>, model: &Model) -> Vec<(Vec<DefId>, Diagnostic)> {
        let (is_whole, mut findings) = (self.shared.is_whole, Vec::new());
        let mut places = Map::<(Span, &str), (usize, usize)>::default();
        let mut users = Map::default();
        for (used, user, _) in self.faulty_uses().filter(|(_, _, is_fragment)| !is_fragment) {
            users.entry(used).or_insert(user);
        }
        let is_sound = self.checked.iter().all(|entry| entry.outcome.is_ok() || entry.role == Role::Fragment);
        let can_weigh = is_whole && is_sound && input.is_complete() && !input.has_errors();
        let mut joint = if can_weigh { flags::check(self, input, model) } else { Vec::new() };
        joint.extend(shadowed::check(self, input));
        joint.extend(if can_weigh { unguarded::check(self, input) } else { Vec::new() });
        let errors = self.checked.with_defs().filter_map(|(def, entry)| match &entry.outcome {
            Err(Stop::Mistake(mistake)) => Some((def, &**mistake)),
            _ => None,
        });
        let warnings =
            self.checked.with_defs().flat_map(|(def, entry)| entry.warnings.iter().map(move |it| (def, it)));
        let mistakes = errors.chain(joint.iter().map(|(def, mistake)| (*def, mistake))).chain(warnings);
        for (def, mistake) in
            mistakes.filter(|(_, it)| is_whole || CERTAIN.contains(&it.code)).take(MOST_PLACED)
        {
            let (at, times) =
                places.entry((mistake.spot.spans(input).1, mistake.code)).or_insert((findings.len(), 0));
            *times += 1;
            if *at < findings.len() {
                continue;
            }
            let mut finding = mistake.report(input.records.def_at(def), input);
            if let Some(&user) = users.get(&def).filter(|_| !finding.is_error()) {
                finding.severity = Severity::Error;
                finding = finding.with_note(
                    input.records.def_at(user).span(),
                    "it is used here, so `-gen-dag-isel` stops",
                );
            }
            findings.push((mistake.about.clone(), finding));
            if findings.len() >= limits::ERRORS {
                break;
            }
        }
        for (at, times) in places.into_values().filter(|&(_, times)| times > 1) {
            let finding = &mut findings[at].1;
            *finding = finding
                .clone()
                .with_note(finding.span, format!("this text gives that finding {times} times"));
        }
        findings
    }
}
