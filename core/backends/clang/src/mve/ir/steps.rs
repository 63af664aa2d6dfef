//! Goes through an intrinsic's steps as the generated C++ would, with the type of each.

use tdlab_backend::diagnostic::count;
use tdlab_backend::point::Step;
use tdlab_backend::records::Records;

use super::block::Block;
use super::builders::{Builder, Lanes, counterpart};
use super::call::Call;
use super::operands::{Built, Operands, Stop, describe, remedy};
use super::signatures::dotted;
use super::types::{IrType, Lane};
use super::value::{Address, Form, Given, Value};
use super::{Caller, Context, instructions};
use crate::mve::mistake::{Culprit, Mistake};
use crate::mve::model::{Callee, Code, CppFunction, Intrinsic, LaneKind, Operation, Script, StepId, Type};
use crate::mve::spelling;

/// The most alignment that the Arm ABI gives a type, in bytes.
const MOST_ALIGNMENT: u64 = 8;

pub(super) struct Walk<'a> {
    context: &'a Context<'a>,
    intrinsic: &'a Intrinsic,
    caller: &'a Caller,
    script: &'a Script,
    code: &'a Code,
    given: Vec<Given>,
    pub block: Block,
    pub mistakes: Vec<Mistake>,
}

impl<'a> Walk<'a> {
    pub fn new(
        context: &'a Context<'a>,
        (intrinsic, caller): (&'a Intrinsic, &'a Caller),
        (script, code): (&'a Script, &'a Code),
        block: Block,
    ) -> Self {
        let given = vec![Given::Unknown; code.steps.len()];
        Self { context, intrinsic, caller, script, code, given, block, mistakes: Vec::new() }
    }

    /// Takes every step, and gives the result if it is known and of the right type.
    pub fn run(&mut self) -> Option<Value> {
        for step in self.code.schedule() {
            self.block.piece = self.code.steps[step].origin.piece;
            let given = self.step(step);
            self.given[step] = self.settle(given).unwrap_or(Given::Unknown);
        }
        let result = self.result();
        self.settle(result)
    }

    /// Notes why the present piece gives nothing, if so.
    fn settle<T>(&mut self, built: Built<T>) -> Option<T> {
        match built {
            Ok(given) => return Some(given),
            Err(Stop::Unknown) => self.block.give_up(&|| "it has a type that tdlab does not model".into()),
            Err(Stop::Gap(reason)) => self.block.give_up(&|| reason.clone()),
            Err(Stop::Mistake(mut mistake)) => {
                let own: Vec<_> = self.script.path(self.block.piece).into_iter().map(Step::Operand).collect();
                for culprit in &mut mistake.culprits {
                    if let Culprit::Piece(path) = culprit {
                        *path = [own.as_slice(), path].concat();
                    }
                }
                self.mistakes.push(*mistake);
            }
        }
        None
    }

    fn step(&mut self, step: StepId) -> Built<Given> {
        let known = |ty| IrType::in_dag(ty).ok_or(Stop::Unknown);
        let code = self.code;
        Ok(match code.operation(step) {
            Operation::Argument { index, .. } => self.argument(*index)?,
            Operation::Constant(scalar, number) => {
                Given::Value(Value::number(IrType::integer(scalar.bits), (*number).into()))
            }
            Operation::Type(ty) => Given::Type(known(ty)?),
            Operation::IntegerCast(value, to) => {
                let operator = || Type::Scalar(to.clone()).short_name();
                let operands = self.operands(&operator, &[*value]);
                let value = operands.value(0)?;
                let IrType::Scalar(Lane::Integer(bits)) = value.ty else {
                    return Err(unconvertible(&operands.given[0], "an integer"));
                };
                let wider = if to.kind == LaneKind::Signed { "sext" } else { "zext" };
                let opcode = if to.bits < bits { "trunc" } else { wider };
                Given::Value(self.block.convert(opcode, value, &IrType::integer(to.bits)))
            }
            Operation::PointerCast(value) => match &self.given[*value] {
                Given::Address(Address { pointer, is_argument: true, .. })
                | Given::Value(pointer @ Value { ty: IrType::Scalar(Lane::Pointer), .. }) => {
                    Given::Value(pointer.clone())
                }
                other => return Err(unconvertible(other, "a pointer")),
            },
            Operation::Address { pointer, pointee, alignment } => {
                let Given::Value(pointer) = &self.given[*pointer] else { return Err(Stop::Unknown) };
                if !alignment.is_power_of_two() {
                    let problem = format!("an alignment must be a power of 2, and {alignment} is not");
                    return Err(Stop::warning("mve-operand-type", problem, &[Step::Operand(1)]));
                }
                let target = Some((known(pointee)?, *alignment));
                Given::Address(Address { pointer: pointer.clone(), target, is_argument: false })
            }
            Operation::Call { callee: Callee::Ir { name, overloads, .. }, operands, .. }
                if code.steps[step].origin.is_argument =>
            {
                // The generator itself turns a predicate into lanes, so this needs no record.
                let (Some(lanes), Some(Given::Value(mask))) =
                    (overloads.first(), operands.first().map(|&mask| &self.given[mask]))
                else {
                    return Err(Stop::Unknown);
                };
                let lanes = known(lanes)?;
                Given::Value(self.block.call(
                    lanes.clone(),
                    &dotted(name),
                    &[lanes],
                    std::slice::from_ref(mask),
                ))
            }
            Operation::Call { callee, strict: None, operands } => {
                Given::Value(self.call(callee, &[Step::Operator], operands)?)
            }
            Operation::Call { callee, strict: Some(strict), operands } => {
                // The strict form is checked, but is not what is shown.
                let mut aside = Block::new(false);
                aside.piece = self.block.piece;
                let shown = std::mem::replace(&mut self.block, aside);
                let checked = self.call(strict, &[Step::Operator, Step::Field("strictfp")], operands);
                self.settle(checked);
                self.block = shown;
                Given::Value(self.call(callee, &[Step::Operator, Step::Field("standard")], operands)?)
            }
        })
    }

    fn argument(&self, index: usize) -> Built<Given> {
        let written = &self.intrinsic.arguments[index].typed.ty;
        let ty = IrType::in_c(written).ok_or(Stop::Unknown)?;
        let value = match self.caller.constants[index] {
            Some(number) if matches!(ty, IrType::Scalar(Lane::Integer(_))) => {
                Value::number(ty, number as u128)
            }
            Some(_) => return Err(Stop::Unknown),
            None => Value { ty, form: Form::Argument(self.caller.names[index].clone()) },
        };
        let Type::Pointer { to, .. } = written else { return Ok(Given::Value(value)) };
        let target = IrType::in_c(to).and_then(|ty| {
            let alignment = (ty.bits()? / 8).clamp(1, MOST_ALIGNMENT);
            Some((ty, alignment as u32))
        });
        Ok(Given::Address(Address { pointer: value, target, is_argument: true }))
    }

    fn operands<'b>(&self, operator: &'b dyn Fn() -> String, steps: &[StepId]) -> Operands<'b> {
        Operands {
            operator,
            given: steps.iter().map(|&step| self.given[step].clone()).collect(),
            splats: steps.iter().map(|&step| self.splat_advice(step)).collect(),
        }
    }

    /// If a step is a splat, what to try should its lanes be of the wrong width.
    fn splat_advice(&self, step: StepId) -> Option<&'static str> {
        let Operation::Call { callee: Callee::Cpp(function), operands, .. } = self.code.operation(step)
        else {
            return None;
        };
        let is_widened = |&operand: &StepId| {
            let step = &self.code.steps[operand];
            step.origin.is_argument && matches!(step.operation, Operation::IntegerCast(..))
        };
        let advice = if operands.iter().any(is_widened) {
            "an integer argument of under 32 bits is widened to 32; declare it as `unpromoted<Scalar>` to keep its width"
        } else {
            "a splat's lanes have the type of its operand; convert that first, as in `(splat (Scalar $n))`"
        };
        matches!(Builder::of(&function.prefix), Some(Builder::Splat)).then_some(advice)
    }

    /// `record` leads from the call to the record of `callee`.
    fn call(&mut self, callee: &Callee, record: &[Step<'static>], steps: &[StepId]) -> Built<Value> {
        match callee {
            Callee::Cpp(function) => self.cpp_call(function, record, steps),
            Callee::Ir { name, kind, overloads } => {
                let call = Call { name, kind: *kind, overloads, record };
                let operator = || dotted(&call.full_name());
                let operands = self.operands(&operator, steps).with_bare_pointers();
                call.build(&mut self.block, self.context.signatures.as_ref(), &operands)
            }
        }
    }

    fn cpp_call(
        &mut self,
        function: &CppFunction,
        record: &[Step<'static>],
        steps: &[StepId],
    ) -> Built<Value> {
        let records = self.context.records;
        let operator = || spelling::of_def(records.def_at(function.def));
        let mut operands = self.operands(&operator, steps);
        for (position, &step) in steps.iter().enumerate() {
            if function.integer_type(position).is_some() {
                let number = self.integer(step).ok_or_else(|| not_constant(&operator(), position));
                operands.given[position] = self.settle(number).map_or(Given::Unknown, Given::Integer);
            }
        }
        let unmodelled = || {
            let name = function.prefix.split('(').next().unwrap_or_default();
            Stop::Gap(format!("`{}` calls `{name}`, which is C++ that tdlab does not model", operator()))
        };
        let builder = Builder::of(&function.prefix).ok_or_else(unmodelled)?;
        let (least, most) = builder.operands().into_inner();
        if !(least..=most).contains(&steps.len()) {
            let wanted = count(steps.len().clamp(least, most), "operand");
            let problem = format!("`{}` takes {wanted}, but is given {}", operator(), steps.len());
            let stop = Stop::warning("mve-operand-count", problem, record);
            return Err(stop.with_help(Some("the generated C++ would not compile")));
        }
        if steps.len() > least {
            return Err(unmodelled());
        }
        if let Some(wanted) = builder.lanes()
            && operands.given.iter().any(|given| lanes_of(given).is_some_and(|found| found != wanted))
        {
            let (problem, help) = wrong_lanes(records, function, wanted);
            let stop = Stop::warning("mve-lane-kind", format!("`{}` {problem}", operator()), record);
            return Err(stop.with_help(Some(&help)));
        }
        instructions::build(&mut self.block, &builder, &operands)
    }

    /// A step as a C++ integer, if the generator can write it as one.
    fn integer(&self, step: StepId) -> Option<u64> {
        match *self.code.operation(step) {
            Operation::Constant(_, number) => Some(number.into()),
            Operation::Argument { index, .. } => self.caller.constants[index].map(|number| number as u64),
            _ => None,
        }
    }

    fn result(&self) -> Built<Value> {
        let (given, returned) = (&self.given[self.code.result], &self.intrinsic.result.ty);
        let wanted = IrType::in_c(returned).ok_or(Stop::Unknown)?;
        let help = match given {
            Given::Unknown => return Err(Stop::Unknown),
            Given::Value(value) if value.ty == wanted => return Ok(value.clone()),
            Given::Value(value) => remedy(&value.ty, &wanted, self.splat_advice(self.code.result)),
            _ => None,
        };
        let problem = "the result of `codegen` is not the return type".into();
        let detail = match wanted {
            IrType::Void => format!("it is {}, but the function returns nothing", describe(given)),
            _ => format!("it is {}, but `{returned}` is `{wanted}`", describe(given)),
        };
        Err(Stop::warning("mve-result-type", problem, &[Step::Operator]).with_detail(detail).with_help(help))
    }
}

fn unconvertible(given: &Given, wanted: &str) -> Stop {
    if matches!(given, Given::Unknown) {
        return Stop::Unknown;
    }
    let problem = format!("only {wanted} can be converted to {wanted} type");
    Stop::warning("mve-operand-type", problem, &[Step::Operand(0)])
        .with_detail(format!("this is {}", describe(given)))
}

fn not_constant(operator: &str, position: usize) -> Stop {
    let problem =
        format!("`{operator}` needs a constant as operand {}; Clang's generator leaves it out", position + 1);
    Stop::warning("mve-operand-not-constant", problem, &[Step::Operand(position)])
        .with_help(Some("pass an integer, or an `Immediate` argument of at least 32 bits"))
}

fn lanes_of(given: &Given) -> Option<Lanes> {
    let Given::Value(value) = given else { return None };
    match value.ty.lane()? {
        Lane::Integer(_) => Some(Lanes::Integer),
        Lane::Float(_) => Some(Lanes::Float),
        Lane::Pointer => None,
    }
}

/// The problem with a builder that is given the other kind of lanes, and what to try.
fn wrong_lanes(records: &Records, function: &CppFunction, wanted: Lanes) -> (&'static str, String) {
    let (problem, others) = match wanted {
        Lanes::Integer => ("works on integers, but is given floating-point lanes", "floating-point"),
        Lanes::Float => ("works on floating-point lanes, but is given integers", "integer"),
    };
    let instead = counterpart(&function.prefix).and_then(|prefix| {
        let mut builders = records.defs_of("IRBuilderBase");
        builders
            .find(|def| def.get("prefix").and_then(|own| own.as_string()).is_some_and(|own| own == prefix))
    });
    let help = match instead.map(spelling::of_def) {
        Some(name) => {
            format!("use `{name}` for the {others} types, in a record of their own with `NameOverride`")
        }
        None => format!("convert the operands, or take the {others} types out of `params`"),
    };
    (problem, help)
}
