//! Judges all the built nodes of a project: its `BuiltNode` records and its DAG dump.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::dump::Dump;
use super::mend::{self, Mend};
use super::{Verdict, judge, read};
use crate::diagnostic::{Diagnostic, closest};
use crate::records::{DefId, Records};
use crate::sdnode::model::{ByDef, Catalog};
use crate::sdnode::{Finding, Settings};
use crate::source::{Sources, Span};
use crate::subject::Input;

#[derive(Default)]
pub struct Trial {
    records: ByDef<DefId>,
    pub verdicts: Vec<Verdict>,
    /// How many of the verdicts are on nodes of the dump.
    pub dumped: usize,
}

impl Trial {
    /// Notes the `BuiltNode`s after the first `unchanged` defs.
    pub fn update(&mut self, records: &Records, unchanged: usize) {
        self.records.truncate(unchanged);
        if let Some(class) = records.class("BuiltNode") {
            for def in records.defs_from(unchanged).filter(|def| def.derives_from(class)) {
                self.records.insert(def.id(), def.id());
            }
        }
    }

    pub fn run(
        &mut self,
        Input { records, sources, .. }: Input<'_>,
        catalog: &Catalog,
        dump: &Dump,
        settings: &Settings,
    ) -> Vec<Finding> {
        let mut unattached: Vec<_> = unknown_mode(catalog, settings).into_iter().collect();
        let settings =
            &Settings { mode: settings.mode.clone().filter(|_| unattached.is_empty()), ..settings.clone() };
        let by_opcode = catalog.by_opcode();
        let twins = |opcode: &str| by_opcode.get(opcode).map_or(&[][..], Vec::as_slice);

        self.verdicts.clear();
        for &id in self.records.values() {
            match read::read(records.def_at(id), settings) {
                Ok((node, built)) => {
                    let Some(Ok(node)) = catalog.nodes.get(node) else { continue };
                    self.verdicts.extend(judge(&Arc::new(built), &[node], twins(&node.opcode), settings));
                }
                Err(error) => unattached.push(error),
            }
        }
        let of_records = self.verdicts.len();
        unattached.extend(dump.findings.iter().cloned());
        let mut undescribed = BTreeSet::new();
        for (opcode, built) in &dump.nodes {
            match judge(built, twins(opcode), twins(opcode), settings) {
                Some(verdict) => self.verdicts.push(verdict),
                None if undescribed.insert(opcode) => {
                    let mut message = format!("no `SDNode` describes `{opcode}`, so it is not verified");
                    if let Some(near) =
                        closest(opcode.as_bytes(), by_opcode.keys().map(|known| known.as_bytes()))
                    {
                        message += &format!("; the nearest is `{near}`");
                    }
                    unattached.push(Diagnostic::warning("undescribed-node", built.span, message));
                }
                None => {}
            }
        }
        self.dumped = self.verdicts.len() - of_records;
        unattached.into_iter().map(|finding| (Vec::new(), finding)).chain(self.findings(sources)).collect()
    }

    fn findings(&self, sources: &Sources) -> Vec<Finding> {
        let mut mends = BTreeMap::new();
        let mut findings = Vec::new();
        for verdict in self.verdicts.iter().filter(|verdict| !verdict.violations.is_empty()) {
            let node = &verdict.node;
            // A change of properties must suit every build of the node, not just this one.
            let mend = mends.entry(node.id.index()).or_insert_with(|| {
                let builds = self.verdicts.iter().filter(|other| other.node.id == node.id);
                mend::find(node, &builds.map(|other| &*other.built).collect::<Vec<_>>(), sources)
            });
            findings.extend(word(verdict, mend.as_ref()).map(|finding| (vec![node.id], finding)));
        }
        findings
    }
}

fn unknown_mode(catalog: &Catalog, settings: &Settings) -> Option<Diagnostic> {
    let (mode, modes) = (settings.mode.as_deref()?, catalog.numbered_modes());
    let error =
        Diagnostic::error("unknown-mode", Span::default(), format!("there is no hardware mode `{mode}`"));
    (!modes.contains(&mode)).then(|| error.with_help(format!("the modes are {}", modes.join(", "))))
}

fn word<'a>(verdict: &'a Verdict, mend: Option<&'a Mend>) -> impl Iterator<Item = Diagnostic> + 'a {
    let Verdict { built, node, .. } = verdict;
    let label = built.label.as_ref().map(|label| format!(" in `{label}`")).unwrap_or_default();
    verdict.violations.iter().map(move |violation| {
        let abort = if violation.aborts { " (LLVM 22 aborts here)" } else { "" };
        let message = format!("`{}` as built{label}: {}{abort}", node.opcode, violation.message);
        let mut error = Diagnostic::error(violation.code, built.span, message)
            .with_record(&node.name)
            .with_note(node.span, format!("`{}` describes it", node.name));
        let mend = mend.filter(|_| violation.is_of_shape());
        let advice = mend.map(|mend| format!("if the C++ is right, {}", mend.advice));
        error.help =
            violation.help.iter().cloned().chain(advice).reduce(|help, advice| format!("{help}; {advice}"));
        error.fix = mend.and_then(|mend| mend.fix.clone());
        error
    })
}
