//! Turns a `codegen` dag into steps, for one parameter type.

use std::borrow::Cow;

use super::Reader;
use super::operator::{Operator, Target, head};
use crate::diagnostic::{abridge, closest, count};
use crate::mve::mistake::{Mistake, Read};
use crate::mve::model::{Argument, Body, Callee, Code, LaneKind, Operation, Scalar, StepId, Type};
use crate::mve::order::sorted_by_text;
use crate::mve::spelling;
use crate::records::{Dag, DagArgument, Def, ValueKind};

/// Levels of nesting in a dag.
const DEEPEST: usize = 100;
/// Steps of one intrinsic. A shared dag counts each time that it is used.
const MOST_STEPS: usize = 2_000;

pub(super) struct Builder<'b, 'a> {
    reader: &'b mut Reader<'a>,
    parameter: &'b Type,
    code: Code,
    /// The `$names` in sight. A later one hides an earlier.
    scope: Vec<(Cow<'b, str>, StepId)>,
    /// Each use so far of a name that a `seq` gave, which is wrong if it recurs after that `seq`.
    uses: Vec<Cow<'b, str>>,
    arguments: usize,
    depth: usize,
}

fn misuse(operator: Def<'_>, problem: &str) -> Box<Mistake> {
    let problem = format!("`{}` {problem}", spelling::of_def(operator));
    Mistake::error("mve-bad-dag", problem).at(spelling::word(operator))
}

/// The operands of an operator that takes exactly `N`.
fn exactly<'a, const N: usize>(operator: Def<'a>, dag: Dag<'a>) -> Read<[DagArgument<'a>; N]> {
    dag.arguments().collect::<Vec<_>>().try_into().map_err(|given: Vec<_>| {
        misuse(operator, &format!("takes {}, but is given {}", count(N, "operand"), given.len()))
    })
}

impl<'b, 'a: 'b> Builder<'b, 'a> {
    pub fn new(reader: &'b mut Reader<'a>, parameter: &'b Type) -> Self {
        Self {
            reader,
            parameter,
            code: Code::with_capacity(12),
            scope: Vec::new(),
            uses: Vec::new(),
            arguments: 0,
            depth: 0,
        }
    }

    /// Makes an argument's name stand for its value, widened as LLVM's MVE intrinsics expect.
    pub fn bind_argument(&mut self, index: usize, argument: &'b Argument, is_promoted: bool) {
        let Some(name) = &argument.name else { return };
        let ty = &argument.typed.ty;
        let (is_pointer, is_immediate) = (matches!(ty, Type::Pointer { .. }), argument.immediate.is_some());
        let mut step = self.code.push(Operation::Argument { index, is_pointer, is_immediate });
        let is_narrow =
            matches!(ty, Type::Scalar(scalar) if scalar.kind != LaneKind::Float && scalar.bits < 32);
        let is_predicate = matches!(ty, Type::Predicate { .. });
        if is_promoted && (is_narrow || is_predicate) {
            step = self.code.push(Operation::IntegerCast(step, Scalar::U32));
        }
        if is_promoted && is_predicate {
            let callee =
                Callee::Ir { name: "arm_mve_pred_i2v".into(), kind: None, overloads: vec![ty.clone()] };
            step = self.code.push(Operation::Call { callee, strict: None, operands: vec![step] });
        }
        self.scope.push((Cow::Borrowed(name), step));
        self.arguments += 1;
    }

    pub fn finish(mut self, dag: Dag<'a>) -> Read<Body> {
        let operator = head(dag)?;
        if operator.is_a("CustomCodegen") {
            self.reader.work += dag.arguments().len();
            return custom(operator, dag);
        }
        // Clang takes a sequence of no steps for the absence of generated code.
        if operator.name_bytes() == b"seq" && dag.arguments().len() == 0 {
            return Ok(Body::Custom(Vec::new()));
        }
        self.code.result = self.dag(dag)?;
        Ok(Body::Generated(self.code))
    }

    fn dag(&mut self, dag: Dag<'a>) -> Read<StepId> {
        if self.depth == DEEPEST || self.code.steps.len() + dag.arguments().len() > MOST_STEPS {
            let problem = format!("`codegen` has more than {DEEPEST} levels or {MOST_STEPS} steps");
            return Err(Mistake::error("mve-too-complex", problem));
        }
        self.depth += 1;
        self.reader.work += 1 + dag.arguments().len();
        let def = head(dag)?;
        let step = match &*self.reader.operator(def)? {
            Operator::Sequence => self.sequence(def, dag),
            Operator::Cast => self.cast(def, dag),
            Operator::Address => self.address(def, dag),
            Operator::UnsignedFlag => {
                self.fact(def, dag, |scalar| (scalar.kind == LaneKind::Unsigned).into())
            }
            Operator::BitSize => self.fact(def, dag, |scalar| scalar.bits),
            Operator::Call(usual, strict) => self.call(def, dag, usual, strict.as_ref()),
        };
        self.depth -= 1;
        step
    }

    fn operand(&mut self, operand: DagArgument<'a>) -> Read<StepId> {
        let refuse = |problem: &str| {
            let text = abridge(&spelling::of_value(operand.value));
            Mistake::error("mve-bad-dag", format!("the operand `{text}` {problem}"))
        };
        let operation = match (operand.name.as_deref().filter(|name| !name.is_empty()), operand.value.kind())
        {
            (Some(name), ValueKind::Unset) => return self.look_up(name),
            (Some(name), _) => {
                return Err(refuse(&format!("is named `${name}`, but only a step of a `seq` can be")));
            }
            (None, ValueKind::Dag(dag)) => return self.dag(dag),
            (None, ValueKind::Bit(set)) => Operation::Constant(Scalar::U32, set.into()),
            (None, ValueKind::Int(number)) => Operation::Constant(Scalar::U32, number as u32),
            (None, ValueKind::Def(def)) if def.is_a("Type") => {
                Operation::Type(self.reader.resolve(operand.value, self.parameter)?)
            }
            (None, _) => return Err(refuse("should be a `$name`, a dag, an integer or a type")),
        };
        Ok(self.code.push(operation))
    }

    fn look_up(&mut self, name: &str) -> Read<StepId> {
        if let Some((index, (known, step))) =
            self.scope.iter().enumerate().rfind(|(_, (known, _))| known == name)
        {
            self.uses.extend((index >= self.arguments).then(|| known.clone()));
            return Ok(*step);
        }
        let problem = format!("`${name}` is neither an argument nor an earlier step of a `seq`");
        let mut mistake = Mistake::error("mve-unknown-name", problem).at(format!("${name}"));
        mistake.sound_uses = self.uses.iter().filter(|used| *used == name).count();
        let known: Vec<_> = self.scope.iter().map(|(known, _)| format!("${known}")).collect();
        mistake.suggestion = closest(format!("${name}").as_bytes(), known.iter().map(String::as_bytes));
        Err(if known.is_empty() {
            mistake.with_help(format!("name an argument, as in `(args Vector:${name})`"))
        } else {
            mistake.with_help(format!("the names known here are `{}`", abridge(&known.join("`, `"))))
        })
    }

    fn sequence(&mut self, def: Def<'a>, dag: Dag<'a>) -> Read<StepId> {
        let (outer, mut last) = (self.scope.len(), None);
        for DagArgument { value, name } in dag.arguments() {
            let item = value.as_dag().ok_or_else(|| {
                misuse(def, "needs a dag for each step").with_help("write `(id $a)` in place of a bare `$a`")
            })?;
            let step = self.dag(item)?;
            self.scope.extend(name.map(|name| (name, step)));
            if let Some(earlier) = last.replace(step) {
                self.code.sequence(earlier, step);
            }
        }
        self.scope.truncate(outer);
        last.ok_or_else(|| misuse(def, "has no steps, and so no value"))
    }

    fn cast(&mut self, def: Def<'a>, dag: Dag<'a>) -> Read<StepId> {
        let [operand] = exactly(def, dag)?;
        let to = self.reader.resolve(dag.operator().value, self.parameter)?;
        let value = self.operand(operand)?;
        let operation = match (to, self.code.operation(value)) {
            (Type::Scalar(to), from) if to.kind != LaneKind::Float => match from {
                Operation::Constant(_, number) => Operation::Constant(to, *number),
                _ => Operation::IntegerCast(value, to),
            },
            (Type::Pointer { .. }, _) => Operation::PointerCast(value),
            _ => {
                let mistake = misuse(def, "cannot convert a value: only an integer or pointer type can");
                return Err(
                    mistake.with_help("use `bitcast` to keep the bits, or `sitofp` to keep the number")
                );
            }
        };
        Ok(self.code.push(operation))
    }

    fn address(&mut self, def: Def<'a>, dag: Dag<'a>) -> Read<StepId> {
        let [cast, alignment] = exactly(def, dag)?;
        let cast_to = cast.value.as_dag().map(|cast| cast.operator().value);
        let pointer = self.operand(cast)?;
        let cast_to = cast_to.filter(|to| to.as_def().is_some_and(|to| to.is_a("Type")));
        let cast_to = cast_to.map(|to| self.reader.resolve(to, self.parameter)).transpose()?;
        let (Some(Type::Pointer { to, .. }), ValueKind::Int(alignment)) = (cast_to, alignment.value.kind())
        else {
            let mistake = misuse(def, "needs a conversion to a pointer type, and then an alignment");
            return Err(mistake.with_help("for example, `(address (CPtr<Vector> $p), 4)`"));
        };
        Ok(self.code.push(Operation::Address {
            pointer,
            pointee: Type::clone(&to),
            alignment: alignment as u32,
        }))
    }

    /// A constant that says something of a number type.
    fn fact(&mut self, def: Def<'a>, dag: Dag<'a>, of: fn(Scalar) -> u32) -> Read<StepId> {
        let [DagArgument { value, .. }] = exactly(def, dag)?;
        let is_type = value.as_def().is_some_and(|ty| ty.is_a("Type"));
        match is_type.then(|| self.reader.resolve(value, self.parameter)).transpose()? {
            Some(Type::Scalar(scalar)) => Ok(self.code.push(Operation::Constant(Scalar::U32, of(scalar)))),
            _ => Err(misuse(def, "needs a number type, such as `Scalar`")),
        }
    }

    fn call(
        &mut self,
        def: Def<'a>,
        dag: Dag<'a>,
        usual: &Target<'a>,
        strict: Option<&Target<'a>>,
    ) -> Read<StepId> {
        let mut operands = Vec::with_capacity(dag.arguments().len());
        for operand in dag.arguments() {
            operands.push(self.operand(operand)?);
        }
        let callee = self.callee(def, usual)?;
        let strict = strict.map(|target| self.callee(def, target)).transpose()?.map(Box::new);
        Ok(self.code.push(Operation::Call { callee, strict, operands }))
    }

    fn callee(&mut self, def: Def<'a>, target: &Target<'a>) -> Read<Callee> {
        match target {
            Target::Cpp(function) => Ok(Callee::Cpp(function.clone())),
            Target::Ir { name, appends_kind, overloads } => {
                let kind = self.parameter.kind().filter(|_| *appends_kind);
                if *appends_kind && kind.is_none() {
                    return Err(misuse(def, "takes its suffix from the entry of `params`, which is `Void`"));
                }
                let overloads = overloads.iter().map(|&ty| self.reader.resolve(ty, self.parameter));
                Ok(Callee::Ir { name: name.clone(), kind, overloads: overloads.collect::<Read<_>>()? })
            }
        }
    }
}

fn custom(def: Def<'_>, dag: Dag<'_>) -> Read<Body> {
    let mut variables = vec![("CustomCodeGenType".into(), format!("CustomCodeGen::{}", def.string("type")?))];
    for DagArgument { value, name } in dag.arguments() {
        let text = match value.kind() {
            ValueKind::Int(number) => Some(number.to_string()),
            _ => value.as_string().map(String::from),
        };
        let variable = name.filter(|name| !name.is_empty()).map(String::from).zip(text);
        variables.push(
            variable.ok_or_else(|| misuse(def, "takes named integers and strings, such as `2:$Count`"))?,
        );
    }
    // Of two values for one name, the later wins.
    variables.reverse();
    let mut variables = sorted_by_text(variables, |(name, _): &(String, String)| name);
    variables.dedup_by(|later, kept| later.0 == kept.0);
    Ok(Body::Custom(variables))
}
