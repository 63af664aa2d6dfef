//! The patterns as the selector has them: one for each alternative, variant and mode, in the order in which they are tried.

mod drawing;
mod emitting;
mod matching;
mod query;
mod repeats;
mod tree;
mod variants;

pub use drawing::{Drawing, DrawnNode, DrawnResult, Reason};
pub use matching::Candidate;
pub(super) use tree::Tree;

use std::cmp::Reverse;
use std::rc::Rc;

use super::check::{Role, Summary};
use super::essence::cost;
use super::infer::operator::Kind;
use super::infer::{Inference, Inferred, Scope};
use super::{Context, Patterns, limits};
use crate::target::{ValueType, numbered_intrinsics};
use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, DefId, ValueRef, natural_order};
use tdlab_backend::source::Span;
use tree::Comments;
use ts_rs::TS;
use variants::Variants;

/// Answers questions about a project's patterns.
#[derive(Clone, Copy)]
pub struct Selector<'a> {
    context: Context<'a>,
    patterns: &'a Patterns,
}

/// How trees are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// For people.
    Plain,
    /// As in the comments of `-gen-dag-isel`'s output.
    Llvm,
}

/// One entry of the selector's table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PatternEntry")]
pub struct Selection {
    /// The def that it comes from.
    pub record: String,
    /// Whether TableGen made that name up.
    pub is_anonymous: bool,
    /// The place of the def.
    pub place: Span,
    /// What it matches, with types.
    pub source: String,
    /// What it emits, with types.
    pub result: String,
    /// With the def's `AddedComplexity`. Higher is tried first.
    pub complexity: i64,
    /// The modes in which it has these types; none if it has them in all.
    pub modes: Vec<String>,
    /// The def's `Predicates`.
    pub predicates: Vec<String>,
    /// Whether LLVM made it by commuting or regrouping what is written.
    pub is_variant: bool,
}

/// An alternative or a variant, in all modes.
#[derive(Clone)]
struct Form<'a> {
    def: Def<'a>,
    source: Rc<Tree>,
    result: Rc<Tree>,
    is_variant: bool,
}

/// A form in some modes in which its types are the same.
struct Entry<'a> {
    form: Form<'a>,
    modes: Vec<usize>,
    complexity: i64,
}

/// How many scopes each def made before its source was expanded, and in all.
type ScopeCounts = Vec<(DefId, Role, usize, usize)>;

impl<'a> Selector<'a> {
    pub(super) fn new(context: Context<'a>, patterns: &'a Patterns) -> Self {
        Self { context, patterns }
    }

    /// Whether there is a target with an instruction set and a register class. Without one, no pattern is listed.
    pub fn is_whole(self) -> bool {
        self.context.shared.is_whole
    }

    /// How many defs the checks have inferred since the project was made.
    pub fn inferences(self) -> usize {
        self.patterns.memory.inferences
    }

    /// The defs that have a pattern, sound or not, in the order of the text.
    pub fn defs(self) -> impl Iterator<Item = Def<'a>> {
        let entries = self.patterns.checked.with_defs();
        let holders = entries.filter(|(_, it)| matches!(it.role, Role::Instruction | Role::Pattern));
        holders.map(move |(def, _)| self.context.input.records.def_at(def))
    }

    fn summary(self, def: Def<'_>) -> Option<&'a Summary> {
        let mut entries = self.patterns.checked.of(def.id()).iter();
        entries.find(|it| matches!(it.role, Role::Instruction | Role::Pattern))?.outcome.as_deref().ok()
    }

    /// The sound patterns, in the order of the text.
    fn summaries(self) -> impl Iterator<Item = (Def<'a>, Role, &'a Summary)> {
        let patterns = self
            .patterns
            .checked
            .with_defs()
            .filter(|(_, it)| matches!(it.role, Role::Instruction | Role::Pattern));
        patterns.filter_map(move |(def, entry)| {
            Some((self.context.input.records.def_at(def), entry.role, &**entry.outcome.as_ref().ok()?))
        })
    }

    /// The entries, in the order in which they are tried. With a name, only those of the patterns that have
    /// it, emit it, or mention it. The error is for a pattern with too many variants.
    pub fn list(self, name: Option<&str>, style: Style) -> Result<Vec<Selection>, Box<Diagnostic>> {
        let (mut wanted, mut roots) = (Set::default(), Set::default());
        for (def, _, summary) in self
            .summaries()
            .filter(|&(def, _, summary)| name.is_none_or(|it| self.concerns(def, summary, it)))
        {
            wanted.insert(def.id());
            roots.extend(summary.roots.iter().cloned());
        }
        // LLVM numbers scopes through all the patterns.
        let (mut entries, scopes) = self.entries(Some(&roots).filter(|_| style == Style::Plain))?;
        if style == Style::Llvm {
            entries = repeats::without_repeats(self.context.table(), entries);
        }
        entries.retain(|entry| wanted.contains(&entry.form.def.id()));
        let comments = (style == Style::Llvm).then(|| {
            let intrinsics = numbered_intrinsics(self.context.input.records);
            Comments { context: self.context, intrinsics, scopes: self.number_scopes(&scopes) }
        });
        Ok(entries.iter().map(|entry| self.selection(entry, comments.as_ref())).collect())
    }

    fn concerns(self, def: Def<'_>, summary: &Summary, name: &str) -> bool {
        let records = self.context.input.records;
        let (named, mut is_mentioned) = (records.def(name).map(Def::id), false);
        for dag in
            ["Pattern", "PatternToMatch", "ResultInstrs"].into_iter().filter_map(|field| def.get(field))
        {
            records
                .each_part(dag.raw(), &mut |part| is_mentioned |= named.is_some() && part.as_def() == named);
        }
        is_mentioned || def.name() == name || summary.instructions.iter().any(|it| **it == *name)
    }

    fn selection(self, entry: &Entry<'_>, comments: Option<&Comments<'_>>) -> Selection {
        let (Form { def, source, result, is_variant }, all_modes) =
            (&entry.form, &self.context.table().modes);
        let print = |tree: &Tree| {
            let mut text = String::new();
            match comments {
                Some(comments) => comments.write(tree, entry.modes[0], &mut text).unwrap_or_default(),
                None => tree.write(&self.context, entry.modes[0], &mut text),
            }
            text
        };
        let modes = entry.modes.iter().filter(|_| entry.modes.len() < all_modes.len());
        Selection {
            record: def.name().into(),
            is_anonymous: def.is_anonymous(),
            place: def.span(),
            source: print(source),
            result: print(result),
            complexity: entry.complexity,
            modes: modes.map(|&mode| all_modes[mode].clone()).collect(),
            predicates: def
                .defs("Predicates")
                .unwrap_or_default()
                .iter()
                .map(|it| it.name().into())
                .collect(),
            is_variant: *is_variant,
        }
    }

    /// The entries for some roots, or for all, in the order in which they are tried.
    fn entries(self, roots: Option<&Set<Rc<str>>>) -> Result<(Vec<Entry<'a>>, ScopeCounts), Diagnostic> {
        let is_wanted =
            |summary: &Summary| roots.is_none_or(|roots| summary.roots.iter().any(|it| roots.contains(it)));
        let defs = self.summaries().filter(|(_, _, summary)| self.is_whole() && is_wanted(summary));
        // Instructions come in the order of the text, and then the others by name.
        let defs = sorted(defs, |left, right| match (left.1, right.1) {
            (Role::Pattern, Role::Pattern) => natural_order(left.0.name_bytes(), right.0.name_bytes()),
            (left, right) => (left == Role::Pattern).cmp(&(right == Role::Pattern)),
        });
        let (mut forms, mut scopes) = (Vec::new(), ScopeCounts::new());
        for (def, role, _) in defs {
            let mut inference = Inference::new(self.context, def.id());
            let Ok(Inferred { sources, result: Some(result), early_scopes, .. }) = inference.pattern(def)
            else {
                continue;
            };
            scopes.push((def.id(), role, early_scopes, inference.scopes));
            let result = Tree::of(&inference.graph, result);
            let sources = sources.into_iter().map(|source| Tree::of(&inference.graph, source));
            forms.extend(sources.map(|source| Form {
                def,
                source,
                result: result.clone(),
                is_variant: false,
            }));
        }
        add_variants(&mut forms)?;
        let mut ranked = Vec::new();
        for (place, form) in forms.into_iter().enumerate() {
            let (groups, cost) = (self.mode_groups(&form), self.cost(&form.result));
            let is_modal = groups.first().is_some_and(|it| it.len() < self.context.table().modes.len());
            // What LLVM derives is newer than any def, and what it splits by mode is newer still.
            let age = (
                is_modal,
                is_modal || form.is_variant,
                if is_modal || form.is_variant { place } else { form.def.id().index() },
            );
            for modes in groups {
                let (table, complexity) = (self.context.table(), self.complexity(&form, modes[0]));
                let ty = form.source.types.first().and_then(|&types| table.one(types, modes[0]));
                let family = (ty.is_some_and(ValueType::is_vector), ty.is_some_and(ValueType::is_float));
                ranked.push((
                    (family, Reverse(complexity), cost, age),
                    Entry { form: form.clone(), modes, complexity },
                ));
            }
        }
        let ranked = sorted(ranked, |left, right| left.0.cmp(&right.0));
        Ok((ranked.into_iter().map(|(_, entry)| entry).collect(), scopes))
    }

    fn complexity(self, form: &Form<'_>, mode: usize) -> i64 {
        let added = form.def.int("AddedComplexity").unwrap_or(0);
        form.source.complexity(self.context.table(), mode).saturating_add(added)
    }

    /// The modes in which every node of a form has a type, grouped by those types.
    fn mode_groups(self, form: &Form<'_>) -> Vec<Vec<usize>> {
        let (table, mut modal) = (self.context.table(), Vec::new());
        for tree in [&form.source, &form.result] {
            tree.each(&mut |node| modal.extend(node.types.iter().filter(|&&types| table.is_modal(types))));
        }
        let mut groups: Vec<(Vec<&ValueType>, Vec<usize>)> = Vec::new();
        for mode in 0..table.modes.len() {
            let Some(types) = modal.iter().map(|&types| table.one(types, mode)).collect() else { continue };
            match groups.iter_mut().find(|(known, _)| *known == types) {
                Some((_, modes)) => modes.push(mode),
                None => groups.push((types, vec![mode])),
            }
        }
        groups.into_iter().map(|(_, modes)| modes).collect()
    }

    fn cost(self, result: &Tree) -> (i64, i64) {
        let mut operators = Vec::new();
        result.each(&mut |node| operators.extend(node.label.operator()));
        let instructions = operators.into_iter().filter(|it| matches!(it.kind, Kind::Instruction(_)));
        cost(instructions.map(|it| self.context.input.records.def_at(it.def)))
    }

    /// LLVM counts scopes as it goes: through fragments, instructions' names, their sources, result fragments, and patterns.
    fn number_scopes(self, counts: &ScopeCounts) -> Map<Scope, usize> {
        let (context, mut runs) = (self.context, Vec::new());
        for def in context.input.records.defs_of("PatFrags") {
            let operator = context.operator(def);
            if let Kind::Fragment(fragment) = &operator.kind
                && let Ok(body) = fragment.body(context, &operator)
            {
                runs.push((if fragment.is_result { 3 } else { 0 }, def, 0..body.scopes));
            }
        }
        for &(def, role, early, all) in counts {
            let def = context.input.records.def_at(def);
            match role {
                Role::Instruction => runs.extend([(1, def, 0..early), (2, def, early..all)]),
                _ => runs.push((4, def, 0..all)),
            }
        }
        runs.retain(|(_, _, run)| !run.is_empty());
        let runs = sorted(runs, |left, right| match (left.0, right.0) {
            (2, 2) => left.1.id().index().cmp(&right.1.id().index()),
            _ => left.0.cmp(&right.0).then_with(|| natural_order(left.1.name_bytes(), right.1.name_bytes())),
        });
        runs.into_iter().flat_map(|(_, def, run)| run.map(move |at| Scope(def.id(), at))).zip(1..).collect()
    }
}

/// Adds each form's variants, but for those that a pattern with the same predicates already matches.
fn add_variants(forms: &mut Vec<Form<'_>>) -> Result<(), Diagnostic> {
    let key = |def: Def<'_>, source: &Tree| (def.get("Predicates").map(ValueRef::raw), source.shape);
    let mut known = Map::<_, Vec<Rc<Tree>>>::default();
    for form in forms.iter() {
        known.entry(key(form.def, &form.source)).or_default().push(form.source.clone());
    }
    for at in 0..forms.len() {
        let form = forms[at].clone();
        let variants = Variants::new(&form.source);
        let Some(sources) = variants.of(&form.source) else {
            let message =
                format!("this pattern has more than {} commuted and regrouped forms", limits::VARIANTS);
            return Err(Diagnostic::error("limit", form.def.span(), message).with_record(form.def.name()));
        };
        for source in sources {
            let alike = known.entry(key(form.def, &source)).or_default();
            if !alike.iter().any(|other| variants.is_same(&source, other)) {
                alike.push(source.clone());
                forms.push(Form { source, is_variant: true, ..form.clone() });
            }
        }
    }
    Ok(())
}
