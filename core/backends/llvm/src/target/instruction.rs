//! An instruction's operands, with their sub-operands, and its flags.

use std::borrow::Cow;
use std::ops::Range;

use super::{Mistake, Spot};
use tdlab_backend::diagnostic::{closest, count};
use tdlab_backend::point::Step;
use tdlab_backend::records::{Dag, DagArgument, Def, Value, ValueRef};

const CODE: &str = "instruction-operands";
pub const LISTS: [(&str, &str); 2] = [("OutOperandList", "outs"), ("InOperandList", "ins")];
const OPERAND_CLASSES: [&str; 6] = [
    "Operand",
    "RegisterOperand",
    "RegisterClass",
    "RegisterClassLike",
    "PointerLikeRegClass",
    "unknown_class",
];

/// An entry of `outs` or `ins`.
pub struct Operand<'a> {
    pub name: Cow<'a, str>,
    /// Its register class, or its def of class `Operand`.
    pub class: Def<'a>,
    /// The classes of its sub-operands, if it has any.
    pub parts: Vec<Def<'a>>,
    /// The names that this instruction gives to the sub-operands.
    pub part_names: Vec<Cow<'a, str>>,
    /// Whether a pattern may leave it out.
    pub has_default: bool,
    /// The field that lists it, and its place there.
    pub written: (&'static str, usize),
    /// Its places among [`Instruction::slots`]: one for each sub-operand, and at least one.
    pub slots: Range<usize>,
}

/// An operand as C++ counts them in an `MCInst`: a plain operand, or one sub-operand.
#[derive(Clone)]
pub struct Slot<'a> {
    /// Its place among [`Instruction::operands`].
    pub operand: usize,
    /// The class of the sub-operand, or else of the operand.
    pub class: Def<'a>,
    /// The slot of the output whose value this input must have.
    pub tied_to: Option<usize>,
    pub is_early_clobber: bool,
    /// Whether `DisableEncoding` names it.
    pub is_disabled: bool,
}

/// A def of class `Instruction`.
pub struct Instruction<'a> {
    pub def: Def<'a>,
    /// The outputs, then the inputs.
    pub operands: Vec<Operand<'a>>,
    pub slots: Vec<Slot<'a>>,
    pub outputs: usize,
    pub is_variadic: bool,
    /// The registers that it writes without naming them.
    pub implicit_defs: Vec<Def<'a>>,
}

/// A flag that LLVM holds against an instruction's patterns, or infers from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    SideEffects,
    Store,
    Load,
}

impl Flag {
    pub const ALL: [Self; 3] = [Self::SideEffects, Self::Store, Self::Load];

    pub fn field(self) -> &'static str {
        match self {
            Self::SideEffects => "hasSideEffects",
            Self::Store => "mayStore",
            Self::Load => "mayLoad",
        }
    }

    /// What an instruction says of it; none if it is left to be inferred.
    pub fn of(self, instruction: Def<'_>) -> Option<bool> {
        instruction.get(self.field())?.as_int().map(|value| value != 0)
    }
}

/// Whether a def only gives the pointers of a standard instruction their class. LLVM does not number it.
pub fn is_stand_in(instruction: Def<'_>) -> bool {
    instruction.is_a("TargetSpecializedStandardPseudoInstruction")
}

impl<'a> Operand<'a> {
    /// The names that its class gives to its sub-operands, in `MIOperandInfo`.
    pub fn class_part_names(&self) -> impl Iterator<Item = Option<Cow<'a, str>>> + use<'a> {
        self.class
            .get("MIOperandInfo")
            .and_then(ValueRef::as_dag)
            .into_iter()
            .flat_map(Dag::arguments)
            .map(|it| it.name)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.part_names).map(|name| &**name)
    }
}

/// The values that decide what an instruction's operands are. Most instructions share theirs with others.
pub type Shape = [Option<Value>; 4];

impl<'a> Instruction<'a> {
    /// All that [`read`](Self::read) depends on, but for `def` and `implicit_defs`.
    pub fn shape(def: Def<'_>) -> Shape {
        let fields = ["OutOperandList", "InOperandList", "Constraints", "DisableEncoding"];
        fields.map(|field| def.get(field).map(ValueRef::raw))
    }

    /// The error is one with which every backend of LLVM's stops.
    pub fn read(def: Def<'a>) -> Result<Self, Mistake> {
        let implicit_defs = def.defs("Defs").unwrap_or_default();
        let mut read = Self {
            def,
            operands: Vec::new(),
            slots: Vec::new(),
            outputs: 0,
            is_variadic: false,
            implicit_defs,
        };
        for (field, operator) in LISTS {
            read.outputs = read.operands.len();
            let list = def.dag(field).map_err(|error| Mistake::wrong_shape(def, error))?;
            if list.operator().value.as_def().is_none_or(|it| it.name_bytes() != operator.as_bytes()) {
                let message = format!("the `{field}` of `{}` should start with `{operator}`", def.name());
                let spot = Spot::field(def, field).then(Step::Operator);
                // One that has a `$name` is the first operand, before which the operator was left out.
                let (mistake, is_operand) =
                    (Mistake::error(CODE, def, spot.clone(), message), list.operator().name.is_some());
                let mended = if is_operand {
                    format!("{operator} {}", list.operator().value)
                } else {
                    operator.into()
                };
                let is_def = list.operator().value.as_def().is_some();
                return Err(if is_def { mistake.with_fix(spot, mended) } else { mistake });
            }
            for (place, argument) in list.arguments().enumerate() {
                read.add(argument, (field, place))?;
            }
        }
        read.read_constraints()?;
        Ok(read)
    }

    fn add(&mut self, argument: DagArgument<'a>, written: (&'static str, usize)) -> Result<(), Mistake> {
        let def = self.def;
        let spot = || Spot::operand(def, written.0, written.1);
        let error =
            |problem: String| Mistake::error(CODE, def, spot(), format!("in `{}`, {problem}", def.name()));
        let named_parts = argument.value.as_dag();
        let class = named_parts.map_or(argument.value, |dag| dag.operator().value).as_def();
        if class.is_some_and(|class| class.name_bytes() == b"variable_ops") {
            self.is_variadic = true;
            return Ok(());
        }
        let spelling = || argument.value.abridged(40);
        let Some(class) = class.filter(|class| OPERAND_CLASSES.iter().any(|name| class.is_a(name))) else {
            return Err(error(format!("`{}` is neither a register class nor an `Operand`", spelling())));
        };
        let name =
            argument.name.ok_or_else(|| error(format!("the operand `{}` needs a `$name`", spelling())))?;
        let parts = parts_of(class)
            .map_err(|it| it.with_note(spot(), format!("`{}` has this operand", def.name())))?;
        let mut part_names = Vec::new();
        if let Some(dag) = named_parts {
            if parts.is_empty() {
                return Err(error(format!("`{}` has no parts to name", class.name())));
            }
            part_names.extend(dag.arguments().filter(|it| it.value.is_unset()).filter_map(|it| it.name));
            if part_names.len() != parts.len() || dag.arguments().len() != parts.len() {
                let parts = count(parts.len(), "part");
                let problem = format!(
                    "`${name}` should give a bare `$name` to each of the {parts} of `{}`",
                    class.name()
                );
                return Err(
                    error(problem).with_note(Spot::field(class, "MIOperandInfo"), "its parts are here")
                );
            }
        }
        let defaults = class.get("DefaultOps").and_then(ValueRef::as_dag);
        let has_default = defaults.is_some_and(|it| it.arguments().len() > 0);
        let (operand, first) = (self.operands.len(), self.slots.len());
        let classes = if parts.is_empty() { std::slice::from_ref(&class) } else { &parts };
        self.slots.extend(classes.iter().map(|&class| Slot {
            operand,
            class,
            tied_to: None,
            is_early_clobber: false,
            is_disabled: false,
        }));
        let slots = first..self.slots.len();
        self.operands.push(Operand { name, class, parts, part_names, has_default, written, slots });
        let is_repeat = |name: &&str| self.names().filter(|known| known == name).nth(1).is_some();
        let Some(name) = self.operands[operand].names().find(is_repeat) else { return Ok(()) };
        let other = self.operands.iter().position(|it| it.names().any(|known| known == name));
        Err(error(format!("two operands are named `${name}`"))
            .with_note(self.spot(other.unwrap_or(operand)), "the other is here"))
    }

    /// The names of the operands and of their parts.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.operands.iter().flat_map(Operand::names)
    }

    /// The place of the operand of this name.
    pub fn operand_named(&self, name: &str) -> Option<usize> {
        self.operands.iter().position(|it| it.name == name)
    }

    /// The slot of the sub-operand to which the instruction gives this name.
    pub fn part_named(&self, name: &str) -> Option<usize> {
        let mut operands = self.operands.iter();
        operands.find_map(|it| Some(it.slots.start + it.part_names.iter().position(|known| known == name)?))
    }

    /// The slot of the output that an operand is tied to, if it is an input of one slot.
    pub fn tied_to(&self, operand: usize) -> Option<usize> {
        match &self.slots[self.operands[operand].slots.clone()] {
            [only] => only.tied_to,
            _ => None,
        }
    }

    /// Where an operand is listed.
    pub fn spot(&self, operand: usize) -> Spot {
        let (field, place) = self.operands[operand].written;
        Spot::operand(self.def, field, place)
    }

    /// Adds notes that say where the operands are listed.
    pub fn with_lists(&self, mut mistake: Mistake) -> Mistake {
        for (field, operator) in LISTS {
            let message = format!("the `{operator}` of `{}` are here", self.def.name());
            mistake = mistake.with_note(Spot::field(self.def, field), message);
        }
        mistake
    }

    /// The operand that a wrong name was most likely meant for, given which operands are named rightly already:
    /// one of the others that is spelt nearly so, or the only other, or any that is spelt nearly so.
    pub fn meant(&self, name: &str, is_named: &dyn Fn(usize) -> bool) -> Option<usize> {
        let all: Vec<_> = (0..self.operands.len()).collect();
        let others: Vec<_> = all.iter().copied().filter(|&operand| !is_named(operand)).collect();
        let nearest = |among: &[usize]| {
            let names = among.iter().map(|&operand| self.operands[operand].name.as_bytes());
            self.operand_named(&closest(name.as_bytes(), names)?)
        };
        nearest(&others).or(others.first().copied().filter(|_| others.len() == 1)).or_else(|| nearest(&all))
    }
}

/// The classes of the sub-operands of an operand's class.
fn parts_of(class: Def<'_>) -> Result<Vec<Def<'_>>, Mistake> {
    const FIELD: &str = "MIOperandInfo";
    if class.get(FIELD).is_none() || !class.is_a("Operand") {
        return Ok(Vec::new());
    }
    let parts = class.dag(FIELD).map_err(|error| Mistake::wrong_shape(class, error))?;
    if parts.operator().value.as_def().is_none_or(|it| it.name_bytes() != b"ops") {
        let spot = Spot::field(class, FIELD).then(Step::Operator);
        let message = format!("the `{FIELD}` of `{}` should start with `ops`", class.name());
        return Err(Mistake::error(CODE, class, spot.clone(), message).with_fix(spot, "ops"));
    }
    let classes = parts.arguments().enumerate().map(|(place, part)| {
        part.value.as_def().ok_or_else(|| {
            let message =
                format!("each part of `{}` should be a register class or an `Operand`", class.name());
            Mistake::error(CODE, class, Spot::operand(class, FIELD, place), message)
        })
    });
    classes.collect()
}
