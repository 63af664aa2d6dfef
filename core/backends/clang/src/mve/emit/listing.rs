//! The C++ statements that generate one intrinsic's IR, with the parts that can vary left as holes.

use std::borrow::Cow;

use crate::mve::model::{
    Body, Callee, Code, CppFunction, Intrinsic, LaneKind, Operation, Scalar, StepId, Type,
};

const IR_TYPE: &str = "llvm::Type *";

#[derive(Default)]
pub(crate) struct Listing {
    text: String,
    /// The text without its variables, and with each hole's type. Clang decides which holes need
    /// a variable among the listings that agree on this, even if they are wired differently.
    pub shape: String,
    pub holes: Vec<Hole>,
}

/// A type or constant that intrinsics can differ in and still share their code.
pub(crate) struct Hole {
    offset: usize,
    pub cpp_type: Cow<'static, str>,
    pub value: String,
}

impl Listing {
    /// The error is a type that the code needs and LLVM IR lacks.
    pub fn of(intrinsic: &Intrinsic) -> Result<Self, Type> {
        let mut listing = Self::default();
        match &*intrinsic.body {
            Body::Generated(script) => listing.statements(&script.code(intrinsic))?,
            Body::Custom(variables) => {
                variables.iter().for_each(|(name, value)| listing.put(&["  ", name, " = ", value, ";\n"]));
                listing.put(&["  break; // custom code gen\n"]);
            }
        }
        Ok(listing)
    }

    /// The text, with a variable in each hole that `variables` numbers and the value in any other.
    pub fn fill(&self, variables: &[Option<usize>]) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for (index, hole) in self.holes.iter().enumerate() {
            text += &self.text[copied..hole.offset];
            match variables.get(index).copied().flatten() {
                Some(number) => text.extend(["Param", itoa::Buffer::new().format(number)]),
                None => text += &hole.value,
            }
            copied = hole.offset;
        }
        text + &self.text[copied..]
    }

    fn put(&mut self, pieces: &[&str]) {
        for piece in pieces {
            self.text += piece;
            self.shape += piece;
        }
    }

    fn hole(&mut self, cpp_type: Cow<'static, str>, value: String) {
        self.shape.extend(["\0", &cpp_type, "\0"]);
        self.holes.push(Hole { offset: self.text.len(), cpp_type, value });
    }

    fn type_hole(&mut self, ty: &Type) -> Result<(), Type> {
        self.hole(IR_TYPE.into(), ir_expression(ty)?);
        Ok(())
    }

    fn statements(&mut self, code: &Code) -> Result<(), Type> {
        let order = code.schedule();
        let mut writer = Writer { variables: number_variables(code, &order), code, out: self };
        order.into_iter().try_for_each(|step| writer.statement(step))
    }
}

fn ir_expression(ty: &Type) -> Result<String, Type> {
    ty.ir_expression().ok_or_else(|| ty.clone())
}

/// Gives a number to each scheduled step whose value another reads.
fn number_variables(code: &Code, order: &[StepId]) -> Vec<Option<usize>> {
    let mut is_read = vec![false; code.steps.len()];
    for &step in order {
        let operation = code.operation(step);
        let strict = if let Operation::Call { strict, .. } = operation { strict.as_deref() } else { None };
        operation.each_value(None, &mut |value| is_read[value] = true);
        operation.each_value(strict, &mut |value| is_read[value] = true);
    }
    let mut variables = vec![None; code.steps.len()];
    for (number, &step) in order.iter().filter(|&&step| is_read[step]).enumerate() {
        variables[step] = Some(number);
    }
    variables
}

struct Writer<'a> {
    code: &'a Code,
    variables: Vec<Option<usize>>,
    out: &'a mut Listing,
}

impl Writer<'_> {
    fn statement(&mut self, step: StepId) -> Result<(), Type> {
        let operation = self.code.operation(step);
        self.out.put(&[if step == self.code.result { "  return " } else { "  " }]);
        if self.variables[step].is_some() {
            self.out.text += match operation {
                Operation::Argument { is_pointer: true, .. } | Operation::Address { .. } => "Address ",
                Operation::Type(_) => IR_TYPE,
                _ => "Value *",
            };
            self.variable(step);
            self.out.text += " = ";
        }
        self.expression(operation)?;
        self.out.put(&[";\n"]);
        Ok(())
    }

    fn variable(&mut self, step: StepId) {
        if let Some(number) = self.variables[step] {
            self.out.text.extend(["Val", itoa::Buffer::new().format(number)]);
        }
    }

    /// A step as an IR value, which a pointer argument is not until it sheds its alignment.
    fn value(&mut self, step: StepId) {
        let is_address = matches!(self.code.operation(step), Operation::Argument { is_pointer: true, .. });
        self.out.put(&[if is_address { "(" } else { "" }]);
        self.variable(step);
        self.out.put(&[if is_address { ".emitRawPointer(*this))" } else { "" }]);
    }

    fn expression(&mut self, operation: &Operation) -> Result<(), Type> {
        match operation {
            Operation::Argument { index, is_pointer, .. } => {
                let emit = if *is_pointer { "EmitPointerWithAlignment" } else { "EmitScalarExpr" };
                self.out.put(&[emit, "(E->getArg(", &index.to_string(), "))"]);
            }
            Operation::Constant(scalar, value) => {
                let ty = Type::Scalar(scalar.clone());
                self.out.put(&["llvm::ConstantInt::get("]);
                self.out.type_hole(&ty)?;
                self.out.put(&[", "]);
                self.out.hole(ty.to_string().into(), value.to_string());
                self.out.put(&[")"]);
            }
            Operation::Type(ty) => self.out.put(&[&ir_expression(ty)?]),
            Operation::IntegerCast(value, to) => self.integer_cast(*value, to)?,
            Operation::PointerCast(value) => {
                self.out.put(&["Builder.CreatePointerCast("]);
                self.value(*value);
                self.out.put(&[", Builder.getPtrTy())"]);
            }
            Operation::Address { pointer, pointee, alignment } => {
                self.out.put(&["Address("]);
                self.variable(*pointer);
                let (pointee, alignment) = (ir_expression(pointee)?, alignment.to_string());
                self.out.put(&[", ", &pointee, ", CharUnits::fromQuantity(", &alignment, "))"]);
            }
            Operation::Call { callee, strict: None, operands } => self.call(callee, operands)?,
            Operation::Call { callee, strict: Some(strict), operands } => {
                self.out.put(&["!Builder.getIsFPConstrained() ? "]);
                self.call(callee, operands)?;
                self.out.put(&[" : "]);
                self.call(strict, operands)?;
            }
        }
        Ok(())
    }

    fn integer_cast(&mut self, value: StepId, to: &Scalar) -> Result<(), Type> {
        self.out.put(&["Builder.CreateIntCast("]);
        self.variable(value);
        self.out.put(&[", "]);
        self.out.type_hole(&Type::Scalar(to.clone()))?;
        self.out.put(&[", "]);
        self.out.hole("bool".into(), (to.kind == LaneKind::Signed).to_string());
        self.out.put(&[")"]);
        Ok(())
    }

    fn call(&mut self, callee: &Callee, operands: &[StepId]) -> Result<(), Type> {
        let (name, kind, overloads) = match callee {
            Callee::Cpp(function) => {
                self.cpp_call(function, operands);
                return Ok(());
            }
            Callee::Ir { name, kind, overloads } => (name, kind, overloads),
        };
        let [separator, letter] = kind.map_or(["", ""], |kind| ["_", kind.letter()]);
        self.out.put(&["Builder.CreateCall(CGM.getIntrinsic("]);
        self.out.hole("Intrinsic::ID".into(), ["Intrinsic::", name, separator, letter].concat());
        for (index, ty) in overloads.iter().enumerate() {
            self.out.put(&[if index == 0 { ", {" } else { ", " }]);
            self.out.type_hole(ty)?;
        }
        self.out.put(&[if overloads.is_empty() { "" } else { "}" }, "), {"]);
        for (index, &operand) in operands.iter().enumerate() {
            self.out.put(&[if index == 0 { "" } else { ", " }]);
            self.value(operand);
        }
        self.out.put(&["})"]);
        Ok(())
    }

    fn cpp_call(&mut self, function: &CppFunction, operands: &[StepId]) {
        self.out.put(&[&function.prefix]);
        for (position, &operand) in operands.iter().enumerate() {
            self.out.put(&[if position == 0 { "" } else { ", " }]);
            match (function.integer_type(position), self.code.operation(operand)) {
                (None, _) => self.variable(operand),
                (Some(ty), Operation::Constant(_, value)) => {
                    self.out.put(&["static_cast<", ty, ">("]);
                    self.out.hole(ty.to_owned().into(), value.to_string());
                    self.out.put(&[")"]);
                }
                (Some(ty), Operation::Argument { index, is_immediate: true, .. }) => {
                    let value = format!("GetIntegerConstantValue<{ty}>(E->getArg({index}), getContext())");
                    self.out.hole(ty.to_owned().into(), value);
                }
                // Clang leaves a gap for an operand that is not a constant. A check warns of it.
                (Some(_), _) => {}
            }
        }
        self.out.put(&[")"]);
    }
}
