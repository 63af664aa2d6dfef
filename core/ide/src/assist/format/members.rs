//! What the `$names` of a format stand for: the named entries of its record's dags.

use tdlab_base::limits;
use tdlab_records::{Def, ValueRef};
use tdlab_syntax::tree::typed::{Dag, DagEntry};
use tdlab_syntax::tree::{Node, NodeKind};

use crate::assist::program::Id;
use crate::assist::{Analysis, Entry, Kind};

const LONGEST_DETAIL: usize = 200;

/// Each field that lists members, its dag's operator, and what one of them is called.
const LISTS: [(&str, &str, &str); 5] = [
    ("arguments", "ins", "An argument"),
    ("parameters", "ins", "A parameter"),
    ("results", "outs", "A result"),
    ("regions", "region", "A region"),
    ("successors", "successor", "A successor"),
];

/// The classes that tell what sort of argument a constraint makes.
const ARGUMENTS: [(&str, &str); 3] =
    [("TypeConstraint", "An operand"), ("AttrConstraint", "An attribute"), ("Property", "A property")];

pub(super) struct Member {
    /// Without its `$`.
    pub name: String,
    /// Labelled with its `$`.
    pub entry: Entry,
    pub is_result: bool,
    pub may_have_type: bool,
}

/// The entries with which a record's statement declares members, each with its dag's operator. The dags
/// inside class calls are something else, such as a builder's parameters.
pub(super) fn declarations(statement: Node<'_>) -> Vec<(DagEntry<'_>, &[u8])> {
    let (mut found, mut pending) = (Vec::new(), vec![statement]);
    while let Some(node) = pending.pop() {
        if let Some(dag) = Dag::of(node) {
            let operator = dag.entries().next().map_or(&[][..], |operator| operator.text());
            let is_list = LISTS.iter().any(|list| list.1.as_bytes() == operator);
            found.extend(dag.entries().filter(|it| is_list && it.name().is_some()).map(|it| (it, operator)));
        } else if node.kind() != NodeKind::Call {
            pending.extend(node.children().rev());
        }
    }
    found
}

impl Member {
    fn new(
        name: &str,
        detail: String,
        operator: &[u8],
        noun: &str,
        constraint: Option<ValueRef<'_>>,
    ) -> Self {
        let constraint = constraint.and_then(ValueRef::as_def);
        // `Arg<...>` and `Res<...>` wrap a constraint.
        let constraint =
            constraint.map(|def| def.get("constraint").and_then(ValueRef::as_def).unwrap_or(def));
        let sort = ARGUMENTS.iter().find(|(class, _)| constraint.is_some_and(|def| def.is_a(class)));
        let noun = sort.filter(|_| noun == LISTS[0].2).map_or(noun, |(_, noun)| *noun);
        let summary = constraint.and_then(|def| def.get("summary")?.as_string()).filter(|it| !it.is_empty());
        let doc = summary.map_or(format!("{noun}."), |summary| format!("{noun}: {summary}."));
        let is_result = operator == b"outs";
        Self {
            name: name.into(),
            entry: Entry { doc, ..Entry::new(Kind::Variable, &format!("${name}"), detail) },
            is_result,
            may_have_type: is_result || [LISTS[0].2, ARGUMENTS[0].1].contains(&noun),
        }
    }
}

impl Analysis<'_> {
    pub(super) fn node_of(&self, record: Id) -> Option<Node<'_>> {
        self.index(record.0).tree.statement_around(self.item(record).label)
    }

    /// A record, and then its ancestors.
    pub(super) fn lineage(&self, record: Id) -> Vec<Id> {
        let (mut lineage, mut next) = (vec![record], 0);
        while let Some(&id) = lineage.get(next).filter(|_| next < limits::ANCESTORS) {
            for parent in self.item(id).parents.iter().filter_map(|parent| self.named_item(id.0, parent.0)) {
                lineage.extend((!lineage.contains(&parent)).then_some(parent));
            }
            next += 1;
        }
        lineage
    }

    /// The defs that a def's statement made, or that derive from a class.
    pub(super) fn defs_from(&self, record: Id) -> Vec<Def<'_>> {
        let item = self.item(record);
        if item.kind == Kind::Class {
            return self.records.defs_of(&self.names.text(item.name)).collect();
        }
        self.made_by(record).into_iter().map(|def| self.records.def_at(def)).collect()
    }

    /// Those that the record and its ancestors write out, and then those that only evaluation shows.
    pub(super) fn members(&self, record: Id) -> Vec<Member> {
        let is_parametric = self.has_field(record, "parameters");
        let lists = || LISTS.iter().filter(move |list| (list.0 == "parameters") == is_parametric);
        let def = self.defs_from(record).into_iter().next();
        let mut evaluated = Vec::new();
        for list in lists() {
            let arguments =
                def.and_then(|def| def.get(list.0)?.as_dag()).into_iter().flat_map(|dag| dag.arguments());
            evaluated.extend(arguments.filter_map(|it| Some((it.name?, it.value, list))));
        }
        let mut members = Vec::<Member>::new();
        for id in self.lineage(record) {
            for (entry, operator) in self.node_of(id).map(declarations).unwrap_or_default() {
                let Some((token, list)) = entry.name().zip(lists().find(|it| it.1.as_bytes() == operator))
                else {
                    continue;
                };
                let name = String::from_utf8_lossy(&token.text()[1..]);
                let value = evaluated.iter().find(|it| it.0 == name).map(|it| it.1);
                // A class's list may have been replaced, which only a def that was evaluated can tell.
                let is_replaced = id != record && def.is_some() && value.is_none();
                if !is_replaced && members.iter().all(|known| known.name != name) {
                    let detail = entry.tree().excerpt(entry.extent(), LONGEST_DETAIL);
                    let mut member = Member::new(&name, detail, operator, list.2, value);
                    member.entry.location = Some(self.location(id.0, token.extent()));
                    members.push(member);
                }
            }
        }
        // The names of an earlier text would linger in a statement that is being edited.
        let is_current = self.files[record.0 as usize].edit.is_none() || members.is_empty();
        for (name, value, list) in evaluated.into_iter().filter(|_| is_current) {
            if members.iter().all(|known| known.name != name) {
                let detail = format!("{}:${name}", self.value_text(value));
                members.push(Member::new(&name, detail, list.1.as_bytes(), list.2, Some(value)));
            }
        }
        members
    }
}
