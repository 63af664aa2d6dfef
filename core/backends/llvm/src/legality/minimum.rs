//! The rules that every GlobalISel target must have, and which of them are missing.

use std::collections::BTreeMap;

use super::low_level_type::{LowLevelType, Type};
use super::rule::{Bitcast, Index, Origin, Rule};
use tdlab_backend::diagnostic::{Diagnostic, Note};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::source::{Sources, Span};

/// The opcodes that the minimum speaks of, in the order in which they are checked and shown.
pub const OPCODES: [&str; 7] =
    ["G_IMPLICIT_DEF", "G_PHI", "G_ANYEXT", "G_TRUNC", "G_BITCAST", "G_FRAME_INDEX", "G_BLOCK_ADDR"];

/// More pairs than this are not listed: the first few show that a whole rule is missing.
const MOST_HOLES: usize = 1000;

/// Something that must be legal and is not.
pub struct Hole {
    pub opcode: &'static str,
    /// For each type index. Empty if a pointer is wanted and no rule names one.
    pub types: Vec<Type>,
    pub finding: Diagnostic,
}

/// A type with the first rule that produces it, or the first that consumes it.
#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub ty: &'a Type,
    rule: &'a Rule,
    verb: &'static str,
}

pub struct TypeSets<'a> {
    pub produced: BTreeMap<LowLevelType, Use<'a>>,
    pub consumed: BTreeMap<LowLevelType, Use<'a>>,
}

impl<'a> TypeSets<'a> {
    pub fn of(rules: &[&'a Rule]) -> Self {
        // An opcode that does some work explains a type better than one of the minimum does.
        let (minimum, working): (Vec<&Rule>, Vec<&Rule>) =
            rules.iter().partition(|rule| OPCODES.contains(&rule.opcode.as_str()));
        let set = |verb, counts: fn(&Index) -> bool| {
            let mut set = BTreeMap::new();
            for &rule in working.iter().chain(&minimum) {
                for ty in rule.indices.iter().filter(|index| counts(index)).flat_map(|index| &index.types) {
                    set.entry(ty.shape).or_insert(Use { ty, rule, verb });
                }
            }
            set
        };
        Self {
            produced: set("produces", |index| index.is_produced),
            consumed: set("consumes", |index| index.is_consumed),
        }
    }

    /// Each type of either set, once.
    pub fn all(&self) -> BTreeMap<LowLevelType, Use<'a>> {
        let mut all = BTreeMap::new();
        all.extend(self.consumed.iter().chain(&self.produced));
        all
    }
}

impl Use<'_> {
    fn reason(&self) -> String {
        format!("which `{}` {}", self.rule.opcode, self.verb)
    }
}

struct Audit<'a> {
    by_opcode: Map<&'a str, Vec<&'a Rule>>,
    sources: &'a Sources,
    holes: Vec<Hole>,
}

pub fn holes(rules: &[&Rule], bitcasts: &[&Bitcast], sources: &Sources) -> Vec<Hole> {
    let mut audit = Audit { by_opcode: Map::default(), sources, holes: Vec::new() };
    for &rule in rules {
        audit.by_opcode.entry(&rule.opcode).or_default().push(rule);
    }
    let sets = TypeSets::of(rules);
    let all = sets.all();

    for (opcode, code, set) in
        [("G_IMPLICIT_DEF", "missing-implicit-def", &sets.produced), ("G_PHI", "missing-phi", &all)]
    {
        for each in set.values() {
            let claim = format!("for `{}`, {}", each.ty.name, each.reason());
            audit.require(opcode, code, &[each.ty], &each.rule.origin, &claim);
        }
    }
    let scalars = |set: &BTreeMap<LowLevelType, _>| -> Vec<(i64, _)> {
        set.iter().filter_map(|(shape, &each)| Some((shape.scalar_bits()?, each))).collect()
    };
    let (sources, results) = (scalars(&sets.produced), scalars(&sets.consumed));
    let pairs = sources.iter().flat_map(|source| results.iter().map(move |result| (source, result)));
    for (&(from_bits, from), &(to_bits, to)) in pairs.filter(|(from, to)| from.0 != to.0) {
        let (from, to): (Use<'_>, Use<'_>) = (from, to);
        let (opcode, code) =
            if from_bits < to_bits { ("G_ANYEXT", "missing-anyext") } else { ("G_TRUNC", "missing-trunc") };
        let claim =
            format!("from `{}`, {}, to `{}`, {}", from.ty.name, from.reason(), to.ty.name, to.reason());
        if let Some(finding) = audit.require(opcode, code, &[to.ty, from.ty], &from.rule.origin, &claim) {
            let message = format!("this rule consumes `{}`", to.ty.name);
            finding.notes.push(Note { span: to.rule.origin.span, message });
        }
        if audit.holes.len() > MOST_HOLES {
            break;
        }
    }
    let mut declared = Set::default();
    for Bitcast { origin, result, source } in bitcasts {
        if declared.insert((result.shape, source.shape)) {
            let claim = format!("from `{}` to `{}`, which changes bits", source.name, result.name);
            audit.require("G_BITCAST", "missing-bitcast", &[result, source], origin, &claim);
        }
    }
    let pointer = all.values().find(|each| each.ty.shape.is_pointer());
    if let Some(rule) = pointer.map(|each| each.rule).or(rules.first().copied()) {
        audit.require_some("G_FRAME_INDEX", "missing-frame-index", pointer.map(|each| each.ty), &rule.origin);
        audit.require_some("G_BLOCK_ADDR", "missing-block-addr", pointer.map(|each| each.ty), &rule.origin);
    }
    audit.holes
}

impl Audit<'_> {
    /// The finding, if `opcode` is not legal for `types`.
    fn require(
        &mut self,
        opcode: &'static str,
        code: &'static str,
        types: &[&Type],
        origin: &Origin,
        claim: &str,
    ) -> Option<&mut Diagnostic> {
        let shapes: Vec<_> = types.iter().map(|ty| ty.shape).collect();
        if self.by_opcode.get(opcode).is_some_and(|rules| rules.iter().any(|rule| rule.allows(&shapes))) {
            return None;
        }
        self.add(opcode, types, origin, origin.warning(code, format!("`{opcode}` is not legal {claim}")));
        self.holes.last_mut().map(|hole| &mut hole.finding)
    }

    fn require_some(
        &mut self,
        opcode: &'static str,
        code: &'static str,
        pointer: Option<&Type>,
        origin: &Origin,
    ) {
        if !self.by_opcode.contains_key(&opcode) {
            let warning = origin
                .warning(code, format!("`{opcode}` is legal for no type, and every target needs it for one"));
            self.add(opcode, pointer.as_slice(), origin, warning);
        }
    }

    fn add(&mut self, opcode: &'static str, types: &[&Type], origin: &Origin, warning: Diagnostic) {
        let lists: Vec<_> = types.iter().map(|ty| format!("[{}]", ty.name)).collect();
        let finding = if types.is_empty() {
            warning.with_help(format!(
                "add `def p0 : PtrValueType<i64, 0>;` and `def : Legal<[{opcode}], [[p0]]>;`"
            ))
        } else {
            // The end of the file is outside every loop and multiclass, and after every type.
            let line = format!("def : Legal<[{opcode}], [{}]>;", lists.join(", "));
            let text = self.sources.text(origin.statement.source);
            let end = Span { end: text.len() as u32, ..origin.statement }.after();
            let lead = if text.ends_with(b"\n") { "" } else { "\n" };
            warning.with_help(format!("add `{line}`")).with_fix(
                "Add the missing rule",
                end,
                format!("{lead}{line}\n"),
            )
        };
        self.holes.push(Hole { opcode, types: types.iter().map(|&ty| ty.clone()).collect(), finding });
    }
}
