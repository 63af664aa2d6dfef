//! Reads the target-specific nodes of an `llc -debug-only=isel` log.

mod line;

use std::sync::Arc;

use super::{Built, Operand};
use line::{Line, Use};
use tdlab_backend::diagnostic::{Diagnostic, abridge};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::source::{SourceId, Span};

/// What follows one of these lines belongs to another DAG, in which ids mean other nodes.
const DIVIDERS: [&str; 3] = ["SelectionDAG has ", "Total amount of phi nodes to update", "=== "];

#[derive(Default)]
pub struct Dump {
    /// Each with its opcode. A log prints a node after every phase; it is here once for each form.
    pub nodes: Vec<(String, Arc<Built>)>,
    pub findings: Vec<Diagnostic>,
}

pub fn parse(text: &[u8], source: SourceId) -> Dump {
    let mut sections = vec![Vec::new()];
    let mut start = 0;
    for bytes in text.split_inclusive(|&byte| byte == b'\n') {
        let line = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        if DIVIDERS.iter().any(|divider| line.trim_start().starts_with(divider)) {
            sections.push(Vec::new());
        } else if let Some((line, section)) = Line::parse(line).zip(sections.last_mut()) {
            let [start, end] = [line.extent.start, line.extent.end].map(|at| (start + at) as u32);
            section.push((Span { source, start, end }, line));
        }
        start += bytes.len();
    }

    let (mut dump, mut seen) = (Dump::default(), Set::default());
    for section in &sections {
        // A dump may use a node before its line, and a log may change a node after it.
        let mut definitions: Map<_, _> = section.iter().rev().map(|(_, line)| (line.id, line)).collect();
        for &(span, ref line) in section {
            definitions.insert(line.id, line);
            if !line.opcode.contains("::") {
                continue;
            }
            let operands: Vec<_> = match &line.operands {
                Ok(uses) => uses.iter().map(|each| resolve(each, &definitions)).collect(),
                Err(piece) => {
                    dump.findings.push(unreadable(line, piece, span));
                    continue;
                }
            };
            if seen.insert((line.opcode, line.results.clone(), operands.clone())) {
                let results = line.results.iter().cloned().map(Some).collect();
                let label = Some(line.id.into());
                let built = Built { label, span, results, operands, pointer_width: None, mode: None };
                dump.nodes.push((line.opcode.into(), Arc::new(built)));
            }
        }
    }
    if dump.nodes.is_empty() && dump.findings.is_empty() && !text.trim_ascii().is_empty() {
        let start = Span { source, start: 0, end: 0 };
        dump.findings.push(
            Diagnostic::warning("unreadable-dump", start, "this dump has no target-specific node to verify")
                .with_help("such a line looks like `t9: ch,glue = BPFISD::MEMCPY t0, t2, t4`"),
        );
    }
    dump
}

fn resolve(operand: &Use<'_>, definitions: &Map<&str, &Line<'_>>) -> Operand {
    match *operand {
        Use::Inline(ref operand) => operand.clone(),
        Use::Result(id, nth) => definitions.get(id).map_or_else(Operand::default, |line| Operand {
            ty: line.results.get(nth).cloned(),
            producer: line.producer.clone(),
        }),
    }
}

fn unreadable(line: &Line<'_>, piece: &str, span: Span) -> Diagnostic {
    let message = format!("`{}` is not verified, because `{}` is not an operand", line.id, abridge(piece));
    Diagnostic::warning("unreadable-dump", span, message)
        .with_help("operands look like `t2`, `t5:1` or `Constant:i64<8>`; paste the whole line")
}
