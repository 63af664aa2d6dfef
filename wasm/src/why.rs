//! Why a field has its value, and how a record came to be.
//!
//! A value here is plain text and the names of defs in turn. In prose, code stands between backticks.

use serde::{Deserialize, Serialize};
use tdlab_core::inspect::{Assigned, Binding, Explanation, Fate, RecordId, Stage};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::place::Place;
use crate::records::{ClassLink, RecordKind, RecordRow};

const MOST_REFERRERS: usize = 30;

/// A record, with either one of its fields or its origin.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Why {
    pub kind: RecordKind,
    pub record: RecordRow,
    pub field: Option<WhyField>,
    pub origin: Option<WhyOrigin>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct WhyField {
    pub name: String,
    pub r#type: String,
    pub value: Vec<String>,
    pub steps: Vec<WhyStep>,
    /// Whether the earliest steps are left out.
    pub cut: bool,
    /// For `bits`, from the highest down.
    pub ranges: Vec<WhyRange>,
    /// For a dag, each line of its tree with its depth.
    pub tree: Vec<(usize, Vec<String>)>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct WhyStep {
    pub statement: WhyStatement,
    pub value: Vec<String>,
    pub failure: Option<String>,
    #[tsify(type = "'holds' | 'partly' | 'overridden'")]
    pub fate: String,
    pub verdict: String,
    pub classes: Vec<ClassLink>,
    pub reads: Vec<WhyFact>,
}

/// A piece of source, with the arguments and variables that matter to it.
#[derive(Serialize, Deserialize, Tsify)]
pub struct WhyStatement {
    pub title: String,
    pub text: String,
    pub place: Option<Place>,
    pub inputs: Vec<WhyFact>,
}

/// A named value. If it is a field, `source` is its record as a selection; else prose on where it is from.
#[derive(Serialize, Deserialize, Tsify)]
pub struct WhyFact {
    pub name: String,
    pub value: Vec<String>,
    pub source: String,
    pub place: Option<Place>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct WhyRange {
    pub high: usize,
    pub low: usize,
    pub label: String,
    /// `0`, `1`, `?` for unset, and `x` for a bit of an operand.
    pub digits: String,
    /// An index among the steps.
    pub step: Option<usize>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct WhyOrigin {
    /// The pieces of the name, if it was pasted together.
    pub name: Vec<WhyFact>,
    /// Outermost first.
    pub statements: Vec<WhyStatement>,
    pub parents: Vec<WhyStatement>,
    /// The names of the record and its ancestors, each with the indexes of its parents.
    pub ancestry: Vec<(String, Vec<usize>)>,
    /// The first few defs that refer to it, each with a field; and how many there are.
    pub referrers: Vec<(String, String)>,
    pub referred: usize,
}

#[wasm_bindgen]
impl Engine {
    /// Explains `Name`, `Name.Field`, `class Name` or `class Name.Field`.
    pub fn why(&mut self, selection: &str) -> Result<Ts<Why>, JsError> {
        let refusal = |message: String| JsError::new(&message);
        let (id, name) = RecordId::select(self.project.records(), selection).map_err(refusal)?;
        let explanation = name.map(|name| self.project.why(id, name)).transpose().map_err(refusal)?;
        let why = Why {
            kind: if matches!(id, RecordId::Def(_)) { RecordKind::Def } else { RecordKind::Class },
            record: self.row(id),
            field: name.zip(explanation).map(|(name, explanation)| self.why_field(name, explanation)),
            origin: name.is_none().then(|| self.why_origin(id)),
        };
        Ok(why.into_ts()?)
    }
}

impl Engine {
    fn facts(&self, bindings: Vec<Binding>) -> Vec<WhyFact> {
        let fact = |Binding { name, value, source, span, .. }| WhyFact {
            name,
            value: value.pieces,
            source,
            place: self.place(span),
        };
        bindings.into_iter().map(fact).collect()
    }

    fn why_step(&self, step: Assigned) -> WhyStep {
        let Assigned { title, span, text, value, failure, fate, verdict, classes, inputs, reads, .. } = step;
        let reads = reads.into_iter().map(|read| {
            let keyword = if matches!(read.record, RecordId::Class(_)) { "class " } else { "" };
            let source = format!("{keyword}{}", read.record.name(self.project.records()));
            WhyFact { name: read.field, value: read.value.pieces, source, place: None }
        });
        let fate = match fate {
            Fate::Holds => "holds",
            Fate::Partly => "partly",
            Fate::Overridden => "overridden",
        };
        WhyStep {
            statement: WhyStatement { title, text, place: self.place(span), inputs: self.facts(inputs) },
            value: value.pieces,
            failure,
            fate: fate.into(),
            verdict,
            classes: classes
                .into_iter()
                .map(|(name, span)| ClassLink { name, place: self.place(span) })
                .collect(),
            reads: reads.collect(),
        }
    }

    fn why_field(&self, name: &str, explanation: Explanation) -> WhyField {
        let Explanation { type_name, value, steps, is_cut, ranges, tree, .. } = explanation;
        let ranges = ranges.into_iter().map(|it| WhyRange {
            high: it.high,
            low: it.low,
            label: it.label,
            digits: it.digits,
            step: it.step,
        });
        WhyField {
            name: name.into(),
            r#type: type_name,
            value: value.pieces,
            steps: steps.into_iter().map(|step| self.why_step(step)).collect(),
            cut: is_cut,
            ranges: ranges.collect(),
            tree: tree.into_iter().map(|branch| (branch.depth, branch.value.pieces)).collect(),
        }
    }

    fn statements(&self, stages: Vec<Stage>) -> Vec<WhyStatement> {
        let statement = |Stage { title, span, text, bindings, .. }| WhyStatement {
            title,
            text,
            place: self.place(span),
            inputs: self.facts(bindings),
        };
        stages.into_iter().map(statement).collect()
    }

    fn why_origin(&mut self, id: RecordId) -> WhyOrigin {
        let provenance = self.project.provenance(id);
        let (mut listing, input) = (self.project.listing(), self.project.input());
        let records = input.records;
        let all = if let RecordId::Def(def) = id { listing.referrers(records, def) } else { &[] };
        let referrers = all.iter().take(MOST_REFERRERS).filter_map(|&(def, field)| {
            let def = records.def_at(def);
            Some((def.name().into(), def.fields().nth(field)?.name().into()))
        });
        WhyOrigin {
            referrers: referrers.collect(),
            referred: all.len(),
            ancestry: provenance
                .ancestry
                .into_iter()
                .map(|(id, parents)| (id.name(records), parents))
                .collect(),
            name: self.facts(provenance.name),
            statements: self.statements(provenance.statements),
            parents: self.statements(provenance.parents),
        }
    }
}
