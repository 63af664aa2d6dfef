//! SelectionDAG nodes: their descriptions, how they are built and used, and the generated tables.

#![allow(
    clippy::result_large_err,
    reason = "a record of the wrong shape is rare, and its error is kept whole"
)]

mod built;
mod checks;
mod diagram;
mod emit;
mod listing;
mod model;
mod patterns;
mod severity;
mod solve;
mod spelling;

pub use diagram::{Build, ConstraintLine, Flaw, Port, Ports, Role};
pub use emit::Generated;
pub use listing::{Diagram, Listing, NodeRef};

use std::io::Write;

use built::Trial;
use built::dump::{self, Dump};
use checks::faults::{self, Fault};
use model::{ByDef, Catalog, ValueType};
use patterns::Patterns;
use severity::Users;
use solve::Universe;
use tdlab_backend::diagnostic::{Diagnostic, merge_equal};
use tdlab_backend::intern::Map;
use tdlab_backend::order::sorted;
use tdlab_backend::records::DefId;
use tdlab_backend::source::SourceId;
use tdlab_backend::{GenerateError, Input, Subject};

pub const CODES: &str = include_str!("codes.md");

/// What the checks and the generator cannot read from the records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The namespace of the target's opcodes, if it is not the target's name and `ISD`.
    pub namespace: Option<String>,
    /// The width of a pointer in built nodes, in bits. Without it, any scalar integer will do.
    pub pointer_width: Option<u32>,
    /// The name of the hardware mode of built nodes. Without it, any mode will do.
    pub mode: Option<String>,
    /// A log of `llc -debug-only=isel` whose nodes are to be verified, from `Project::attach`.
    pub dump: Option<SourceId>,
    /// Whether the generator keeps quiet about the nodes that it skips.
    pub skip_silently: bool,
}

/// A finding, with the nodes or profiles that it is about.
type Finding = (Vec<DefId>, Diagnostic);

/// All that is known of a project's nodes.
#[derive(Default)]
pub struct SdNodes {
    settings: Settings,
    catalog: Catalog,
    dump: Dump,
    /// Checks wait until they are asked for, since generating needs none. This many defs have had them.
    checked_defs: usize,
    is_checked: bool,
    /// The types of which `universe` was made.
    declared: Vec<ValueType>,
    universe: Universe,
    faults: ByDef<Vec<Fault>>,
    patterns: Patterns,
    trial: Trial,
    findings: Vec<Finding>,
    /// The places in `findings` of those about each node and profile.
    findings_about: Map<DefId, Vec<usize>>,
}

impl Subject for SdNodes {
    fn update(&mut self, input: Input<'_>, unchanged: usize) {
        self.catalog.update(input.records, unchanged);
        (self.checked_defs, self.is_checked) = (self.checked_defs.min(unchanged), false);
    }

    fn findings(&mut self, input: Input<'_>, out: &mut Vec<Diagnostic>) {
        self.check(input);
        out.extend(self.findings.iter().map(|(_, finding)| finding.clone()));
    }

    fn actions(&self) -> &'static [&'static str] {
        &["gen-sd-node-info"]
    }

    fn generate(
        &mut self,
        _: &str,
        input: Input<'_>,
        out: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>, GenerateError> {
        let generated = self.tables(input)?;
        out.write_all(generated.text.as_bytes())?;
        Ok(if self.settings.skip_silently { Vec::new() } else { generated.skipped })
    }
}

impl SdNodes {
    /// Replaces the settings, and reads the dump that they name.
    pub fn configure(&mut self, settings: Settings, input: Input<'_>) {
        self.dump =
            settings.dump.map(|source| dump::parse(input.sources.text(source), source)).unwrap_or_default();
        (self.settings, self.is_checked) = (settings, false);
    }

    /// The nodes, with the outcome of every check.
    pub fn listing(&mut self, input: Input<'_>) -> Listing<'_> {
        self.check(input);
        Listing::of(self)
    }

    /// What `-gen-sd-node-info` gives.
    pub fn tables(&self, input: Input<'_>) -> Result<Generated, Diagnostic> {
        emit::generate(&self.catalog, self.settings.namespace.as_deref(), input.options.root_as_given())
    }

    fn check(&mut self, input: Input<'_>) {
        if std::mem::replace(&mut self.is_checked, true) {
            return;
        }
        let mut unchanged = std::mem::replace(&mut self.checked_defs, input.records.next_def_index());
        self.trial.update(input.records, unchanged);
        // Sets of types mean nothing in another universe, and a new type may settle an old conflict.
        if !self.catalog.types.values().eq(&self.declared) {
            self.declared = self.catalog.types.values().cloned().collect();
            let universe = Universe::new(&self.declared);
            if universe != self.universe {
                (self.universe, unchanged) = (universe, 0);
            }
        }
        self.faults.truncate(unchanged);
        for profile in self.catalog.profiles.values_from(unchanged).flatten() {
            self.faults.insert(profile.id, faults::find(profile, &self.universe));
        }
        self.patterns.update(input, unchanged, &self.catalog, &self.faults, &self.universe);
        self.gather_findings(input);
    }

    fn gather_findings(&mut self, input: Input<'_>) {
        let users = Users::of(&self.patterns);
        let mut findings = severity::unread(&self.catalog);
        findings.extend(checks::check(
            &self.catalog,
            &self.faults,
            &users,
            self.settings.namespace.as_deref(),
            input.sources,
        ));
        findings.extend(self.trial.run(input, &self.catalog, &self.dump, &self.settings));
        for (index, found) in self.patterns.findings.entries() {
            findings.extend(found.findings.iter().cloned().map(|(about, finding)| {
                (about, if found.is_fragment { users.grade(index, finding) } else { finding })
            }));
        }

        self.findings = merge_equal(findings);
        let start = |(_, finding): &Finding| (finding.span.source, finding.span.start);
        self.findings = sorted(self.findings.drain(..), |left, right| start(left).cmp(&start(right)));
        self.findings_about.clear();
        for (at, (about, _)) in self.findings.iter().enumerate() {
            for &id in about {
                let places = self.findings_about.entry(id).or_default();
                places.extend((places.last() != Some(&at)).then_some(at));
            }
        }
    }
}
