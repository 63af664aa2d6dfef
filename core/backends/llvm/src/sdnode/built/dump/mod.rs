//! Reads the target-specific nodes of an `llc -debug-only=isel` log.

mod line;

use std::sync::Arc;

use super::{Built, Operand};
use line::{Line, Use};
use tdlab_backend::diagnostic::{Diagnostic, abridge};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::source::{SourceId, Span};

/// Each of these lines begins a new DAG, in which ids mean other nodes.
const DIVIDERS: [&str; 3] = ["Initial selection DAG", "Total amount of phi nodes to update", "=== "];
/// This one begins a whole listing of a DAG.
const LISTING: &str = "SelectionDAG has ";

#[derive(Default)]
pub struct Dump {
    /// Each with its opcode. Nodes that are built alike are here once.
    pub nodes: Vec<(String, Arc<Built>)>,
    pub findings: Vec<Diagnostic>,
}

/// Lines that take the types of their operands from one another.
#[derive(Default)]
struct Section<'a> {
    /// A log lists a DAG again after every phase, so several sections may have the same number here.
    dag: usize,
    lines: Vec<(Span, Line<'a>)>,
}

fn sections(text: &[u8], source: SourceId) -> Vec<Section<'_>> {
    let (mut sections, mut section) = (Vec::new(), Section::default());
    let mut start = 0;
    for bytes in text.split_inclusive(|&byte| byte == b'\n') {
        let line = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let is_new_dag = DIVIDERS.iter().any(|divider| line.trim_start().starts_with(divider));
        if is_new_dag || line.trim_start().starts_with(LISTING) {
            let next = Section { dag: section.dag + usize::from(is_new_dag), lines: Vec::new() };
            sections.push(std::mem::replace(&mut section, next));
        } else if let Some(line) = Line::parse(line) {
            let [start, end] = [line.extent.start, line.extent.end].map(|at| (start + at) as u32);
            section.lines.push((Span { source, start, end }, line));
        }
        start += bytes.len();
    }
    sections.push(section);
    sections
}

pub fn parse(text: &[u8], source: SourceId) -> Dump {
    let sections = sections(text, source);
    let mut findings = Vec::new();
    let mut nodes: Vec<(&str, Built)> = Vec::new();
    // The place in `nodes` of each way to build one, and the nodes that have been counted there.
    let (mut places, mut counted) = (Map::default(), Set::default());
    for Section { dag, lines } in &sections {
        // A dump may use a node before its line, and a log may change a node after it.
        let mut definitions: Map<_, _> = lines.iter().rev().map(|(_, line)| (line.id, line)).collect();
        for &(span, ref line) in lines {
            definitions.insert(line.id, line);
            if !line.opcode.contains("::") {
                continue;
            }
            let operands: Vec<_> = match &line.operands {
                Ok(uses) => uses.iter().map(|each| resolve(each, &definitions)).collect(),
                Err(piece) => {
                    findings.push(unreadable(line, piece, span));
                    continue;
                }
            };
            let place = *places.entry((line.opcode, &line.results, operands.clone())).or_insert(nodes.len());
            if place == nodes.len() {
                let results = line.results.iter().cloned().map(Some).collect();
                let label = Some(line.id.into());
                let built =
                    Built { label, span, copies: 0, results, operands, pointer_width: None, mode: None };
                nodes.push((line.opcode, built));
            }
            nodes[place].1.copies += usize::from(counted.insert((place, dag, line.id)));
        }
    }
    if nodes.is_empty() && findings.is_empty() {
        let has_lines = sections.iter().any(|section| !section.lines.is_empty());
        findings.push(nothing_to_verify(Span { source, start: 0, end: 0 }, has_lines));
    }
    let nodes = nodes.into_iter().map(|(opcode, built)| (opcode.into(), Arc::new(built))).collect();
    Dump { nodes, findings }
}

/// A DAG may well have only generic nodes, but a text without any node is not a dump.
fn nothing_to_verify(start: Span, has_generic_nodes: bool) -> Diagnostic {
    if has_generic_nodes {
        Diagnostic::warning("unreadable-dump", start, "this dump has no target-specific node to verify")
            .with_help("such a line looks like `t9: ch,glue = BPFISD::MEMCPY t0, t2, t4`")
    } else {
        Diagnostic::error("unreadable-dump", start, "this dump has no node").with_help(
            "`llc -debug-only=isel` needs a build with assertions, and writes lines such as \
             `t9: ch,glue = BPFISD::MEMCPY t0, t2, t4` to standard error",
        )
    }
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
