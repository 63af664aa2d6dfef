//! The questions of the SDNodes view.

use serde::{Deserialize, Serialize};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::{Answer, Asked, Requests};
use ts_rs::TS;

use super::{Diagram, NodeRef, SdNodes};

// What is cut from a node's card is still in the list of problems.
const MOST_BUILDS: usize = 8;
const MOST_FINDINGS: usize = 20;
const MOST_CONSTRAINTS: usize = 100;
const MOST_PORTS: usize = 200;

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum NodeScope {
    /// Those in the user's files, and any that the user's files or dump build or misuse.
    Own,
    All,
    Flagged,
}

#[derive(Deserialize, TS)]
struct NodeFilter {
    text: String,
    scope: NodeScope,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct NodeRows {
    total: usize,
    /// The number of matches in each scope.
    own: usize,
    all: usize,
    flagged: usize,
    rows: Vec<Diagram>,
    /// About the namespace, the dump, or a record that is not a node's.
    other_findings: Vec<Diagnostic>,
}

/// What the settings can be set to.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct NodeChoices {
    default_namespace: Option<String>,
    namespaces: Vec<String>,
    modes: Vec<String>,
    /// How many nodes of the dump were verified.
    dumped: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct NodeTables {
    /// Absent if one of the problems is an error.
    text: Option<String>,
    file_name: String,
    problems: Vec<Diagnostic>,
}

pub(super) fn list<'a>(list: &mut impl Requests<Asked<'a, SdNodes>>) {
    list.add("nodeRows", ["start", "count", "filter"], rows);
    list.add("nodeChoices", [], choices);
    list.add("nodeTables", [], tables);
}

fn rows(asked: &Asked<SdNodes>, start: usize, count: usize, filter: NodeFilter) -> Answer<NodeRows> {
    let nodes = asked.listing();
    let all: Vec<_> = nodes.nodes().filter(|node| node.matches(&filter.text)).collect();
    let is_own = |node: &NodeRef<'_>| {
        let mut spans = node.findings().map(|finding| finding.span).chain([node.span()]);
        node.violations().is_some() || spans.any(|span| asked.input.is_own(span))
    };
    let mut own: Vec<_> = all.iter().copied().filter(is_own).collect();
    let flagged: Vec<_> = all.iter().copied().filter(|node| node.findings().next().is_some()).collect();
    // Whoever pastes a dump is looking for its nodes, among perhaps hundreds.
    if nodes.dumped_count() > 0 {
        let with = |failing| {
            own.iter().copied().filter(move |node| node.violations().map(|count| count > 0) == failing)
        };
        own = [Some(true), Some(false), None].into_iter().flat_map(with).collect();
    }
    let listed = match filter.scope {
        NodeScope::Own => &own,
        NodeScope::All => &all,
        NodeScope::Flagged => &flagged,
    };
    Ok(NodeRows {
        total: listed.len(),
        own: own.len(),
        all: all.len(),
        flagged: flagged.len(),
        rows: listed.iter().skip(start).take(count).map(|&node| card(node)).collect(),
        other_findings: nodes.other_findings().take(MOST_FINDINGS).cloned().collect(),
    })
}

/// A node's diagram, cut to what a page draws in a moment.
fn card(node: NodeRef<'_>) -> Diagram {
    let mut diagram = node.diagram(MOST_BUILDS);
    diagram.constraints.truncate(MOST_CONSTRAINTS);
    diagram.findings.truncate(MOST_FINDINGS);
    for ports in diagram.builds.iter_mut().map(|build| &mut build.ports).chain([&mut diagram.ports]) {
        ports.operands.truncate(MOST_PORTS);
        ports.results.truncate(MOST_PORTS);
    }
    diagram
}

fn choices(asked: &Asked<SdNodes>) -> Answer<NodeChoices> {
    let nodes = asked.listing();
    Ok(NodeChoices {
        default_namespace: nodes.default_namespace(),
        namespaces: nodes.namespaces().into_iter().map(String::from).collect(),
        modes: nodes.modes().into_iter().map(String::from).collect(),
        dumped: nodes.dumped_count(),
    })
}

fn tables(asked: &Asked<SdNodes>) -> Answer<NodeTables> {
    let (text, target, mut problems) = match asked.tables(asked.input) {
        Ok(generated) => (Some(generated.text), generated.target, generated.skipped),
        Err(error) => (None, String::new(), vec![error]),
    };
    problems.truncate(MOST_FINDINGS);
    Ok(NodeTables { text, file_name: format!("{target}GenSDNodeInfo.inc"), problems })
}
