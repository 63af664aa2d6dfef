//! The questions of the MVE view.

use serde::Serialize;
use tdlab_backend::diagnostic::{Diagnostic, Severity, cut};
use tdlab_backend::{Answer, Asked, Requests};
use ts_rs::TS;

use super::{Excerpt, Explanation, Family, Link, Mve, OUTPUTS};

/// Members of a family, arguments of a member, and errors of a file.
const MOST_SHOWN: usize = 64;
const LONGEST_STATEMENT: usize = 100;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct MveOverview {
    intrinsics: usize,
    families: usize,
    is_cde: bool,
    /// What is assumed of an old schema.
    assumption: Option<String>,
    /// The path of the `Intrinsics.td` that calls of LLVM's intrinsics are checked against.
    checked_against: Option<String>,
    /// Why they are not checked.
    unchecked: Option<String>,
}

#[derive(Serialize, TS)]
struct MveFamilyRows {
    total: usize,
    rows: Vec<MveFamilyRow>,
}

#[derive(Serialize, TS)]
struct MveFamilyRow {
    name: String,
    count: usize,
    severity: Option<Severity>,
}

#[derive(Serialize, TS)]
struct MveFamily {
    name: String,
    /// Its place among the families that match the filter.
    position: usize,
    members: Vec<MveMember>,
    /// The number of members left out.
    omitted: usize,
}

#[derive(Serialize, TS)]
struct MveMember {
    #[serde(flatten)]
    explanation: Explanation,
    /// Whether the name matches the filter.
    matches: bool,
}

#[derive(Serialize, TS)]
struct MveMade {
    /// The line that was asked about, so that a move within one statement gives a new answer.
    line: u32,
    links: Vec<Link>,
}

#[derive(Serialize, TS)]
struct MveVerdict {
    outcome: MveOutcome,
    message: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum MveOutcome {
    Accepted,
    Refused,
    Unknown,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct MveFile {
    /// The actions that can be asked for.
    actions: Vec<&'static str>,
    name: &'static str,
    description: &'static str,
    /// None if there are errors.
    text: Option<String>,
    errors: Vec<Diagnostic>,
    error_count: usize,
}

pub(super) fn list<'a>(list: &mut impl Requests<Asked<'a, Mve>>) {
    list.add("mveOverview", [], overview);
    list.add("mveFamilies", ["start", "count", "filter"], families);
    list.add("mveFamily", ["name", "filter"], family);
    list.add("mveMadeAt", ["path", "line"], made_at);
    list.add("mveTry", ["family", "member", "argument", "literal"], try_literal);
    list.add("mveFile", ["action"], file);
    list.add("mveIntrinsic", ["name"], intrinsic);
    list.add("mveExcerpts", ["name"], excerpts);
}

/// Whether the filter is part of a name, as it is with or without `__arm_`.
fn matches(name: &str, filter: &str) -> bool {
    let (name, filter) = (name.to_ascii_lowercase(), filter.trim().to_ascii_lowercase());
    // A filter such as `_m` or `arm` is not taken for part of the prefix.
    name.contains(&filter) || filter.starts_with("__") && format!("__arm_{name}").starts_with(&filter)
}

/// The families in which some full name holds the filter.
fn matching<'a>(mve: &'a Asked<Mve>, filter: &str) -> Vec<Family<'a>> {
    let mut families = mve.catalog(mve.input).families();
    families.retain(|family| family.names().any(|name| matches(name, filter)));
    families
}

fn overview(mve: &Asked<Mve>) -> Answer<MveOverview> {
    let catalog = mve.catalog(mve.input);
    Ok(MveOverview {
        intrinsics: catalog.count(),
        families: catalog.families().len(),
        is_cde: catalog.is_cde(),
        assumption: catalog.assumption().map(|note| note.message),
        checked_against: catalog.checked_against().map(String::from),
        unchecked: catalog.unchecked().map(|note| note.message),
    })
}

fn families(mve: &Asked<Mve>, start: usize, count: usize, filter: String) -> Answer<MveFamilyRows> {
    let families = matching(mve, &filter);
    let rows = families.iter().skip(start).take(count).map(|family| MveFamilyRow {
        name: family.name().into(),
        count: family.names().len(),
        severity: family.severity().map(|worst| worst.max(Severity::Warning)),
    });
    Ok(MveFamilyRows { total: families.len(), rows: rows.collect() })
}

/// The family of this name if it matches the filter, and otherwise the first that does.
fn family(mve: &Asked<Mve>, name: String, filter: String) -> Answer<Option<MveFamily>> {
    let families = matching(mve, &filter);
    let position = families.iter().position(|family| family.name() == name).unwrap_or(0);
    Ok(families.get(position).map(|family| MveFamily {
        name: family.name().into(),
        position,
        members: family.members().take(MOST_SHOWN).map(|it| member(it, &filter)).collect(),
        omitted: family.names().len().saturating_sub(MOST_SHOWN),
    }))
}

fn member(mut explanation: Explanation, filter: &str) -> MveMember {
    for statement in &mut explanation.statements {
        statement.text = cut(&statement.text, LONGEST_STATEMENT);
    }
    if let Some(function) = &mut explanation.function {
        function.arguments.truncate(MOST_SHOWN);
    }
    MveMember { matches: matches(&explanation.name, filter), explanation }
}

/// The intrinsics that the statement on a line makes. Lines count from 0.
fn made_at(mve: &Asked<Mve>, path: String, line: u32) -> Answer<MveMade> {
    Ok(MveMade { line, links: mve.catalog(mve.input).made_at(&path, line.saturating_add(1)) })
}

/// What Clang would say of a literal as one argument of one member of a family.
fn try_literal(
    mve: &Asked<Mve>,
    family: String,
    member: usize,
    argument: usize,
    literal: String,
) -> Answer<Option<MveVerdict>> {
    let family = mve.catalog(mve.input).family(&family);
    let immediate = || family?.member(member)?.function?.arguments.into_iter().nth(argument)?.immediate;
    let (outcome, message) = match immediate().map(|immediate| immediate.admits(&literal)) {
        Some(Ok(true)) => (MveOutcome::Accepted, "accepted".into()),
        Some(Ok(false)) => (MveOutcome::Unknown, "in range, but Clang has no such rule".into()),
        Some(Err(reason)) => (MveOutcome::Refused, reason),
        None => return Ok(None),
    };
    Ok(Some(MveVerdict { outcome, message }))
}

/// The file that an action writes, or the errors that stop it.
fn file(mve: &Asked<Mve>, action: String) -> Answer<MveFile> {
    let output = OUTPUTS.iter().find(|output| output.action == action).ok_or("there is no such action")?;
    let (text, errors) = match mve.catalog(mve.input).generate(*output) {
        Ok(text) => (Some(text), Vec::new()),
        Err(errors) => (None, errors),
    };
    Ok(MveFile {
        actions: OUTPUTS.iter().map(|output| output.action).collect(),
        name: output.file_name,
        description: output.description,
        text,
        error_count: errors.len(),
        errors: errors.into_iter().take(MOST_SHOWN).collect(),
    })
}

/// The intrinsic of a full name, which may start with `__arm_`.
fn intrinsic(mve: &Asked<Mve>, name: String) -> Answer<Explanation> {
    let (catalog, bare) = (mve.catalog(mve.input), name.strip_prefix("__arm_").unwrap_or(&name));
    let mut found = catalog.explain(bare);
    if let Some(position) = found.iter().position(|it| it.name == bare) {
        return Ok(found.swap_remove(position));
    }
    let near = found.pop().map(|it| it.name).or_else(|| catalog.suggest(bare));
    let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    Err(format!("no intrinsic has the full name `{name}`{hint}").into())
}

/// The lines of each generated file that concern the intrinsic of a full name.
fn excerpts(mve: &Asked<Mve>, name: String) -> Answer<Vec<Excerpt>> {
    Ok(mve.catalog(mve.input).excerpts(&name))
}
