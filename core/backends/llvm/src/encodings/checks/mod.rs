//! Finds what LLVM's emitter and disassembler refuse, and reports it where the target is written for them.

mod conflicts;
mod operands;
mod reading;
mod registers;
mod shape;

use std::rc::Rc;

use tdlab_backend::Input;
use tdlab_backend::diagnostic::{Diagnostic, count};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId, Records};
use tdlab_backend::source::Span;

use super::encoding::{Encoding, Form, Role, Rules};
use super::flaw::Flaw;
use super::{ENCODED, Encodings, IGNORE_UNDECODABLE};
use crate::target::{Mistake, Model, Shape, Spot};
use operands::Operands;

/// From this many instructions on, a flaw that they owe to one piece of text is one finding.
const CROWD: usize = 4;
/// From this many fields that are no operands on, a target may be taken never to have had an emitter.
const NEVER_EMITTED: usize = 6;
/// The most of the others that such a finding points at.
const MOST_NAMED: usize = 8;
/// The releases whose `InstrInfo` has this gave a field that is no operand to the next operand in turn.
const POSITIONAL: &str = "noNamedPositionallyEncodedOperands";

/// Examines one encoding after another.
pub struct Examiner<'a> {
    records: &'a Records,
    pub rules: Rules,
    /// How often each register class has been met in a field of some bits. Only the first few are kept.
    met: Map<(DefId, u64), usize>,
    /// None for those that cannot be read.
    operands: Map<Shape, Option<Rc<Operands<'a>>>>,
}

impl<'a> Examiner<'a> {
    pub fn new(records: &'a Records, rules: Rules) -> Self {
        Self { records, rules, met: Map::default(), operands: Map::default() }
    }
}

pub fn findings(backend: &Encodings, input: Input<'_>) -> Vec<Diagnostic> {
    let model = input.shared::<Model>();
    let Some(instruction_set) = model.targets.iter().find_map(|target| target.instruction_set) else {
        return Vec::new();
    };
    let mut mistakes = shape::odd_ones(&backend.encodings, input.records);
    let (mut no_operand, mut no_field, mut fields) = (Vec::new(), Vec::new(), Vec::new());
    for encoding in backend.encodings.iter() {
        for flaw in &encoding.flaws {
            match flaw {
                Flaw::Certain(mistake) => mistakes.push(mistake.clone()),
                Flaw::NoOperand(mistake, cause) => no_operand.push((encoding, mistake, *cause)),
                Flaw::NoField(mistake, cause) => no_field.push((encoding, mistake, *cause)),
                Flaw::Registers(field) => fields.push((encoding, field)),
            }
        }
    }
    let fields_astray = no_operand.iter().map(|it| it.2).collect::<Set<_>>().len();
    let no_operand = by_cause(&no_operand, input.records);
    let is_positional = input.records.def_at(instruction_set).get(POSITIONAL).is_some();
    if !is_positional && (fields_astray < NEVER_EMITTED || !is_only_decoded(backend, input.records)) {
        mistakes.extend(no_operand);
        mistakes.extend(registers::check(&fields, model, input.records));
    }
    if !input.settings.is_on(&IGNORE_UNDECODABLE) {
        mistakes.extend(by_cause(&no_field, input.records));
    }
    let mut found = Mistake::report_all(&mut mistakes.iter(), input);
    found.extend(conflicts::report(backend, input));
    found
}

/// What is sure of some new defs, whatever follows them.
pub fn early_findings(backend: &Encodings, input: Input<'_>, defs: &[Def<'_>]) -> Vec<Diagnostic> {
    let (records, mut examiner) = (input.records, Examiner::new(input.records, backend.rules));
    let encoded = defs.iter().filter(|def| ENCODED.iter().any(|class| def.is_a(class)));
    let new: Vec<_> =
        encoded.flat_map(|def| Encoding::read_all(records.def_at(def.id()), &mut examiner)).collect();
    if new.is_empty() {
        return Vec::new();
    }
    // Whether a field without an operand is refused depends on the whole target, unless that had none.
    let flaws = || backend.encodings.iter().flat_map(|encoding| &encoding.flaws);
    let is_named = records.class("InstrInfo").is_some_and(|it| it.field_span(POSITIONAL).is_none())
        && flaws().filter(|flaw| matches!(flaw, Flaw::NoOperand(..))).count() < NEVER_EMITTED;
    let mut mistakes = new.iter().flat_map(|encoding| &encoding.flaws).filter_map(|flaw| match flaw {
        Flaw::Certain(mistake) => Some(mistake),
        Flaw::NoOperand(mistake, _) => is_named.then_some(mistake),
        Flaw::NoField(mistake, _) => (!input.settings.is_on(&IGNORE_UNDECODABLE)).then_some(mistake),
        Flaw::Registers(_) => None,
    });
    let mut found = Mistake::report_all(&mut mistakes, input);
    found.extend(conflicts::repeats(backend, &new, input));
    found
}

/// Whether the target names hooks for a disassembler, and none for an emitter, which it is then unlikely to have.
fn is_only_decoded(backend: &Encodings, records: &Records) -> bool {
    let mut defs = backend.encodings.iter().map(|encoding| records.def_at(encoding.def));
    defs.any(|def| def.text("DecoderMethod").is_some())
        && records.defs_of("Operand").all(|def| def.text("EncoderMethod").is_none())
}

/// The mistakes, with one in the place of each crowd that has a common cause.
fn by_cause(flaws: &[(&Encoding, &Mistake, Span)], records: &Records) -> Vec<Mistake> {
    let (mut places, mut crowds) = (Map::default(), Vec::<Vec<_>>::new());
    for &(encoding, mistake, cause) in flaws {
        let place = *places.entry(cause).or_insert(crowds.len());
        crowds.resize_with(crowds.len().max(place + 1), Vec::new);
        crowds[place].push((encoding, mistake));
    }
    let mut mistakes = Vec::new();
    for crowd in crowds {
        if crowd.len() < CROWD {
            mistakes.extend(crowd.into_iter().map(|(_, mistake)| mistake.clone()));
            continue;
        }
        let (mut first, last) = (crowd[0].1.clone(), MOST_NAMED.min(crowd.len() - 1));
        for (place, (other, _)) in crowd.iter().enumerate().take(last + 1).skip(1) {
            let more = match crowd.len() - 1 - place {
                more @ 1.. if place == last => format!(", and of {}", count(more, "other")),
                _ => String::new(),
            };
            let message = format!("the same is true of {}{more}", other.title(records));
            first = first.with_note(Spot::Def(other.instruction), message);
        }
        mistakes.push(first);
    }
    mistakes
}

impl Encoding {
    fn is_emitted(&self) -> bool {
        self.role != Role::Additional
    }

    fn field_type(&self) -> &'static str {
        if self.form == Form::Variable { "dag Inst" } else { "bits<N> Inst" }
    }
}
