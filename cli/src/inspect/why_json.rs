//! Explanations for tools: the model's own serialisation, in the spelling that the manual gives.

use serde_json::{Map, Value, json};
use tdlab_core::backend::places::{self, Places};
use tdlab_core::backend::source::{Place, Point};
use tdlab_core::inspect::{Explanation, Provenance, RecordId, Referrer};
use tdlab_core::{Project, Sources, Span};

/// What only the page draws.
const LEFT_OUT: &[&str] = &["tree", "ancestry", "kind"];

/// Counts lines and bytes from 1, like the command's other JSON.
pub struct AsSaved<'a>(pub &'a Sources);

impl Places for AsSaved<'_> {
    fn of_span(&self, span: Span) -> Option<Place> {
        let position = self.0.saved_position(span);
        let start = Point { line: position.line, column: position.column };
        Some(Place { path: self.0.path(span.source).into(), start, end: start })
    }
}

/// Respells a part of the model, which stands under the key `parent`.
fn respell(value: Value, parent: &str) -> Value {
    let entries = match value {
        Value::Array(items) => return items.into_iter().map(|item| respell(item, parent)).collect(),
        Value::Object(entries) => entries,
        other => return other,
    };
    let mut object = Map::new();
    for (key, value) in entries.into_iter().filter(|(key, _)| !LEFT_OUT.contains(&key.as_str())) {
        let (key, value) = match (parent, key.as_str(), value) {
            (_, "place", place) => {
                object.insert("file".into(), place["path"].clone());
                object.extend(place["start"].as_object().cloned().unwrap_or_default());
                continue;
            }
            (_, "value" | "result", Value::Array(pieces)) => {
                let texts = pieces.iter().filter_map(|piece| piece.as_str().or(piece["text"].as_str()));
                (key, texts.collect::<String>().into())
            }
            ("field", "name", name) => ("field".into(), name),
            ("ranges", "step", index) => (key, index.as_u64().map(|index| index + 1).into()),
            ("statements" | "parents", "inputs", inputs) => ("bindings".into(), respell(inputs, &key)),
            (_, _, value) => (key.clone(), respell(value, &key)),
        };
        object.insert(key, value);
    }
    object.into()
}

fn of_record(project: &Project, record: RecordId, kind: &str, model: impl FnOnce() -> Value) -> Value {
    let mut object = Map::from_iter([("record".into(), record.name(project.records()).into())]);
    if let Value::Object(rest) = respell(places::with(&AsSaved(project.sources()), model), kind) {
        object.extend(rest);
    }
    object.into()
}

pub fn field(project: &Project, record: RecordId, explanation: &Explanation) -> Value {
    of_record(project, record, "field", || json!(explanation))
}

pub fn record(project: &Project, record: RecordId, provenance: &Provenance, referrers: &[Referrer]) -> Value {
    let mut object = of_record(project, record, "record", || json!(provenance));
    object["referrers"] = json!(referrers);
    object
}
