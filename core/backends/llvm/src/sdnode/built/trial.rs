//! Judges all the built nodes of a project: its `BuiltNode` records and its DAG dump.

use std::cell::OnceCell;
use std::sync::Arc;

use super::dump::Dump;
use super::mend::{self, Mend};
use super::verify::Reach;
use super::{Verdict, judge, read};
use crate::sdnode::model::Catalog;
use crate::sdnode::{Finding, Settings};
use tdlab_backend::diagnostic::{Diagnostic, Dictionary, Severity};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::order::sorted;
use tdlab_backend::records::DefId;
use tdlab_backend::source::Span;
use tdlab_backend::{Input, PerDef, Sliced, Work};

#[derive(Default)]
pub struct Trial {
    records: PerDef<DefId>,
    /// By the node that they were judged against.
    verdicts: Map<DefId, Vec<Verdict>>,
    /// How many of the verdicts are on nodes of the dump.
    pub dumped: usize,
}

impl Trial {
    pub fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        self.records.read_class(work, "BuiltNode", |def, _| [def.id()])
    }

    pub fn run(
        &mut self,
        input @ Input { records, .. }: Input<'_>,
        catalog: &Catalog,
        dump: &Dump,
        settings: &Settings,
    ) -> Vec<Finding> {
        let mut unattached: Vec<_> = unknown_mode(catalog, settings).into_iter().collect();
        let settings =
            &Settings { mode: settings.mode.clone().filter(|_| unattached.is_empty()), ..settings.clone() };
        let has_builds = !self.records.is_empty() || !dump.nodes.is_empty();
        let by_opcode = if has_builds { catalog.by_opcode() } else { Default::default() };
        let twins = |opcode: &str| by_opcode.get(opcode).map_or(&[][..], Vec::as_slice);
        let reaches: Map<_, _> =
            by_opcode.iter().map(|(&opcode, twins)| (opcode, Reach::of(twins))).collect();
        let reach = |opcode: &str| reaches.get(opcode).copied().unwrap_or(Reach::Nothing);

        let mut verdicts = Vec::new();
        for &id in self.records.iter() {
            match read::read(records.def_at(id), settings) {
                Ok((node, built)) => {
                    let [Ok(node)] = catalog.nodes.of(node) else { continue };
                    verdicts.extend(judge(&Arc::new(built), &[node], reach(&node.opcode), settings));
                }
                Err(error) => unattached.push(error),
            }
        }
        let of_records = verdicts.len();
        unattached.extend(dump.findings.iter().cloned());
        let mut sizes = Map::<_, usize>::default();
        for (opcode, built) in &dump.nodes {
            *sizes.entry(opcode).or_default() += built.copies;
        }
        let mut undescribed = Set::default();
        let dictionaries = OnceCell::new();
        for (opcode, built) in &dump.nodes {
            match judge(built, twins(opcode), reach(opcode), settings) {
                Some(verdict) => verdicts.push(verdict),
                None if undescribed.insert(opcode) => {
                    let nodes = match sizes.get(opcode) {
                        Some(size @ 2..) => format!("its {size} nodes are"),
                        _ => "it is".into(),
                    };
                    let mut message = format!("no `SDNode` describes `{opcode}`, so {nodes} not verified");
                    // A long namespace would make any two short names seem near.
                    let (namespace, name) = opcode.split_once("::").unwrap_or_default();
                    let known = dictionaries.get_or_init(|| by_namespace(by_opcode.keys().copied()));
                    if let Some(near) = known.get(namespace).and_then(|it| it.closest(name.as_bytes())) {
                        message += &format!("; the nearest is `{namespace}::{near}`");
                    }
                    unattached.push(Diagnostic::warning("undescribed-node", built.span, message));
                }
                None => {}
            }
        }
        self.dumped = verdicts.len() - of_records;
        self.verdicts.clear();
        for verdict in verdicts {
            self.verdicts.entry(verdict.node.id).or_default().push(verdict);
        }
        unattached.into_iter().map(|finding| (Vec::new(), finding)).chain(self.findings(input)).collect()
    }

    pub fn verdicts_on(&self, node: DefId) -> &[Verdict] {
        self.verdicts.get(&node).map_or(&[], Vec::as_slice)
    }

    fn findings(&self, input: Input<'_>) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (&id, verdicts) in sorted(&self.verdicts, |left, right| left.0.cmp(right.0)) {
            let Some(faulty) = verdicts.iter().find(|verdict| !verdict.violations.is_empty()) else {
                continue;
            };
            // A change of properties must suit every build of the node, not just a faulty one.
            let builds: Vec<_> = verdicts.iter().map(|verdict| &*verdict.built).collect();
            let mend = mend::find(&faulty.node, &builds, input);
            let worded = verdicts.iter().flat_map(|verdict| word(verdict, mend.as_ref()));
            findings.extend(worded.map(|finding| (vec![id], finding)));
        }
        findings
    }
}

fn by_namespace<'a>(opcodes: impl Iterator<Item = &'a str>) -> Map<&'a str, Dictionary> {
    let mut names = Map::<_, Vec<_>>::default();
    for (namespace, name) in opcodes.filter_map(|opcode| opcode.split_once("::")) {
        names.entry(namespace).or_default().push(name.as_bytes());
    }
    names.into_iter().map(|(namespace, names)| (namespace, Dictionary::new(names))).collect()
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
    let label = match built.copies {
        1 => label,
        copies => format!("{label} (the first of {copies} such nodes)"),
    };
    verdict.violations.iter().map(move |violation| {
        let abort = if violation.aborts { " (LLVM 22 aborts here)" } else { "" };
        let message = format!("`{}` as built{label}: {}{abort}", node.opcode, violation.message);
        let severity = if violation.is_verified { Severity::Error } else { Severity::Warning };
        let mut finding = Diagnostic::new(severity, violation.code, built.span, message)
            .with_record(&node.name)
            .with_note(node.span, format!("`{}` describes it", node.name));
        let mend = mend.filter(|_| violation.is_of_shape());
        let advice = mend.map(|mend| format!("if the C++ is right, {}", mend.advice));
        finding.help =
            violation.help.iter().cloned().chain(advice).reduce(|help, advice| format!("{help}; {advice}"));
        finding.fix = mend.and_then(|mend| mend.fix.clone());
        finding
    })
}
