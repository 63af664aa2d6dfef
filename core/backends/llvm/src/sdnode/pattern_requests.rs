//! The questions of the Patterns view, and of scripts.

use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::source::Span;
use tdlab_backend::{Answer, Asked, Backend, Requests};
use ts_rs::TS;

use super::SdNodes;
use crate::patterns::{Candidate, Drawing, Selection, Style};

/// A `defm` may make thousands of patterns, and a node have as many rivals.
const MOST_NAMES: usize = 200;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct PatternPage {
    record: String,
    is_anonymous: bool,
    place: Span,
    /// Absent if the pattern has an error.
    drawing: Option<Drawing>,
    /// If it has one, its trees as they were when that was met.
    attempt: Option<Drawing>,
    /// Its findings, or those of the faulty def that it uses.
    problems: Vec<Diagnostic>,
    /// The name of that def.
    faulty_def: Option<String>,
}

pub(super) fn list<'a>(list: &mut impl Requests<Asked<'a, SdNodes>>) {
    list.add("patternsOnLine", ["path", "line"], on_line);
    list.add("pattern", ["record"], pattern);
    list.add("patternRivals", ["record", "mode"], rivals);
    list.add("patternCandidates", ["dag"], candidates);
    list.add("patternList", ["name"], listed);
}

/// The names of the first defs whose patterns a line, counted from 0, has a part in.
fn on_line(asked: &Asked<SdNodes>, path: String, line: u32) -> Answer<Vec<String>> {
    let defs = asked.selector(asked.input).on_line(&path, line.saturating_add(1));
    Ok(defs.iter().take(MOST_NAMES).map(|def| def.name().into()).collect())
}

/// The pattern of a def; or, if there is no such pattern, the first in the user's files.
fn pattern(asked: &Asked<SdNodes>, record: String) -> Answer<Option<PatternPage>> {
    let selector = asked.selector(asked.input);
    let named = selector.defs().find(|def| def.name() == record);
    let def = named.or_else(|| selector.defs().find(|def| asked.input.is_own(def.span())));
    let Some(def) = def else { return Ok(None) };
    let (fault, drawing) = (selector.fault(def), selector.drawing(def));
    let faulty_def = fault.clone().and_then(Result::err);
    let (mut problems, name) = (Vec::new(), faulty_def.clone().unwrap_or(def.name().into()));
    asked.findings(asked.input, &mut problems);
    problems.retain(|it| it.record.as_ref() == Some(&name));
    // Of the records that share a mistake, only the first has the finding.
    if problems.is_empty() {
        problems.extend(fault.and_then(Result::ok));
    }
    // The list of problems offers the fixes, which only the project can make safe.
    problems.iter_mut().for_each(|problem| problem.fix = None);
    Ok(Some(PatternPage {
        record: def.name().into(),
        is_anonymous: def.is_anonymous(),
        place: def.span(),
        attempt: drawing.is_none().then(|| selector.attempt(def)).flatten(),
        drawing,
        problems,
        faulty_def,
    }))
}

fn rivals(asked: &Asked<SdNodes>, record: String, mode: usize) -> Answer<Vec<Selection>> {
    let Some(def) = asked.input.records.def(&record) else { return Ok(Vec::new()) };
    Ok(asked.selector(asked.input).rivals(def, mode)?)
}

fn candidates(asked: &Asked<SdNodes>, dag: String) -> Answer<Vec<Candidate>> {
    Ok(asked.selector(asked.input).candidates(&dag)?)
}

/// The entries that concern a def; all of them for an empty name.
fn listed(asked: &Asked<SdNodes>, name: String) -> Answer<Vec<Selection>> {
    let name = Some(name.as_str()).filter(|name| !name.is_empty());
    Ok(asked.selector(asked.input).list(name, Style::Plain).map_err(|error| error.message)?)
}
