//! Follows a name, a field or a decided `!if` to the expression that gives its value.

use std::rc::Rc;

use tdlab_base::source::Span;
use tdlab_records::{AssignmentKind, FrameKind, Step, Value, ValueRef};
use tdlab_syntax::tree::typed::{Declaration, Operation, Reference, Statement};
use tdlab_syntax::tree::{Extent, Node, NodeKind, TokenKind, Tree};

use super::target::Target;
use super::walk::Walker;
use super::written::{Context, Meaning, Written};

/// What declares a name that is not global.
enum Local<'a> {
    /// An operator such as `!foreach`.
    Operator,
    Defvar(Statement<'a>),
    Loop(Statement<'a>),
    /// A class or a multiclass, with the position of the template argument.
    Parameter(Statement<'a>, usize, Declaration<'a>),
}

fn declares(statement: Statement<'_>, name: &[u8]) -> bool {
    statement.name().is_some_and(|token| token.text() == name)
}

fn defvars<'a>(nodes: impl Iterator<Item = Node<'a>>, name: &[u8]) -> impl Iterator<Item = Statement<'a>> {
    nodes.filter_map(Statement::of).filter(move |it| it.kind() == NodeKind::Defvar && declares(*it, name))
}

/// What one of the nodes around a name declares of it.
fn local_in<'a>(around: Node<'a>, name: Node<'a>) -> Option<Local<'a>> {
    let (text, extent) = (name.text(), name.extent());
    if let Some(operation) = Operation::of(around) {
        let mut variables =
            operation.operands().take(operation.variables().end).skip(operation.variables().start);
        let is_in_body = operation.operands().last()?.extent().covers(extent);
        return (is_in_body && variables.any(|variable| variable.text() == text)).then_some(Local::Operator);
    }
    if matches!(around.kind(), NodeKind::Body | NodeKind::Block) {
        return defvars(around.children().before(extent.start).rev(), text).next().map(Local::Defvar);
    }
    let statement = Statement::of(around)?;
    if statement.kind() == NodeKind::Foreach {
        let is_in_body = statement.head().end <= extent.start;
        return (is_in_body && declares(statement, text)).then_some(Local::Loop(statement));
    }
    let earlier = statement.parameters().take_while(|parameter| parameter.extent().end <= extent.start);
    let is_named = |parameter: &Declaration<'_>| parameter.name().is_some_and(|it| it.text() == text);
    let (position, parameter) = earlier.enumerate().find(|(_, parameter)| is_named(parameter))?;
    Some(Local::Parameter(statement, position, parameter))
}

impl<'a> Walker<'a> {
    /// The expression that another comes to, with each that it passes on the way.
    pub(super) fn follow(&self, mut written: Written<'a>, through: &mut Vec<Span>) -> Written<'a> {
        loop {
            let Meaning { mut parts, value } = self.meaning(&written);
            written.value = written.value.or(value);
            let Some(next) = parts.pop().filter(|_| parts.is_empty()) else { return written };
            through.push(written.span());
            written = Written { value: written.value.or(next.value), ..next };
        }
    }

    pub(super) fn followed(&self, written: Written<'a>) -> Written<'a> {
        self.follow(written, &mut Vec::new())
    }

    pub(super) fn meaning(&self, written: &Written<'a>) -> Meaning<'a> {
        let meaning = self.deeper(|| match written.node.kind() {
            NodeKind::Name => self.name(written),
            NodeKind::Suffixed => self.suffixed(written),
            NodeKind::Operation => Some(Meaning::of(self.decided_arm(written))),
            _ => None,
        });
        meaning.flatten().unwrap_or_default()
    }

    /// TableGen's order: an operator's variable, a field of the record, another local, a global.
    fn name(&self, name: &Written<'a>) -> Option<Meaning<'a>> {
        let around: Vec<_> = name.node.ancestors().collect();
        let local = around.iter().rev().find_map(|&around| local_in(around, name.node));
        if let Some(Local::Operator) = local {
            return None;
        }
        // Among the parents, the record does not yet have all its fields.
        let is_in_body = around.iter().any(|node| node.kind() == NodeKind::Body);
        if (is_in_body || local.is_none()) && self.is_field(name, &around) {
            return Some(self.field(&name.context, name.node.text()));
        }
        match local {
            Some(Local::Defvar(defvar)) => Some(Meaning::of(defvar.value().map(|value| name.with(value)))),
            Some(Local::Loop(statement)) => self.loop_variable(name, statement),
            Some(Local::Parameter(owner, position, parameter)) => {
                self.argument(name, owner, position, parameter)
            }
            _ if name.is_pasted => None,
            _ => self.global(name),
        }
    }

    /// Whether the class or the def in which a name is written has such a field.
    fn is_field(&self, name: &Written<'a>, around: &[Node<'a>]) -> bool {
        let records = self.records;
        let is_record = |node: &&Node<'_>| matches!(node.kind(), NodeKind::Class | NodeKind::Def);
        let layout = around.iter().rfind(is_record).and_then(|&node| match Statement::of(node)?.name() {
            Some(class) => {
                Some(records.class_data(records.class_named(records.names.find(class.text())?)?).body.layout)
            }
            None => Some(records.def_data(name.context.def?.id()).layout),
        });
        let field = records.names.find(name.node.text());
        layout.zip(field).is_some_and(|(layout, field)| records.layouts.slot(layout, field).is_some())
    }

    /// The assignments that count for a field: the last, and those to which that one adds.
    pub(super) fn field(&self, record: &Context<'a>, name: &[u8]) -> Meaning<'a> {
        let (records, origins) = (self.records, &self.records.origins);
        let Some(field) = records.names.find(name) else { return Meaning::default() };
        let value =
            record.def.and_then(|def| records.field_of_def(def.id(), field)).and_then(|it| self.known(it));
        let mut context = Context { parents: Vec::new(), ..record.clone() };
        let (mut steps, mut parts, mut appended) = (origins.steps(record.origin), Vec::new(), Vec::new());
        while let Some(step) = steps.next() {
            match step {
                Step::Assign(id) if origins.assignment(id).field == field => {
                    let assignment = origins.assignment(id);
                    let written = self.value_at(assignment.value_span, Rc::new(context.clone()));
                    let Some(written) = written.filter(|_| assignment.bits.is_none()) else { break };
                    match assignment.kind {
                        AssignmentKind::Append => appended.push(written),
                        AssignmentKind::Prepend => parts.push(written),
                        AssignmentKind::Declaration | AssignmentKind::Let => {
                            parts.push(written);
                            parts.extend(appended.into_iter().rev());
                            return Meaning { parts, value };
                        }
                    }
                }
                Step::Inherit(id)
                    if records.layouts.slot(origins.inheritance(id).layout, field).is_some() =>
                {
                    context.parents.push(origins.inheritance(id));
                    steps = origins.steps(origins.inheritance(id).origin);
                }
                _ => {}
            }
        }
        Meaning { parts: Vec::new(), value }
    }

    /// A field of the def that an expression, which has been followed, stands for.
    pub(super) fn field_of(&self, record: &Written<'a>, name: &[u8]) -> Option<Meaning<'a>> {
        let (records, def) = (self.records, record.value.and_then(ValueRef::as_def));
        let Some(call) = Reference::of(record.node) else {
            return Some(self.field(&Context::of(def?), name));
        };
        let class = records.class_named(records.names.find(call.name()?.text())?)?;
        let origin = records.class_data(class).body.origin;
        Some(self.field(&Context { origin, def, call: Some(record.clone()), parents: Vec::new() }, name))
    }

    /// What the call, the parent or the `defm` that led to a name gives for that template argument.
    fn argument(
        &self,
        name: &Written<'a>,
        owner: Statement<'a>,
        position: usize,
        parameter: Declaration<'a>,
    ) -> Option<Meaning<'a>> {
        let (records, context) = (self.records, &name.context);
        let owner_name = owner.name()?.text();
        let recorded = if owner.kind() == NodeKind::Class {
            let is_owner = |class| records.names.bytes(records.class_data(class).name) == owner_name;
            context.parents.iter().find(|parent| is_owner(parent.class)).map(|it| (it.span, &it.arguments))
        } else {
            records.origins.expansions(context.origin).into_iter().find_map(|frame| match frame.kind {
                FrameKind::Defm(multiclass) | FrameKind::Parent(multiclass) => {
                    (records.names.bytes(multiclass) == owner_name).then_some((frame.span, &frame.arguments))
                }
                FrameKind::Turn => None,
            })
        };
        let (reference, value) = match recorded {
            Some((span, arguments)) => {
                let value = records.origins.arguments(arguments).get(position).map(|&(_, value)| value);
                let node = Tree::of(self.sources, span.source)?.reference_at(span.into())?;
                (Written::new(*node, span.source, context.clone()), value.and_then(|it| self.known(it)))
            }
            None => (context.call.clone().filter(|call| call.node.first_token().text() == owner_name)?, None),
        };
        let given = Reference::of(reference.node)?.argument(position, name.node.text());
        let written =
            given.map(|given| reference.with(given)).or_else(|| Some(name.with(parameter.value()?)));
        Some(Meaning { value, ..Meaning::of(written) })
    }

    /// The element of a loop's list that made this record, if just one can have.
    fn loop_variable(&self, name: &Written<'a>, statement: Statement<'a>) -> Option<Meaning<'a>> {
        let keyword = statement.keyword().extent().in_source(name.source);
        let origins = &self.records.origins;
        let turn = origins.expansions(name.context.origin).into_iter().find(|frame| frame.span == keyword)?;
        let value = self.known(origins.arguments(&turn.arguments).first()?.1)?;
        let list = statement.value().map(|list| self.followed(name.with(list)));
        let element = list.filter(|list| list.node.kind() == NodeKind::List).and_then(|list| {
            self.only_fitting(list.node.values().map(|element| list.with(element)), &Target::whole(value))
        });
        Some(Meaning { value: Some(value), ..Meaning::of(element) })
    }

    /// A def, or the one `defvar` of this name at the top level of a file, which is most likely its own.
    fn global(&self, name: &Written<'a>) -> Option<Meaning<'a>> {
        let (records, text) = (self.records, name.node.text());
        if let Some(def) = records.def_named(records.names.find(text)?) {
            return Some(Meaning { parts: Vec::new(), value: self.known(Value::def(def)) });
        }
        if text == b"NAME" {
            return None;
        }
        [name.source].into_iter().chain(self.sources.ids()).find_map(|source| {
            let end = if source == name.source { name.node.extent().start } else { u32::MAX };
            let mut found = defvars(Tree::of(self.sources, source)?.statements().before(end), text);
            let value = found.next()?.value().filter(|_| found.next().is_none());
            Some(Meaning::of(value.map(|value| Written::new(value, source, name.context.clone()))))
        })
    }

    /// `record.Field` and `list[0]`, in any number.
    fn suffixed(&self, written: &Written<'a>) -> Option<Meaning<'a>> {
        let mut suffixes = written.node.children();
        let mut meaning = Meaning::of(Some(written.with(suffixes.next()?)));
        for suffix in suffixes {
            let [base] = <[_; 1]>::try_from(meaning.parts).ok()?;
            let base = self.followed(Written { value: meaning.value, ..base });
            meaning = match suffix.kind() {
                NodeKind::Field => self.field_of(&base, suffix.token(TokenKind::Name)?.text())?,
                NodeKind::Slice if suffix.tokens().len() == 3 && base.node.kind() == NodeKind::List => {
                    let index = self.followed(written.with(suffix.values().next()?)).number()?;
                    Meaning::of(Some(base.with(base.node.values().nth(index.try_into().ok()?)?)))
                }
                _ => return None,
            };
        }
        Some(meaning)
    }

    /// The arm of an `!if` whose test is a known number.
    fn decided_arm(&self, written: &Written<'a>) -> Option<Written<'a>> {
        let mut operands = Operation::of(written.node).filter(|it| it.name() == b"if")?.operands();
        let test = self.followed(written.with(operands.next()?)).number()?;
        Some(written.with(operands.nth(usize::from(test == 0))?))
    }

    pub(super) fn value_at(&self, span: Span, context: Rc<Context<'a>>) -> Option<Written<'a>> {
        let node = Tree::of(self.sources, span.source)?.value_at(Extent::from(span))?;
        Some(Written::new(node, span.source, context))
    }

    fn known(&self, value: Value) -> Option<ValueRef<'a>> {
        (!value.is_pending()).then(|| ValueRef::new(self.records, value))
    }
}
