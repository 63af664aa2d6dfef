//! The records as a generator sees them, whether it is a template or a script.

use serde::Serialize;
use tdlab_analysis::inspect::Query;
use tdlab_backend::diagnostic::{Diagnostic, Severity, closest, cut};
use tdlab_backend::records::{Def, Kind, Records, Value, ValueRef, natural_order};
use tdlab_backend::{Input, order, point};
use ts_rs::TS;

/// The code of what a generator itself reports.
pub(crate) const REPORTED: &str = "generator";
const LONGEST_MESSAGE: usize = 2_000;
const LONGEST_OPERAND: usize = 200;

/// The defs that match a query, in order of creation. A generator has nowhere to show a doubt, and would
/// take the list for an answer, so a name that nothing has is an error.
pub fn matching<'a>(input: Input<'a>, query: &str) -> Result<Vec<Def<'a>>, String> {
    let query = Query::parse(query).map_err(|error| error.message)?;
    query.doubt(input).map_or_else(|| Ok(query.defs(input)), Err)
}

/// The same in the order in which LLVM's backends get them.
pub fn defs<'a>(input: Input<'a>, query: &str) -> Result<Vec<Def<'a>>, String> {
    Ok(order::sorted(matching(input, query)?, |left, right| {
        natural_order(left.name_bytes(), right.name_bytes())
    }))
}

/// The def of this name.
pub fn def<'a>(records: &'a Records, name: &str) -> Result<Def<'a>, String> {
    records.def(name).ok_or_else(|| {
        let meant = closest(name.as_bytes(), records.defs().map(Def::name_bytes));
        suggesting(format!("there is no def `{name}`"), meant)
    })
}

/// Whether a def derives from a class, which must exist.
pub fn is_a(def: Def<'_>, class: &str) -> Result<bool, String> {
    let records = def.records();
    records.class(class).map(|class| def.derives_from(class)).ok_or_else(|| {
        let names: Vec<_> = records.classes().map(|class| class.name()).collect();
        suggesting(format!("there is no class `{class}`"), nearest(class, names.iter().map(|it| &**it)))
    })
}

/// The value of a field.
pub fn field<'a>(def: Def<'a>, name: &str) -> Result<ValueRef<'a>, String> {
    def.get(name).ok_or_else(|| suggesting(no_field(def, name), nearest_field(def, name)))
}

pub(crate) fn no_field(def: Def<'_>, name: &str) -> String {
    format!("`{}` has no field `{name}`", def.name())
}

pub(crate) fn nearest_field(def: Def<'_>, name: &str) -> Option<String> {
    let names: Vec<_> = def.fields().map(|field| field.name()).collect();
    nearest(name, names.iter().map(|it| &**it).chain(["NAME"]))
}

pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(name.as_bytes(), known.into_iter().map(str::as_bytes).collect::<Vec<_>>())
}

pub(crate) fn suggesting(message: String, meant: Option<String>) -> String {
    match meant {
        Some(meant) => format!("{message}; did you mean `{meant}`?"),
        None => message,
    }
}

/// A generator's own finding, where a def's field gets its value, or else at the def.
pub fn finding(
    input: Input<'_>,
    severity: Severity,
    message: &str,
    def: Def<'_>,
    field_name: Option<&str>,
) -> Result<Diagnostic, String> {
    let field_name = field_name.filter(|&name| name != "NAME");
    field_name.map(|name| field(def, name)).transpose()?;
    let place = field_name.and_then(|name| point::field(input.sources, def, name, &[]));
    let span = place.and_then(|place| place.near(input.sources, def)).unwrap_or(def.span());
    let mut finding = Diagnostic::new(severity, REPORTED, span, cut(message, LONGEST_MESSAGE));
    let statement = def.defm_spans().last().copied().unwrap_or(def.span());
    if !input.sources.on_one_line(statement, span) {
        finding = finding.with_note(statement, format!("`{}` is made here", def.name()));
    }
    Ok(finding.with_record(def.name()))
}

/// A `bits` value, or some of one.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    records: &'a Records,
    /// The lowest first.
    bits: &'a [Value],
}

/// Neighbouring bits that one operand fills, in the operand's own order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OperandBits {
    /// The field that the bits are taken from, or the expression that gives them.
    pub operand: String,
    /// The highest bit that it fills.
    pub high: usize,
    /// The lowest.
    pub low: usize,
    /// How many.
    pub width: usize,
    /// The operand's bit that goes to `high`.
    pub operand_high: usize,
    /// The one that goes to `low`.
    pub operand_low: usize,
}

impl<'a> Bits<'a> {
    /// None unless the value is `bits`.
    pub fn of(records: &'a Records, value: Value) -> Option<Self> {
        Some(Self { records, bits: records.parts_of_kind(value, Kind::Bits)? })
    }

    pub(crate) fn part(self, range: std::ops::Range<usize>) -> Option<Self> {
        Some(Self { bits: self.bits.get(range)?, ..self })
    }

    /// Each bit if it is known, the lowest first.
    pub fn known(self) -> impl DoubleEndedIterator<Item = Option<bool>> + ExactSizeIterator + use<'a> {
        self.bits.iter().map(|&bit| (bit == Value::TRUE || bit == Value::FALSE).then_some(bit == Value::TRUE))
    }

    pub(crate) fn is_unset(self) -> bool {
        !self.bits.is_empty() && self.bits.iter().all(|bit| bit.is_unset())
    }

    /// `0`, `1` or `?` for each bit, the highest first.
    pub fn pattern(self) -> String {
        self.known().rev().map(|bit| bit.map_or('?', |is_set| if is_set { '1' } else { '0' })).collect()
    }

    /// What operands fill, from the highest bit down.
    pub fn ranges(self) -> Vec<OperandBits> {
        let records = self.records;
        let source = |bit: Value| match records.node_of_kind(bit, Kind::BitOf) {
            Some(node) => (records.parts(node)[0], node.detail.number() as usize),
            None => (bit, 0),
        };
        let continues = |&lower: &Value, &higher: &Value| {
            let (operand, from) = source(lower);
            source(higher) == (operand, from + 1)
        };
        let (mut ranges, mut low) = (Vec::new(), 0);
        for run in self.bits.chunk_by(continues) {
            let (width, (operand, operand_low)) = (run.len(), source(run[0]));
            if run[0].is_pending() {
                ranges.push(OperandBits {
                    operand: records.abridged(operand, LONGEST_OPERAND),
                    high: low + width - 1,
                    low,
                    width,
                    operand_high: operand_low + width - 1,
                    operand_low,
                });
            }
            low += width;
        }
        ranges.reverse();
        ranges
    }
}
