//! An instruction's operands, with their sub-operands, and its flags.

use std::borrow::Cow;

use tdlab_backend::diagnostic::{Diagnostic, closest};
use tdlab_backend::point::{self, Step};
use tdlab_backend::records::{DagArgument, Def, ValueRef};
use tdlab_backend::source::Sources;

const LISTS: [(&str, &str); 2] = [("OutOperandList", "outs"), ("InOperandList", "ins")];
const OPERAND_CLASSES: [&str; 6] = [
    "Operand",
    "RegisterClass",
    "RegisterOperand",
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
}

/// A def of class `Instruction`.
pub struct Instruction<'a> {
    /// The outputs, then the inputs.
    pub operands: Vec<Operand<'a>>,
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

impl<'a> Instruction<'a> {
    /// The error is one with which every backend of LLVM's stops.
    pub fn read(def: Def<'a>, sources: &Sources) -> Result<Self, Diagnostic> {
        let implicit_defs = def.defs("Defs").unwrap_or_default();
        let mut read = Self { operands: Vec::new(), outputs: 0, is_variadic: false, implicit_defs };
        for (field, operator) in LISTS {
            read.outputs = read.operands.len();
            let list = def.dag(field)?;
            let error = |step, message| {
                let span = point::field(sources, def, field, &[step]).map_or(def.span(), |place| place.span);
                Diagnostic::error("instruction-operands", span, message)
                    .with_record(def.name())
                    .with_note(def.span(), format!("`{}` is defined here", def.name()))
            };
            if list.operator().value.as_def().is_none_or(|it| it.name_bytes() != operator.as_bytes()) {
                let message = format!("the `{field}` of `{}` should start with `{operator}`", def.name());
                return Err(error(Step::Operator, message));
            }
            for (place, argument) in list.arguments().enumerate() {
                read.add(argument, (field, place)).map_err(|problem| {
                    error(Step::Operand(place), format!("in `{}`, {problem}", def.name()))
                })?;
            }
        }
        read.check_ties(def, sources)?;
        Ok(read)
    }

    fn add(&mut self, argument: DagArgument<'a>, written: (&'static str, usize)) -> Result<(), String> {
        let named_parts = argument.value.as_dag();
        let class = named_parts.map_or(argument.value, |dag| dag.operator().value).as_def();
        if class.is_some_and(|class| class.name_bytes() == b"variable_ops") {
            self.is_variadic = true;
            return Ok(());
        }
        let spelling = || argument.value.abridged(40);
        let class = class.filter(|class| OPERAND_CLASSES.iter().any(|name| class.is_a(name)));
        let class =
            class.ok_or_else(|| format!("`{}` is neither a register class nor an `Operand`", spelling()))?;
        let name = argument.name.ok_or_else(|| format!("the operand `{}` needs a `$name`", spelling()))?;
        let listed =
            |field| class.get(field).and_then(ValueRef::as_dag).into_iter().flat_map(|it| it.arguments());
        let parts: Vec<_> = listed("MIOperandInfo").filter_map(|part| part.value.as_def()).collect();
        let part_names: Vec<_> =
            named_parts.iter().flat_map(|dag| dag.arguments()).filter_map(|part| part.name).collect();
        if named_parts.is_some_and(|dag| dag.arguments().len() != parts.len().max(1)) {
            return Err(format!(
                "`${name}` should name each of the {} parts of `{}`",
                parts.len(),
                class.name()
            ));
        }
        let has_default = listed("DefaultOps").next().is_some();
        let added = 1 + part_names.len();
        self.operands.push(Operand { name, class, parts, part_names, has_default, written });
        let is_repeat = |name: &&str| self.names().filter(|known| known == name).count() > 1;
        let repeated = self.names().skip(self.names().count() - added).find(is_repeat);
        repeated.map_or(Ok(()), |name| Err(format!("two operands are named `${name}`")))
    }

    /// The names of the operands and of their parts.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.operands.iter().flat_map(|it| [&it.name].into_iter().chain(&it.part_names)).map(|name| &**name)
    }

    /// Holds the `$names` of `Constraints` against the operands.
    fn check_ties(&self, def: Def<'_>, sources: &Sources) -> Result<(), Diagnostic> {
        let text = def.get("Constraints").and_then(ValueRef::as_string).unwrap_or_default();
        for (start, _) in text.match_indices('$') {
            let name = text[start + 1..].split([' ', '\t', ',', '=', '.']).next().unwrap_or_default();
            if self.names().any(|known| known == name) {
                continue;
            }
            let place =
                point::field(sources, def, "Constraints", &[Step::Bytes(start..start + 1 + name.len())]);
            let mut message =
                format!("the `Constraints` of `{}` name `${name}`, which is no operand", def.name());
            if let Some(near) = closest(name.as_bytes(), self.names().map(str::as_bytes)) {
                message += &format!("; did you mean `${near}`?");
            }
            let mut error =
                Diagnostic::error("instruction-operands", place.map_or(def.span(), |it| it.span), message);
            for (field, operator) in LISTS {
                if let Some(list) = point::field(sources, def, field, &[]) {
                    error = error.with_note(list.span, format!("its `{operator}` are here"));
                }
            }
            return Err(error.with_record(def.name()));
        }
        Ok(())
    }
}
