//! The questions of the SDNodes view.

use std::cell::Ref;

use serde::{Deserialize, Serialize};
use tdlab_core::Diagnostic;
use tdlab_core::sdnode::{Diagram, Flaw, NodeRef, Port, Ports, Role, SdNodes};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::place::Place;
use crate::problem::Problem;

// What is cut from a node's card is still in the list of problems.
const MOST_BUILDS: usize = 8;
const MOST_FINDINGS: usize = 20;
const MOST_CONSTRAINTS: usize = 100;
const MOST_PORTS: usize = 200;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum NodeScope {
    /// Those in the user's files, and any that the user's files or dump build or misuse.
    Own,
    All,
    Flagged,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct NodeFilter {
    pub text: String,
    pub scope: NodeScope,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NodeRows {
    pub total: usize,
    /// The number of matches in each scope.
    pub own: usize,
    pub all: usize,
    pub flagged: usize,
    pub rows: Vec<NodeRow>,
    /// About the namespace, the dump, or a record that is not a node's.
    pub other_findings: Vec<Problem>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NodeRow {
    pub name: String,
    pub place: Option<Place>,
    pub opcode: String,
    pub profile: Option<String>,
    pub profile_place: Option<Place>,
    pub properties: Vec<String>,
    pub ports: NodePorts,
    pub constraints: Vec<NodeConstraint>,
    pub builds: Vec<NodeBuild>,
    pub hidden_builds: usize,
    pub findings: Vec<Problem>,
}

#[derive(Serialize, Tsify)]
pub struct NodePorts {
    pub operands: Vec<NodePort>,
    pub results: Vec<NodePort>,
}

#[derive(Serialize, Tsify)]
pub struct NodePort {
    pub role: PortRole,
    pub number: Option<usize>,
    pub types: String,
    pub tie: Option<usize>,
    pub flaw: Option<PortFlaw>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PortRole {
    Chain,
    Value,
    Variadic,
    Glue,
    OptionalGlue,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum PortFlaw {
    Wrong,
    Missing,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NodeConstraint {
    pub spelling: String,
    pub meaning: String,
    pub is_faulty: bool,
}

#[derive(Serialize, Tsify)]
pub struct NodeBuild {
    pub label: Option<String>,
    pub place: Option<Place>,
    pub ports: NodePorts,
    pub violations: usize,
}

/// What the view's options can be set to.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NodeChoices {
    pub default_namespace: Option<String>,
    pub namespaces: Vec<String>,
    pub modes: Vec<String>,
    /// How many nodes of the dump were verified.
    pub dumped: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NodeTables {
    /// Absent if one of the problems is an error.
    pub text: Option<String>,
    pub file_name: String,
    pub problems: Vec<Problem>,
}

impl From<Ports> for NodePorts {
    fn from(ports: Ports) -> Self {
        let side = |ports: Vec<Port>| ports.into_iter().take(MOST_PORTS).map(NodePort::from).collect();
        Self { operands: side(ports.operands), results: side(ports.results) }
    }
}

impl From<Port> for NodePort {
    fn from(Port { role, number, types, tie, flaw, .. }: Port) -> Self {
        let role = match role {
            Role::Chain => PortRole::Chain,
            Role::Value => PortRole::Value,
            Role::Variadic => PortRole::Variadic,
            Role::Glue => PortRole::Glue,
            Role::OptionalGlue => PortRole::OptionalGlue,
        };
        let flaw = flaw.map(|flaw| match flaw {
            Flaw::Wrong => PortFlaw::Wrong,
            Flaw::Missing => PortFlaw::Missing,
        });
        Self { role, number, types, tie, flaw }
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = nodeRows)]
    pub fn node_rows(
        &mut self,
        start: usize,
        count: usize,
        filter: Ts<NodeFilter>,
    ) -> Result<Ts<NodeRows>, JsError> {
        let NodeFilter { text, scope } = filter.to_rust()?;
        let (backend, input) = (self.sdnodes()?, self.project.input());
        let nodes = backend.listing();
        let all: Vec<_> = nodes.nodes().filter(|node| node.matches(&text)).collect();
        let is_own = |node: &NodeRef<'_>| {
            let mut spans = node.findings().map(|finding| finding.span).chain([node.span()]);
            node.violations().is_some() || spans.any(|span| self.files.owns(input.sources, span))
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
        let listed = match scope {
            NodeScope::Own => &own,
            NodeScope::All => &all,
            NodeScope::Flagged => &flagged,
        };
        let diagrams: Vec<_> =
            listed.iter().skip(start).take(count).map(|node| node.diagram(MOST_BUILDS)).collect();
        let others: Vec<_> = nodes.other_findings().take(MOST_FINDINGS).cloned().collect();
        let rows = NodeRows {
            total: listed.len(),
            own: own.len(),
            all: all.len(),
            flagged: flagged.len(),
            rows: diagrams.into_iter().map(|diagram| self.node_row(diagram)).collect(),
            other_findings: self.some_problems(&others),
        };
        Ok(rows.into_ts()?)
    }

    #[wasm_bindgen(js_name = nodeChoices)]
    pub fn node_choices(&mut self) -> Result<Ts<NodeChoices>, JsError> {
        let backend = self.sdnodes()?;
        let nodes = backend.listing();
        let choices = NodeChoices {
            default_namespace: nodes.default_namespace(),
            namespaces: nodes.namespaces().into_iter().map(String::from).collect(),
            modes: nodes.modes().into_iter().map(String::from).collect(),
            dumped: nodes.dumped_count(),
        };
        Ok(choices.into_ts()?)
    }

    #[wasm_bindgen(js_name = nodeTables)]
    pub fn node_tables(&mut self) -> Result<Ts<NodeTables>, JsError> {
        let (backend, input) = (self.sdnodes()?, self.project.input());
        let (text, target, problems) = match backend.tables(input) {
            Ok(generated) => (Some(generated.text), generated.target, generated.skipped),
            Err(error) => (None, String::new(), vec![error]),
        };
        let file_name = format!("{target}GenSDNodeInfo.inc");
        Ok(NodeTables { text, file_name, problems: self.some_problems(&problems) }.into_ts()?)
    }
}

impl Engine {
    fn sdnodes(&self) -> Result<Ref<'_, SdNodes>, JsError> {
        self.project.backend().ok_or_else(|| JsError::new("this build has no SDNode backend"))
    }

    fn some_problems(&self, findings: &[Diagnostic]) -> Vec<Problem> {
        findings.iter().take(MOST_FINDINGS).map(|finding| self.problem(finding)).collect()
    }

    fn node_row(&self, node: Diagram) -> NodeRow {
        let constraints = node.constraints.into_iter().take(MOST_CONSTRAINTS).map(|line| NodeConstraint {
            spelling: line.spelling,
            meaning: line.meaning,
            is_faulty: line.is_faulty,
        });
        let builds = node.builds.into_iter().map(|build| NodeBuild {
            label: build.label,
            place: self.place(build.span),
            ports: build.ports.into(),
            violations: build.violations,
        });
        let (profile, profile_span) = node.profile.unzip();
        NodeRow {
            name: node.name,
            place: self.place(node.span),
            opcode: node.opcode,
            profile,
            profile_place: profile_span.and_then(|span| self.place(span)),
            properties: node.properties.into_iter().map(String::from).collect(),
            ports: node.ports.into(),
            constraints: constraints.collect(),
            builds: builds.collect(),
            hidden_builds: node.further_builds,
            findings: self.some_problems(&node.findings),
        }
    }
}
