//! All that is shown of one record, by the command, the API and the Operations view alike.

mod op;
mod parametric;
pub(super) mod requests;
mod rewrite;

pub use op::OpCard;
pub use parametric::ParametricCard;
pub use rewrite::RewriteCard;

use serde::Serialize;
use tdlab_backend::Input;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::{Def, Records};
use tdlab_backend::source::Span;
use ts_rs::TS;

use super::format::tree::Element;
use super::model::op_name;
use super::report::{Piece, Report, Step};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(rename = "MlirCard")]
pub enum Card {
    Op(OpCard),
    Type(ParametricCard),
    Attribute(ParametricCard),
    Rewrite(RewriteCard),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "MlirKind")]
enum Kind {
    Op,
    Type,
    Attribute,
    Rewrite,
}

/// What every card starts with.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MlirHead")]
pub struct Head {
    pub record: String,
    /// Its name in IR; for a rewrite, that of the op which it matches.
    pub name: String,
    pub summary: String,
    pub place: Span,
}

/// An operand, attribute, property, result, region, successor or parameter.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MlirMember")]
pub struct MemberRow {
    pub role: &'static str,
    /// Empty if it has none.
    pub name: String,
    /// As it is written.
    pub constraint: String,
    pub summary: String,
    pub place: Span,
}

/// A trait, or a condition of a rewrite, as it is written.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MlirWritten")]
pub struct Written {
    pub text: String,
    pub place: Span,
}

/// An element of a format, or what lies between two.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MlirFormatPiece")]
pub struct FormatPiece {
    pub text: String,
    /// The byte at which an element starts, by which the pieces of a sample name it.
    pub offset: Option<usize>,
    pub place: Option<Span>,
}

impl Kind {
    fn of(def: Def<'_>) -> Option<Self> {
        let classes = [
            ("Op", Self::Op),
            ("TypeDef", Self::Type),
            ("AttrDef", Self::Attribute),
            ("Pattern", Self::Rewrite),
        ];
        let (_, kind) = classes.into_iter().find(|(class, _)| def.is_a(class))?;
        (kind != Self::Rewrite || def.get("sourcePattern").is_some()).then_some(kind)
    }

    fn name(self, def: Def<'_>) -> String {
        let sigil = match self {
            Self::Op => return op_name(def),
            Self::Rewrite => {
                let root = def.dag("sourcePattern").ok().and_then(|dag| dag.operator().value.as_def());
                return root.map(op_name).unwrap_or_default();
            }
            Self::Type => '!',
            Self::Attribute => '#',
        };
        let dialect = def.def("dialect").ok().and_then(|dialect| dialect.text("name"));
        dialect
            .zip(def.text("mnemonic"))
            .map_or(def.name().into(), |(dialect, word)| format!("{sigil}{dialect}.{word}"))
    }
}

/// The defs that have a card.
fn all(records: &Records) -> impl Iterator<Item = (Def<'_>, Kind)> {
    let defs = super::has_schema(records).then(|| records.defs()).into_iter().flatten();
    defs.filter_map(|def| Some((def, Kind::of(def)?)))
}

/// The ops, types and attributes, each with its name in IR.
pub fn names_in_ir(records: &Records) -> impl Iterator<Item = (String, Def<'_>)> {
    all(records).filter(|&(_, kind)| kind != Kind::Rewrite).map(|(def, kind)| (kind.name(def), def))
}

/// None if the def is none of MLIR's, and an error if it is too broken to be shown.
pub fn card(input: Input<'_>, def: Def<'_>) -> Option<Result<Card, Diagnostic>> {
    let kind = Kind::of(def).filter(|_| super::has_schema(input.records))?;
    let head =
        Head { record: def.name().into(), name: kind.name(def), summary: summary(def), place: def.span() };
    let (report, error) = (Report::new(input, def), first_error(input, def));
    Some(match kind {
        Kind::Op => op::card(head, def, &report, error.as_ref()).map(Card::Op),
        Kind::Type => parametric::card(head, def, &report, error).map(Card::Type),
        Kind::Attribute => parametric::card(head, def, &report, error).map(Card::Attribute),
        Kind::Rewrite => error.map_or_else(|| rewrite::card(head, def, &report), Err).map(Card::Rewrite),
    })
}

fn first_error(input: Input<'_>, def: Def<'_>) -> Option<Diagnostic> {
    super::check(input, def).into_iter().find(Diagnostic::is_error)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn summary(def: Def<'_>) -> String {
    one_line(&def.text("summary").unwrap_or_default())
}

/// A format on one line, cut into the elements that print something and the text between them.
fn format_pieces(format: &str, elements: &[Element<'_>], report: &Report<'_>) -> Vec<FormatPiece> {
    /// Each place takes a walk through the whole string. Real formats have tens of elements.
    const MOST_PLACED: usize = 300;
    let between = |text: &str| {
        let space = |is_there: bool| if is_there { " " } else { "" };
        let (words, blank) = (one_line(text), char::is_whitespace);
        let after = space(text.ends_with(blank) && !words.is_empty());
        let text = format!("{}{words}{after}", space(text.starts_with(blank)));
        (!text.is_empty()).then_some(FormatPiece { text, offset: None, place: None })
    };
    let (mut pieces, mut end) = (Vec::new(), format.len() - format.trim_start().len());
    for (number, leaf) in Element::leaves(elements).into_iter().enumerate() {
        pieces.extend(between(&format[end..leaf.range.start]));
        let piece = Piece::field("assemblyFormat").then(Step::Bytes(leaf.range.clone()));
        pieces.push(FormatPiece {
            text: one_line(leaf.text),
            offset: Some(leaf.range.start),
            place: (number < MOST_PLACED).then(|| report.span(&piece)),
        });
        end = leaf.range.end;
    }
    pieces.extend(between(format[end..].trim_end()));
    pieces
}
