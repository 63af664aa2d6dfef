//! The nodes as a view reads them.

use super::SdNodes;
use super::built::Verdict;
use super::diagram::{self, Build, ConstraintLine, Ports};
use super::model::Node;
use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::Set;
use tdlab_backend::order::sorted;
use tdlab_backend::source::Span;
use ts_rs::TS;

/// A project's nodes, once they have been checked.
#[derive(Clone, Copy)]
pub struct Listing<'a>(&'a SdNodes);

/// A def of class `SDNode`.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    all: &'a SdNodes,
    node: &'a Node,
}

/// All that a view shows of one node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "NodeRow")]
pub struct Diagram {
    /// The def's name.
    pub name: String,
    /// The def's place.
    #[serde(rename = "place")]
    pub span: Span,
    /// The C++ enumerator, with its namespace.
    pub opcode: String,
    /// The name and place of the profile, if it has a name.
    pub profile: Option<(String, Span)>,
    /// The names of its properties.
    pub properties: Vec<&'static str>,
    /// Its operands and results, as described.
    pub ports: Ports,
    /// The constraints of its profile.
    pub constraints: Vec<ConstraintLine>,
    /// The ways in which it is built, by a `BuiltNode` or in the dump; those with violations first.
    pub builds: Vec<Build>,
    /// How many more there are.
    #[serde(rename = "hiddenBuilds")]
    pub further_builds: usize,
    /// As [`NodeRef::findings`] gives them.
    pub findings: Vec<Diagnostic>,
}

impl<'a> Listing<'a> {
    pub(super) fn of(checked: &'a SdNodes) -> Self {
        Self(checked)
    }

    /// The nodes, in order of creation. One of the wrong shape is left out, and has a finding.
    pub fn nodes(self) -> impl Iterator<Item = NodeRef<'a>> {
        self.0.catalog.nodes().map(|node| NodeRef { all: self.0, node })
    }

    /// The findings that [`NodeRef::findings`] gives for no node.
    pub fn other_findings(self) -> impl Iterator<Item = &'a Diagnostic> {
        let listed: Set<_> = self.0.catalog.nodes().flat_map(|node| [node.id, node.profile.id]).collect();
        let others =
            self.0.findings.iter().filter(move |(about, _)| !about.iter().any(|id| listed.contains(id)));
        others.map(|(_, finding)| finding)
    }

    /// The namespace whose nodes are generated unless the settings name another.
    pub fn default_namespace(self) -> Option<String> {
        self.0.catalog.default_namespace()
    }

    /// The namespaces of the target-specific opcodes.
    pub fn namespaces(self) -> Vec<&'a str> {
        let nodes = self.0.catalog.nodes().filter(|node| node.is_target_specific());
        let mut namespaces = sorted(nodes.filter_map(|node| Some(node.opcode_parts()?.0)), Ord::cmp);
        namespaces.dedup();
        namespaces
    }

    /// The names of the hardware modes, the default first.
    pub fn modes(self) -> Vec<&'a str> {
        self.0.catalog.numbered_modes()
    }

    /// How many distinct nodes of the DAG dump were verified.
    pub fn dumped_count(self) -> usize {
        self.0.trial.dumped
    }
}

impl<'a> NodeRef<'a> {
    /// The def's place.
    pub fn span(self) -> Span {
        self.node.span
    }

    /// Whether each of `words` is part of its name, opcode, profile or properties, in either case.
    pub fn matches(self, words: &str) -> bool {
        let Node { name, opcode, profile, properties, .. } = self.node;
        words.split_whitespace().map(str::to_lowercase).all(|word| {
            let has = |text: &str| text.to_lowercase().contains(&word);
            has(name)
                || has(opcode)
                || (!profile.is_anonymous && has(&profile.name))
                || properties.iter().any(|property| has(property.name()))
        })
    }

    /// How many violations its builds have in all, if it has any builds.
    pub fn violations(self) -> Option<usize> {
        self.verdicts().map(|verdict| verdict.violations.len()).reduce(|sum, more| sum + more)
    }

    /// The findings about it, its profile, its builds and its uses.
    pub fn findings(self) -> impl Iterator<Item = &'a Diagnostic> {
        let places = [self.node.id, self.node.profile.id]
            .into_iter()
            .filter_map(|id| self.all.findings_about.get(&id));
        places.flatten().map(|&at| &self.all.findings[at].1)
    }

    /// Its picture, with at most `most_builds` builds.
    pub fn diagram(self, most_builds: usize) -> Diagram {
        let Self { all, node } = self;
        let profile = &node.profile;
        let faults = all.faults.of(profile.id);
        let verdicts = sorted(self.verdicts(), |left, right| {
            left.violations.is_empty().cmp(&right.violations.is_empty())
        });
        Diagram {
            name: node.name.clone(),
            span: node.span,
            opcode: node.opcode.clone(),
            profile: (!profile.is_anonymous).then(|| (profile.name.clone(), profile.span)),
            properties: node.properties.iter().map(|property| property.name()).collect(),
            ports: diagram::described(node, faults, &all.universe, all.settings.mode.as_deref()),
            constraints: diagram::constraints(profile, faults),
            further_builds: verdicts.len().saturating_sub(most_builds),
            builds: verdicts.into_iter().take(most_builds).map(diagram::build).collect(),
            findings: self.findings().cloned().collect(),
        }
    }

    fn verdicts(self) -> impl Iterator<Item = &'a Verdict> {
        self.all.trial.verdicts_on(self.node.id).iter()
    }
}
