//! Finds code generation that Clang's generator accepts, but that fails to compile or builds invalid IR.

use super::builders::{Gives, Lanes, counterpart, signature};
use crate::mve::emit::Listing;
use crate::mve::mistake::Mistake;
use crate::mve::model::{Body, Callee, Code, CppFunction, Intrinsic, LaneKind, Operation, StepId, Type};
use crate::mve::spelling;
use tdlab_backend::diagnostic::count;
use tdlab_backend::records::Records;

/// Reports each mistake in an intrinsic's code once.
pub(super) fn check(records: &Records, intrinsic: &Intrinsic, report: &mut dyn FnMut(Box<Mistake>)) {
    let Body::Generated(script) = &*intrinsic.body else { return };
    let code = &script.code(intrinsic);
    let mut checker = Checker { records, code, lanes: Vec::with_capacity(code.steps.len()), report };
    for step in &code.steps {
        let lanes = match &step.operation {
            Operation::Argument { index, .. } => lanes_of(&intrinsic.arguments[*index].typed.ty),
            Operation::Constant(..) | Operation::IntegerCast(..) => Some(Lanes::Integer),
            Operation::Type(ty) => lanes_of(ty),
            Operation::Call { callee: Callee::Cpp(function), operands, .. } => {
                checker.call(function, operands)
            }
            _ => None,
        };
        checker.lanes.push(lanes);
    }
    let may_lack_ir_type = intrinsic.code_types.iter().any(|ty| !ty.target().is_in_ir());
    // Only the steps that reach the output matter, and the listing knows which those are.
    if may_lack_ir_type
        && !intrinsic.is_header_only
        && let Err(ty) = Listing::of(intrinsic)
    {
        let problem = format!("`codegen` uses `{ty}`, for which Clang's generator has no IR type");
        report(
            Mistake::error("mve-no-ir-type", problem).with_help("leave this intrinsic to `CustomCodegen`"),
        );
    }
}

fn lanes_of(ty: &Type) -> Option<Lanes> {
    match ty {
        Type::Predicate { .. } => Some(Lanes::Integer),
        _ => ty.kind().map(|kind| if kind == LaneKind::Float { Lanes::Float } else { Lanes::Integer }),
    }
}

struct Checker<'a> {
    records: &'a Records,
    code: &'a Code,
    /// What each step so far gives, where that is certain.
    lanes: Vec<Option<Lanes>>,
    report: &'a mut dyn FnMut(Box<Mistake>),
}

impl Checker<'_> {
    fn warn(&mut self, code: &'static str, function: &CppFunction, problem: &str, help: Option<String>) {
        let def = self.records.def_at(function.def);
        let mut mistake = Mistake::warning(code, format!("`{}` {problem}", spelling::of_def(def)));
        mistake.help = help;
        (self.report)(mistake.at(def));
    }

    fn call(&mut self, function: &CppFunction, operands: &[StepId]) -> Option<Lanes> {
        self.constants(function, operands);
        let signature = signature(&function.prefix)?;
        let (&least, &most) = (signature.operands.start(), signature.operands.end());
        if !signature.operands.contains(&operands.len()) {
            let wanted = count(operands.len().clamp(least, most), "operand");
            let problem = format!("takes {wanted}, but is given {}", operands.len());
            self.warn(
                "mve-operand-count",
                function,
                &problem,
                Some("the generated C++ would not compile".into()),
            );
            return None;
        }
        let mut values = operands.iter().enumerate().filter(|&(position, &operand)| {
            function.integer_type(position).is_none()
                && !matches!(self.code.operation(operand), Operation::Type(_))
        });
        if let Some(wanted) = signature.takes
            && values.any(|(_, &operand)| self.lanes[operand].is_some_and(|found| found != wanted))
        {
            self.wrong_lanes(function, wanted);
            return None;
        }
        match signature.gives {
            Gives::Like(position) => self.lanes[*operands.get(position)?],
            Gives::Integer => Some(Lanes::Integer),
            Gives::Unknown => None,
        }
    }

    fn constants(&mut self, function: &CppFunction, operands: &[StepId]) {
        for (position, &operand) in operands.iter().enumerate() {
            let operation = self.code.operation(operand);
            let is_constant =
                matches!(operation, Operation::Constant(..) | Operation::Argument { is_immediate: true, .. });
            if !is_constant && function.integer_type(position).is_some() {
                let problem =
                    format!("needs a constant as operand {}; Clang's generator leaves it out", position + 1);
                let help = "pass an integer, or an `Immediate` argument of at least 32 bits".into();
                self.warn("mve-operand-not-constant", function, &problem, Some(help));
            }
        }
    }

    fn wrong_lanes(&mut self, function: &CppFunction, wanted: Lanes) {
        let (problem, others) = match wanted {
            Lanes::Integer => ("works on integers, but is given floating-point lanes", "floating-point"),
            Lanes::Float => ("works on floating-point lanes, but is given integers", "integer"),
        };
        let instead = counterpart(&function.prefix).and_then(|prefix| {
            let mut builders = self.records.defs_of("IRBuilderBase");
            builders.find(|def| {
                def.get("prefix").and_then(|own| own.as_string()).is_some_and(|own| own == prefix)
            })
        });
        let help = match instead.map(spelling::of_def) {
            Some(name) => {
                format!("use `{name}` for the {others} types, in a record of their own with `NameOverride`")
            }
            None => format!("convert the operands, or take the {others} types out of `params`"),
        };
        self.warn("mve-lane-kind", function, problem, Some(help));
    }
}
