//! Reads the target-specific nodes of an `llc -debug-only=isel` log.

mod line;
mod names;
mod plain;

pub use names::{BareNames, bare_names};

use std::sync::Arc;

use super::{Built, Operand};
use line::{Line, Use};
use plain::Plain;
use tdlab_backend::diagnostic::{Diagnostic, abridge};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::source::{SourceId, Span};

/// Each of these lines begins a new DAG, in which ids mean other nodes.
const DIVIDERS: [&str; 3] = ["Initial selection DAG", "Total amount of phi nodes to update", "=== "];
/// This one begins a whole listing of a DAG.
const LISTING: &str = "SelectionDAG has ";
/// After either of these, a DAG has instructions among its nodes.
const SELECTION: [&str; 2] = ["===== Instruction selection begins", "Selected selection DAG"];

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
    /// How many of its lines come before selection, if that has begun.
    selected_from: Option<usize>,
    lines: Vec<(Span, Line<'a>)>,
}

fn sections<'a>(log: &'a [Plain<'_>], source: SourceId) -> Vec<Section<'a>> {
    let (mut sections, mut section) = (Vec::new(), Section::default());
    for plain in log {
        let starts_with = |heading: &&str| plain.text.trim_start().starts_with(heading);
        let is_new_dag = DIVIDERS.iter().any(starts_with);
        if is_new_dag || starts_with(&LISTING) {
            let selected_from = section.selected_from.filter(|_| !is_new_dag).and(Some(0));
            let next =
                Section { dag: section.dag + usize::from(is_new_dag), selected_from, lines: Vec::new() };
            sections.push(std::mem::replace(&mut section, next));
        } else if SELECTION.iter().any(starts_with) {
            section.selected_from.get_or_insert(section.lines.len());
        } else if let Some(line) = Line::parse(&plain.text) {
            let extent = plain.in_log(&line.extent);
            section.lines.push((Span { source, start: extent.start as u32, end: extent.end as u32 }, line));
        }
    }
    sections.push(section);
    sections
}

fn namespace_of(opcode: &str) -> Option<&str> {
    opcode.rsplit_once("::").map(|(namespace, _)| namespace)
}

pub fn parse(text: &[u8], source: SourceId, names: &BareNames) -> Dump {
    let log = plain::lines(text);
    let sections = sections(&log, source);
    // A target prints the namespace of all its nodes, or of none.
    let printed: Set<_> =
        sections.iter().flat_map(|it| &it.lines).filter_map(|(_, line)| namespace_of(line.opcode)).collect();
    let whole_opcode = |name: &str, is_selected: bool| {
        let bare = names.get(name)?.as_ref().filter(|bare| !(is_selected && bare.is_instruction))?;
        (!printed.contains(namespace_of(&bare.opcode)?)).then_some(bare.opcode.as_str())
    };
    let mut findings = Vec::new();
    let mut nodes: Vec<(&str, Built)> = Vec::new();
    // The place in `nodes` of each way to build one, and the nodes that have been counted there.
    let (mut places, mut counted) = (Map::default(), Set::default());
    for Section { dag, selected_from, lines } in &sections {
        // A dump may use a node before its line, and a log may change a node after it.
        let mut definitions: Map<_, _> = lines.iter().rev().map(|(_, line)| (line.id, line)).collect();
        for (nth, &(span, ref line)) in lines.iter().enumerate() {
            definitions.insert(line.id, line);
            let is_selected = selected_from.is_some_and(|first| first <= nth);
            let written = namespace_of(line.opcode).and(Some(line.opcode));
            let Some(opcode) = written.or_else(|| whole_opcode(line.opcode, is_selected)) else { continue };
            let operands: Vec<_> = match &line.operands {
                Ok(uses) => uses.iter().map(|each| resolve(each, &definitions)).collect(),
                Err(piece) => {
                    findings.push(unreadable(line, piece, span));
                    continue;
                }
            };
            let place = *places.entry((opcode, &line.results, operands.clone())).or_insert(nodes.len());
            if place == nodes.len() {
                let results = line.results.iter().cloned().map(Some).collect();
                let label = Some(line.id.into());
                let built =
                    Built { label, span, copies: 0, results, operands, pointer_width: None, mode: None };
                nodes.push((opcode, built));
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
