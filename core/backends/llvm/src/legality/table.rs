//! Lays rules out as opcodes against types, with the holes marked.

use std::collections::BTreeMap;

use super::low_level_type::{LowLevelType, Type};
use super::minimum::{Hole, OPCODES, TypeSets};
use super::rule::Rule;
use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::Map;
use tdlab_backend::source::Span;
use ts_rs::TS;

/// Which opcodes are legal for which types.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Table {
    /// Every type that a rule names: scalars, pointers, then vectors.
    pub columns: Vec<Column>,
    /// The opcodes of the minimum first, then the others in order of their first rule.
    pub rows: Vec<Row>,
    /// How many things are required and not legal.
    pub holes: usize,
    /// One for each hole, then those about rules of the wrong shape.
    pub findings: Vec<Diagnostic>,
}

/// A type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "LegalityColumn")]
pub struct Column {
    /// The name by which the rules first give it.
    pub name: String,
    /// Whether a legal instruction has it as a result.
    pub is_produced: bool,
    /// Whether a legal instruction has it as a source.
    pub is_consumed: bool,
}

/// An opcode, with types chosen for every index but 0, which runs along the columns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "LegalityRow")]
pub struct Row {
    /// The opcode's name.
    pub opcode: String,
    /// The types of index 1 and those after it.
    pub other_types: Vec<Vec<String>>,
    /// Whether GlobalISel's minimum speaks of the opcode.
    pub is_required: bool,
    /// One for each column.
    pub cells: Vec<Cell>,
}

/// What holds for one type in one row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(rename = "LegalityCell")]
pub enum Cell {
    /// Neither legal nor required.
    Blank,
    /// Legal.
    Legal {
        /// That of the rule which says so.
        place: Span,
    },
    /// Required and not legal.
    Hole {
        /// The index of the finding that says so.
        finding: usize,
    },
}

pub(super) fn lay_out(rules: &[&Rule], holes: &[Hole]) -> Table {
    let sets = TypeSets::of(rules);
    let mut names = BTreeMap::new();
    names.extend(holes.iter().flat_map(|hole| &hole.types).map(|ty| (ty.shape, &ty.name)));
    names.extend(sets.all().into_iter().map(|(shape, each)| (shape, &each.ty.name)));
    let shapes: Vec<LowLevelType> = names.keys().copied().collect();

    let mut order: Map<&str, usize> = OPCODES.into_iter().zip(0..).collect();
    for rule in rules {
        let next = order.len();
        order.entry(&rule.opcode).or_insert(next);
    }
    let mut rows = BTreeMap::new();
    let mut mark = |opcode: &str, first: Option<&Type>, others: Vec<&[Type]>, cell: Cell| {
        let key: Vec<Vec<_>> = others.iter().map(|list| list.iter().map(|ty| ty.shape).collect()).collect();
        let row = rows.entry((order.get(opcode).copied(), key)).or_insert_with(|| Row {
            opcode: opcode.into(),
            other_types: others.iter().map(|list| list.iter().map(|ty| ty.name.clone()).collect()).collect(),
            is_required: OPCODES.contains(&opcode),
            cells: vec![Cell::Blank; shapes.len()],
        });
        let at = first.and_then(|ty| shapes.binary_search(&ty.shape).ok());
        if let Some(blank @ Cell::Blank) = at.and_then(|at| row.cells.get_mut(at)) {
            *blank = cell;
        }
    };
    for rule in rules {
        let Some((first, rest)) = rule.indices.split_first() else { continue };
        // A hole is one pair of types, so an opcode that can have holes gets a row for each source.
        let groups: Vec<Vec<_>> = match rest {
            [sources] if OPCODES.contains(&rule.opcode.as_str()) => {
                sources.types.chunks(1).map(|one| vec![one]).collect()
            }
            _ => vec![rest.iter().map(|index| index.types.as_slice()).collect()],
        };
        for (others, ty) in groups.iter().flat_map(|others| first.types.iter().map(move |ty| (others, ty))) {
            mark(&rule.opcode, Some(ty), others.clone(), Cell::Legal { place: rule.origin.span });
        }
    }
    for (nth, hole) in holes.iter().enumerate() {
        mark(
            hole.opcode,
            hole.types.first(),
            hole.types.chunks(1).skip(1).collect(),
            Cell::Hole { finding: nth },
        );
    }

    let column = |(shape, name): (LowLevelType, &String)| Column {
        name: name.clone(),
        is_produced: sets.produced.contains_key(&shape),
        is_consumed: sets.consumed.contains_key(&shape),
    };
    Table {
        columns: names.into_iter().map(column).collect(),
        rows: rows.into_values().collect(),
        holes: holes.len(),
        findings: Vec::new(),
    }
}
