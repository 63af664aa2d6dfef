//! The instructions of a function, as Clang's `IRBuilder` adds them: one on constants is folded and not added.

use super::types::{IrType, Lane};
use super::value::{Form, Value};
use crate::mve::model::PieceId;

pub(super) struct Block {
    /// Each instruction with the piece of the dag that made it; none where only types are wanted.
    pub lines: Option<Vec<(String, PieceId)>>,
    /// The piece that is being built.
    pub piece: PieceId,
    /// The first reason for which the lines are not what Clang would build.
    pub gap: Option<String>,
    registers: usize,
}

impl Block {
    pub fn new(keeps_lines: bool) -> Self {
        Self { lines: keeps_lines.then(Vec::new), piece: 0, gap: None, registers: 0 }
    }

    pub fn give_up(&mut self, reason: &dyn Fn() -> String) {
        if self.gap.is_none() && self.lines.is_some() {
            self.gap = Some(reason());
        }
    }

    /// Adds an instruction that is never folded.
    pub fn add(&mut self, ty: IrType, text: &dyn Fn() -> String) -> Value {
        let (register, has_name) = (self.registers, ty != IrType::Void);
        self.registers += usize::from(has_name);
        if let Some(lines) = &mut self.lines {
            lines.push((if has_name { format!("%{register} = {}", text()) } else { text() }, self.piece));
        }
        Value { ty, form: Form::Register(register) }
    }

    /// Adds an instruction that would be folded, in a way that is not modelled, if its operands were constants.
    pub fn compute(&mut self, ty: IrType, operands: &[&Value], text: &dyn Fn() -> String) -> Value {
        if operands.iter().all(|operand| operand.is_constant()) {
            self.give_up(&|| {
                format!("Clang's C++ folds `{}` to a constant, which tdlab does not model", text())
            });
        }
        self.add(ty, text)
    }

    pub fn binary(&mut self, opcode: &str, left: &Value, right: &Value) -> Value {
        left.fold(opcode, right).unwrap_or_else(|| {
            self.compute(left.ty.clone(), &[left, right], &|| format!("{opcode} {left}, {}", right.bare()))
        })
    }

    pub fn convert(&mut self, opcode: &str, value: &Value, to: &IrType) -> Value {
        if value.ty == *to {
            return value.clone();
        }
        value
            .fold_conversion(opcode, to)
            .unwrap_or_else(|| self.compute(to.clone(), &[value], &|| format!("{opcode} {value} to {to}")))
    }

    /// Copies a scalar into every lane of a vector of `count`.
    pub fn splat(&mut self, value: &Value, count: u32, lane: Lane) -> Value {
        let ty = IrType::Vector(count, lane);
        if let Form::Number(bits) = value.form {
            return Value::number(ty, bits);
        }
        let first =
            self.compute(ty.clone(), &[value], &|| format!("insertelement {ty} poison, {value}, i64 0"));
        self.shuffle(&first, None, &vec![0; count as usize])
    }

    /// Picks lanes by their numbers, which go on from `first` into `second`.
    pub fn shuffle(&mut self, first: &Value, second: Option<&Value>, picks: &[u32]) -> Value {
        let poison = Value { ty: first.ty.clone(), form: Form::Poison };
        let (second, count) = (second.unwrap_or(&poison), picks.len() as u32);
        let ty = IrType::Vector(count, first.ty.lane().unwrap_or(Lane::Pointer));
        self.compute(ty, &[first, second], &|| {
            let mask = if picks.iter().all(|&pick| pick == 0) {
                "zeroinitializer".into()
            } else {
                format!("<{}>", picks.iter().map(|pick| format!("i32 {pick}")).collect::<Vec<_>>().join(", "))
            };
            format!("shufflevector {first}, {second}, <{count} x i32> {mask}")
        })
    }

    pub fn call(&mut self, result: IrType, name: &str, overloads: &[IrType], operands: &[Value]) -> Value {
        self.add(result.clone(), &|| {
            let suffixes: String = overloads.iter().map(|ty| format!(".{}", ty.mangled())).collect();
            let operands: Vec<_> = operands.iter().map(Value::to_string).collect();
            format!("call {result} @{name}{suffixes}({})", operands.join(", "))
        })
    }
}
