//! The questions of the Operations view.

use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::Def;
use tdlab_backend::{Answer, Asked, Input, Requests, point};
use ts_rs::TS;

use super::{Card, Kind, all, first_error, op};
use crate::ods::report::Report;
use crate::ods::sample::Sample;
use crate::ods::{Mlir, docs};

#[derive(Serialize, TS)]
struct MlirRows {
    total: usize,
    rows: Vec<MlirRow>,
}

#[derive(Serialize, TS)]
struct MlirRow {
    record: String,
    /// What it is listed as.
    label: String,
    kind: Kind,
}

/// The record that is shown. It has a card, or the error that prevents one.
#[derive(Serialize, TS)]
struct MlirChoice {
    record: String,
    /// Its place among those that match the filter.
    position: usize,
    card: Option<Card>,
    error: Option<Diagnostic>,
}

#[derive(Serialize, TS)]
struct MlirPage {
    dialects: Vec<String>,
    dialect: String,
    /// What `-gen-dialect-doc` writes, unless it refuses.
    markdown: Option<String>,
    error: Option<Diagnostic>,
}

pub fn list<'a>(list: &mut impl Requests<Asked<'a, Mlir>>) {
    list.add("mlirRows", ["start", "count", "filter"], rows);
    list.add("mlirChoice", ["record", "filter"], choice);
    list.add("mlirSample", ["record", "without"], sample);
    list.add("mlirMadeAt", ["path", "line"], made_at);
    list.add("mlirPage", ["dialect"], page);
}

fn is_own(input: Input<'_>, def: Def<'_>) -> bool {
    point::statements(def).into_iter().any(|span| input.is_own(span))
}

/// Those whose names hold each word of the filter, with the user's own first.
fn matching<'a>(input: Input<'a>, filter: &str) -> Vec<(Def<'a>, MlirRow)> {
    let filter = filter.to_lowercase();
    let rows = all(input.records).filter_map(|(def, kind)| {
        let (record, name) = (def.name().into_owned(), kind.name(def));
        let both = format!("{record} {name}").to_lowercase();
        let label = if kind == Kind::Rewrite && !def.is_anonymous() { record.clone() } else { name };
        filter
            .split_whitespace()
            .all(|word| both.contains(word))
            .then_some((def, MlirRow { record, label, kind }))
    });
    let (mut own, others): (Vec<_>, Vec<_>) = rows.partition(|&(def, _)| is_own(input, def));
    own.extend(others);
    own
}

fn rows(asked: &Asked<Mlir>, start: usize, count: usize, filter: String) -> Answer<MlirRows> {
    let all = matching(asked.input, &filter);
    Ok(MlirRows {
        total: all.len(),
        rows: all.into_iter().skip(start).take(count).map(|(_, row)| row).collect(),
    })
}

/// That record if the filter lets it through, or else the first op that passes, or the first of any kind.
fn choice(asked: &Asked<Mlir>, record: String, filter: String) -> Answer<Option<MlirChoice>> {
    let all = matching(asked.input, &filter);
    let first_op = || all.iter().position(|(def, row)| row.kind == Kind::Op && is_own(asked.input, *def));
    let position = all.iter().position(|(_, row)| row.record == record).or_else(first_op).unwrap_or(0);
    Ok(all.into_iter().nth(position).and_then(|(def, MlirRow { record, .. })| {
        Some(match super::card(asked.input, def)? {
            Ok(card) => MlirChoice { record, position, card: Some(card), error: None },
            Err(error) => MlirChoice { record, position, card: None, error: Some(error) },
        })
    }))
}

/// An op without some of its optional parts.
fn sample(asked: &Asked<Mlir>, record: String, without: Vec<String>) -> Answer<Option<Sample>> {
    let input = asked.input;
    let def = input.records.def(&record).filter(|def| def.is_a("Op"));
    Ok(def.and_then(|def| {
        op::sample(def, &Report::new(input, def), first_error(input, def).as_ref(), &without).ok()
    }))
}

/// The records that the statement on a line makes.
fn made_at(asked: &Asked<Mlir>, path: String, line: u32) -> Answer<point::MadeAt> {
    let mut defs = all(asked.input.records).map(|(def, _)| def);
    Ok(point::made_at(asked.input.sources, &mut defs, &path, line))
}

/// The page of that dialect, or else of the user's last.
fn page(asked: &Asked<Mlir>, dialect: String) -> Answer<Option<MlirPage>> {
    let input = asked.input;
    let dialects: Vec<_> = input.records.defs_of("Dialect").collect();
    let name = |def: Def<'_>| def.text("name").unwrap_or_default().into_owned();
    let chosen = dialects.iter().max_by_key(|&&def| (name(def) == dialect, is_own(input, def)));
    Ok(chosen.map(|&def| {
        let (dialects, written) =
            (dialects.iter().map(|&it| name(it)).collect(), docs::of_dialect(input, def));
        MlirPage { dialects, dialect: name(def), error: written.clone().err(), markdown: written.ok() }
    }))
}
