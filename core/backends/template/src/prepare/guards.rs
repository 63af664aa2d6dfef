//! Puts a filter of ours on each operand, which reads `bits` as a number and a def as its name.
//!
//! It also pays for the operand's size. minijinja's fuel does not cover lists that share their parts, which
//! a few lines can double until comparing or printing them would never end.

use std::ops::Range;

use minijinja::machinery::ast::{BinOpKind, Call, CallArg, CompareOpKind, Expr, Macro, Slice, Stmt};
use tdlab_backend::source::SourceId;

use super::{Edit, Flaw};
use crate::codes;
use crate::paths;

/// The filter that is told where the call before it stands.
pub(crate) const AT: &str = "_at";

/// What is done to an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guard {
    /// It is paid for, and stays as it is.
    Element,
    /// It is compared, or is a key.
    Plain,
    /// It is added to. Only its length is paid for, so that a list can be built up.
    Augend,
    /// It is multiplied, which a list cannot be.
    Factor,
    /// It is joined by `~`.
    Text,
    /// It is searched by `in`.
    Container,
}

impl Guard {
    pub const ALL: [Self; 6] =
        [Self::Element, Self::Plain, Self::Augend, Self::Factor, Self::Text, Self::Container];

    pub fn filter(self) -> &'static str {
        match self {
            Self::Element => "_element",
            Self::Plain => "_plain",
            Self::Augend => "_augend",
            Self::Factor => "_factor",
            Self::Text => "_text",
            Self::Container => "_container",
        }
    }
}

struct Walk<'a> {
    text: &'a str,
    source: SourceId,
    edits: &'a mut Vec<Edit>,
    flaw: Option<Flaw>,
}

/// Adds the guards to `edits`.
pub(super) fn add(tree: &Stmt, text: &str, source: SourceId, edits: &mut Vec<Edit>) -> Result<(), Flaw> {
    let mut walk = Walk { text, source, edits, flaw: None };
    walk.statement(tree);
    walk.flaw.map_or(Ok(()), Err)
}

fn range_of(expr: &Expr) -> Range<usize> {
    expr.span().start_offset as usize..expr.span().end_offset as usize
}

/// The first operand of an expression. The spans of the others may start at their last operator.
fn leftmost<'e, 's>(expr: &'e Expr<'s>) -> &'e Expr<'s> {
    match expr {
        Expr::Slice(it) => leftmost(&it.expr),
        Expr::BinOp(it) => leftmost(&it.left),
        Expr::Compare(it) => leftmost(&it.expr),
        Expr::IfExpr(it) => leftmost(&it.true_expr),
        Expr::Filter(it) => it.expr.as_ref().map_or(expr, leftmost),
        Expr::Test(it) => leftmost(&it.expr),
        Expr::GetAttr(it) => leftmost(&it.expr),
        Expr::GetItem(it) => leftmost(&it.expr),
        Expr::Call(it) => leftmost(&it.expr),
        _ => expr,
    }
}

fn function_of<'s>(expr: &Expr<'s>) -> Option<&'s str> {
    let Expr::Call(call) = expr else { return None };
    if let Expr::Var(function) = &call.expr { Some(function.id) } else { None }
}

impl Walk<'_> {
    fn insert(&mut self, at: usize, text: String) {
        self.edits.push(Edit { range: at..at, text });
    }

    fn refuse(&mut self, expr: &Expr, message: &str) {
        self.flaw.get_or_insert(Flaw { code: codes::SYNTAX, range: range_of(expr), message: message.into() });
    }

    fn statements(&mut self, statements: &[Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Template(it) => self.statements(&it.children),
            Stmt::EmitExpr(it) => {
                self.expression(&it.expr);
                // These write straight to the output, unless a filter follows.
                let is_direct = matches!(function_of(&it.expr), Some("loop" | "super"));
                if matches!(it.expr, Expr::Call(_) | Expr::Filter(_)) && !is_direct {
                    self.mark(&it.expr);
                }
            }
            Stmt::ForLoop(it) => {
                [&it.iter].into_iter().chain(&it.filter_expr).for_each(|expr| self.value(expr));
                self.statements(&it.body);
                self.statements(&it.else_body);
            }
            Stmt::IfCond(it) => {
                self.expression(&it.expr);
                self.statements(&it.true_body);
                self.statements(&it.false_body);
            }
            Stmt::WithBlock(it) => {
                it.assignments.iter().for_each(|(_, expr)| self.value(expr));
                self.statements(&it.body);
            }
            Stmt::Set(it) => self.value(&it.expr),
            Stmt::SetBlock(it) => {
                it.filter.iter().for_each(|filter| self.expression(filter));
                self.statements(&it.body);
            }
            Stmt::AutoEscape(it) => {
                self.operand(&it.enabled, Guard::Element);
                self.statements(&it.body);
            }
            Stmt::FilterBlock(it) => {
                self.expression(&it.filter);
                self.statements(&it.body);
            }
            Stmt::Block(it) => self.statements(&it.body),
            Stmt::Import(it) => self.part(&it.expr),
            Stmt::FromImport(it) => self.part(&it.expr),
            Stmt::Extends(it) => self.part(&it.name),
            Stmt::Include(it) => self.part(&it.name),
            Stmt::Macro(it) => self.declaration(it),
            Stmt::CallBlock(it) => {
                self.call(&it.call);
                self.declaration(&it.macro_decl);
            }
            Stmt::Do(it) => {
                self.call(&it.call);
                let start = range_of(leftmost(&it.call.expr)).start;
                self.mark_range(start..it.call.span().end_offset as usize);
            }
            Stmt::EmitRaw(_) | Stmt::Continue(_) | Stmt::Break(_) => {}
        }
    }

    fn declaration(&mut self, declared: &Macro) {
        declared.defaults.iter().for_each(|default| self.value(default));
        self.statements(&declared.body);
    }

    /// A build must know a template's inputs without running it.
    fn part(&mut self, name: &Expr) {
        let Expr::Const(constant) = name else {
            return self.refuse(name, "the name of a template must be written out, as one string");
        };
        if !constant.value.as_str().is_some_and(paths::is_part_name) {
            self.refuse(name, "name a `.jinja` file, by its path from this template's folder");
        }
    }

    fn mark(&mut self, expr: &Expr) {
        self.mark_range(range_of(leftmost(expr)).start..range_of(expr).end);
    }

    fn mark_range(&mut self, Range { start, end }: Range<usize>) {
        self.insert(end, format!("|{AT}({},{start},{end})", self.source.0));
    }

    /// An expression whose value is kept.
    fn value(&mut self, expr: &Expr) {
        if let Expr::Slice(_) = expr {
            return self.operand(expr, Guard::Element);
        }
        self.expression(expr);
        if matches!(function_of(expr), Some("error" | "warning")) {
            self.mark(expr);
        }
    }

    fn operand(&mut self, expr: &Expr, guard: Guard) {
        self.expression(expr);
        self.guard(expr, guard);
    }

    /// A filter binds more tightly than any operator, so it goes on each piece that may be the value.
    fn guard(&mut self, expr: &Expr, guard: Guard) {
        match expr {
            Expr::Const(_) | Expr::UnaryOp(_) | Expr::Compare(_) | Expr::Test(_) => {}
            Expr::IfExpr(it) => {
                [&it.true_expr].into_iter().chain(&it.false_expr).for_each(|arm| self.guard(arm, guard));
            }
            Expr::BinOp(it) => match it.op {
                BinOpKind::ScAnd | BinOpKind::ScOr => {
                    // As text, 0 would be true.
                    self.guard(&it.left, if guard == Guard::Text { Guard::Element } else { guard });
                    self.guard(&it.right, guard);
                }
                BinOpKind::Add if guard != Guard::Augend => {
                    let guard = if guard == Guard::Text { Guard::Element } else { guard };
                    self.guard(&it.left, guard);
                    self.guard(&it.right, guard);
                }
                _ => {}
            },
            // A tuple need not have brackets, and its elements are guarded already.
            Expr::Tuple(_) if !self.text[range_of(expr).start..].starts_with('(') => {}
            _ => self.insert(range_of(expr).end, format!("|{}", guard.filter())),
        }
    }

    fn expression(&mut self, expr: &Expr) {
        match expr {
            Expr::Var(_) | Expr::Const(_) => {}
            Expr::Slice(it) => self.slice(it),
            Expr::UnaryOp(it) => self.expression(&it.expr),
            Expr::BinOp(it) => {
                let (left, right) = match it.op {
                    BinOpKind::ScAnd | BinOpKind::ScOr => {
                        self.expression(&it.left);
                        return self.expression(&it.right);
                    }
                    BinOpKind::Add => (Guard::Augend, Guard::Plain),
                    BinOpKind::Mul => (Guard::Factor, Guard::Factor),
                    BinOpKind::Concat => (Guard::Text, Guard::Text),
                    BinOpKind::In => (Guard::Plain, Guard::Container),
                    _ => (Guard::Plain, Guard::Plain),
                };
                self.operand(&it.left, left);
                self.operand(&it.right, right);
            }
            Expr::Compare(it) => {
                self.operand(&it.expr, Guard::Plain);
                for next in &it.ops {
                    let is_search = matches!(next.op, CompareOpKind::In | CompareOpKind::NotIn);
                    self.operand(&next.expr, if is_search { Guard::Container } else { Guard::Plain });
                }
            }
            Expr::IfExpr(it) => {
                self.expression(&it.test_expr);
                [&it.true_expr].into_iter().chain(&it.false_expr).for_each(|arm| self.value(arm));
            }
            Expr::Filter(it) => {
                it.expr.iter().for_each(|input| self.expression(input));
                self.arguments(&it.args, None);
            }
            Expr::Test(it) => {
                self.expression(&it.expr);
                self.arguments(&it.args, None);
            }
            Expr::GetAttr(it) => self.expression(&it.expr),
            Expr::GetItem(it) => {
                self.expression(&it.expr);
                self.operand(&it.subscript_expr, Guard::Plain);
            }
            Expr::Call(it) => self.call(it),
            Expr::List(it) => it.items.iter().for_each(|item| self.operand(item, Guard::Element)),
            Expr::Tuple(it) => it.items.iter().for_each(|item| self.operand(item, Guard::Element)),
            Expr::Map(it) => {
                it.keys.iter().for_each(|key| self.operand(key, Guard::Plain));
                it.values.iter().for_each(|value| self.operand(value, Guard::Element));
            }
        }
    }

    /// A slice of a list walks all that it skips, so that list is paid for.
    fn slice(&mut self, slice: &Slice) {
        self.expression(&slice.expr);
        let (first, end) = (leftmost(&slice.expr), range_of(&slice.expr).end);
        if let (false, Some(bracket)) = (matches!(first, Expr::UnaryOp(_)), self.text[end..].find('[')) {
            self.insert(range_of(first).start, "(".into());
            self.insert(end + bracket, format!("|{})", Guard::Element.filter()));
        }
        let bounds = [&slice.start, &slice.stop, &slice.step];
        bounds.into_iter().flatten().for_each(|bound| self.operand(bound, Guard::Plain));
    }

    fn call(&mut self, call: &Call) {
        self.expression(&call.expr);
        let method = if let Expr::GetAttr(method) = &call.expr { method.name } else { "" };
        // minijinja would divide by their number.
        if method == "cycle" && !matches!(call.args.first(), Some(CallArg::Pos(_))) {
            self.refuse(&call.expr, "`cycle` needs the values to go through");
        }
        self.arguments(&call.args, (method == "changed").then_some(Guard::Element));
    }

    fn arguments(&mut self, arguments: &[CallArg], guard: Option<Guard>) {
        for argument in arguments {
            let (CallArg::Pos(expr)
            | CallArg::Kwarg(_, expr)
            | CallArg::PosSplat(expr)
            | CallArg::KwargSplat(expr)) = argument;
            self.expression(expr);
            guard.into_iter().for_each(|guard| self.guard(expr, guard));
        }
    }
}
