//! Which of the page's views have something to show, and how many findings bear on each.

use std::collections::BTreeMap;

use serde::Serialize;
use tdlab_core::backend::source::Span;
use tdlab_core::backend::{Backend, Cursor, Shared, Sliced, Work};
use tdlab_core::{Diagnostic, Input, Severity, ValueRef};
use tdlab_core::{
    assembly, encodings, instr_info, legality, mve, ods, patterns, predicates, registers, scheduling, sdnode,
    template,
};
use ts_rs::TS;

/// A view that the user's files call for.
#[derive(Debug, Serialize, TS)]
pub struct ViewSummary {
    /// The name of its folder.
    pub id: &'static str,
    /// How many of the findings that bear on it are errors.
    pub errors: usize,
    /// How many are warnings.
    pub warnings: usize,
}

struct View {
    id: &'static str,
    /// It shows the defs of these classes. The field tells each from other classes of its name.
    subjects: &'static [(&'static str, &'static str)],
    /// The pages that explain its codes. A code belongs to the first view that has it.
    codes: &'static [&'static str],
}

const OUTPUT: &str = template::Templates::NAME;

const VIEWS: &[View] = &[
    View {
        id: "instructions",
        subjects: &[
            ("Instruction", "OutOperandList"),
            ("RegisterClass", "MemberList"),
            ("Register", "HWEncoding"),
        ],
        codes: &[
            assembly::Assembly::CODES,
            encodings::Encodings::CODES,
            instr_info::InstrInfo::CODES,
            predicates::Predicates::CODES,
            registers::Registers::CODES,
            scheduling::Scheduling::CODES,
        ],
    },
    View {
        id: "patterns",
        subjects: &[("Pattern", "PatternToMatch"), ("Instruction", "Pattern")],
        codes: &[patterns::CODES],
    },
    View {
        id: "sdnode",
        subjects: &[("SDNode", "TypeProfile"), ("SDTypeProfile", "NumResults"), ("BuiltNode", "Node")],
        codes: &[sdnode::SdNodes::CODES],
    },
    View { id: "legality", subjects: &[("Legal", "Opcodes")], codes: &[legality::Legality::CODES] },
    View { id: "mve", subjects: &[("Intrinsic", "codegen")], codes: &[mve::Mve::CODES] },
    View {
        id: "mlir",
        subjects: &[
            ("Dialect", "cppNamespace"),
            ("Op", "opName"),
            ("AttrOrTypeDef", "cppClassName"),
            ("Pattern", "sourcePattern"),
        ],
        codes: &[ods::Mlir::CODES],
    },
    View { id: OUTPUT, subjects: &[], codes: &[template::Templates::CODES] },
];

pub(crate) fn called_for(input: Input<'_>, findings: &[Diagnostic]) -> Vec<ViewSummary> {
    let mut owners = BTreeMap::new();
    let mut summaries: Vec<_> = VIEWS
        .iter()
        .filter(|view| view.is_called_for(input))
        .map(|view| ViewSummary { id: view.id, errors: 0, warnings: 0 })
        .collect();
    for finding in findings {
        let owner = *owners.entry(finding.code).or_insert_with(|| owner_of(finding.code));
        let Some(summary) = summaries.iter_mut().find(|it| Some(it.id) == owner) else { continue };
        summary.errors += usize::from(finding.severity == Severity::Error);
        summary.warnings += usize::from(finding.severity == Severity::Warning);
    }
    summaries
}

fn owner_of(code: &str) -> Option<&'static str> {
    let explains = |page: &&str| page.lines().any(|line| line.strip_prefix("## ") == Some(code));
    VIEWS.iter().find(|view| view.codes.iter().any(explains)).map(|view| view.id)
}

impl View {
    fn is_called_for(&self, input: Input<'_>) -> bool {
        if self.id == OUTPUT {
            return input.sources.attachments().any(|source| input.sources.path(source).ends_with(".jinja"));
        }
        input
            .shared::<Subjects>()
            .firsts
            .iter()
            .any(|first| first.view == self.id && input.is_own(first.span))
    }
}

/// For each view, the first def that it shows of each file. An edit costs only the defs that follow it.
#[derive(Default)]
struct Subjects {
    seen: Cursor,
    firsts: Vec<First>,
}

struct First {
    view: &'static str,
    index: usize,
    span: Span,
}

impl Shared for Subjects {
    fn update(&mut self, work: &mut Work<'_>) -> Sliced {
        let (records, Self { seen, firsts }) = (work.input.records, self);
        let unseen = seen.unseen_from(records);
        firsts.retain(|first| first.index < unseen);
        let subjects = VIEWS.iter().flat_map(|view| view.subjects.iter().map(|it| (view.id, it.0, it.1)));
        let subjects: Vec<_> =
            subjects.filter_map(|(view, class, field)| Some((view, records.class(class)?, field))).collect();
        let classes: Vec<_> = subjects.iter().map(|it| it.1).collect();
        seen.advance(work, Some(&classes), &mut |def| {
            let span = def.span();
            for &(view, class, field) in &subjects {
                let is_known =
                    || firsts.iter().rev().any(|it| it.view == view && it.span.source == span.source);
                let declares = || class.fields().any(|it| it.name() == field);
                if def.derives_from(class) && !is_known() && is_filled(def.get(field)) && declares() {
                    firsts.push(First { view, index: def.id().index(), span });
                }
            }
        })
    }
}

/// An instruction whose `Pattern` is unset or empty has no pattern.
fn is_filled(value: Option<ValueRef<'_>>) -> bool {
    value.is_some_and(|value| !value.is_unset() && value.as_list().is_none_or(|list| list.len() > 0))
}
