//! Writes what `llvm-tblgen -gen-sd-node-info` writes.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::model::{CLASSES, Catalog, Constraint, Node, Property, ValueType};
use super::settings::NAMESPACE;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::order::sorted;
use tdlab_backend::records::natural_order;
use tdlab_backend::source::Span;
use tdlab_backend::{Settings, string_table};

const NO_TYPE: &str = "MVT::INVALID_SIMPLE_VALUE_TYPE";

/// What `-gen-sd-node-info` gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The name of the def of class `Target`.
    pub target: String,
    /// The C++.
    pub text: String,
    /// A warning for each node that is left out.
    pub skipped: Vec<Diagnostic>,
}

/// Fails as LLVM does: without exactly one target, or on any node of the wrong shape.
pub fn generate(catalog: &Catalog, settings: &Settings, root: &str) -> Result<Generated, Diagnostic> {
    let tables = Tables::new(catalog, settings, root)?;
    Ok(Generated { target: tables.target.into(), text: tables.to_string(), skipped: tables.skipped })
}

struct Tables<'a> {
    file_name: &'a str,
    target: &'a str,
    settings: &'a Settings,
    namespace: String,
    /// By enumerator.
    opcodes: BTreeMap<&'a str, (&'a Node, Vec<Entry>)>,
    skipped: Vec<Diagnostic>,
}

/// A constraint in the table's terms. The order of the fields is the order of the table.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    value: u32,
    kind: usize,
    other: u32,
    types: Vec<TypeInMode>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct TypeInMode {
    mode: usize,
    rank: usize,
    name: String,
}

impl<'a> Tables<'a> {
    fn new(catalog: &'a Catalog, settings: &'a Settings, file_name: &'a str) -> Result<Self, Diagnostic> {
        let target = only_target(catalog)?;
        let namespace = settings
            .name(&NAMESPACE)
            .map(String::from)
            .or_else(|| catalog.default_namespace())
            .unwrap_or_default();
        let nodes = catalog
            .nodes
            .iter()
            .map(|node| node.as_deref().map_err(Clone::clone))
            .collect::<Result<Vec<_>, _>>()?;
        let nodes = sorted(nodes, |left, right| natural_order(left.name.as_bytes(), right.name.as_bytes()));

        let mut skipped = Vec::new();
        let mut skip = |node: &Node, code, reason| {
            skipped.push(
                Diagnostic::warning(code, node.span, format!("skipped node: {reason}"))
                    .with_record(&node.name),
            );
        };
        let mut described = BTreeMap::<_, Vec<_>>::new();
        for node in nodes {
            match node.opcode_parts() {
                Some((used, enumerator)) if used == namespace => {
                    described.entry(enumerator).or_default().push(node)
                }
                Some(_) => {}
                None => skip(node, "invalid-opcode", "invalid enum name"),
            }
        }
        let (modes, mut opcodes) = (catalog.numbered_modes(), BTreeMap::new());
        for (enumerator, twins) in described {
            let first = twins[0];
            if twins.iter().any(|twin| twin.shape_difference(first).is_some()) {
                twins.iter().for_each(|twin| skip(twin, "conflicting-shapes", "incompatible description"));
                continue;
            }
            let constraints = &first.profile.constraints;
            let is_agreed = twins.iter().all(|twin| twin.profile.constraints == *constraints);
            let agreed = constraints.iter().filter(|_| is_agreed);
            opcodes
                .insert(enumerator, (first, agreed.map(|each| Entry::new(each, catalog, &modes)).collect()));
        }
        Ok(Self { file_name, target, settings, namespace, opcodes, skipped })
    }

    fn write_enum(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let namespace = &self.namespace;
        writeln!(f, "#ifdef GET_SDNODE_ENUM\n#undef GET_SDNODE_ENUM\n\nnamespace llvm::{namespace} {{\n")?;
        let mut end = "ISD::BUILTIN_OP_END".to_string();
        if let Some(last) = self.opcodes.keys().next_back() {
            writeln!(f, "enum GenNodeType : unsigned {{")?;
            for (nth, enumerator) in self.opcodes.keys().enumerate() {
                writeln!(f, "  {enumerator}{},", if nth == 0 { " = ISD::BUILTIN_OP_END" } else { "" })?;
            }
            writeln!(f, "}};\n")?;
            end = format!("{last} + 1");
        }
        writeln!(f, "static constexpr unsigned GENERATED_OPCODE_END = {end};\n")?;
        writeln!(f, "}} // namespace llvm::{namespace}\n\n#endif // GET_SDNODE_ENUM\n")
    }

    fn write_names(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let names: String = self.opcodes.values().flat_map(|(node, _)| [&node.opcode, "\0"]).collect();
        let table = format!("{}SDNodeNames", self.target);
        writeln!(f, "{}", string_table::definition(&table, &format!("\0{names}"), self.settings))
    }

    fn write_descriptions(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let target = self.target;
        let lists =
            || self.opcodes.values().map(|(_, entries)| entries.as_slice()).filter(|list| !list.is_empty());
        let by_mode =
            lists().flatten().filter(|entry| entry.depends_on_mode()).map(|entry| entry.types.as_slice());
        let by_mode = Rows::new(by_mode, |types, next| types == next);
        writeln!(f, "static const VTByHwModePair {target}VTByHwModeTable[] = {{")?;
        by_mode.write(f, &format!("0, {NO_TYPE}"), |row| {
            row.iter().map(|ty| format!("{}, MVT::{}", ty.mode, ty.name)).collect()
        })?;

        // A row is stored last first, so that a list which merely starts another is that row's tail.
        let rows = Rows::new(lists(), |list, next| next.starts_with(list));
        writeln!(f, "static const SDTypeConstraint {target}SDTypeConstraints[] = {{")?;
        rows.write(f, &format!("SDTCisVT, 0, 0, 0, {NO_TYPE}"), |row| {
            row.iter().rev().map(|entry| entry.initialiser(&by_mode)).collect()
        })?;

        writeln!(f, "static const SDNodeDesc {target}SDNodeDescs[] = {{")?;
        let mut name_offset = 1;
        for (enumerator, (node, entries)) in &self.opcodes {
            write!(f, "    {{{}, {}, 0", node.profile.results as u32, node.profile.operands as i32)?;
            for property in Property::GENERATED.into_iter().filter(|&property| node.has(property)) {
                write!(f, "|1<<{}", property.name())?;
            }
            let flags = if node.is_strict_fp { "0|1<<SDNFIsStrictFP" } else { "0" };
            let (offset, length) = (rows.offset_of(entries), entries.len());
            writeln!(
                f,
                ", {flags}, {}, {name_offset}, {offset}, {length}}}, // {enumerator}",
                node.target_flags
            )?;
            name_offset += node.opcode.len() + 1;
        }
        writeln!(f, "}};\n\nstatic const SDNodeInfo {target}GenSDNodeInfo(")?;
        writeln!(f, "    /*NumOpcodes=*/{}, {target}SDNodeDescs, {target}SDNodeNames,", self.opcodes.len())?;
        writeln!(f, "    {target}VTByHwModeTable, {target}SDTypeConstraints);\n")
    }

    fn write_banner(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const WIDTH: usize = 74;
        let name = self.file_name.rsplit('/').next().unwrap_or_default();
        let from = format!("From: {name}");
        writeln!(f, "/*===- TableGen'erated file {}*- C++ -*-===*\\", "-".repeat(37))?;
        for line in
            ["", "Target SDNode descriptions", "", "Automatically generated file, do not edit!", &from, ""]
        {
            writeln!(f, "|* {line}{} *|", " ".repeat(WIDTH.saturating_sub(line.len())))?;
        }
        writeln!(f, "\\*==={}===*/\n", "-".repeat(70))
    }
}

impl Display for Tables<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_banner(f)?;
        self.write_enum(f)?;
        writeln!(f, "#ifdef GET_SDNODE_DESC\n#undef GET_SDNODE_DESC\n\nnamespace llvm {{\n")?;
        self.write_names(f)?;
        self.write_descriptions(f)?;
        writeln!(f, "}} // namespace llvm\n\n#endif // GET_SDNODE_DESC\n")
    }
}

fn only_target(catalog: &Catalog) -> Result<&str, Diagnostic> {
    let mut targets = catalog.targets.iter();
    match (targets.next(), targets.next()) {
        (Some(target), None) => Ok(&target.name),
        (Some(first), Some(second)) => {
            let message = format!("`{}` is a second `Target`, and nodes are generated for one", second.name);
            Err(Diagnostic::error("target-count", second.span, message)
                .with_note(first.span, "this is the first"))
        }
        (None, _) => Err(Diagnostic::error("target-count", Span::default(), "no def is of class `Target`")
            .with_help("the generated tables are named after it; add `def MyTarget : Target;`")),
    }
}

impl Entry {
    fn new(constraint: &Constraint, catalog: &Catalog, modes: &[&str]) -> Self {
        let in_mode = |(mode, ty): &(std::sync::Arc<str>, ValueType)| TypeInMode {
            mode: modes.iter().position(|known| *known == &**mode).unwrap_or_default(),
            // LLVM's enum of types is generated from these defs, in this order.
            rank: catalog.types.iter().position(|declared| declared == ty).unwrap_or(usize::MAX),
            name: ty.to_string(),
        };
        Self {
            value: constraint.value as u32,
            kind: constraint.rule.kind(),
            other: constraint.other().unwrap_or_default() as u32,
            types: constraint.rule.stated_type().iter().flat_map(|ty| ty.entries()).map(in_mode).collect(),
        }
    }

    fn depends_on_mode(&self) -> bool {
        self.types.iter().any(|ty| ty.mode != 0)
    }

    fn initialiser(&self, by_mode: &Rows<'_, TypeInMode>) -> String {
        let ty = match self.types.first() {
            Some(_) if self.depends_on_mode() => {
                format!("{}, {}", self.types.len(), by_mode.offset_of(&self.types))
            }
            Some(ty) => format!("0, MVT::{}", ty.name),
            None => format!("0, {NO_TYPE}"),
        };
        format!("{}, {}, {}, {ty}", CLASSES[self.kind], self.value, self.other)
    }
}

/// Sorted rows that are laid end to end in one array, each with its offset.
struct Rows<'a, T>(Vec<(&'a [T], usize)>);

impl<'a, T: Ord> Rows<'a, T> {
    /// A row is left out if it `is_within` the next.
    fn new(rows: impl Iterator<Item = &'a [T]>, is_within: fn(&[T], &[T]) -> bool) -> Self {
        let (rows, mut placed, mut offset) = (sorted(rows, Ord::cmp), Vec::new(), 0);
        for (at, &row) in rows.iter().enumerate() {
            if !rows.get(at + 1).is_some_and(|next| is_within(row, next)) {
                placed.push((row, offset));
                offset += row.len();
            }
        }
        Self(placed)
    }

    /// Where a row is, or the start of one that is stored last first.
    fn offset_of(&self, start: &[T]) -> usize {
        let found = self.0.get(self.0.partition_point(|(row, _)| *row < start)).filter(|_| !start.is_empty());
        found.map_or(0, |(row, offset)| offset + row.len() - start.len())
    }

    /// C++ has no empty arrays, hence the `dummy`.
    fn write(
        &self,
        f: &mut Formatter<'_>,
        dummy: &str,
        elements: impl Fn(&[T]) -> Vec<String>,
    ) -> fmt::Result {
        for (row, offset) in &self.0 {
            writeln!(f, "  /* {offset} */ {{{}}}, ", elements(row).join("}, {"))?;
        }
        if self.0.is_empty() {
            writeln!(f, "  /* dummy */ {{{dummy}}}")?;
        }
        writeln!(f, "}};\n")
    }
}
