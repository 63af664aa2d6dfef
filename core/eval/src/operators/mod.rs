//! The `!` operators. Each family's file holds its operators' usage, help, typing and folding.

mod arithmetic;
mod choice;
mod compare;
mod dag;
mod iterate;
mod list;
mod record;
mod site;
mod string;

use site::Site;

use crate::holder::Within;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::{Diagnostic, abridge, closest, count, needs_llvm_23};
use tdlab_base::options::Language;
use tdlab_base::source::Span;
use tdlab_records::{Detail, Kind, Op, Type, Value};
use tdlab_syntax::ast::{Operation, TypeExprKind};

/// No upper bound on the operands.
const MANY: usize = usize::MAX;

struct Operator {
    op: Op,
    /// How it is written. A `<` shows that it takes a type, and `[<` that it may.
    usage: &'static str,
    help: &'static str,
    /// The fewest and the most operands.
    arity: (usize, usize),
    /// Evaluates and checks the operands as written, and applies the operator.
    build: fn(&mut Evaluator, &Site) -> Outcome<Value>,
    /// The result, or none while the operands do not yet allow one.
    fold: fn(&mut Evaluator, &Application) -> Folded,
}

const fn operator(
    op: Op,
    arity: (usize, usize),
    usage: &'static str,
    help: &'static str,
    build: fn(&mut Evaluator, &Site) -> Outcome<Value>,
    fold: fn(&mut Evaluator, &Application) -> Folded,
) -> Operator {
    Operator { op, usage, help, arity, build, fold }
}

type Folded = Outcome<Option<Value>>;

/// An operator with the values of its operands.
pub(crate) struct Application<'a> {
    pub op: Op,
    pub ty: Type,
    pub detail: Detail,
    pub operands: &'a [Value],
    pub within: Within,
    /// Whether this is the last chance to look a def up.
    pub is_final: bool,
}

const FAMILIES: [&[Operator]; 8] = [
    arithmetic::OPERATORS,
    choice::OPERATORS,
    compare::OPERATORS,
    dag::OPERATORS,
    iterate::OPERATORS,
    list::OPERATORS,
    record::OPERATORS,
    string::OPERATORS,
];

/// Each operator at the index of its [`Op`].
static TABLE: [&Operator; Op::COUNT] = {
    let (mut table, mut family, mut total) = ([&FAMILIES[0][0]; Op::COUNT], 0, 0);
    while family < FAMILIES.len() {
        let mut member = 0;
        while member < FAMILIES[family].len() {
            table[FAMILIES[family][member].op as usize] = &FAMILIES[family][member];
            member += 1;
        }
        (family, total) = (family + 1, total + member);
    }
    assert!(total == Op::COUNT);
    table
};

/// Each operator's name without its `!`, how it is written, and what it gives.
pub fn operator_help() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    TABLE.iter().map(|operator| (operator.op.name(), operator.usage, operator.help))
}

impl Evaluator {
    /// Folds an operator if it can be, and otherwise keeps it as a value.
    #[inline(never)]
    pub(crate) fn apply(&mut self, application: &Application) -> Outcome<Value> {
        let Application { op, ty, detail, operands, .. } = *application;
        // An operator that is given a stand-in has a real result, even if that equals it.
        self.scratch.vanished = None;
        match (TABLE[op as usize].fold)(self, application)? {
            Some(result) => Ok(result),
            None => self.make(Kind::Operator(op), ty, detail, operands),
        }
    }

    /// What [`Self::apply`] gives for the commonest operands of the commonest operators, without its cost.
    /// An operator of one operand is given it twice.
    #[inline(always)]
    pub(crate) fn fold_quickly(&self, op: Op, first: Value, second: Value) -> Option<Value> {
        match op {
            Op::Eq | Op::Ne => {
                compare::plain_equality(first, second).map(|is_so| Value::bit(is_so == (op == Op::Eq)))
            }
            Op::Element => {
                let list = self.records.node_of_kind(first, Kind::List)?;
                list::element(&self.records, self.records.parts(list), second)
            }
            _ => {
                Value::small_int(arithmetic::total(op, first.as_small_number()?, second.as_small_number()?)?)
            }
        }
    }

    pub(crate) fn operate(&mut self, op: Op, ty: Type, operands: &[Value], within: Within) -> Outcome<Value> {
        self.apply(&Application { op, ty, detail: Detail::NONE, operands, within, is_final: false })
    }

    /// Whether a value is a string, list or dag that `op` can join to others at once.
    pub(crate) fn is_joinable(&self, op: Op, value: Value) -> bool {
        match op {
            Op::StrConcat => value.as_text().is_some(),
            Op::ListConcat => self.records.node_of_kind(value, Kind::List).is_some(),
            Op::Con => (self.records.parts_of_kind(value, Kind::Dag))
                .is_some_and(|parts| parts[0].is_unset() || parts[0].as_def().is_some()),
            _ => false,
        }
    }

    /// Joins the known strings, lists or dags that end a chain in one step; in pairs, that is quadratic.
    pub(crate) fn join_tail(&mut self, op: Op, operands: &mut Vec<Value>) -> Outcome<()> {
        let start =
            operands.iter().rposition(|&operand| !self.is_joinable(op, operand)).map_or(0, |last| last + 1);
        if operands.len() - start > 1 {
            operands[start] = self.operate(op, Type::STRING, &operands[start..], Within::Nothing)?;
            operands.truncate(start + 1);
        }
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn operation(
        &mut self,
        syntax: &Operation,
        span: Span,
        expected: Option<Type>,
    ) -> Outcome<Value> {
        let (operator, type_argument) = self.operator(syntax, span)?;
        let site = Site {
            op: operator.op,
            name: syntax.name.span,
            span,
            operands: syntax.operands,
            type_argument,
            expected,
        };
        let value = (operator.build)(self, &site)?;
        if self.scratch.vanished.take() == Some(value) && matches!(site.op, Op::Cond | Op::GetDagOpName) {
            return Err(self.no_value(&site));
        }
        Ok(value)
    }

    #[cold]
    #[inline(never)]
    fn no_value(&mut self, site: &Site) -> Stop {
        let cause = match site.op {
            Op::Cond => {
                "the chosen arm of `!cond` is not yet known, and so cannot be converted to the arms' common type"
            }
            _ => "the operator of this dag has no name",
        };
        let stop = self.fail_at("no-value", site.span, format!("llvm-tblgen gives no value here: {cause}"));
        self.seen_after(stop, site.span)
    }

    /// Finds an operator by name, and checks the number of its operands and its type argument.
    #[inline(never)]
    fn operator(&mut self, syntax: &Operation, span: Span) -> Outcome<(&'static Operator, Option<Type>)> {
        let name = self.records.names.bytes(syntax.name.symbol);
        let Some(&operator) = TABLE.iter().find(|operator| operator.op.name().as_bytes() == name) else {
            return Err(self.unknown_operator(syntax));
        };
        let (name, (fewest, most), given) = (operator.op.name(), operator.arity, syntax.operands.len());
        if matches!(operator.op, Op::Sort | Op::Switch) && self.options.language < Language::Llvm23 {
            return Err(self.fail(needs_llvm_23(syntax.name.span, &format!("!{name}"))));
        }
        let (may_have_type, needs_type) = (operator.usage.contains('<'), !operator.usage.contains("[<"));
        let problem = match &syntax.ty {
            None if may_have_type && needs_type => "needs a type in angle brackets".into(),
            Some(_) if !may_have_type => "takes no type".into(),
            Some(ty) if matches!(ty.kind, TypeExprKind::Code) => {
                "takes `string` as a type, not `code`".into()
            }
            _ if given < fewest => {
                format!("needs {}{}", if fewest == most { "" } else { "at least " }, count(fewest, "operand"))
            }
            _ if given > most => {
                format!("takes {}{}", if fewest == most { "" } else { "at most " }, count(most, "operand"))
            }
            ty => return Ok((operator, ty.as_ref().map(|ty| self.type_of_expr(ty)).transpose()?)),
        };
        let error = Diagnostic::error("wrong-operands", syntax.name.span, format!("`!{name}` {problem}"));
        let stop = self.fail(error.with_help(format!("`{}`: {}", operator.usage, operator.help)));
        Err(self.seen_after(stop, syntax.operands[..given.min(most)].last().map_or(span, |last| last.span)))
    }

    #[cold]
    #[inline(never)]
    fn unknown_operator(&mut self, syntax: &Operation) -> Stop {
        let (name, span) = (abridge(&self.records.names.text(syntax.name.symbol)), syntax.name.span);
        let meant = match name.as_str() {
            "setop" | "getop" => Some(name.replace("op", "dagop")),
            "concat" => Some("con".into()),
            "len" | "length" => Some("size".into()),
            "neq" => Some("ne".into()),
            "map" => Some("foreach".into()),
            "join" => Some("interleave".into()),
            _ => closest(name.as_bytes(), TABLE.iter().map(|operator| operator.op.name().as_bytes())),
        };
        let error = Diagnostic::error("unknown-operator", span, format!("there is no operator `!{name}`"));
        self.fail(error.with_suggestion(span, meant.map(|meant| format!("!{meant}"))))
    }
}
