//! The card of an op.

use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::Def;
use ts_rs::TS;

use super::{FormatPiece, Head, MemberRow, Written, format_pieces, summary};
use crate::ods::cpp::{self, Cpp};
use crate::ods::format::parse::parse;
use crate::ods::model::{Op, elements, spelt, spelt_value};
use crate::ods::report::{Checked, Piece, Report, Step};
use crate::ods::sample::{Sample, Sampler};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MlirOp")]
pub struct OpCard {
    #[serde(flatten)]
    pub head: Head,
    pub members: Vec<MemberRow>,
    pub traits: Vec<Written>,
    /// Empty if it has no `assemblyFormat`.
    pub format: Vec<FormatPiece>,
    /// The members that a sample can leave out.
    pub optional_parts: Vec<String>,
    /// The first module among `samples`; none where C++ decides the syntax or the types.
    pub sample: Option<String>,
    /// One with every optional part, and one with as few as can be parsed, if that differs.
    pub samples: Vec<Sample>,
    pub cpp: Cpp,
}

pub fn card(head: Head, def: Def<'_>, report: &Report<'_>, error: Option<&Diagnostic>) -> Checked<OpCard> {
    let (op, format) = (Op::read(def, report)?, def.text("assemblyFormat"));
    let parsed = format.as_deref().and_then(|format| parse(format).ok());
    let sampler = Sampler::new(&op, parsed.as_deref(), error.map(|error| &*error.message));
    let (samples, parsed) = (sampler.extremes(), parsed.as_deref().unwrap_or_default());
    let members = op.members.iter().map(|member| MemberRow {
        role: member.role.noun(),
        name: member.name.to_string(),
        constraint: spelt(member.constraint),
        summary: summary(member.constraint),
        place: report.span(&member.piece),
    });
    let traits = elements(def, "traits").enumerate().map(|(at, it)| Written {
        text: spelt_value(it),
        place: report.span(&Piece::field("traits").then(Step::Element(at))),
    });
    Ok(OpCard {
        head,
        members: members.collect(),
        traits: traits.collect(),
        format: format_pieces(format.as_deref().unwrap_or_default(), parsed, report),
        optional_parts: sampler.parts(),
        sample: samples.iter().find_map(|sample| sample.module.clone()),
        samples,
        cpp: cpp::describe(&op, parsed),
    })
}

pub fn sample(
    def: Def<'_>,
    report: &Report<'_>,
    error: Option<&Diagnostic>,
    without: &[String],
) -> Checked<Sample> {
    let (op, format) = (Op::read(def, report)?, def.text("assemblyFormat"));
    let parsed = format.as_deref().and_then(|format| parse(format).ok());
    Ok(Sampler::new(&op, parsed.as_deref(), error.map(|error| &*error.message)).without(without))
}
