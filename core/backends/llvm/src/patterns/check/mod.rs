//! Checks each def that holds a pattern, and gathers the findings.

mod flags;
mod shadowed;
mod shapes;
mod unguarded;

use std::rc::Rc;

use super::essence::Essence;
use super::infer::operator::{Effects, Kind};
use super::infer::{Graph, Head, Inference, Inferred, Label, NodeId};
use super::mistake::{Mistake, Outcome, Place, Spot, Stop};
use super::types::Table;
use super::{Context, Patterns};
use crate::target::Model;
use shapes::{Outline, Shapes, Solved};
use tdlab_backend::diagnostic::{Diagnostic, Severity};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Class, Def, DefId, natural_order};
use tdlab_backend::source::Span;
use tdlab_backend::{Input, Sliced, Work, limits};

/// The codes that hold of a target that is not yet whole.
const CERTAIN: [&str; 2] = ["pattern-types", "pattern-operand-count"];
/// The most mistakes that are placed in the text. One slip in a multiclass can make very many.
const MOST_PLACED: usize = 2_000;
/// The classes that hold patterns.
const ROLES: [(&str, Role); 4] = [
    ("Instruction", Role::Instruction),
    ("Pattern", Role::Pattern),
    ("PatFrags", Role::Fragment),
    ("OperandWithDefaultOps", Role::Defaults),
];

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

/// What spares a pattern its inference.
#[derive(Default)]
pub struct Memory {
    /// By the digest of their outlines.
    pub sound: Map<u64, Rc<Summary>>,
    pub shapes: Shapes,
    /// How many defs have not been among the sound ones so far.
    pub inferences: usize,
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

impl Summary {
    fn of(table: &Table, Solved { graph, sources, result, is_modal }: &Solved) -> Self {
        let mut summary =
            Self { operations: unguarded::Operations::of(table, graph, sources), ..Self::default() };
        for &source in sources {
            let effects = effects_of(graph, source);
            summary.effects.extend(Some(effects).filter(|it| !summary.effects.contains(it)));
            let roots = roots_of(&graph.nodes[source].label);
            if summary.roots.is_empty() && roots.len() == 1 {
                summary.roots = roots;
                continue;
            }
            for root in roots {
                summary.roots.extend(Some(root).filter(|it| !summary.roots.contains(it)));
            }
        }
        for node in graph.under(result.as_slice()) {
            if let Head::Apply(operator) = &graph.nodes[node].label.head
                && let Kind::Instruction(_) = operator.kind
            {
                summary.instructions.push(operator.name.clone());
            }
        }
        if let (&[source], Some(result), false) = (&sources[..], *result, is_modal) {
            summary.essence = Some(Essence::of((graph, source), (graph, result))).filter(|it| !it.is_off);
        }
        summary
    }
}

fn effects_of(graph: &Graph, source: NodeId) -> Effects {
    let effects = graph.under(&[source]).into_iter().map(|node| {
        let label = &graph.nodes[node].label;
        match label.kind() {
            Some(Kind::Node(node)) => node.effects,
            Some(Kind::Intrinsic(call)) => call.effects,
            Some(Kind::Complex(complex)) if label.is_leaf() => complex.effects,
            _ => Effects::default(),
        }
    });
    effects.fold(Effects::default(), Effects::with)
}

impl Context<'_> {
    /// The typed pattern of a def, unless it is a fragment, and the warnings.
    fn infer(self, def: Def<'_>, role: Role) -> Outcome<(Option<Solved>, Vec<Mistake>)> {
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
                return Ok((None, warnings.chain(flaw).take(1).collect()));
            }
            Role::Defaults => inference.defaults(def).map(|()| Inferred::default())?,
            _ if self.shared.is_whole => inference.pattern(def)?,
            _ => inference.sketch(def)?,
        };
        Ok((Some(Solved::of(inference, &inferred)), inferred.warnings))
    }

    /// The classes whose defs are checked, and as what.
    fn roles(&self) -> Vec<(Class<'_>, Role)> {
        let roles = ROLES.iter().filter(|(_, role)| self.shared.is_whole || *role != Role::Defaults);
        roles.filter_map(|&(class, role)| Some((self.input.records.class(class)?, role))).collect()
    }
}

impl Memory {
    fn check(&mut self, context: Context<'_>, def: Def<'_>, role: Role) -> Option<Checked> {
        let mut entry = Checked { role, digest: 0, outcome: Err(Stop::Uses(def.id())), warnings: Vec::new() };
        if role == Role::Instruction && context.shared.is_whole && context.signature(def).is_none() {
            return Some(entry);
        }
        let outline = Outline::of(context, def, role)?;
        entry.digest = outline.digest;
        if let Some(summary) = self.sound.get(&entry.digest) {
            return Some(Checked { outcome: Ok(summary.clone()), ..entry });
        }
        self.inferences += 1;
        let mut infer = |shapes: &mut Shapes| {
            let (solved, warnings) = context.infer(def, role)?;
            let summary = solved.as_ref().map(|it| Summary::of(context.table(), it)).unwrap_or_default();
            if let Some(solved) = solved.filter(|_| warnings.is_empty()) {
                shapes.add(def, &outline, solved);
            }
            entry.warnings = warnings;
            Ok(summary)
        };
        let summary = self.shapes.summary(context, &outline).map_or_else(|| infer(&mut self.shapes), Ok);
        entry.outcome = summary.map(Rc::new);
        if let (Ok(summary), []) = (&entry.outcome, &entry.warnings[..]) {
            self.sound.insert(entry.digest, summary.clone());
        }
        Some(entry)
    }
}

impl Checked {
    fn mistakes(&self) -> impl Iterator<Item = &Mistake> {
        let error = if let Err(Stop::Mistake(mistake)) = &self.outcome { Some(&**mistake) } else { None };
        error.into_iter().chain(&self.warnings)
    }
}

impl Patterns {
    pub(super) fn check_defs(&mut self, work: &mut Work<'_>, model: &Model) -> Sliced {
        let Self { shared, checked, memory, .. } = self;
        let context = Context { input: work.input, model, shared };
        let roles = context.roles();
        checked.read_classes(work, &ROLES.map(|(class, _)| class), |def, _| {
            let roles = roles.iter().filter(|(class, _)| def.derives_from(*class));
            roles.filter_map(|&(_, role)| memory.check(context, def, role)).collect::<Vec<_>>()
        })?;
        memory.shapes = Shapes::default();
        let sound = &mut memory.sound;
        // What a half-typed statement has cost will be back in a moment, so it is not forgotten at once.
        if work.input.is_complete() && !work.input.has_errors() && sound.len() > checked.len() * 2 {
            let live: Set<_> = checked.iter().map(|entry| entry.digest).collect();
            sound.retain(|digest, _| live.contains(digest));
        }
        Ok(())
    }

    /// The mistakes that some defs have on their own.
    pub(super) fn findings_of(&self, input: Input<'_>, defs: &[Def<'_>]) -> Vec<Diagnostic> {
        let context = self.context(input, input.shared());
        let (roles, mut memory) = (context.roles(), Memory::default());
        let (mut findings, mut places) = (Vec::new(), Set::default());
        for &def in defs {
            let roles = roles.iter().filter(|(class, _)| def.derives_from(*class));
            for entry in roles.filter_map(|&(_, role)| memory.check(context, def, role)) {
                let new = entry.mistakes().filter(|it| places.insert((it.spot.spans(input).1, it.code)));
                findings.extend(new.map(|mistake| mistake.report(def, input)));
            }
        }
        findings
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
