//! Which of the page's views have something to show, and how many findings bear on each.

use std::collections::BTreeMap;

use serde::Serialize;
use tdlab_core::backend::Backend;
use tdlab_core::{Def, Diagnostic, Input, Severity, ValueRef};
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
            ("Register", "AltNames"),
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
        self.subjects.iter().any(|&(class, field)| {
            let Some(class) = input.records.class(class) else { return false };
            class.fields().any(|it| it.name() == field)
                && own_defs(input).any(|def| def.derives_from(class) && is_filled(def.get(field)))
        })
    }
}

/// An instruction whose `Pattern` is unset or empty has no pattern.
fn is_filled(value: Option<ValueRef<'_>>) -> bool {
    value.is_some_and(|value| !value.is_unset() && value.as_list().is_none_or(|list| list.len() > 0))
}

/// This runs after every edit, past all the defs of LLVM's headers, so a file is looked up once for a run of them.
fn own_defs(input: Input<'_>) -> impl Iterator<Item = Def<'_>> {
    let mut last = None;
    input.records.defs().filter(move |def| {
        let span = def.span();
        last.take_if(|(source, _)| *source != span.source);
        last.get_or_insert_with(|| (span.source, input.is_own(span))).1
    })
}
