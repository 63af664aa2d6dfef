//! Explanations for tools.

use serde_json::{Value, json};
use tdlab_core::inspect::{Binding, Explanation, Fate, Provenance, RecordId, Stage};
use tdlab_core::{Project, Span};

fn placed(project: &Project, span: Span, mut object: Value) -> Value {
    let position = project.sources().saved_position(span);
    object["file"] = project.sources().path(span.source).into();
    (object["line"], object["column"]) = (position.line.into(), position.column.into());
    object
}

fn bindings(project: &Project, bindings: &[Binding]) -> Value {
    let object =
        |it: &Binding| json!({ "name": it.name, "value": it.value.to_string(), "source": it.source });
    bindings.iter().map(|binding| placed(project, binding.span, object(binding))).collect()
}

pub fn field(project: &Project, record: RecordId, field: &str, explanation: &Explanation) -> Value {
    let steps = explanation.steps.iter().map(|step| {
        let fate = match step.fate {
            Fate::Holds => "holds",
            Fate::Partly => "partly",
            Fate::Overridden => "overridden",
        };
        let classes = step.classes.iter().map(|(name, span)| placed(project, *span, json!({ "name": name })));
        let reads = step.reads.iter().map(|read| {
            json!({ "record": read.record.name(project.records()), "field": read.field, "value": read.value.to_string() })
        });
        let object = json!({
            "title": step.title, "text": step.text, "value": step.value.to_string(), "failure": step.failure,
            "result": step.result.to_string(), "fate": fate, "verdict": step.verdict,
            "classes": classes.collect::<Value>(), "inputs": bindings(project, &step.inputs),
            "reads": reads.collect::<Value>(),
        });
        placed(project, step.span, object)
    });
    let ranges = explanation.ranges.iter().map(|range| {
        let step = range.step.map(|index| index + 1);
        json!({ "high": range.high, "low": range.low, "label": range.label, "digits": range.digits, "step": step })
    });
    json!({
        "record": record.name(project.records()), "field": field, "type": explanation.type_name,
        "value": explanation.value.to_string(), "cut": explanation.is_cut,
        "steps": steps.collect::<Value>(), "ranges": ranges.collect::<Value>(),
    })
}

pub fn record(
    project: &Project,
    record: RecordId,
    provenance: &Provenance,
    referrers: &[(String, String)],
) -> Value {
    let stages = |stages: &[Stage]| {
        let object = |it: &Stage| json!({ "title": it.title, "text": it.text, "bindings": bindings(project, &it.bindings) });
        stages.iter().map(|stage| placed(project, stage.span, object(stage))).collect::<Value>()
    };
    let referrers = referrers.iter().map(|(record, field)| json!({ "record": record, "field": field }));
    json!({
        "record": record.name(project.records()), "name": bindings(project, &provenance.name),
        "statements": stages(&provenance.statements), "parents": stages(&provenance.parents),
        "referrers": referrers.collect::<Value>(),
    })
}
