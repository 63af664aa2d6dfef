//! The IR that a rewrite matches, and the IR that it leaves. An attribute that it binds stays a `$name`.

use serde::Serialize;
use tdlab_backend::diagnostic::cut;
use tdlab_backend::intern::Map;
use tdlab_backend::records::Records;
use ts_rs::TS;

use super::hole;
use super::op::{self, Instance, Typing, Wishes};
use super::values::{Constant, Test, Ty, candidates, dialect_types};
use crate::ods::format::parse::parse;
use crate::ods::model::{Arity, Op, Role, spelt_value};
use crate::ods::rewrite::node::{Form, Node, without_index};

/// Each op costs a search for types.
const MOST_OPS: usize = 100;
/// Of one node, which could otherwise double those of another.
const MOST_VALUES: usize = 100;
const LONGEST_CPP: usize = 200;

#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(rename = "MlirChange")]
pub struct Change {
    /// The ops that are matched, a line for each, with the root last.
    pub before: Vec<String>,
    /// The ops that are made.
    pub after: Vec<String>,
    /// Each result of the root, with the value that takes its place.
    pub replacements: Vec<(String, String)>,
}

/// An SSA value, or an attribute.
#[derive(Clone)]
struct Value {
    name: String,
    ty: Option<Ty>,
}

struct Writer<'a> {
    of_dialects: &'a [Ty],
    symbols: Map<String, Vec<Value>>,
    lines: Vec<String>,
    is_matching: bool,
    unnamed: usize,
    ops: usize,
}

/// Of a rewrite that has no error.
pub fn change(records: &Records, source: &Node<'_>, results: &[Node<'_>]) -> Change {
    let of_dialects = &dialect_types(records);
    let mut writer = Writer {
        of_dialects,
        symbols: Map::default(),
        lines: Vec::new(),
        is_matching: true,
        unnamed: 0,
        ops: 0,
    };
    let old = writer.node(source, &[]);
    let before = std::mem::take(&mut writer.lines);
    writer.is_matching = false;

    // The last values take the place of the root's, and so have their types.
    let (mut later, mut new) = (results.iter().map(Node::value_count).sum::<usize>(), Vec::new());
    for node in results {
        let replaced = old.len().checked_sub(later).map_or(&[][..], |start| &old[start..]);
        new.extend(writer.node(node, &replaced.iter().map(|it| it.ty.clone()).collect::<Vec<_>>()));
        later -= node.value_count();
    }
    let new = new.split_off(new.len().saturating_sub(old.len()));
    let replacements = old.into_iter().zip(new).map(|(old, new)| (old.name, new.name)).collect();
    Change { before, after: writer.lines, replacements }
}

/// The name that a node has, unless that is the `$_` which binds nothing.
fn symbol<'a>(node: &'a Node<'_>) -> Option<&'a str> {
    node.binding.as_deref().or(node.label.as_ref().map(|(label, _)| &**label)).filter(|&name| name != "_")
}

impl Writer<'_> {
    fn fresh_name(&mut self) -> String {
        self.unnamed += 1;
        format!("%{}", self.unnamed - 1)
    }

    fn look_up(&self, symbol: &str) -> Option<Vec<Value>> {
        pick(symbol, self.symbols.get(without_index(symbol))?.clone())
    }

    /// The values of a node, which should have `types`.
    fn node(&mut self, node: &Node<'_>, types: &[Option<Ty>]) -> Vec<Value> {
        let wanted = types.first().cloned().flatten();
        let values = match &node.form {
            Form::Leaf => return self.leaf(node, wanted),
            Form::Op(op) if self.ops < MOST_OPS => self.op(op, node, types),
            Form::Variadic | Form::ReplaceWithValue => {
                node.operands.iter().flat_map(|it| self.node(it, types)).take(MOST_VALUES).collect()
            }
            _ => {
                let cpp = self.cpp(node);
                let values: Vec<_> = (0..node.value_count().min(MOST_VALUES))
                    .map(|_| Value { name: self.fresh_name(), ty: wanted.clone() })
                    .collect();
                let names: Vec<_> = values.iter().map(|it| &*it.name).collect();
                self.lines.push(if names.is_empty() { cpp } else { format!("{} = {cpp}", names.join(", ")) });
                values
            }
        };
        let Some(symbol) = symbol(node) else { return values };
        self.symbols.insert(without_index(symbol).into(), values.clone());
        pick(symbol, values).unwrap_or_default()
    }

    fn leaf(&mut self, node: &Node<'_>, wanted: Option<Ty>) -> Vec<Value> {
        if let Some(known) = symbol(node).and_then(|it| self.look_up(it)) {
            return known;
        }
        let ty = match node.def().filter(|def| def.is_a("TypeConstraint")).map(Test::of) {
            Some(test) => {
                let mut all = wanted.clone().into_iter().chain(candidates(&test.numbers(), self.of_dialects));
                all.find(|ty| test.admits(ty) == Some(true)).or(wanted)
            }
            None => wanted,
        };
        let name = symbol(node).map_or_else(|| self.fresh_name(), |symbol| format!("%{symbol}"));
        let values = vec![Value { name, ty }];
        self.symbols.extend(symbol(node).map(|symbol| (symbol.into(), values.clone())));
        values
    }

    /// A `NativeCodeCall` with its arguments put in.
    fn cpp(&mut self, node: &Node<'_>) -> String {
        let code = node.def().and_then(|def| def.text("expression"));
        let mut code = code.map_or_else(
            || spelt_value(node.value),
            |it| it.split_whitespace().collect::<Vec<_>>().join(" "),
        );
        let arguments: Vec<_> = node
            .operands
            .iter()
            .filter(|it| !it.is_directive())
            .map(|it| match it.form {
                Form::Native(_) => self.cpp(it),
                Form::Leaf if !it.is_symbol() && !self.is_matching => spelt_value(it.value),
                _ => self.node(it, &[]).into_iter().map(|it| it.name).collect::<Vec<_>>().join(", "),
            })
            .collect();
        for (at, argument) in arguments.iter().enumerate().rev() {
            code = cut(&code.replace(&format!("${at}"), argument), LONGEST_CPP);
        }
        hole(&code)
    }

    /// What stands for an attribute, unless the rewrite says nothing of it.
    fn attribute(&mut self, node: &Node<'_>) -> Option<String> {
        let known = symbol(node).and_then(|it| self.look_up(it)?.pop());
        let constant = node.def().filter(|def| def.is_a("ConstantAttr")).and_then(|def| def.text("value"));
        let name = match (known, symbol(node), constant) {
            (Some(known), ..) => known.name,
            _ if !node.is_leaf() => self.cpp(node),
            (_, _, Some(cpp)) => hole(&cpp),
            (_, Some(symbol), _) => format!("${symbol}"),
            _ if node.is_symbol() => return None,
            _ => hole(&spelt_value(node.value)),
        };
        self.symbols
            .extend(symbol(node).map(|symbol| (symbol.into(), vec![Value { name: name.clone(), ty: None }])));
        Some(name)
    }

    fn op(&mut self, op: &Op<'_>, node: &Node<'_>, types: &[Option<Ty>]) -> Vec<Value> {
        self.ops += 1;
        let format = op.def.text("assemblyFormat");
        let format = format.as_deref().and_then(|format| parse(format).ok());
        let typing = Typing::new(op, format.as_deref(), self.of_dialects);
        let results: Vec<_> = op.with_role(Role::Result).map(|(at, _)| at).collect();
        let wanted = results.iter().zip(types).filter_map(|(&at, ty)| Some((at, ty.clone()?)));
        let mut wishes = Wishes { preferred: wanted.collect(), fixed: Vec::new() };
        let expected = typing.solve(&wishes);

        let given = node.operands.iter().filter(|it| !it.is_directive()).flat_map(|it| match it.form {
            Form::Either => &it.operands[..],
            _ => std::slice::from_ref(it),
        });
        let (mut operands, mut attributes) = (Vec::new(), Vec::new());
        for (at, (argument, member)) in given.zip(op.arguments()).enumerate() {
            if member.role == Role::Operand {
                let values = self.node(argument, &expected[at..=at]);
                wishes.fixed.extend(values.first().and_then(|it| Some((at, it.ty.clone()?))));
                operands.push((at, values));
            } else {
                attributes.push((at, self.attribute(argument)));
            }
        }

        let mut instance = Instance::new(op, typing.solve(&wishes));
        for (at, values) in operands {
            instance.slots[at].names = values.into_iter().map(|it| it.name).collect();
        }
        for (at, member) in op.arguments().iter().enumerate().filter(|(_, it)| it.role != Role::Operand) {
            match attributes.iter().find(|it| it.0 == at).and_then(|it| it.1.as_ref()) {
                Some(name) => instance.slots[at].constant = Some(Constant::plain(name)),
                None => instance.slots[at].is_present &= member.arity == Arity::One,
            }
        }
        let mut values = Vec::new();
        for (position, &at) in results.iter().enumerate() {
            let name = match symbol(node).map(without_index) {
                Some(symbol) if results.len() == 1 => format!("%{symbol}"),
                Some(symbol) => format!("%{symbol}__{position}"),
                None => self.fresh_name(),
            };
            instance.slots[at].names = vec![name.clone()];
            values.push(Value { name, ty: instance.slots[at].ty.clone() });
        }
        self.lines.push(op::write(&instance, format.as_deref()));
        values
    }
}

/// The values that a symbol means: all, or the one that its `__N` picks.
fn pick(symbol: &str, values: Vec<Value>) -> Option<Vec<Value>> {
    match symbol[without_index(symbol).len()..].strip_prefix("__") {
        Some(index) => Some(vec![values.into_iter().nth(index.parse().ok()?)?]),
        None => Some(values),
    }
}
