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
mod pattern_requests;
mod requests;
mod settings;
mod severity;
mod solve;

pub use diagram::{Build, ConstraintLine, Flaw, Port, Ports, Role};
pub use emit::Generated;
pub use listing::{Diagram, Listing, NodeRef};

use std::io::Write;

use crate::patterns::{Patterns, Selector};
use built::Trial;
use built::dump::{self, BareNames, Dump};
use checks::faults::{self, Fault};
use model::{Catalog, ValueType, read};
use settings::Settings;
use severity::Users;
use solve::Universe;
use tdlab_backend::diagnostic::{Diagnostic, merge_equal};
use tdlab_backend::intern::Map;
use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, DefId};
use tdlab_backend::source::SourceId;
use tdlab_backend::{Asked, Backend, GenerateError, Input, PerDef, Requests, Setting, Sliced, Work};

/// A finding, with the nodes or profiles that it is about.
type Finding = (Vec<DefId>, Diagnostic);

/// All that is known of a project's nodes.
#[derive(Default)]
pub struct SdNodes {
    catalog: Catalog,
    settings: Settings,
    dump: Dump,
    /// The text from which `dump` was read, and the names that it was read with.
    dump_text: Option<((SourceId, u32), BareNames)>,
    /// The types of which `universe` was made, and the catalog's copy that they were last compared with.
    declared: Vec<ValueType>,
    compared: Option<[u64; 3]>,
    universe: Universe,
    /// Sets of types mean nothing in another universe, and a new type may settle an old conflict.
    /// So what holds them depends on this count of the universes so far.
    universes: u64,
    faults: PerDef<Fault, u64>,
    patterns: Patterns,
    trial: Trial,
    findings: Vec<Finding>,
    /// The places in `findings` of those about each node and profile.
    findings_about: Map<DefId, Vec<usize>>,
}

impl Backend for SdNodes {
    const NAME: &str = "sdnode";
    const SETTINGS: &[Setting] = settings::ALL;
    const CODES: &str = concat!(include_str!("codes.md"), "\n", include_str!("../patterns/codes.md"));
    const ACTIONS: &[&str] = &["gen-sd-node-info"];
    const CUES: &[&str] = &["SDNode", "SDTypeProfile", "ValueType", "BuiltNode"];

    fn requests<'a>(list: &mut impl Requests<Asked<'a, Self>>) {
        requests::list(list);
        pattern_requests::list(list);
    }

    fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        self.catalog.read(work)
    }

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        self.take_settings(work.input);
        self.update_universe();
        let Self { catalog, universe, faults, patterns, .. } = self;
        faults.depend_on(&self.universes);
        faults.read_class(work, "SDTypeProfile", |def, _| match catalog.profiles.of(def.id()) {
            [Ok(profile)] => faults::find(profile, universe),
            _ => Vec::new(),
        })?;
        let fatal = faults.with_defs().filter(|(_, fault)| fault.is_fatal());
        patterns.check(work, fatal.map(|(profile, _)| profile).collect())?;
        self.trial.read(work)?;
        self.gather_findings(work.input);
        Ok(())
    }

    fn findings(&self, _: Input<'_>, out: &mut Vec<Diagnostic>) {
        out.extend(self.findings.iter().map(|(_, finding)| finding.clone()));
    }

    fn early_findings(&self, input: Input<'_>, defs: &[Def<'_>], out: &mut Vec<Diagnostic>) {
        let (records, unread) = (input.records, self.faults.unread_from(input.records));
        let Some(class) = records.class("SDTypeProfile") else { return };
        let known = self.faults.with_defs().filter(|(def, fault)| def.index() < unread && fault.is_fatal());
        let new = records.defs_from(unread).filter(|def| def.derives_from(class)).filter(|&def| {
            read::profile(def).is_ok_and(|it| faults::find(&it, &self.universe).iter().any(Fault::is_fatal))
        });
        let faulty = known.map(|(def, _)| def).chain(new.map(Def::id)).collect();
        out.extend(self.patterns.early_findings(input, defs, faulty));
    }

    fn generate(
        &self,
        _: &str,
        input: Input<'_>,
        out: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>, GenerateError> {
        let generated = self.tables(input)?;
        out.write_all(generated.text.as_bytes())?;
        Ok(if input.settings.is_on(&settings::WARN_ON_SKIPPED) { generated.skipped } else { Vec::new() })
    }
}

impl SdNodes {
    /// The nodes, with the outcome of every check.
    pub fn listing(&self) -> Listing<'_> {
        Listing::of(self)
    }

    /// The patterns that use the nodes.
    pub fn selector<'a>(&'a self, input: Input<'a>) -> Selector<'a> {
        self.patterns.selector(input)
    }

    /// What `-gen-sd-node-info` gives.
    pub fn tables(&self, input: Input<'_>) -> Result<Generated, Diagnostic> {
        emit::generate(&self.catalog, input.settings, input.options.root_as_given())
    }

    fn take_settings(&mut self, input: Input<'_>) {
        self.settings = Settings::of(input);
        let text = settings::dump(input).map(|text| (text, dump::bare_names(&self.catalog, input.records)));
        if self.dump_text != text {
            let parse =
                |&((source, _), ref names): &_| dump::parse(input.sources.text(source), source, names);
            self.dump = text.as_ref().map(parse).unwrap_or_default();
            self.dump_text = text;
        }
    }

    fn update_universe(&mut self) {
        let is_new_copy = std::mem::replace(&mut self.compared, self.catalog.copied) != self.catalog.copied;
        if is_new_copy && self.catalog.types != self.declared {
            self.declared = self.catalog.types.clone();
            let universe = Universe::new(&self.declared);
            if universe != self.universe {
                self.universe = universe;
                self.universes += 1;
            }
        }
    }

    fn gather_findings(&mut self, input: Input<'_>) {
        let users = Users::of(&self.patterns, input.records);
        let mut findings = severity::unread(&self.catalog);
        findings.extend(checks::check(
            &self.catalog,
            &self.faults,
            &users,
            input.settings.name(&settings::NAMESPACE),
            input,
        ));
        findings.extend(self.trial.run(input, &self.catalog, &self.dump, &self.settings));
        findings.extend(self.patterns.findings(input, input.shared()));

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
