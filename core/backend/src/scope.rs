//! The variables in force at one step of a def's history, and what simple expressions come to there.
//!
//! Checks and diffs ask this of thousands of defs, so it only reads: it knows the operators by which
//! records are named and chosen, and gives up on the rest.

use std::cell::Cell;

use tdlab_base::source::Span;
use tdlab_records::{DefId, Inheritance, Kind, Op, Records, Type, Value, Variable};

const DEPTH: u32 = 60;
/// Values looked at for one question.
const WORK: u32 = 2_000;
const LONGEST_NAME: usize = 4_000;

/// A parent class, a `defm` or a turn of a loop, with the variables that it binds.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub arguments: &'a [(Variable, Value)],
    pub span: Span,
}

pub struct Scope<'a> {
    records: &'a Records,
    def: DefId,
    /// Outermost first. An expression is read within some number of them.
    pub layers: Vec<Layer<'a>>,
    work: Cell<u32>,
}

enum Known {
    Value(Value),
    /// A string that may never have been interned.
    Text(Vec<u8>),
}

impl<'a> Scope<'a> {
    /// The scope of a def's own body: the `defm`s and loops around it.
    pub fn of(records: &'a Records, def: DefId) -> Self {
        let frames = records.origins.expansions(records.def_data(def).origin).into_iter().rev();
        let layers = frames
            .map(|frame| Layer { arguments: records.origins.arguments(&frame.arguments), span: frame.span });
        Self { records, def, layers: layers.collect(), work: Cell::new(0) }
    }

    /// Goes into the body of a parent class.
    pub fn enter(&mut self, parent: &Inheritance) {
        let arguments = self.records.origins.arguments(&parent.arguments);
        self.layers.push(Layer { arguments, span: parent.span });
    }

    /// The innermost of the first `within` layers that binds a variable, and the value.
    pub fn binding(&self, variable: Variable, within: usize) -> Option<(usize, Value)> {
        self.layers.iter().enumerate().take(within).rev().find_map(|(at, layer)| {
            layer.arguments.iter().find(|(bound, _)| *bound == variable).map(|&(_, value)| (at, value))
        })
    }

    /// The def that an expression within so many layers refers to, if that is plain to see.
    pub fn def(&self, value: Value, within: usize) -> Option<DefId> {
        self.work.set(WORK);
        self.value(value, within, DEPTH)?.as_def()
    }

    fn value(&self, value: Value, within: usize, depth: u32) -> Option<Value> {
        match self.resolve(value, within, depth)? {
            Known::Value(value) => Some(value),
            Known::Text(_) => None,
        }
    }

    /// A value as `#` would paste it.
    fn text(&self, value: Value, within: usize, depth: u32) -> Option<Vec<u8>> {
        let value = match self.resolve(value, within, depth)? {
            Known::Text(text) => return Some(text).filter(|text| text.len() <= LONGEST_NAME),
            Known::Value(value) => value.as_def().map_or(value, |def| self.records.def_data(def).name),
        };
        match self.records.as_bytes(value) {
            Some(text) => (text.len() <= LONGEST_NAME).then(|| text.to_vec()),
            None => Some(itoa::Buffer::new().format(self.records.as_number(value)?).into()),
        }
    }

    fn resolve(&self, value: Value, within: usize, depth: u32) -> Option<Known> {
        if !value.is_pending() {
            return Some(Known::Value(value));
        }
        self.work.set(self.work.get().checked_sub(1)?);
        let (records, depth) = (self.records, depth.checked_sub(1)?);
        let node = records.node(value);
        let inner = |value| self.resolve(value, within, depth);
        let text = |value| self.text(value, within, depth);
        let number = |value| records.as_number(self.value(value, within, depth)?);
        let truth = |holds: bool| Some(Known::Value(Value::bit(holds)));
        match (node.kind, records.parts(node)) {
            (Kind::Variable, _) => match self.binding(node.detail.variable(), within) {
                // A default may read the arguments beside it.
                Some((layer, bound)) => self.resolve(bound, layer + 1, depth),
                None => inner(records.field_of_def(self.def, node.detail.variable().name())?),
            },
            (Kind::FieldOf, &[record]) => {
                inner(records.field_of_def(self.value(record, within, depth)?.as_def()?, node.detail.name())?)
            }
            (Kind::Operator(Op::Cast), &[operand]) if node.ty == Type::STRING => {
                text(operand).map(Known::Text)
            }
            (Kind::Operator(Op::Cast), &[operand]) if records.type_of(operand) == Some(Type::STRING) => {
                Some(Known::Value(Value::def(records.def_named(records.names.find(&text(operand)?)?)?)))
            }
            (Kind::Operator(Op::Cast), &[operand]) => inner(operand),
            (Kind::Operator(Op::StrConcat), &[left, right]) => {
                Some(Known::Text([text(left)?, text(right)?].concat()))
            }
            (Kind::Operator(Op::ToUpper), &[word]) => Some(Known::Text(text(word)?.to_ascii_uppercase())),
            (Kind::Operator(Op::ToLower), &[word]) => Some(Known::Text(text(word)?.to_ascii_lowercase())),
            (Kind::Operator(Op::Subst), &[from, to, whole]) if node.ty == Type::STRING => {
                let [from, to, whole] = [from, to, whole].map(|part| String::from_utf8(text(part)?).ok());
                Some(Known::Text(whole?.replace(&from.filter(|from| !from.is_empty())?, &to?).into()))
            }
            (Kind::Operator(Op::If), &[test, yes, no]) => inner(if number(test)? != 0 { yes } else { no }),
            (Kind::Operator(Op::Cond), arms) => {
                let mut tested = arms.as_chunks().0.iter().map(|&[test, result]| (number(test), result));
                let (test, result) = tested.find(|(test, _)| *test != Some(0))?;
                test.and_then(|_| inner(result))
            }
            (Kind::Operator(op @ (Op::Eq | Op::Ne)), &[left, right]) => {
                truth((text(left)? == text(right)?) == (op == Op::Eq))
            }
            (Kind::Operator(Op::Not), &[operand]) => truth(number(operand)? == 0),
            (Kind::Operator(Op::Empty), &[word]) => truth(text(word)?.is_empty()),
            (Kind::Operator(Op::Element), &[list, index]) => {
                let elements = records.parts_of_kind(self.value(list, within, depth)?, Kind::List)?;
                inner(*elements.get(usize::try_from(number(index)?).ok()?)?)
            }
            _ => None,
        }
    }
}
