//! An `InstAlias`: another way to write an instruction, and what it gives each of that instruction's operands.

use std::borrow::Cow;

use super::{Instruction, Mistake, Model, Operand, Register, Spot, is_before_22};
use tdlab_backend::diagnostic::count;
use tdlab_backend::point::Step;
use tdlab_backend::records::{DagArgument, Def, ValueKind, ValueRef};

const CODE: &str = "alias-result";
const RESULT: &str = "ResultInst";

/// A def of class `InstAlias`.
pub struct Alias<'a> {
    pub def: Def<'a>,
    /// Its `AsmString`.
    pub text: Cow<'a, str>,
    /// Of the aliases that fit, the highest is printed; one below 1 never is.
    pub priority: i64,
    pub instruction: Instruction<'a>,
    /// In the order of the instruction's operands. An input that is tied to an output of its class has none.
    pub bindings: Vec<Binding<'a>>,
}

/// What an alias gives one operand or sub-operand.
pub struct Binding<'a> {
    /// The place among the instruction's operands, and among its parts unless the operand is given whole.
    pub operand: usize,
    pub part: Option<usize>,
    /// Its place in the result's dag.
    pub argument: usize,
    pub value: Bound<'a>,
}

pub enum Bound<'a> {
    /// Whatever is written at `$name` in the string. The class may be narrower than the operand's.
    Named {
        name: Cow<'a, str>,
        class: Def<'a>,
    },
    Number(i64),
    Register(Def<'a>),
    /// `zero_reg`.
    NoRegister,
}

/// The instruction that an alias stands for, even if the rest of it is wrong.
pub fn aliased(alias: Def<'_>) -> Option<Def<'_>> {
    alias.get(RESULT)?.as_dag()?.operator().value.as_def().filter(|it| it.is_a("Instruction"))
}

/// The class itself, or that of a `RegisterOperand`; none for what takes no register.
pub fn register_class(class: Def<'_>) -> Option<Def<'_>> {
    let class = if class.is_a("RegisterOperand") { class.get("RegClass")?.as_def()? } else { class };
    (class.is_a("RegisterClass") || class.is_a("RegisterClassLike")).then_some(class)
}

/// Whether the assembler takes all the parts of an operand as one, by a `ParserMatchClass` of its own.
pub fn is_parsed_whole(class: Def<'_>) -> bool {
    let name = class.get("ParserMatchClass").and_then(ValueRef::as_def).and_then(|it| it.get("Name"));
    name.and_then(ValueRef::as_string).is_some_and(|name| name != "Imm")
}

impl<'a> Alias<'a> {
    /// Gives no mistake if the fault is the instruction's own.
    pub fn read(def: Def<'a>, model: &Model) -> Result<Self, Option<Mistake>> {
        let shape = |error| Mistake::wrong_shape(def, error);
        let (text, result) = (def.string("AsmString").map_err(shape)?, def.dag(RESULT).map_err(shape)?);
        let Some(instruction) = aliased(def) else {
            let message = format!(
                "`{}` is no instruction, so no alias can stand for it",
                result.operator().value.abridged(40)
            );
            return Err(Some(Mistake::error(
                CODE,
                def,
                Spot::field(def, RESULT).then(Step::Operator),
                message,
            )));
        };
        let instruction = Instruction::read(instruction).map_err(|_| None)?;
        let priority = def.get("EmitPriority").and_then(ValueRef::as_int).unwrap_or(1);
        let mut alias = Self { def, text, priority, instruction, bindings: Vec::new() };
        let arguments: Vec<_> = result.arguments().collect();
        alias.check_repeats(&arguments)?;
        let mut next = 0;
        for operand in 0..alias.instruction.operands.len() {
            if !alias.is_implied(operand) {
                next += alias.bind(operand, &arguments, next, model)?;
            }
        }
        if next < arguments.len() {
            return Err(Some(alias.miscount(Self::spot_in(def, next), arguments.len(), "too many")));
        }
        Ok(alias)
    }

    /// Where a binding is written.
    pub fn spot(&self, binding: &Binding<'_>) -> Spot {
        self.spot_of(binding.argument, binding.part)
    }

    fn spot_of(&self, argument: usize, part: Option<usize>) -> Spot {
        let spot = Self::spot_in(self.def, argument);
        match part.filter(|_| !is_before_22(self.def.records())) {
            Some(part) => spot.then(Step::Operand(part)),
            None => spot,
        }
    }

    fn spot_in(def: Def<'_>, argument: usize) -> Spot {
        Spot::operand(def, RESULT, argument)
    }

    /// Whether an operand is left out of the result, since it is tied to an output of its own class.
    pub fn is_implied(&self, operand: usize) -> bool {
        let Instruction { operands, slots, .. } = &self.instruction;
        let output = self.instruction.tied_to(operand).map(|slot| &operands[slots[slot].operand]);
        output.is_some_and(|output| output.class == operands[operand].class)
    }

    fn check_repeats(&self, arguments: &[DagArgument<'a>]) -> Result<(), Mistake> {
        for (place, argument) in arguments.iter().enumerate() {
            let (Some(name), Some(class)) = (&argument.name, argument.value.as_def()) else { continue };
            let differs = |it: &DagArgument<'_>| {
                it.name == argument.name && it.value.as_def().is_some_and(|it| it != class)
            };
            if let Some(other) = arguments[..place].iter().position(differs) {
                let message =
                    format!("`${name}` is both a `{}` and a `{}`", arguments[other].value, class.name());
                return Err(Mistake::error(CODE, self.def, Self::spot_in(self.def, place), message)
                    .with_note(Self::spot_in(self.def, other), "its other use is here"));
            }
        }
        Ok(())
    }

    fn miscount(&self, spot: Spot, given: usize, verdict: &str) -> Mistake {
        let instruction = &self.instruction;
        let wanted = (0..instruction.operands.len()).filter(|&it| !self.is_implied(it));
        let wanted: Vec<_> = wanted.map(|it| format!("`${}`", instruction.operands[it].name)).collect();
        let wanted = if wanted.is_empty() { "none".into() } else { wanted.join(", ") };
        let (name, given) = (instruction.def.name(), count(given, "operand"));
        let message = format!("this alias gives `{name}` {given}, which is {verdict}: it takes {wanted}");
        self.with_context(instruction.with_lists(Mistake::error(CODE, self.def, spot, message)))
    }

    /// Adds notes on what else decides which argument goes to which operand.
    fn with_context(&self, mut mistake: Mistake) -> Mistake {
        let Instruction { def, operands, slots, .. } = &self.instruction;
        if slots.iter().any(|slot| slot.tied_to.is_some()) {
            let message = "an input that is tied to an output of its class is left out";
            mistake = mistake.with_note(Spot::field(*def, "Constraints"), message);
        }
        for operand in operands.iter().filter(|it| it.parts.len() > 1) {
            let message = format!("`${}` has {} parts", operand.name, operand.parts.len());
            mistake = mistake.with_note(Spot::field(operand.class, "MIOperandInfo"), message);
        }
        mistake
    }

    /// Gives an operand its value from the arguments at `first`, and says how many it took.
    fn bind(
        &mut self,
        operand: usize,
        arguments: &[DagArgument<'a>],
        first: usize,
        model: &Model,
    ) -> Result<usize, Mistake> {
        let argument = |place: usize| {
            let too_few = || self.miscount(Spot::field(self.def, RESULT), arguments.len(), "too few");
            arguments.get(place).ok_or_else(too_few)
        };
        let Operand { class, ref parts, .. } = self.instruction.operands[operand];
        let (whole, is_old) = (argument(first)?, is_before_22(self.def.records()));
        let bind = |place, part: Option<usize>, given: &DagArgument<'a>| {
            let class = part.map_or(class, |part| parts[part]);
            let is_compound = part.is_none() && parts.len() > usize::from(is_old);
            match fit(given, class, is_compound, model) {
                Ok(value) => Ok(Binding { operand, part, argument: place, value }),
                Err(problem) => Err(self.misfit(
                    self.spot_of(place, part),
                    operand,
                    [Some(class), given.value.as_def()],
                    &problem,
                )),
            }
        };
        let refuse =
            |problem: String| self.misfit(self.spot_of(first, None), operand, [None, None], &problem);
        let (mut bindings, mut taken) = (Vec::new(), 1);
        match whole.value.as_dag() {
            // Since LLVM 22 the parts are in a dag of their own.
            Some(dag) if !is_old && !parts.is_empty() => {
                if dag.operator().value.as_def() != Some(class) || dag.arguments().len() != parts.len() {
                    return Err(refuse(format!(
                        "write `({} …)` with its {}",
                        class.name(),
                        count(parts.len(), "part")
                    )));
                }
                for (part, given) in dag.arguments().enumerate() {
                    bindings.push(bind(first, Some(part), &given)?);
                }
            }
            _ if !is_old || parts.len() <= 1 => bindings.push(bind(first, None, whole)?),
            _ if fit(whole, class, true, model).is_err() => {
                taken = parts.len();
                for part in 0..taken {
                    bindings.push(bind(first + part, Some(part), argument(first + part)?)?);
                }
            }
            _ if is_parsed_whole(class) => bindings.push(bind(first, None, whole)?),
            _ => {
                let names: Option<Vec<_>> = self.instruction.operands[operand].class_part_names().collect();
                let Some((whole, names)) = whole.name.as_ref().zip(names) else {
                    return Err(refuse(format!(
                        "it is taken for all of `{}`, whose parts then need names",
                        class.name()
                    )));
                };
                for (part, (name, &class)) in names.into_iter().zip(parts).enumerate() {
                    let value = Bound::Named { name: format!("{whole}.{name}").into(), class };
                    bindings.push(Binding { operand, part: Some(part), argument: first, value });
                }
            }
        }
        self.bindings.extend(bindings);
        Ok(taken)
    }

    /// `classes` are the one that is wanted and the one that is given.
    fn misfit(&self, spot: Spot, operand: usize, classes: [Option<Def<'_>>; 2], problem: &str) -> Mistake {
        let instruction = &self.instruction;
        let name = &instruction.operands[operand].name;
        let message = format!("this cannot be the `${name}` of `{}`: {problem}", instruction.def.name());
        let mut mistake = Mistake::error(CODE, self.def, spot, message)
            .with_note(instruction.spot(operand), format!("`${name}` is listed here"));
        let whole = Some(instruction.operands[operand].class).filter(|&it| !classes.contains(&Some(it)));
        for class in classes.into_iter().chain([whole]).flatten() {
            if let Some(class) = register_class(class) {
                let message = format!("the members of `{}` are here", class.name());
                mistake = mistake.with_note(Spot::field(class, "MemberList"), message);
            } else if class.is_a("Operand") {
                mistake = mistake
                    .with_note(Spot::field(class, "Type"), format!("the type of `{}` is here", class.name()));
            }
        }
        self.with_context(instruction.with_lists(mistake))
    }
}

/// What an argument gives an operand of some class, or why it cannot. A compound operand has parts.
fn fit<'a>(
    argument: &DagArgument<'a>,
    class: Def<'a>,
    is_compound: bool,
    model: &Model,
) -> Result<Bound<'a>, String> {
    let is_old = is_before_22(class.records());
    let spelling = || argument.value.abridged(40);
    let fixed = |value| match &argument.name {
        Some(name) => Err(format!("`{}` is fixed, so it cannot have the name `${name}`", spelling())),
        None => Ok(value),
    };
    let named = |given| match &argument.name {
        Some(name) => Ok(Bound::Named { name: name.clone(), class: given }),
        None => Err(format!("`{}` needs a `$name`", spelling())),
    };
    let wanted = register_class(class);
    let other_kind = || match (class.name(), &argument.name) {
        (class, Some(name)) if argument.value.is_unset() => {
            format!("it needs a class, as in `{class}:${name}`")
        }
        (class, _) if wanted.is_some() => format!("it takes a register of `{class}`, not `{}`", spelling()),
        (class, _) if is_compound => {
            format!("it takes `{class}:$name`, or its parts as `({class} …)`, not `{}`", spelling())
        }
        (class, _) => format!("it takes a number or an operand like `{class}`, not `{}`", spelling()),
    };
    // A class that is made from one with a mistake lacks members.
    let members = |class: Def<'_>| model.classes.of(class.id()).first().filter(|_| model.has_sound_classes());
    let Some(given) = argument.value.as_def() else {
        let number = argument.value.as_int().filter(|_| class.is_a("Operand") && !is_compound);
        let number = Bound::Number(number.ok_or_else(other_kind)?);
        return match argument.value.kind() {
            ValueKind::Bits(_) if is_old => Ok(number),
            ValueKind::Bit(_) if is_old => Err("a single `bit` is no number here".into()),
            _ => fixed(number),
        };
    };
    if given == class {
        return named(given);
    }
    if let Some(narrow) = register_class(given) {
        let wide = wanted.ok_or_else(other_kind)?;
        if members(wide).zip(members(narrow)).is_some_and(|(wide, narrow)| !wide.has_subclass(narrow)) {
            return Err(format!("`{}` is not a sub-class of `{}`", narrow.name(), wide.name()));
        }
        return named(given);
    }
    if given.is_a("Register") {
        let first_part =
            || register_class(class.get("MIOperandInfo")?.as_dag()?.arguments().next()?.value.as_def()?);
        let wanted = if is_old && class.is_a("OptionalDefOperand") { first_part() } else { wanted };
        let wanted = wanted.ok_or_else(other_kind)?;
        if members(wanted).is_some_and(|it| !it.members.contains(&Register::Def(given.id()))) {
            return Err(format!("`{}` is not in `{}`", given.name(), wanted.name()));
        }
        return fixed(Bound::Register(given));
    }
    if given.name_bytes() == b"zero_reg" && (is_old || wanted.is_some()) {
        return if is_old { Ok(Bound::NoRegister) } else { fixed(Bound::NoRegister) };
    }
    if !given.is_a("Operand") || !class.is_a("Operand") {
        return Err(other_kind());
    }
    match (given.get("Type"), class.get("Type")) {
        (Some(own), Some(other)) if own != other && is_old => {
            Err(format!("`{}` has the type `{own}`, but `{}` has `{other}`", given.name(), class.name()))
        }
        _ => named(given),
    }
}
