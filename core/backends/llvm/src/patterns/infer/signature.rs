//! What an instruction takes and gives, as a pattern's result sees it.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::operator::Kind;
use super::read::mentions_null_frag;
use crate::digest::Digest;
use crate::patterns::Context;
use crate::patterns::types::Types;
use crate::target::{Instruction, Shape, ValueType};
use tdlab_backend::records::{Def, Value, ValueRef};

pub struct Signature {
    /// The outputs, then the inputs.
    pub operands: Vec<Port>,
    /// How many of the operands a pattern does not give: those that the instruction's own pattern sets,
    /// or else all its outputs.
    pub outputs: usize,
    /// How many results its node has.
    pub results: usize,
    /// The first register that it writes without naming, if that has just one type and so is a result.
    pub implicit: Option<(Rc<str>, Types)>,
    pub is_variadic: bool,
    digest: u64,
}

/// All that decides a signature: the operands, the `Defs`, and how many values its own pattern sets.
pub type SignatureKey = (Shape, Option<Value>, Option<usize>);

impl Hash for Signature {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

/// An operand.
#[derive(Hash)]
pub struct Port {
    pub name: Box<str>,
    pub class: Class,
    pub parts: Vec<Class>,
    pub has_default: bool,
    pub written: (&'static str, usize),
}

/// The class of an operand or of a sub-operand.
#[derive(Hash)]
pub struct Class {
    pub name: Rc<str>,
    pub types: Types,
}

impl Signature {
    /// Where the run of operands with defaults at the end begins. A pattern may give only those.
    pub fn overridable_from(&self) -> usize {
        self.operands.iter().rposition(|port| !port.has_default).map_or(0, |last| last + 1)
    }
}

/// The instruction's own pattern, unless it has none or it is switched off.
pub fn own_pattern(instruction: Def<'_>) -> Option<ValueRef<'_>> {
    let pattern = instruction.get("Pattern")?;
    (pattern.as_list()?.len() > 0 && !mentions_null_frag(instruction, pattern)).then_some(pattern)
}

/// How many named values the `set`s of a pattern write.
fn named_destinations(pattern: ValueRef<'_>) -> usize {
    let dags = pattern.as_list().into_iter().flatten().filter_map(ValueRef::as_dag);
    let sets = dags.filter(|dag| dag.operator().value.as_def().is_some_and(|it| it.name_bytes() == b"set"));
    let destinations = sets.flat_map(|set| set.arguments().rev().skip(1));
    let is_register = |value: ValueRef<'_>| {
        let cast = value.as_dag().and_then(|cast| cast.arguments().next());
        cast.map_or(value, |inner| inner.value).as_def().is_some_and(|it| it.is_a("Register"))
    };
    destinations.filter(|it| !is_register(it.value)).count()
}

impl Context<'_> {
    pub fn signature(&self, def: Def<'_>) -> Option<Rc<Signature>> {
        let destinations = own_pattern(def).map(named_destinations);
        let key = (Instruction::shape(def), def.get("Defs").map(ValueRef::raw), destinations);
        let known = self.shared.signatures.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let signature = self.read_signature(def, destinations).map(Rc::new);
            self.shared.signatures.borrow_mut().insert(key, signature.clone());
            signature
        })
    }

    fn read_signature(&self, def: Def<'_>, destinations: Option<usize>) -> Option<Signature> {
        let read = Instruction::read(def).ok()?;
        let class = |def: Def<'_>| Some(Class { name: def.name().into(), types: self.operand_types(def)? });
        let mut operands = Vec::new();
        for operand in &read.operands {
            operands.push(Port {
                name: (*operand.name).into(),
                class: class(operand.class)?,
                parts: operand.parts.iter().copied().map(class).collect::<Option<_>>()?,
                has_default: operand.has_default,
                written: operand.written,
            });
        }
        let implicit = read.implicit_defs.first().filter(|it| it.is_a("Register")).and_then(|&register| {
            let (register, table) = (self.operator(register), self.table());
            let Kind::Register(types) = register.kind else { return None };
            let is_fixed = table.is_settled(types) && !table.is_modal(types);
            (is_fixed && table.one(types, 0) != Some(&ValueType::Other))
                .then(|| (register.name.clone(), types))
        });
        let explicit = operands[..read.outputs].iter().filter(|port| !port.has_default).count();
        let outputs = destinations.unwrap_or(read.outputs).min(operands.len());
        let (results, is_variadic) = (explicit + usize::from(implicit.is_some()), read.is_variadic);
        let digest = Digest::of((&operands, outputs, results, &implicit, is_variadic));
        Some(Signature { operands, outputs, results, implicit, is_variadic, digest })
    }
}
