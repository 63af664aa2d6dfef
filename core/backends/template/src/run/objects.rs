//! Defs, dags and `bits` as a template's values. Each reads the records only when it is asked.
//!
//! Each also knows its *subject*: the def that a line which shows it is about. For `op.Unit.Label` that is `op`.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use minijinja::value::{DynObject, Enumerator, Object, ObjectRepr};
use minijinja::{Error, Value};
use tdlab_backend::records::{self, Dag, DagArgument, Def, DefId, ValueKind, ValueRef, natural_order};

use super::errors::{Miss, Owner, wrong_value};
use super::{Run, with};
use crate::model::{Bits, OperandBits};

pub(crate) const BYTES_PER_STEP: usize = 64;
/// A string is cut to so many bytes where only a message shows it.
const LONGEST_SHOWN: usize = 200;

/// A def that is its own subject.
pub(crate) fn of_def(def: Def<'_>) -> Value {
    Value::from_object(DefObject { id: def.id(), subject: def.id() })
}

/// A value of the records. Past the limit of steps it is an error, which minijinja raises when it meets it.
pub(crate) fn of_value(run: &Run<'_>, value: ValueRef<'_>, subject: DefId) -> Value {
    convert(run, value, subject).unwrap_or_else(Value::from)
}

fn convert(run: &Run<'_>, value: ValueRef<'_>, subject: DefId) -> Result<Value, Error> {
    Ok(match value.kind() {
        ValueKind::Unset => Value::from(()),
        ValueKind::Bit(is_set) => i64::from(is_set).into(),
        ValueKind::Int(number) => number.into(),
        ValueKind::String(bytes) => {
            run.spend(bytes.len() / BYTES_PER_STEP)?;
            String::from_utf8_lossy(bytes).into()
        }
        ValueKind::Bits(bits) => {
            Value::from_object(BitsObject { value: value.raw(), part: 0..bits.len(), subject })
        }
        ValueKind::List(elements) => {
            run.spend(1 + elements.len())?;
            let element =
                |it: ValueRef| it.as_def().map_or_else(|| convert(run, it, subject), |def| Ok(of_def(def)));
            elements.map(element).collect::<Result<Vec<_>, _>>()?.into()
        }
        ValueKind::Dag(_) => Value::from_object(DagObject { value: value.raw(), subject }),
        ValueKind::Def(def) => Value::from_object(DefObject { id: def.id(), subject }),
        ValueKind::Unresolved => printed(run, value.raw())?.into(),
    })
}

/// As `--print-records` shows it.
fn printed(run: &Run<'_>, value: records::Value) -> Result<String, Error> {
    run.spend(run.input.records.size_of(value))?;
    Ok(ValueRef::new(run.input.records, value).to_string())
}

fn missing(run: &Run<'_>, owner: Owner, name: &str) -> Option<Value> {
    run.miss.set(Some(Miss { owner, name: name.into() }));
    None
}

#[derive(Debug)]
pub(crate) struct DefObject {
    id: DefId,
    subject: DefId,
}

impl DefObject {
    pub fn read<'a>(&self, run: &Run<'a>) -> Def<'a> {
        run.subjects.read(self.subject);
        run.input.records.def_at(self.id)
    }

    pub fn fields(&self, run: &Run<'_>) -> Result<Value, Error> {
        let fields = self.read(run).fields();
        run.spend(4 * fields.len())?;
        let entry = |field: records::FieldRef| {
            let values = vec![
                field.name().into(),
                field.type_name().into(),
                of_value(run, field.value(), self.subject),
            ];
            Entry::value("a field", &["name", "type", "value"], values, self.subject)
        };
        Ok(fields.map(entry).collect::<Vec<_>>().into())
    }
}

impl Object for DefObject {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<Value> {
        with(|run| {
            let def = self.read(run);
            if name == "NAME" {
                return Some(
                    run.spend(def.name_bytes().len() / BYTES_PER_STEP)
                        .map_or_else(Value::from, |()| def.name().into()),
                );
            }
            let Some(value) = def.get(name) else { return missing(run, Owner::Def(self.id), name) };
            run.unset.set(value.is_unset().then(|| (self.id, name.into())));
            Some(of_value(run, value, self.subject))
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(with(|run| {
            let fields = self.read(run).fields();
            match run.spend(fields.len()) {
                Ok(()) => fields.map(|field| field.name().into()).collect(),
                Err(error) => vec![error.into()],
            }
        }))
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        let other = other.downcast_ref::<Self>()?;
        with(|run| {
            let name = |def: &Self| run.input.records.def_at(def.id).name_bytes();
            Some(natural_order(name(self), name(other)))
        })
    }

    fn render(self: &Arc<Self>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        with(|run| out.write_str(&self.read(run).name()))
    }
}

/// It is also the list of its arguments.
#[derive(Debug)]
pub(crate) struct DagObject {
    value: records::Value,
    subject: DefId,
}

impl DagObject {
    const NAMES: &[&str] = &["operator", "name", "args", "named"];

    fn read<'a>(&self, run: &Run<'a>) -> Option<Dag<'a>> {
        run.subjects.read(self.subject);
        ValueRef::new(run.input.records, self.value).as_dag()
    }

    pub fn text(&self, run: &Run<'_>) -> Result<String, Error> {
        run.subjects.read(self.subject);
        printed(run, self.value)
    }

    fn arguments(&self, run: &Run<'_>, dag: Dag<'_>) -> Vec<Value> {
        if let Err(error) = run.spend(2 * dag.arguments().len()) {
            return vec![error.into()];
        }
        let entry = |DagArgument { name, value }| {
            let values = vec![name.into(), of_value(run, value, self.subject)];
            Entry::value("an argument of a dag", &["name", "value"], values, self.subject)
        };
        dag.arguments().map(entry).collect()
    }
}

impl Object for DagObject {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        with(|run| {
            let dag = self.read(run)?;
            Some(match key.as_str() {
                None => self.arguments(run, dag).into_iter().nth(key.as_usize()?)?,
                Some("operator") => of_value(run, dag.operator().value, self.subject),
                Some("name") => dag.operator().name.into(),
                Some("args") => self.arguments(run, dag).into(),
                Some("named") => run.spend(2 * dag.arguments().len()).map_or_else(Value::from, |()| {
                    let pair =
                        |it: DagArgument| Some((it.name?.into(), of_value(run, it.value, self.subject)));
                    Value::from_object(Named(dag.arguments().filter_map(pair).collect()))
                }),
                Some(name) => return missing(run, Owner::Other("a dag", Self::NAMES), name),
            })
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(with(|run| self.read(run).map(|dag| self.arguments(run, dag)).unwrap_or_default()))
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        with(|run| Some(self.read(run)?.arguments().len()))
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    /// Equal values have one id.
    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(self.value.index().cmp(&other.downcast_ref::<Self>()?.value.index()))
    }

    fn render(self: &Arc<Self>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        with(|run| out.write_str(&run.input.records.abridged(self.value, LONGEST_SHOWN)))
    }
}

/// The arguments of a dag that have names, in their order.
#[derive(Debug)]
struct Named(Vec<(Value, Value)>);

impl Object for Named {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        if let Err(error) = with(|run| run.spend(self.0.len() / 4)) {
            return Some(error.into());
        }
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.clone())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.0.iter().map(|(name, _)| name.clone()).collect())
    }
}

#[derive(Debug)]
pub(crate) struct BitsObject {
    value: records::Value,
    part: Range<usize>,
    subject: DefId,
}

impl BitsObject {
    const NAMES: &[&str] = &["value", "mask", "width", "pattern", "ranges"];
    const RANGE_NAMES: &[&str] = &["operand", "high", "low", "width", "operand_high", "operand_low"];
    const BITS_PER_STEP: usize = 32;

    pub fn read<'a>(&self, run: &Run<'a>) -> Result<Bits<'a>, Error> {
        run.subjects.read(self.subject);
        run.spend(self.part.len() / Self::BITS_PER_STEP)?;
        let bits = Bits::of(run.input.records, self.value).and_then(|bits| bits.part(self.part.clone()));
        bits.ok_or_else(|| wrong_value("these are no bits"))
    }

    /// Each bit, the lowest first. All must be known.
    pub fn digits(&self, run: &Run<'_>) -> Result<Vec<bool>, Error> {
        let bits = self.read(run)?;
        bits.known().collect::<Option<_>>().ok_or_else(|| {
            let pattern = tdlab_backend::diagnostic::abridge(&bits.pattern());
            wrong_value(format!("the bits `{pattern}` are not all known; `.value` takes each `?` as 0"))
        })
    }

    /// None if it is all unset.
    pub fn number(&self, run: &Run<'_>) -> Result<Value, Error> {
        if self.read(run)?.is_unset() {
            Ok(Value::from(()))
        } else {
            number_of(&mut self.digits(run)?.into_iter())
        }
    }

    pub fn part(&self, high: usize, low: usize) -> Result<Value, Error> {
        let Self { value, ref part, subject } = *self;
        if high >= part.len() {
            return Err(wrong_value(format!("there is no bit {high} in `bits<{}>`", part.len())));
        }
        Ok(Value::from_object(Self { value, part: part.start + low..part.start + high + 1, subject }))
    }

    fn range(&self, range: OperandBits) -> Value {
        let OperandBits { operand, high, low, width, operand_high, operand_low } = range;
        let numbers = [high, low, width, operand_high, operand_low].map(Value::from);
        Entry::value(
            "a range",
            Self::RANGE_NAMES,
            [operand.into()].into_iter().chain(numbers).collect(),
            self.subject,
        )
    }

    fn get(&self, run: &Run<'_>, key: &Value) -> Result<Option<Value>, Error> {
        let bits = self.read(run)?;
        Ok(match key.as_str() {
            None => key.as_usize().and_then(|at| bits.known().nth(at)).map(|bit| bit.map(i64::from).into()),
            Some("value") => Some(number_of(&mut bits.known().map(|bit| bit == Some(true)))?),
            Some("mask") => Some(number_of(&mut bits.known().map(|bit| bit.is_some()))?),
            Some("width") => Some(self.part.len().into()),
            Some("pattern") => Some(bits.pattern().into()),
            Some("ranges") => {
                let ranges = bits.ranges();
                run.spend(8 * ranges.len())?;
                Some(ranges.into_iter().map(|range| self.range(range)).collect::<Vec<_>>().into())
            }
            Some(name) => missing(run, Owner::Other("a `bits` value", Self::NAMES), name),
        })
    }
}

/// From its bits, the lowest first.
fn number_of(bits: &mut dyn Iterator<Item = bool>) -> Result<Value, Error> {
    let mut set = bits.zip(0..).filter(|&(is_set, _)| is_set);
    let number = set.try_fold(0_u128, |number, (_, at)| Some(number | 1_u128.checked_shl(at)?));
    number
        .map(unsigned)
        .ok_or_else(|| wrong_value("a number has at most 128 bits; take a part, as in `|bits(63, 0)`"))
}

/// minijinja is fastest, and most sure, with its narrowest numbers.
pub(crate) fn unsigned(number: u128) -> Value {
    i64::try_from(number).map_or_else(|_| number.into(), Value::from)
}

impl Object for BitsObject {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        with(|run| self.get(run, key)).unwrap_or_else(|error| Some(error.into()))
    }

    fn is_true(self: &Arc<Self>) -> bool {
        with(|run| self.read(run).is_ok_and(|bits| bits.known().any(|bit| bit == Some(true))))
    }

    /// As numbers, with an unknown bit below a 0.
    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        let other = other.downcast_ref::<Self>()?;
        with(|run| {
            let significant = |bits: &Self| {
                let digits = bits.read(run).ok()?.known().rev().skip_while(|&bit| bit == Some(false));
                Some(digits.collect::<Vec<_>>())
            };
            let (ours, theirs) = (significant(self), significant(other));
            Some(ours.as_ref().map(Vec::len).cmp(&theirs.as_ref().map(Vec::len)).then(ours.cmp(&theirs)))
        })
    }

    fn render(self: &Arc<Self>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        with(|run| match self.number(run) {
            Ok(number) if !number.is_none() => write!(out, "{number}"),
            _ => out.write_str(&self.read(run).map(Bits::pattern).unwrap_or_default()),
        })
    }
}

/// A few values with fixed names.
#[derive(Debug)]
struct Entry {
    what: &'static str,
    names: &'static [&'static str],
    values: Vec<Value>,
    subject: DefId,
}

impl Entry {
    fn value(
        what: &'static str,
        names: &'static [&'static str],
        values: Vec<Value>,
        subject: DefId,
    ) -> Value {
        Value::from_object(Self { what, names, values, subject })
    }
}

impl Object for Entry {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = key.as_str()?;
        with(|run| {
            run.subjects.read(self.subject);
            run.unset.set(None);
            match self.names.iter().position(|known| *known == name) {
                Some(at) => self.values.get(at).cloned(),
                None => missing(run, Owner::Other(self.what, self.names), name),
            }
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(self.names)
    }
}
