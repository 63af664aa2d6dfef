//! What a script needs to be a generator: the records as a template sees them, and a template's output.

use serde::Serialize;
use tdlab_core::backend::Requests;
use tdlab_core::inspect::Query;
use tdlab_core::template::model::{self, Bits, OperandBits};
use tdlab_core::template::{self, limits};
use tdlab_core::{Class, Def, Diagnostic, FieldRef, Palette, Records, Severity, Span, ValueKind, ValueRef};
use ts_rs::TS;

use crate::session::Commands;
use crate::values::Int;
use crate::{Answer, Bytes, Session};

/// `null` is `?`, and what is unresolved is its text.
#[derive(Serialize, TS)]
#[serde(untagged)]
enum ModelValue {
    Unset,
    Int(#[ts(type = "number | bigint")] Int),
    Text(String),
    List(Vec<ModelValue>),
    Tagged(TaggedModelValue),
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum TaggedModelValue {
    Def {
        name: String,
    },
    /// The first is the operator.
    Dag {
        entries: Vec<(Option<String>, ModelValue)>,
    },
    Bits {
        pattern: String,
        ranges: Vec<OperandBits>,
    },
}

/// A field or a template argument.
#[derive(Serialize, TS)]
struct Declared {
    name: String,
    r#type: String,
}

#[derive(Serialize, TS)]
struct ClassValues {
    name: String,
    place: Span,
    /// As written.
    parents: Vec<String>,
    /// All its superclasses, each after its own.
    classes: Vec<String>,
    parameters: Vec<Declared>,
    fields: Vec<Declared>,
}

#[derive(Serialize, TS)]
struct Reported {
    problem: Diagnostic,
    /// As the command prints it.
    text: String,
}

#[derive(Serialize, TS)]
struct Rendered {
    text: Option<String>,
    problems: Vec<Diagnostic>,
}

pub(crate) fn commands(list: &mut impl Commands) {
    // Unlike `setFile`, it leaves evaluation alone. With no bytes, the file of that path counts again.
    list.add(
        "setTemplate",
        ["path", "bytes"],
        |session: &mut Session, path: String, bytes: Option<Bytes>| {
            if !template::is_template(&path) {
                return Err(format!("`{path}` is no template, since its name does not end in .jinja").into());
            }
            let bytes = bytes
                .map(|bytes| bytes.0)
                .or_else(|| session.present.files.own.get(&path).map(|own| own.to_vec()));
            session.present.project.set_template(&path, bytes);
            Ok(())
        },
    );
}

pub(crate) fn requests(list: &mut impl Requests<Session>) {
    list.add("render", ["template"], render);
    list.add("modelDefs", ["query"], |session: &Session, query: String| {
        let defs = model::defs(session.project().input(), &query)?;
        Ok(defs.into_iter().map(|def| def.name().into()).collect::<Vec<String>>())
    });
    list.add("modelField", ["def", "field"], |session: &Session, name: String, field: String| {
        Ok(ModelValue::of(session.project().records(), model::field(def(session, &name)?, &field)?))
    });
    list.add("modelHas", ["def", "field"], |session: &Session, name: String, field: String| {
        Ok(def(session, &name)?.get(&field).is_some())
    });
    list.add("modelFields", ["def"], |session: &Session, name: String| {
        Ok(def(session, &name)?.fields().map(Declared::of).collect::<Vec<_>>())
    });
    list.add("modelIsA", ["def", "className"], |session: &Session, name: String, class: String| {
        Ok(model::is_a(def(session, &name)?, &class)?)
    });
    list.add("modelClasses", ["query"], classes);
    list.add("modelReport", ["isError", "message", "def", "field"], report);
}

fn def<'a>(session: &'a Session, name: &str) -> Answer<Def<'a>> {
    Ok(model::def(session.project().records(), name)?)
}

fn render(session: &Session, path: String) -> Answer<Rendered> {
    let project = session.project();
    let template =
        project.sources().attached(&path).ok_or_else(|| format!("there is no template `{path}`"))?;
    if project.has_errors() {
        let errors = project.diagnostics().iter().filter(|it| it.is_error());
        return Ok(Rendered { text: None, problems: errors.cloned().collect() });
    }
    let output = template::render(project.input(), template, limits::STEPS);
    Ok(Rendered { text: output.text, problems: output.diagnostics })
}

/// In order of declaration.
fn classes(session: &Session, query: String) -> Answer<Vec<ClassValues>> {
    let query = Query::parse(&query).map_err(|error| error.message)?;
    if let Some(doubt) = query.doubt(session.project()) {
        return Err(doubt.into());
    }
    let name = |class: Class| String::from(class.name());
    let classes = query.classes(session.project()).into_iter().map(|class| ClassValues {
        name: name(class),
        place: class.span(),
        parents: class.parents().map(name).collect(),
        classes: class.superclasses().into_iter().map(name).collect(),
        parameters: class.parameters().map(Declared::of).collect(),
        fields: class.fields().map(Declared::of).collect(),
    });
    Ok(classes.collect())
}

fn report(
    session: &Session,
    is_error: bool,
    message: String,
    name: String,
    field: Option<String>,
) -> Answer<Reported> {
    let (input, severity) =
        (session.project().input(), if is_error { Severity::Error } else { Severity::Warning });
    let problem = model::finding(input, severity, &message, def(session, &name)?, field.as_deref())?;
    Ok(Reported { text: problem.render(input.sources, Palette::Plain), problem })
}

impl Declared {
    fn of(field: FieldRef) -> Self {
        // A template argument's name begins with its class's.
        Self { name: field.name().rsplit(':').next().unwrap_or_default().into(), r#type: field.type_name() }
    }
}

impl ModelValue {
    fn of(records: &Records, value: ValueRef) -> Self {
        if let Some(bits) = Bits::of(records, value.raw()) {
            return Self::Tagged(TaggedModelValue::Bits { pattern: bits.pattern(), ranges: bits.ranges() });
        }
        match value.kind() {
            ValueKind::Unset => Self::Unset,
            ValueKind::Bit(bit) => Self::Int(Int(bit.into())),
            ValueKind::Int(int) => Self::Int(Int(int)),
            ValueKind::String(bytes) => Self::Text(String::from_utf8_lossy(bytes).into()),
            ValueKind::List(elements) => Self::List(elements.map(|it| Self::of(records, it)).collect()),
            ValueKind::Def(def) => Self::Tagged(TaggedModelValue::Def { name: def.name().into() }),
            ValueKind::Dag(dag) => {
                let entries = [dag.operator()].into_iter().chain(dag.arguments());
                let entries = entries.map(|it| (it.name.map(String::from), Self::of(records, it.value)));
                Self::Tagged(TaggedModelValue::Dag { entries: entries.collect() })
            }
            ValueKind::Bits(_) | ValueKind::Unresolved => Self::Text(value.to_string()),
        }
    }
}
