//! One pattern as trees to draw: each node's types in each mode, and the chain of reasons for them.

use super::{Entry, Selection, Selector};
use crate::patterns::check::roots_of;
use crate::patterns::infer::{Head, Inference, Inferred, NodeId, Why};
use crate::patterns::mistake::{Mistake, Spot, Stop};
use crate::patterns::types::Types;
use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::Map;
use tdlab_backend::point;
use tdlab_backend::records::Def;
use tdlab_backend::source::Span;
use ts_rs::TS;

/// The most alternatives that are drawn.
const MOST_SOURCES: usize = 8;
/// The most patterns of one line that are asked for a type.
const MOST_ASKED: usize = 16;

/// The pattern of one def.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PatternDrawing")]
pub struct Drawing {
    /// The target's hardware modes, the default first.
    pub modes: Vec<String>,
    /// What it matches: a tree for each of its first alternatives.
    pub sources: Vec<DrawnNode>,
    /// How many alternatives it has.
    pub alternatives: usize,
    /// What it emits; none until the target is whole.
    pub result: Option<DrawnNode>,
}

/// A node of a pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
pub struct DrawnNode {
    /// Its operator, its def or its number; empty for a bare name.
    pub head: String,
    /// Its `$name`.
    pub name: Option<String>,
    /// The fragment that it comes from.
    pub fragment: Option<String>,
    /// The fragments whose C++ must accept it.
    pub predicates: Vec<String>,
    /// What stands for it in the pattern's text.
    pub place: Span,
    /// Whether the pattern's error is about it.
    pub is_at_fault: bool,
    /// Its results.
    pub results: Vec<DrawnResult>,
    /// Its operands.
    pub operands: Vec<DrawnNode>,
}

/// One result of a node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
pub struct DrawnResult {
    /// The types that it may have, in each mode.
    pub types: Vec<Vec<String>>,
    /// Why, from the rule that settled it back to one that needs no other.
    pub reasons: Vec<Reason>,
}

/// A link in a chain of reasons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "TypeReason")]
pub struct Reason {
    /// The fact, in words.
    pub text: String,
    /// Where it is stated.
    pub place: Span,
}

impl<'a> Selector<'a> {
    /// The defs with a pattern whose `def` or `defm` covers a line, counted from 1.
    pub fn on_line(self, path: &str, line: u32) -> Vec<Def<'a>> {
        let (sources, mut known) = (self.context.input.sources, Map::default());
        let mut covers = |head: Span| {
            *known.entry(head).or_insert_with(|| {
                let whole = (sources.path(head.source) == path)
                    .then(|| point::statement_around(sources, head))
                    .flatten();
                whole.is_some_and(|it| {
                    (sources.line_number(it)..=sources.line_number(it.after())).contains(&line)
                })
            })
        };
        self.defs().filter(|&def| point::statements(def).into_iter().any(&mut covers)).collect()
    }

    /// The piece of a pattern at a byte of a file, and its types in words.
    pub fn types_at(self, path: &str, offset: u32) -> Option<(Span, String)> {
        let (input, table) = (self.context.input, self.context.table());
        let source = input.sources.ids().find(|&source| input.sources.path(source) == path)?;
        let line = input.sources.line_number(Span { source, start: offset, end: offset });
        let (defs, mut found, mut answers) = (self.on_line(path, line), None, Vec::new());
        for (inference, inferred) in defs.iter().take(MOST_ASKED).filter_map(|&def| self.infer(def)) {
            let roots: Vec<_> = inferred.sources.iter().copied().chain(inferred.result).collect();
            let covers = |node: NodeId| {
                let span = inference.spot(node).spans(input).0;
                let is_here =
                    input.sources.path(span.source) == path && (span.start..span.end).contains(&offset);
                (is_here && span != input.records.def_at(inference.owner).span()).then_some((node, span))
            };
            let Some((node, span)) = inference.graph.under(&roots).into_iter().find_map(covers) else {
                continue;
            };
            let types: Vec<_> = inference.graph.types(node).map(|types| table.in_words(types)).collect();
            let answer = Some(types.join(" and ")).filter(|it| !it.is_empty() && !answers.contains(it));
            answers.extend(answer);
            found = Some(span);
        }
        let text = match (defs.len(), &answers[..]) {
            (_, []) => return None,
            (1, _) => format!("In this pattern: {}", answers.concat()),
            (count, _) if count <= MOST_ASKED => format!("In these {count} patterns: {}", answers.join("; ")),
            (count, _) => format!("In the first {MOST_ASKED} of {count} patterns: {}", answers.join("; ")),
        };
        Some((found?, text))
    }

    fn infer(self, def: Def<'_>) -> Option<(Inference<'a>, Inferred)> {
        self.summary(def)?;
        let mut inference = Inference::new(self.context, def.id());
        let inferred = if self.is_whole() { inference.pattern(def) } else { inference.sketch(def) }.ok()?;
        Some((inference, inferred))
    }

    /// A def's pattern with its types; none if it has none, or has an error.
    pub fn drawing(self, def: Def<'_>) -> Option<Drawing> {
        let (inference, inferred) = self.infer(def)?;
        Some(self.draw(&inference, &inferred.sources, inferred.result, None))
    }

    /// A faulty pattern, with the types that it had when its error was met; none if it could not be read.
    pub fn attempt(self, def: Def<'_>) -> Option<Drawing> {
        let mut inference = Inference::new(self.context, def.id());
        let mistake =
            match if self.is_whole() { inference.pattern(def) } else { inference.sketch(def) }.err()? {
                Stop::Mistake(mistake) if mistake.code == "limit" => return None,
                Stop::Mistake(mistake) => Some(mistake),
                Stop::Uses(_) => None,
            };
        let [sources, results] = &inference.latest;
        (!sources.is_empty())
            .then(|| self.draw(&inference, sources, results.first().copied(), mistake.as_deref()))
    }

    /// What keeps a def's pattern from being typed: its own error, or else the name of a faulty def that it uses.
    pub fn fault(self, def: Def<'_>) -> Option<Result<Diagnostic, String>> {
        let input = self.context.input;
        Some(match self.patterns.checked.of(def.id()).iter().find_map(|it| it.outcome.as_ref().err())? {
            Stop::Mistake(mistake) => Ok(mistake.report(def, input)),
            Stop::Uses(used) => Err(input.records.def_at(*used).name().into()),
        })
    }

    fn draw(
        self,
        inference: &Inference<'_>,
        sources: &[NodeId],
        result: Option<NodeId>,
        mistake: Option<&Mistake>,
    ) -> Drawing {
        Drawing {
            modes: self.context.table().modes.clone(),
            sources: sources
                .iter()
                .take(MOST_SOURCES)
                .map(|&source| draw(inference, source, mistake))
                .collect(),
            alternatives: sources.len(),
            result: result.map(|result| draw(inference, result, mistake)),
        }
    }

    /// The entries for the same root and type as a def's, its own among them, in the order in which they are
    /// tried in one mode. The error is for a pattern with too many variants.
    pub fn rivals(self, def: Def<'_>, mode: usize) -> Result<Vec<Selection>, String> {
        let roots = self.summary(def).into_iter().flat_map(|summary| summary.roots.iter().cloned()).collect();
        let (mut entries, _) = self.entries(Some(&roots)).map_err(|error| error.message)?;
        entries.retain(|entry| entry.modes.contains(&mode));
        let table = self.context.table();
        let key = |entry: &Entry<'_>| {
            let source = &entry.form.source;
            (roots_of(&source.label), source.types.first().and_then(|&it| table.one(it, mode)))
        };
        let own: Vec<_> = entries.iter().filter(|entry| entry.form.def == def).map(key).collect();
        let is_rival = |entry: &&Entry<'_>| {
            let (roots, ty) = key(entry);
            own.iter().any(|(ours, our_type)| *our_type == ty && ours.iter().any(|it| roots.contains(it)))
        };
        Ok(entries.iter().filter(is_rival).map(|entry| self.selection(entry, None)).collect())
    }
}

fn draw(inference: &Inference<'_>, id: NodeId, mistake: Option<&Mistake>) -> DrawnNode {
    let (node, input, table) = (inference.node(id), inference.context.input, inference.context.table());
    let result = |slot: usize| {
        let types = inference.graph.slots[slot].types;
        let in_mode = |mode| table.in_mode(types, mode).iter().map(ToString::to_string).collect();
        let chain = inference.chain(slot, Types::UNKNOWN, inference.graph.steps.len());
        let facts = chain
            .iter()
            .filter(|step| !matches!(step.rule.why, Why::Copy))
            .map(|it| inference.step_in_words(it));
        let mut reasons: Vec<_> = facts
            .map(|fact| Reason {
                place: fact.grounds.first().map_or(fact.spot, |it| it.0).spans(input).1,
                text: fact.text,
            })
            .collect();
        reasons.dedup_by(|later, earlier| later.text == earlier.text);
        DrawnResult { types: (0..table.modes.len()).map(in_mode).collect(), reasons }
    };
    DrawnNode {
        head: match &node.label.head {
            Head::Number(number) => number.to_string(),
            Head::Unset => String::new(),
            Head::Leaf(operator) | Head::Apply(operator) => operator.name.to_string(),
        },
        name: node.label.name.map(|name| format!("${}", inference.text(name))),
        fragment: node.via.as_ref().map(|(fragment, _)| fragment.name.to_string()),
        predicates: node.label.predicates.iter().map(|(fragment, _)| fragment.name.to_string()).collect(),
        place: Spot::Piece(node.site()).spans(input).0,
        is_at_fault: mistake.is_some_and(|it| {
            [Spot::Piece(node.site()), Spot::Name(node.site())].contains(&it.spot)
                || it.culprits.contains(&node.site())
        }),
        results: node.slots.clone().map(result).collect(),
        operands: node.operands.iter().map(|&operand| draw(inference, operand, mistake)).collect(),
    }
}
