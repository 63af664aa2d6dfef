//! Why a field has its value, and how a record came to be.

mod carry;
mod fate;
mod field;
mod inputs;
mod overridden;
mod provenance;
mod ranges;
mod written;

use super::record::lacking;
use super::record::{ClassLink, Record, RecordId, RecordKind};
use super::show::{Branch, Shown};
use serde::Serialize;
use tdlab_base::source::Span;
use tdlab_eval::Evaluator;
use tdlab_eval::replay::Replay;
use ts_rs::TS;

/// The bytes of a field's value that are shown, and of any other value.
const LONGEST_VALUE: usize = 4_000;
const LONGEST_ASIDE: usize = 300;

/// Every assignment to a field, and what came of each.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "WhyField")]
pub struct Explanation {
    /// The field's name.
    pub name: String,
    /// The field's type.
    #[serde(rename = "type")]
    pub type_name: String,
    /// The field's value.
    pub value: Shown,
    /// The declaration and the assignments, in the order in which they took effect.
    pub steps: Vec<Assigned>,
    /// Whether there were too many, so that the earliest are left out.
    #[serde(rename = "cut")]
    pub is_cut: bool,
    /// For `bits`, its ranges from the highest bit down.
    pub ranges: Vec<BitRange>,
    /// For a dag or a list of dags, its tree.
    pub tree: Vec<Branch>,
}

/// One declaration of a field, or one `let`.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "WhyStep")]
pub struct Assigned {
    /// What it is and where it stands, such as "set in class `Lamp`". Code is between backticks.
    pub title: String,
    /// From the field's name to the end of the expression.
    #[serde(rename = "place")]
    pub span: Span,
    /// That text on one line, after its type or `let`.
    pub text: String,
    /// What the expression gives for this record.
    pub value: Shown,
    /// Why it gives no value. An overridden expression may hold an error that never arose.
    pub failure: Option<String>,
    /// The whole field after this step, as worked out again from the steps so far.
    pub result: Shown,
    /// Whether it still counts.
    pub fate: Fate,
    /// The same in words, with the numbers of the steps that overrode it, counted from 1.
    pub verdict: String,
    /// The classes that passed it down, from the one that holds it, each placed where it is named as a parent.
    pub classes: Vec<ClassLink>,
    /// The template arguments and loop variables that it depends on, from the nearest outwards.
    pub inputs: Vec<Binding>,
    /// The fields that it reads, directly or in those arguments.
    pub reads: Vec<Read>,
}

/// What is left of an assignment in the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// All of it.
    Holds,
    /// Some of its bits.
    Partly,
    /// Nothing.
    Overridden,
}

/// A template argument, a loop's variable, or a piece of a name.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "WhyFact")]
pub struct Binding {
    /// Its name; empty for a piece of a name that is written out.
    pub name: String,
    /// What it is for this record.
    pub value: Shown,
    /// Where that comes from, in words. In a [`Stage`], only "default" or nothing.
    pub source: String,
    /// The place of that.
    #[serde(rename = "place")]
    pub span: Span,
}

/// A field of some record.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "WhyRead")]
pub struct Read {
    /// The record.
    #[serde(skip)]
    pub record: RecordId,
    /// Whether that is a def or a class.
    pub kind: RecordKind,
    /// Its name.
    #[serde(rename = "record")]
    pub record_name: String,
    /// The field's name.
    pub field: String,
    /// Its value.
    pub value: Shown,
}

/// Neighbouring bits that one assignment took from one source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "WhyRange")]
pub struct BitRange {
    /// The position of the highest.
    pub high: usize,
    /// The position of the lowest.
    pub low: usize,
    /// Their source, such as `rs1{4-0}`; empty if they are written out, or unset.
    pub label: String,
    /// From the highest: `0`, `1`, `?` for an unset bit, or `x` for one that an operand will fill.
    pub digits: String,
    /// The index of the assignment among the steps, unless it is left out.
    pub step: Option<usize>,
}

/// How a record came to be.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Provenance {
    /// The pieces of its name, if it was pasted together by `defm`s or loops.
    pub name: Vec<Binding>,
    /// The `defm`s and loops that made it, outermost first, and last its own statement.
    pub statements: Vec<Stage>,
    /// Its direct parents.
    pub parents: Vec<Stage>,
    /// The names of the record and its ancestors, each with the positions of its parents in this list.
    pub ancestry: Vec<(String, Vec<usize>)>,
}

/// A statement or a parent, with what it binds.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "WhyStatement")]
pub struct Stage {
    /// What it is, in words.
    pub title: String,
    /// Its place.
    #[serde(rename = "place")]
    pub span: Span,
    /// Its text, on one line.
    pub text: String,
    /// Its template arguments, or its loop's variable.
    #[serde(rename = "inputs")]
    pub bindings: Vec<Binding>,
}

fn replay(evaluator: &mut Evaluator, record: RecordId) -> Replay<'_> {
    Replay::new(evaluator, if let RecordId::Def(def) = record { Some(def) } else { None })
}

/// Why a field of a record has its value. If there is no such field, the error suggests one.
pub fn why(evaluator: &mut Evaluator, record: RecordId, field: &str) -> Result<Explanation, String> {
    let records = &evaluator.records;
    let fields = records.layouts.fields(Record::new(records, record).layout);
    let Some(&found) = fields.iter().find(|it| records.names.bytes(it.name) == field.as_bytes()) else {
        let complaint = format!("`{}` has no field", record.name(records));
        let mut names = fields.iter().map(|it| records.names.bytes(it.name));
        return Err(lacking(&complaint, field, &mut names).unwrap_or_default());
    };
    Ok(field::explain(&mut replay(evaluator, record), record, found))
}

/// How a record came to be.
pub fn provenance(evaluator: &mut Evaluator, record: RecordId) -> Provenance {
    provenance::trace(&mut replay(evaluator, record), record)
}
