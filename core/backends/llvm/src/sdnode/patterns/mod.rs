//! Checks the uses of nodes in `Pat`, `PatFrags` and instruction patterns.
//!
//! Only what is certain is claimed: a clash is reported if it arises in every hardware mode and with
//! every alternative of the fragments used. Which types a target makes legal is not considered.

mod clash;
mod infer;
mod meaning;
mod uses;

use std::sync::Arc;

use super::Finding;
use super::checks::faults::Fault;
use super::model::Property::{HasChain, InGlue, OptInGlue};
use super::model::{Catalog, DEFAULT_MODE, Node, Profile};
use super::solve::Universe;
use clash::Clash;
use infer::{Inference, Stop};
use meaning::Meaning;
use tdlab_backend::diagnostic::{Diagnostic, Note, count};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId, ValueRef};
use tdlab_backend::source::{Sources, Span};
use tdlab_backend::{PerDef, Reading, Sliced, Work};
use uses::{Use, uses};

/// Patterns deeper or larger than this, with their fragments expanded, are not followed to the end.
const DEEPEST: usize = 64;
const LARGEST: usize = 4096;
/// The most walks of one pattern, over modes and alternatives.
const MOST_WALKS: usize = 256;
/// The classes that have patterns, each with its field for them.
const HOLDERS: [(&str, &str); 3] =
    [("PatFrags", "Fragments"), ("Pattern", "PatternToMatch"), ("Instruction", "Pattern")];

/// The defs whose patterns are faulty or use something that is, by the count of the universe.
pub type Patterns = PerDef<Checked, u64>;

/// What is wrong in the patterns of one def.
pub struct Checked {
    pub span: Span,
    pub is_fragment: bool,
    pub findings: Vec<Finding>,
    /// The faulty profiles and fragments that they use, or that the fragments in them use.
    pub faulty: Vec<DefId>,
}

/// What the check of one def reads.
pub struct Context<'a> {
    meanings: &'a mut Map<DefId, Meaning>,
    reading: &'a Reading<'a, 'a, Checked>,
    catalog: &'a Catalog,
    faults: &'a PerDef<Fault, u64>,
    universe: &'a Universe,
    sources: &'a Sources,
}

/// A def stands for itself applied to no operands.
fn operator_of(value: ValueRef<'_>) -> Option<Def<'_>> {
    value.as_dag().map_or(value, |dag| dag.operator().value).as_def()
}

/// Each use of a def in some patterns, with its number of operands. Nothing at all if `null_frag` is
/// among them, since LLVM then skips the record.
fn operators<'a>(patterns: &[ValueRef<'a>]) -> Option<Vec<(Def<'a>, usize)>> {
    let mut pending: Vec<_> = patterns.iter().rev().copied().collect();
    let mut operators = Vec::new();
    for _ in 0..LARGEST {
        let Some(value) = pending.pop() else { break };
        let dag = value.as_dag();
        pending.extend(dag.iter().flat_map(|dag| dag.arguments().rev()).map(|argument| argument.value));
        let Some(operator) = operator_of(value) else { continue };
        if operator.name_bytes() == b"null_frag" {
            return None;
        }
        operators.push((operator, dag.map_or(0, |dag| dag.arguments().len())));
    }
    Some(operators)
}

/// Checks the patterns of the defs that have not been checked.
pub fn check(
    checked: &mut Patterns,
    work: &mut Work<'_>,
    catalog: &Catalog,
    faults: &PerDef<Fault, u64>,
    universe: &Universe,
) -> Sliced {
    if catalog.nodes().next().is_none() {
        checked.clear();
        return Ok(());
    }
    let (records, sources, mut meanings) = (work.input.records, work.input.sources, Map::default());
    let holders = HOLDERS.map(|(class, field)| Some((records.class(class)?, field)));
    checked.read_all(work, |def, reading| {
        let fields = holders.iter().flatten().filter(|&&(class, _)| def.derives_from(class));
        let values = fields.filter_map(|(_, field)| def.get(field));
        let dags = values.flat_map(|value| value.as_list().into_iter().flatten().chain([value]));
        let patterns: Vec<_> = dags.filter(|value| value.as_dag().is_some()).collect();
        if patterns.is_empty() {
            return None;
        }
        Context { meanings: &mut meanings, reading, catalog, faults, universe, sources }.check(def, &patterns)
    })
}

impl Context<'_> {
    fn meaning(&mut self, def: Def<'_>) -> Meaning {
        let meaning = self.meanings.entry(def.id());
        meaning.or_insert_with(|| Meaning::of(def, self.catalog, self.universe)).clone()
    }

    fn is_sound(&self, profile: &Profile) -> bool {
        !self.faults.of(profile.id).iter().any(Fault::is_fatal)
    }

    fn is_faulty(&self, fragment: Def<'_>) -> bool {
        self.reading.earlier(fragment.id()).iter().any(|checked| !checked.findings.is_empty())
    }

    fn check(&mut self, def: Def<'_>, patterns: &[ValueRef<'_>]) -> Option<Checked> {
        let operators = operators(patterns)?;
        let faulty = self.faulty_among(&operators);
        let findings = self.findings(def, patterns, &operators);
        let is_sound = faulty.is_empty() && findings.is_empty();
        (!is_sound).then(|| Checked { span: def.span(), is_fragment: def.is_a("PatFrags"), findings, faulty })
    }

    fn findings<'a>(
        &mut self,
        def: Def<'a>,
        patterns: &[ValueRef<'a>],
        operators: &[(Def<'a>, usize)],
    ) -> Vec<Finding> {
        let miscounted = self.miscounted(operators);
        let mut findings = Vec::new();
        for (position, &(operator, expected, found)) in miscounted.iter().enumerate() {
            let name = operator.name();
            let message = format!("`{name}` takes {}, but is given {found}", count(expected, "operand"));
            let alike =
                miscounted[..position].iter().filter(|&&earlier| earlier == (operator, expected, found));
            let culprit = uses(def, operator, Some(found)).into_iter().nth(alike.count());
            let error = self.error("pattern-operand-count", def, culprit, message);
            let mut error = error.with_note(operator.span(), format!("`{name}` is defined here"));
            let has_hidden_operands =
                |node: &Node| [HasChain, InGlue, OptInGlue].into_iter().any(|each| node.has(each));
            if found > expected
                && matches!(self.meaning(operator), Meaning::Node(node) if has_hidden_operands(&node))
            {
                error = error.with_help("a pattern does not mention chain or glue");
            }
            findings.push((vec![operator.id()], error));
        }
        for &pattern in patterns.iter().filter(|_| miscounted.is_empty()) {
            let Some(clash) = self.certain_clash(pattern) else { continue };
            // A clash names its operator, but not which use of it is meant.
            let mut suspects = clash.culprit().map(|operator| uses(def, operator, None)).unwrap_or_default();
            let culprit = suspects.pop().filter(|_| suspects.is_empty());
            let mut error = self.error("pattern-types", def, culprit, clash.message(self.universe));
            let mut about = clash.culprit().map(Def::id);
            if let Some((node, demands)) = clash.cause(self.universe) {
                error = error.with_note(node.span, format!("`{}` is defined here", node.name));
                error = error.with_help(format!("by its profile, {demands}"));
                about = Some(node.id);
            }
            findings.push((about.into_iter().collect(), error));
        }
        findings
    }

    fn error(
        &self,
        code: &'static str,
        def: Def<'_>,
        culprit: Option<Use<'_>>,
        message: String,
    ) -> Diagnostic {
        let spelt = culprit.and_then(|culprit| culprit.span(self.sources));
        let mut error = Diagnostic::error(code, spelt.unwrap_or(def.span()), message).with_record(def.name());
        for span in def.defm_spans() {
            error.trace.push(Note { span, message: "this `defm` makes the pattern".into() });
        }
        error
    }

    fn faulty_among(&mut self, operators: &[(Def<'_>, usize)]) -> Vec<DefId> {
        let mut faulty = Set::default();
        for &(operator, _) in operators {
            match self.meaning(operator) {
                Meaning::Node(node) if !self.is_sound(&node.profile) => drop(faulty.insert(node.profile.id)),
                Meaning::Fragment => {
                    faulty.extend(self.is_faulty(operator).then(|| operator.id()));
                    faulty.extend(self.reading.earlier(operator.id()).iter().flat_map(|uses| &uses.faulty));
                }
                _ => {}
            }
        }
        Vec::from_iter(faulty)
    }

    /// Each operator with the wrong number of operands, with the number it takes and the number given.
    fn miscounted<'a>(&mut self, operators: &[(Def<'a>, usize)]) -> Vec<(Def<'a>, usize, usize)> {
        let mut miscounted = Vec::new();
        for &(operator, found) in operators {
            let expected = match self.meaning(operator) {
                Meaning::Node(node) => node.profile.operand_count(),
                Meaning::Fragment => {
                    operator.dag("Operands").ok().map(|parameters| parameters.arguments().len())
                }
                _ => None,
            };
            miscounted.extend(expected.filter(|&count| count != found).map(|count| (operator, count, found)));
        }
        miscounted
    }

    /// The clash in the default mode, if no other mode or alternative escapes one.
    fn certain_clash<'a>(&mut self, pattern: ValueRef<'a>) -> Option<Box<Clash<'a>>> {
        let (mut modes, mut alternatives): (Vec<Arc<str>>, _) = (vec![DEFAULT_MODE.into()], 1);
        let (mut first, mut next_mode, mut alternative) = (None, 0, 0);
        for _ in 0..MOST_WALKS {
            let Some(mode) = modes.get(next_mode).cloned() else { return first };
            let mut inference = Inference::new(self, &mode, alternative);
            let Err(Stop::Clash(clash)) = inference.run(pattern) else { return None };
            first.get_or_insert(clash);
            alternatives = inference.most_alternatives.max(alternatives);
            for met in inference.modes_met {
                if !modes.contains(&met) {
                    modes.push(met);
                }
            }
            alternative = (alternative + 1) % alternatives;
            next_mode += usize::from(alternative == 0);
        }
        None
    }
}
