//! Tells the mistakes that LLVM stops at, which are errors, from those that it never comes to.
//!
//! It reads a profile only for a node. It applies the profile's counts and constraints in every
//! pattern and fragment that uses the node, but notices a clash of types only in a pattern.

use super::Finding;
use super::model::Catalog;
use crate::patterns::Patterns;
use tdlab_backend::diagnostic::{Diagnostic, Severity};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{DefId, Records};
use tdlab_backend::source::Span;

/// The first users of each faulty profile, by its def.
#[derive(Default)]
pub struct Users {
    patterns: Map<DefId, Span>,
    fragments: Map<DefId, Span>,
}

impl Users {
    pub fn of(patterns: &Patterns, records: &Records) -> Self {
        let mut users = Self::default();
        for (faulty, user, is_fragment) in patterns.faulty_uses() {
            let first = if is_fragment { &mut users.fragments } else { &mut users.patterns };
            first.entry(faulty).or_insert(records.def_at(user).span());
        }
        users
    }

    /// Settles the severity of a finding about the profile.
    pub fn grade(&self, def: DefId, mut finding: Diagnostic) -> Diagnostic {
        let pattern = self.patterns.get(&def);
        let user = match finding.code {
            "contradictory-constraints" => pattern,
            "constraint-out-of-range" | "invalid-count" => pattern.or(self.fragments.get(&def)),
            _ => return finding,
        };
        match user {
            Some(&span) => finding.with_note(span, "it is used here, so `-gen-dag-isel` stops"),
            None => {
                finding.severity = Severity::Warning;
                finding
            }
        }
    }
}

/// The profiles and nodes that cannot be read, each once. A node has the error of its profile.
pub fn unread(catalog: &Catalog) -> Vec<Finding> {
    let of_nodes = || catalog.nodes.iter().filter_map(|node| node.as_ref().err());
    let of_profiles = || catalog.profiles.iter().filter_map(|profile| profile.as_ref().err());
    let identity = |error: &Diagnostic| (error.span, error.record.clone(), error.message.clone());
    let refused: Set<_> = of_nodes().map(identity).collect();
    let mut seen = Set::default();
    let distinct = of_profiles().chain(of_nodes()).filter(|error| seen.insert(identity(error)));
    let graded = distinct.map(|error| {
        let mut finding = error.clone();
        if !refused.contains(&identity(error)) {
            finding.severity = Severity::Warning;
        }
        (Vec::new(), finding)
    });
    graded.collect()
}
