//! Defs as data for a program. They are whole and typed, where a view's are text that is cut to fit.

use serde::{Serialize, Serializer};
use tdlab_core::backend::Requests;
use tdlab_core::template::model;
use tdlab_core::{Def, Span, ValueKind, ValueRef, show};
use ts_rs::TS;

use crate::{Answer, Session};

/// Beyond this, a JavaScript number skips integers.
const SAFE_INTEGER: u64 = (1 << 53) - 1;

/// `null` is `?`. A `bit` is 0 or 1, `bits` is an array with the lowest bit first, and an `int` is a
/// `bigint` only if a number cannot hold it.
#[derive(Serialize, TS)]
#[serde(untagged)]
enum Value {
    Unset,
    Int(#[ts(type = "number | bigint")] Int),
    Text(String),
    List(Vec<Value>),
    Tagged(TaggedValue),
}

/// A value that JavaScript has no type for.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum TaggedValue {
    Def { name: String },
    Dag { operator: Box<DagArgument>, args: Vec<DagArgument> },
    Unresolved { text: String },
}

#[derive(Serialize, TS)]
struct DagArgument {
    value: Value,
    /// Without its `$`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    name: Option<String>,
}

pub(crate) struct Int(pub i64);

impl Serialize for Int {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.unsigned_abs() <= SAFE_INTEGER {
            serializer.serialize_i64(self.0)
        } else {
            serializer.serialize_i128(self.0.into())
        }
    }
}

#[derive(Serialize, TS)]
struct DefValues {
    name: String,
    place: Span,
    /// All its superclasses, each after its own.
    classes: Vec<String>,
    fields: Vec<(String, Value)>,
}

pub(crate) fn requests(list: &mut impl Requests<Session>) {
    list.add("defNames", ["query"], names);
    list.add("defValues", ["name"], values);
    list.add("chosenValues", ["query", "fields"], chosen);
    list.add("show", ["name"], |session: &Session, name: String| {
        show::card(session.project(), &name).map_err(|refusal| refusal.to_string().into())
    });
}

/// The names of the defs that match a query.
fn names(session: &Session, query: String) -> Answer<Vec<String>> {
    Ok(model::matching(session.project().input(), &query)?.into_iter().map(|def| def.name().into()).collect())
}

fn values(session: &Session, name: String) -> Answer<Option<DefValues>> {
    Ok(session.project().records().def(&name).map(|def| {
        DefValues::of(
            def,
            def.fields().map(|field| (field.name().into(), Value::of(field.value()))).collect(),
        )
    }))
}

/// The defs that match a query, each with those of these fields that it has. Some def must have each.
fn chosen(session: &Session, query: String, fields: Vec<String>) -> Answer<Vec<DefValues>> {
    let defs = model::matching(session.project().input(), &query)?;
    for field in fields.iter().filter(|field| defs.iter().all(|def| def.get(field).is_none())) {
        defs.first().map(|&first| model::field(first, field)).transpose()?;
    }
    let chosen =
        |def: Def| fields.iter().filter_map(|it| Some((it.clone(), Value::of(def.get(it)?)))).collect();
    Ok(defs.into_iter().map(|def| DefValues::of(def, chosen(def))).collect())
}

impl DefValues {
    fn of(def: Def, fields: Vec<(String, Value)>) -> Self {
        let classes = def.superclasses().into_iter().map(|class| class.name().into()).collect();
        Self { name: def.name().into(), place: def.span(), classes, fields }
    }
}

impl Value {
    fn of(value: ValueRef) -> Self {
        match value.kind() {
            ValueKind::Unset => Self::Unset,
            ValueKind::Bit(bit) => Self::Int(Int(bit.into())),
            ValueKind::Int(int) => Self::Int(Int(int)),
            ValueKind::String(bytes) => Self::Text(String::from_utf8_lossy(bytes).into()),
            ValueKind::Bits(elements) | ValueKind::List(elements) => {
                Self::List(elements.map(Self::of).collect())
            }
            ValueKind::Def(def) => Self::Tagged(TaggedValue::Def { name: def.name().into() }),
            ValueKind::Dag(dag) => Self::Tagged(TaggedValue::Dag {
                operator: Box::new(DagArgument::of(dag.operator())),
                args: dag.arguments().map(DagArgument::of).collect(),
            }),
            ValueKind::Unresolved => Self::Tagged(TaggedValue::Unresolved { text: value.to_string() }),
        }
    }
}

impl DagArgument {
    fn of(argument: tdlab_core::DagArgument) -> Self {
        Self { value: Value::of(argument.value), name: argument.name.map(String::from) }
    }
}
