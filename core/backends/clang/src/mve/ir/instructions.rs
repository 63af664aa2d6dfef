//! What each builder function demands of its operands, and the instructions that it adds.

use tdlab_backend::diagnostic::count;

use super::block::Block;
use super::builders::{Builder, Conversion, Lanes};
use super::operands::{Built, Operands, Stop};
use super::types::{IrType, Lane};
use super::value::Value;

/// Bits in an MVE register.
const REGISTER: u32 = 128;
const BIT: Lane = Lane::Integer(1);

/// The count of the operands and the kind of their lanes have been checked.
pub(super) fn build(block: &mut Block, builder: &Builder, operands: &Operands<'_>) -> Built<Value> {
    Ok(match builder {
        Builder::Binary(opcode, _) => {
            operands.numbers(0)?;
            let (left, right) = operands.alike(0)?;
            block.binary(opcode, left, right)
        }
        Builder::Compare(test, lanes) => {
            if *lanes == Lanes::Float || operands.value(0)?.ty != IrType::Scalar(Lane::Pointer) {
                operands.numbers(0)?;
            }
            let (left, right) = operands.alike(0)?;
            block.compute(left.ty.with_lane(BIT), &[left, right], &|| {
                format!("{test} {left}, {}", right.bare())
            })
        }
        Builder::Not => {
            let (value, _) = operands.numbers(0)?;
            block.binary("xor", value, &Value::number(value.ty.clone(), u128::MAX))
        }
        Builder::Negate => {
            let (value, _) = operands.numbers(0)?;
            block.binary("sub", &Value::number(value.ty.clone(), 0), value)
        }
        Builder::FloatNegate => {
            let (value, _) = operands.numbers(0)?;
            block.compute(value.ty.clone(), &[value], &|| format!("fneg {value}"))
        }
        Builder::Convert(opcode, _, conversion) => convert(block, opcode, *conversion, operands)?,
        Builder::Extend => {
            let opcode = if operands.integer(2)? == 0 { "sext" } else { "zext" };
            convert(block, opcode, Conversion::Wider, operands)?
        }
        Builder::BitCast => bit_cast(block, operands)?,
        Builder::Select => select(block, operands)?,
        Builder::ExtractElement => {
            let ((vector, _, lane), index) = (operands.vector(0)?, operands.index(1)?);
            block.compute(IrType::Scalar(lane), &[vector, &index], &|| {
                format!("extractelement {vector}, {index}")
            })
        }
        Builder::InsertElement => {
            let (vector, _, lane) = operands.vector(0)?;
            let (value, index) = (operands.value_of(1, &IrType::Scalar(lane))?, operands.index(2)?);
            let text = || format!("insertelement {vector}, {value}, {index}");
            block.compute(vector.ty.clone(), &[vector, value, &index], &text)
        }
        Builder::ExtractValue => extract_value(block, operands)?,
        Builder::Load => {
            let (pointer, ty, alignment) = operands.address(0)?;
            block.add(ty.clone(), &|| format!("load {ty}, {pointer}, align {alignment}"))
        }
        Builder::Store => {
            let (value, (pointer, ty, alignment)) = (operands.value(0)?, operands.address(1)?);
            // The IR would be valid, but would write more or less than the caller has pointed to.
            if value.ty.bits() != ty.bits() {
                operands.value_of(0, ty)?;
            }
            block.add(IrType::Void, &|| format!("store {value}, {pointer}, align {alignment}"))
        }
        Builder::ShiftRight => shift_right(block, operands)?,
        Builder::Splat => match operands.numbers(0)? {
            (value @ Value { ty: IrType::Scalar(_), .. }, lane) if lane.bits() <= REGISTER => {
                block.splat(value, REGISTER / lane.bits(), lane)
            }
            _ => return Err(operands.refuse(0, "one number")),
        },
        &Builder::Extreme { top, others } => match *operands.ty(0)? {
            IrType::Vector(_, lane @ Lane::Integer(bits @ 1..=32)) => {
                let top_bit = 1u128 << (bits - 1);
                let number = top_bit * u128::from(top) + (top_bit - 1) * u128::from(others);
                Value::number(IrType::Vector(REGISTER / bits, lane), number)
            }
            _ => return Err(operands.refuse(0, "a vector type with integers of up to 32 bits")),
        },
        Builder::Unzip | Builder::Zip | Builder::Reverse => rearrange(block, builder, operands)?,
        Builder::Constant(form) => Value { ty: operands.ty(0)?.clone(), form: form.clone() },
        Builder::Flag => Value::number(IrType::Scalar(BIT), operands.integer(0)?.into()),
        Builder::Identity => operands.value(0)?.clone(),
    })
}

fn convert(block: &mut Block, opcode: &str, conversion: Conversion, operands: &Operands<'_>) -> Built<Value> {
    let ((value, lane), to) = (operands.numbers(0)?, operands.ty(1)?);
    let is_float = |lane| matches!(lane, Lane::Float(_));
    let gives_floats = is_float(lane) != (conversion == Conversion::OtherKind);
    let (width, has_width): (_, fn(u32, u32) -> bool) = match conversion {
        Conversion::Narrower => ("narrower ", |new, old| new < old),
        Conversion::Wider => ("wider ", |new, old| new > old),
        Conversion::OtherKind => ("", |_, _| true),
    };
    let fits = to.lane().is_some_and(|new| {
        let is_kind = new != Lane::Pointer && is_float(new) == gives_floats;
        is_kind && has_width(new.bits(), lane.bits()) && value.ty.with_lane(new) == *to
    });
    if !fits && value.ty != *to {
        let kind = if gives_floats { "floats" } else { "integers" };
        return Err(
            operands.refuse(1, &format!("a type of {width}{kind}, with as many lanes as `{}`", value.ty))
        );
    }
    Ok(block.convert(opcode, value, to))
}

fn bit_cast(block: &mut Block, operands: &Operands<'_>) -> Built<Value> {
    let (value, to) = (operands.value(0)?, operands.ty(1)?);
    if value.ty != *to {
        operands.numbers(0)?;
        if to.bits() != value.ty.bits() || to.lane() == Some(Lane::Pointer) {
            return Err(operands.refuse(1, &format!("a number or vector type as large as `{}`", value.ty)));
        }
    }
    Ok(block.convert("bitcast", value, to))
}

fn select(block: &mut Block, operands: &Operands<'_>) -> Built<Value> {
    let condition = operands.value(0)?;
    if condition.ty.lane() != Some(BIT) {
        return Err(operands.refuse(0, "a predicate"));
    }
    let (on, off) = operands.alike(1)?;
    if condition.ty != IrType::Scalar(BIT) {
        operands.value_of(0, &on.ty.with_lane(BIT))?;
    }
    Ok(block.compute(on.ty.clone(), &[condition, on, off], &|| format!("select {condition}, {on}, {off}")))
}

fn extract_value(block: &mut Block, operands: &Operands<'_>) -> Built<Value> {
    let (results, index) = (operands.value(0)?, operands.integer(1)?);
    let IrType::Struct(parts) = &results.ty else {
        return Err(operands.refuse(0, "a call with several results"));
    };
    let Some(part) = usize::try_from(index).ok().and_then(|index| parts.get(index)) else {
        let wanted = format!("the number, from 0, of one of {}", count(parts.len(), "result"));
        return Err(operands.refuse(1, &wanted));
    };
    Ok(block.add(part.clone(), &|| format!("extractvalue {results}, {index}")))
}

/// IR leaves a shift by a whole lane undefined, so Clang builds what it would come to.
fn shift_right(block: &mut Block, operands: &Operands<'_>) -> Built<Value> {
    let (vector, _, lane) = operands.vector(0)?;
    let (shift, is_unsigned) = (operands.integer(1)?, operands.integer(2)? != 0);
    let constant = |number: u64| Value::number(vector.ty.clone(), number.into());
    Ok(match (is_unsigned, shift == u64::from(lane.bits())) {
        (true, true) => constant(0),
        (true, false) => block.binary("lshr", vector, &constant(shift)),
        (false, is_whole) => block.binary("ashr", vector, &constant(shift - u64::from(is_whole))),
    })
}

fn rearrange(block: &mut Block, builder: &Builder, operands: &Operands<'_>) -> Built<Value> {
    let (vector, count, lane) = operands.vector(0)?;
    if !(2..=REGISTER).contains(&count) || !count.is_power_of_two() {
        return Err(Stop::Gap(format!("tdlab does not model a shuffle of `{}`", vector.ty)));
    }
    let (second, picks): (_, Vec<u32>) = match builder {
        Builder::Zip => (Some(operands.alike(0)?.1), (0..count).flat_map(|at| [at, count + at]).collect()),
        Builder::Unzip => (None, (u32::from(operands.integer(1)? != 0)..count).step_by(2).collect()),
        _ => {
            let group = u32::try_from(operands.integer(1)?).unwrap_or(0) / lane.bits();
            if vector.ty.bits() != Some(REGISTER.into()) {
                return Err(operands.refuse(0, "a vector of 128 bits"));
            }
            if group == 0 || group > count {
                return Err(operands.refuse(1, &format!("a width from {} to {REGISTER}", lane.bits())));
            }
            (None, (0..count).map(|at| at ^ (group - 1)).collect())
        }
    };
    Ok(block.shuffle(vector, second, &picks))
}
