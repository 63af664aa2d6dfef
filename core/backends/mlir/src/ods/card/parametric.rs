//! The card of a dialect's own type or attribute.

use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::Def;
use ts_rs::TS;

use super::{FormatPiece, Head, MemberRow, format_pieces, summary};
use crate::ods::cpp::getter;
use crate::ods::format::parse::parse;
use crate::ods::model::{Parameter, Parametric, is_set, spelt};
use crate::ods::report::{Checked, Report};
use crate::ods::sample::{Piece, parametric_line};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MlirParametric")]
pub struct ParametricCard {
    #[serde(flatten)]
    pub head: Head,
    pub members: Vec<MemberRow>,
    pub format: Vec<FormatPiece>,
    /// How one is written; empty if it has no `mnemonic`.
    pub example: Vec<Piece>,
    /// Why that is only a sketch.
    pub doubts: Vec<String>,
    pub class: String,
    pub accessors: Vec<String>,
}

pub fn card(
    head: Head,
    def: Def<'_>,
    report: &Report<'_>,
    error: Option<Diagnostic>,
) -> Checked<ParametricCard> {
    let (parameters, format) =
        (Parametric::read(def, report)?.parameters, def.text("assemblyFormat").unwrap_or_default());
    let members = parameters.iter().map(|parameter| MemberRow {
        role: "parameter",
        name: parameter.name.to_string(),
        constraint: parameter.def.map_or_else(|| format!("\"{}\"", parameter.cpp_type), spelt),
        summary: parameter.def.map(summary).unwrap_or_default(),
        place: report.span(&parameter.piece),
    });
    let accessor = |it: &Parameter<'_>| {
        let ty = it.def.and_then(|def| def.text("cppAccessorType"));
        getter(ty.as_ref().unwrap_or(&it.cpp_type), &it.name) + " const"
    };
    let (example, mut doubts) = parametric_line(def).unwrap_or_default();
    doubts.extend(error.map(|error| format!("it has an error: {}", error.message)));
    Ok(ParametricCard {
        head,
        members: members.collect(),
        format: format_pieces(&format, &parse(&format).unwrap_or_default(), report),
        example,
        doubts,
        class: def.text("cppType").unwrap_or_default().into(),
        accessors: parameters.iter().filter(|_| is_set(def, "genAccessors")).map(accessor).collect(),
    })
}
