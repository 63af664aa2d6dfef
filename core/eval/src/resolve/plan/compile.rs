//! Chooses the fields of a class whose stages leave no trace, and turns them into terms.
//!
//! The stages fold whatever becomes known, even in an arm that is never chosen. So a part that a plan may skip
//! must be unable to fail or to make a def. And they fold some operators on unknown operands, so only those
//! are taken for which that makes no difference.

use super::rules::{cannot_fail, is_strict, keeps_type, may_find_itself};
use super::{Built, Local, Loop, Plan, Step, Term, bit_of};
use crate::operators::Application;
use tdlab_base::names::Symbol;
use tdlab_records::{Body, ClassId, Kind, Node, Op, Records, Type, TypeKind, Value, Variable, flag};

/// The levels of a term, counting those of the fields that it names first.
const DEEPEST: u32 = 40;
/// The nodes that are looked at for one class, counting a shared one each time.
const MOST_NODES: usize = 4_000;
/// The operations that one node counts as.
const NODE_WORK: usize = 4;

#[derive(Clone, Copy)]
enum Field {
    Unseen,
    /// It is left to the stages, or is being compiled, so that naming it is a cycle.
    Staged,
    Planned(Local),
}

/// Where a node stands in its field.
#[derive(Clone, Copy)]
struct Place {
    depth: u32,
    /// Whether a plan may skip it.
    is_optional: bool,
    /// Whether the stages may drop it while it is unknown, as an element of a list that is taken apart.
    may_be_dropped: bool,
}

/// The stages that replace the variables of some expression.
#[derive(Clone, Copy, Default)]
struct Reads {
    arguments: bool,
    fields: bool,
}

/// The variable of a loop.
struct Bound {
    name: Symbol,
    local: Local,
    ty: Type,
    /// Whether a plan sees that each of its values has that type. A joined list may hold others.
    is_checked: bool,
    /// Whether the stages only ever replace it with finished values.
    is_strict: bool,
}

/// What is known of the field in hand.
#[derive(Default)]
struct Context {
    /// The variables of the loops around the node in hand.
    loops: Vec<Bound>,
    reads: Reads,
    /// How many nodes so far may fail or make a def.
    risks: u32,
    has_call: bool,
    skipped: Vec<ClassId>,
    needs: u64,
}

struct Compiler<'a> {
    records: &'a Records,
    body: &'a Body,
    arguments: &'a [(Variable, Value)],
    fields: Vec<Field>,
    context: Context,
    locals: usize,
    nodes: usize,
    steps: Vec<Step>,
    is_in_order: bool,
    may_call: bool,
}

/// The plan for a class, of whose calls one has these `arguments`. Only their variables matter.
pub(super) fn plan(records: &Records, class: ClassId, arguments: &[(Variable, Value)]) -> Plan {
    let body = &records.class_data(class).body;
    if may_find_itself(records, class, MOST_NODES) {
        return Plan { steps: Vec::new(), locals: 0, is_in_order: false };
    }
    let mut compiler = Compiler::new(records, body, arguments);
    for slot in (0..body.values.len()).filter(|&slot| body.values[slot].is_pending()) {
        // The stages take the fields in order, unless one reads a later one.
        let is_next =
            compiler.field(slot, 0).is_some() && compiler.steps.last().is_some_and(|last| last.slot == slot);
        compiler.is_in_order &= is_next;
    }
    let Compiler { steps, locals, is_in_order, .. } = compiler;
    Plan { steps, locals, is_in_order: is_in_order && locals <= Local::MAX.into() }
}

/// The term for a loop that reads no variable but its own and calls no class, and the operations spent in finding out.
pub(super) fn lone_loop(
    records: &Records,
    &Application { op, ty, operands, .. }: &Application,
) -> (Option<Term>, usize) {
    let body = Body::default();
    let mut compiler = Compiler { may_call: false, ..Compiler::new(records, &body, &[]) };
    let term =
        compiler.repeat(op, ty, operands, Place { depth: 0, is_optional: false, may_be_dropped: false });
    (term, NODE_WORK * compiler.nodes)
}

impl<'a> Compiler<'a> {
    fn new(records: &'a Records, body: &'a Body, arguments: &'a [(Variable, Value)]) -> Self {
        Self {
            records,
            body,
            arguments,
            fields: vec![Field::Unseen; body.values.len()],
            context: Context::default(),
            locals: arguments.len(),
            nodes: 0,
            steps: Vec::new(),
            is_in_order: body.checks.is_empty(),
            may_call: true,
        }
    }

    fn new_local(&mut self) -> Option<Local> {
        self.locals += 1;
        Local::try_from(self.locals - 1).ok()
    }

    /// What stands for a field in the others.
    fn field(&mut self, slot: usize, depth: u32) -> Option<Term> {
        let value = self.body.values[slot];
        if matches!(self.fields[slot], Field::Unseen) && !value.is_unset() {
            self.fields[slot] = Field::Staged;
            let (outer, before) = (std::mem::take(&mut self.context), self.nodes);
            let term = self.term(value, Place { depth, is_optional: false, may_be_dropped: false });
            let Context { skipped, needs, .. } = std::mem::replace(&mut self.context, outer);
            let (term, local, work) = (term?, self.new_local()?, NODE_WORK * (self.nodes - before));
            let ty = self.records.layouts.fields(self.body.layout)[slot].ty;
            self.steps.push(Step { slot, ty, local, term, work, skipped, needs });
            self.fields[slot] = Field::Planned(local);
        }
        let Field::Planned(local) = self.fields[slot] else { return None };
        self.context.needs |= bit_of(local);
        Some(Term::Local(local))
    }

    fn bound(&self, variable: Variable) -> Option<&Bound> {
        self.context.loops.iter().find(|bound| Variable::plain(bound.name) == variable)
    }

    fn variable(&mut self, node: &Node, depth: u32) -> Option<Term> {
        let variable = node.detail.variable();
        if let Some(&Bound { local, ty, .. }) = self.bound(variable) {
            return self.records.is_subtype(ty, node.ty).then_some(Term::Local(local));
        }
        if let Some(position) = self.arguments.iter().position(|&(own, _)| own == variable) {
            self.context.reads.arguments = true;
            return position.try_into().ok().map(Term::Local);
        }
        self.context.reads.fields = true;
        self.field(self.records.layouts.slot(self.body.layout, variable.name())?, depth)
    }

    fn term(&mut self, value: Value, place: Place) -> Option<Term> {
        self.nodes += 1;
        if !value.is_pending() {
            return Some(Term::Known(value));
        }
        let (records, node) = (self.records, self.records.node(value));
        let (parts, inner) = (records.parts(node), Place { depth: place.depth + 1, ..place });
        // The stages never try again a node that has no variable left.
        let is_open = node.flags & flag::OPEN != 0;
        let is_plain = is_open && node.mask & Variable::UNSTABLE == 0 && keeps_type(records, node, parts);
        if !is_plain || place.depth >= DEEPEST || self.nodes > MOST_NODES {
            return None;
        }
        match node.kind {
            Kind::Variable => self.variable(node, inner.depth),
            Kind::FieldOf => self.field_of(parts[0], node.detail.name(), inner),
            Kind::List | Kind::Dag => self.node(node, parts, inner),
            Kind::Call if self.may_call => {
                self.take_risk(place)?;
                self.call(value, inner)
            }
            Kind::Operator(op) => {
                if !cannot_fail(records, op, parts) {
                    // The arguments may make it fail before any def is made.
                    self.is_in_order = false;
                    self.take_risk(place)?;
                }
                self.operator(op, node, parts, inner)
            }
            _ => None,
        }
    }

    /// Admits a node that may fail or make a def, unless a plan may skip it.
    fn take_risk(&mut self, place: Place) -> Option<()> {
        self.context.risks += 1;
        (!place.is_optional).then_some(())
    }

    /// The stages fail on a def of the wrong class, and note what an operator there becomes.
    fn field_of(&mut self, base: Value, name: Symbol, place: Place) -> Option<Term> {
        let bound = |value| self.records.as_variable(value).and_then(|variable| self.bound(variable));
        let (is_reference, is_unchecked) =
            (self.records.is_reference(base), bound(base).is_some_and(|it| !it.is_checked));
        // No note leads from `list[i]` to a def, since each turn has its own.
        let element = self.records.parts_of_kind(base, Kind::Operator(Op::Element));
        let written =
            Some(base).filter(|_| is_reference && element.is_none_or(|parts| bound(parts[1]).is_none()));
        if is_reference || is_unchecked {
            self.take_risk(place).filter(|()| written.is_none() || self.context.loops.is_empty())?;
        }
        Some(match self.term(base, place)? {
            Term::Local(local) => Term::LocalField(local, name),
            base => Term::Field(base.into(), name, written),
        })
    }

    fn terms(&mut self, values: &[Value], place: Place) -> Option<Box<[Term]>> {
        let mut terms = Vec::with_capacity(values.len());
        for &value in values {
            terms.push(self.term(value, place)?);
        }
        Some(terms.into())
    }

    fn node(&mut self, node: &Node, parts: &[Value], place: Place) -> Option<Term> {
        let Node { kind, ty, detail, .. } = *node;
        Some(Term::Node(Built { kind, ty, detail, parts: self.terms(parts, place)? }.into()))
    }

    /// A call that takes several stages never makes its def if one of them drops an unknown variable.
    fn call(&mut self, call: Value, place: Place) -> Option<Term> {
        let (records, node) = (self.records, self.records.node(call));
        let outer = std::mem::take(&mut self.context.reads);
        let arguments: Vec<_> = records.parts(node).iter().copied().skip(1).step_by(2).collect();
        let term = Term::Call(call, self.terms(&arguments, place)?, place.depth);
        let Context { loops, reads, skipped, has_call, .. } = &mut self.context;
        // It is made when its field is reached if it waits for another, and then once in each innermost turn.
        let is_in_turn = loops.last().is_none_or(|bound| records.mentions(call, Variable::plain(bound.name)));
        self.is_in_order &=
            reads.fields && is_in_turn && !place.may_be_dropped && !std::mem::replace(has_call, true);
        let has_one_stage = reads.arguments != reads.fields && loops.is_empty();
        *reads =
            Reads { arguments: reads.arguments || outer.arguments, fields: reads.fields || outer.fields };
        if has_one_stage {
            return Some(term);
        }
        skipped.push(records.called_class(node));
        (is_strict(&term) && loops.iter().all(|bound| bound.is_strict)).then_some(term)
    }

    fn operator(&mut self, op: Op, node: &Node, parts: &[Value], place: Place) -> Option<Term> {
        use Op::*;
        let may_be_dropped =
            place.may_be_dropped || matches!(op, Element | Size | Empty | Head | IsA | Foldl);
        let place = Place { may_be_dropped, ..place };
        let optional = Place { is_optional: true, ..place };
        match (op, parts) {
            (If, &[test, then, otherwise]) => {
                let parts =
                    [self.term(test, place)?, self.term(then, optional)?, self.term(otherwise, optional)?];
                Some(Term::If(parts.into()))
            }
            (Cond, _) => Some(Term::Cond(node.ty, self.terms(parts, optional)?)),
            (Foreach | Filter | Foldl, _) => self.repeat(op, node.ty, parts, place),
            (Not, &[operand]) => Some(Term::Not(self.term(operand, place)?.into())),
            (Size | Empty, &[list]) if self.records.type_of(list)?.is_list() => {
                Some(Term::Length(op, self.term(list, place)?.into()))
            }
            (And | Or, &[left, right]) => {
                Some(Term::Pair(op, node.ty, [self.term(left, place)?, self.term(right, optional)?].into()))
            }
            (Add | Sub | Mul | Div | Xor | Shl | Sra | Srl | Eq | Ne | Lt | Le | Gt | Ge, &[left, right])
            | (Element | ListConcat | Interleave, &[left, right]) => {
                Some(Term::Pair(op, node.ty, [self.term(left, place)?, self.term(right, place)?].into()))
            }
            (IsA, &[operand]) => {
                let TypeKind::Record(classes) = node.detail.ty().kind() else { return None };
                let &[class] = self.records.classes_in(classes) else { return None };
                Some(Term::IsA(self.term(operand, place)?.into(), class))
            }
            (ListFlatten, &[lists]) if self.records.type_of(lists)?.list_depth() > 1 => {
                Some(Term::Flatten(self.term(lists, place)?.into()))
            }
            (StrConcat, _) => self.node(node, &self.pieces(parts), place),
            (LogTwo | Size | Empty | Head | ListFlatten | Range | Find | Substr | ToLower | ToUpper, _) => {
                self.node(node, parts, place)
            }
            (Cast, _) if [Type::BIT, Type::INT, Type::STRING].contains(&node.ty) => {
                self.node(node, parts, place)
            }
            // The one takes its type from its first operand, and the other compares variables by name.
            (ListSplat | Subst, &[first, ..]) if !first.is_pending() => self.node(node, parts, place),
            _ => None,
        }
    }

    /// The operands of a chain of `!strconcat`, which are joined in one step.
    fn pieces(&self, parts: &[Value]) -> Vec<Value> {
        let mut pieces = parts.to_vec();
        while pieces.len() < MOST_NODES
            && let Some(rest) =
                self.records.parts_of_kind(pieces[pieces.len() - 1], Kind::Operator(Op::StrConcat))
        {
            pieces.pop();
            pieces.extend(rest);
        }
        pieces
    }

    fn repeat(&mut self, op: Op, ty: Type, operands: &[Value], place: Place) -> Option<Term> {
        let (name, list, body, sum) = match *operands {
            [name, list, body] => (name, list, body, None),
            [first, list, sum, name, body] => (name, list, body, Some([first, sum])),
            _ => return None,
        };
        let (element_type, outer) = (self.records.type_of(list)?.element()?, self.context.loops.len());
        let list = self.term(list, Place { may_be_dropped: true, ..place })?;
        let (is_strict, class) =
            (sum.is_none() && is_strict(&list), Some(element_type).filter(|ty| ty.is_record()));
        let sum = match sum {
            Some([first, name]) => Some((self.term(first, place)?, self.bind(name, ty, false, false)?)),
            None => None,
        };
        let element = self.bind(name, element_type, !place.is_optional, is_strict)?;
        let (nodes, risks) = (self.nodes, self.context.risks);
        let body = self.term(body, place)?;
        self.context.loops.truncate(outer);
        let (work, needs_turn) = (NODE_WORK * (self.nodes - nodes + 1), self.context.risks > risks);
        Some(Term::Loop(Loop { op, ty, list, element, class, sum, body, needs_turn, work }.into()))
    }

    /// Opens a loop's variable. One that shares its name with another would capture that in the stages.
    fn bind(&mut self, name: Value, ty: Type, is_checked: bool, is_strict: bool) -> Option<Local> {
        let (name, local) = (name.as_text()?, self.new_local()?);
        let is_taken = self.records.layouts.slot(self.body.layout, name).is_some()
            || self.bound(Variable::plain(name)).is_some();
        self.context.loops.push(Bound { name, local, ty, is_checked, is_strict });
        (!is_taken).then_some(local)
    }
}
