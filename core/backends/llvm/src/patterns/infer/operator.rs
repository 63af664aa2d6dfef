//! What a def stands for in a pattern.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use super::fragment::Fragment;
use super::read::SELECTED;
use super::signature::Signature;
use crate::digest::Digest;
use crate::patterns::Context;
use crate::patterns::types::Types;
use crate::target::{self, Flag, Intrinsic, ModalType, Property, ValueType, read};
use tdlab_backend::order::sorted;
use tdlab_backend::records::{self, Def, DefId, ValueRef};

/// A def that a pattern names, as an operator or as a leaf.
pub struct Operator {
    pub def: DefId,
    pub name: Rc<str>,
    pub kind: Kind,
    /// Of all that inference reads of it. Unlike `def`, it survives an edit of earlier text.
    pub digest: u64,
    /// Of all that inference reads of it, if that leaves out which def it is. See [`Kind::shape`].
    pub shape: Option<u64>,
}

#[derive(Hash)]
pub enum Kind {
    Node(Node),
    Intrinsic(Call),
    Fragment(Box<Fragment>),
    Instruction(Rc<Signature>),
    Transform,
    Complex(Complex),
    Type(Types),
    /// Without a name, it stands for the class's number.
    Class(Types),
    /// A `RegisterOperand`, or a class that depends on the mode or on the pointer's width.
    ClassLike(Types),
    Register(Types),
    SubRegisterIndex,
    Condition,
    Operand {
        types: Types,
        parts: usize,
    },
    /// One of the defs that LLVM knows by name and that say nothing of types, such as `node`.
    Placeholder,
    Set,
    /// `implicit`, of LLVM 19 and earlier.
    Implicit,
    /// It has an error of its own, or its profile has, so its uses get none.
    Faulty,
    Other,
}

/// Which of the [`Flag`]s something calls for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effects([bool; 3]);

#[derive(Hash)]
pub struct Node {
    pub opcode: Rc<str>,
    /// Its class in C++.
    pub class: Rc<str>,
    pub results: usize,
    pub operands: Option<usize>,
    /// Each with the types that it states.
    pub constraints: Vec<(target::Constraint, Types)>,
    pub effects: Effects,
    pub is_commutative: bool,
    pub is_associative: bool,
}

/// An intrinsic.
#[derive(Hash)]
pub struct Call {
    pub results: Vec<Types>,
    pub parameters: Vec<Types>,
    pub immediates: Vec<usize>,
    /// The node that stands for it in a DAG.
    pub node: &'static str,
    pub effects: Effects,
    pub is_commutative: bool,
}

/// A `ComplexPattern`.
#[derive(Hash)]
pub struct Complex {
    pub types: Types,
    pub is_untyped: bool,
    pub operands: usize,
    pub complexity: i64,
    /// The opcodes that it may match as a pattern's root.
    pub roots: Vec<Rc<str>>,
    pub effects: Effects,
}

impl Effects {
    pub fn has(self, flag: Flag) -> bool {
        self.0[flag as usize]
    }

    pub fn from_fn(has: impl Fn(Flag) -> bool) -> Self {
        Self(Flag::ALL.map(has))
    }

    pub fn with(self, other: Self) -> Self {
        Self::from_fn(|flag| self.has(flag) || other.has(flag))
    }

    fn of(def: Def<'_>) -> Self {
        let properties = def.defs("Properties").unwrap_or_default();
        let called_for = [Property::SideEffect, Property::MayStore, Property::MayLoad];
        Self(called_for.map(|wanted| properties.iter().any(|it| it.name_bytes() == wanted.name().as_bytes())))
    }
}

impl Operator {
    pub fn is_named(&self, name: &str) -> bool {
        *self.name == *name
    }

    pub fn is_commutative(&self) -> bool {
        matches!(
            &self.kind,
            Kind::Node(Node { is_commutative: true, .. })
                | Kind::Intrinsic(Call { is_commutative: true, .. })
        )
    }
}

const PLACEHOLDERS: [&str; 6] =
    ["node", "srcvalue", "zero_reg", "immAllOnesV", "immAllZerosV", "undef_tied_input"];

/// The other defs that inference knows by name. The nodes that may stand in a result are among them too.
const SPECIAL: [&str; 3] = ["bitconvert", "INSERT_SUBREG", "REG_SEQUENCE"];

impl Kind {
    /// Two operators of one shape, such as `add` and `mul`, give a pattern the same types and the same soundness.
    fn shape(&self, name: &str) -> Option<u64> {
        let shape = match self {
            Self::Node(it) => Digest::of(('n', it.results, it.operands, &it.constraints, it.is_commutative)),
            Self::Intrinsic(it) => {
                Digest::of(('c', &it.results, &it.parameters, &it.immediates, it.is_commutative))
            }
            Self::Instruction(signature) => Digest::of(('i', signature)),
            _ => return None,
        };
        [&SPECIAL[..], &PLACEHOLDERS, &SELECTED].iter().all(|names| !names.contains(&name)).then_some(shape)
    }
}

impl Context<'_> {
    pub fn operator(&self, def: Def<'_>) -> Rc<Operator> {
        let index = def.id().index();
        if let Some(Some(known)) = self.shared.operators.borrow().get(index) {
            return known.clone();
        }
        let (name, kind) = (Rc::<str>::from(def.name()), self.kind(def).unwrap_or(Kind::Faulty));
        let (digest, shape) = (Digest::of((&name, &kind)), kind.shape(&name));
        let operator = Rc::new(Operator { def: def.id(), name, kind, digest, shape });
        let mut operators = self.shared.operators.borrow_mut();
        let length = operators.len().max(index + 1);
        operators.resize(length, None);
        operators[index] = Some(operator.clone());
        operator
    }

    fn kind(&self, def: Def<'_>) -> Option<Kind> {
        Some(if def.is_a("Instruction") {
            Kind::Instruction(self.signature(def)?)
        } else if def.is_a("SDNode") {
            Kind::Node(self.node(def)?)
        } else if def.is_a("PatFrags") {
            Kind::Fragment(Box::new(Fragment::read(self, def)?))
        } else if def.is_a("Intrinsic") {
            Kind::Intrinsic(self.call(def)?)
        } else if def.is_a("SDNodeXForm") {
            Kind::Transform
        } else if def.is_a("RegisterClass") {
            Kind::Class(self.operand_types(def)?)
        } else if def.is_a("RegisterOperand") || def.is_a("RegClassByHwMode") {
            Kind::ClassLike(self.operand_types(def)?)
        } else if def.is_a("Register") {
            Kind::Register(self.register_types(def))
        } else if def.is_a("SubRegIndex") {
            Kind::SubRegisterIndex
        } else if def.is_a("ValueType") {
            Kind::Type(self.stated(def)?)
        } else if def.is_a("CondCode") {
            Kind::Condition
        } else if def.is_a("ComplexPattern") {
            Kind::Complex(self.complex(def)?)
        } else if def.is_a("PointerLikeRegClass") {
            Kind::ClassLike(self.operand_types(def)?)
        } else if def.is_a("Operand") {
            let parts =
                def.get("MIOperandInfo").and_then(ValueRef::as_dag).map_or(0, |it| it.arguments().len());
            Kind::Operand { types: self.operand_types(def)?, parts }
        } else {
            match &*def.name() {
                "set" => Kind::Set,
                "implicit" => Kind::Implicit,
                name if PLACEHOLDERS.contains(&name) => Kind::Placeholder,
                _ => Kind::Other,
            }
        })
    }

    /// The types that a def of class `ValueType` stands for.
    pub fn stated(&self, ty: Def<'_>) -> Option<Types> {
        Some(self.table().any_of([&read::modal_type(ty).ok()?], self.shared.legal))
    }

    fn fixed(&self, ty: ValueType) -> Types {
        let work_out =
            |ty: &ValueType| self.table().any_of([&ModalType::fixed(ty.clone())], self.shared.legal);
        *self.shared.fixed_types.borrow_mut().entry(ty).or_insert_with_key(work_out)
    }

    /// The types that an instruction's operand of this class takes.
    pub fn operand_types(&self, class: Def<'_>) -> Option<Types> {
        let known = self.shared.operand_types.borrow().get(&class.id()).copied();
        known.unwrap_or_else(|| {
            let types = self.read_operand_types(class);
            self.shared.operand_types.borrow_mut().insert(class.id(), types);
            types
        })
    }

    fn read_operand_types(&self, mut class: Def<'_>) -> Option<Types> {
        if class.is_a("Operand") {
            return self.stated(class.def("Type").ok()?);
        }
        if class.is_a("RegisterOperand") {
            class = class.def("RegClass").ok()?;
        }
        if let [read] = self.model.classes.of(class.id()) {
            return (!read.types.is_empty()).then(|| self.table().any_of(&read.types, self.shared.legal));
        }
        if class.is_a("RegClassByHwMode") {
            let mut entries = Vec::new();
            for (mode, chosen) in read::by_mode(class).ok()? {
                let types = self.model.classes.of(chosen.id()).first()?.types.iter();
                let types = types.filter_map(|ty| ty.in_mode(&mode).cloned());
                entries.push((mode.clone(), types.collect::<Vec<_>>()));
            }
            return Some(self.table().by_mode(&entries));
        }
        Some(if class.is_a("PointerLikeRegClass") {
            self.fixed(ValueType::parse("iPTR"))
        } else {
            Types::UNKNOWN
        })
    }

    /// Those of every class that holds it.
    fn register_types(&self, register: Def<'_>) -> Types {
        let types = self.model.classes_of(register.id()).flat_map(|(_, class)| &class.types);
        let types = sorted(types, |left, right| self.table().rank(left).cmp(&self.table().rank(right)));
        if types.is_empty() { Types::UNKNOWN } else { self.table().any_of(types, self.shared.legal) }
    }

    fn node(&self, def: Def<'_>) -> Option<Node> {
        let profile =
            def.def("TypeProfile").ok().filter(|it| !self.shared.faulty_profiles.contains(&it.id()))?;
        let node = read::node(def, Arc::new(read::profile(profile).ok()?)).ok()?;
        let with_types = |constraint: &target::Constraint| {
            let types = match constraint.rule.stated_type() {
                Some(ty) => self.table().any_of([ty], self.shared.legal),
                None if constraint.rule == target::Rule::Pointer => self.fixed(ValueType::parse("pAny")),
                None => Types::UNKNOWN,
            };
            (constraint.clone(), types)
        };
        Some(Node {
            opcode: node.opcode.as_str().into(),
            class: def.string("SDClass").unwrap_or("SDNode".into()).into(),
            results: node.profile.result_count(),
            operands: node.profile.operand_count(),
            constraints: node.profile.constraints.iter().map(with_types).collect(),
            effects: Effects::of(def),
            is_commutative: node.has(Property::Commutative),
            is_associative: node.has(Property::Associative),
        })
    }

    fn call(&self, def: Def<'_>) -> Option<Call> {
        let read = Intrinsic::read(def).ok()?;
        let effects = Effects([read.has_side_effects, read.writes, read.reads]);
        let node = match (read.results.is_empty(), effects == Effects::default()) {
            (true, _) => "intrinsic_void",
            (false, false) => "intrinsic_w_chain",
            (false, true) => "intrinsic_wo_chain",
        };
        let types = |list: Vec<ValueType>| list.into_iter().map(|ty| self.fixed(ty)).collect();
        Some(Call {
            results: types(read.results),
            parameters: types(read.parameters),
            immediates: read.immediates,
            node,
            effects: effects.with(Effects::of(def)),
            is_commutative: read.is_commutative,
        })
    }

    fn complex(&self, def: Def<'_>) -> Option<Complex> {
        let (ty, operands) = (def.def("Ty").ok()?, def.int("NumOperands").ok()?);
        let roots = def.defs("RootNodes").ok()?;
        Some(Complex {
            types: self.stated(ty)?,
            is_untyped: ty.name_bytes() == b"untyped",
            operands: usize::try_from(operands).ok()?,
            complexity: def
                .int("Complexity")
                .ok()
                .filter(|&it| it != -1)
                .unwrap_or(operands.saturating_mul(3)),
            roots: roots.iter().filter_map(|root| Some(root.string("Opcode").ok()?.into())).collect(),
            effects: Effects::of(def),
        })
    }

    /// Feeds a pattern of `owner` to a digest. `word_for` gives what stands for each earlier def in it, and is
    /// told whether that has a `$name`. Says whether the digest tells all of the pattern.
    pub fn digest(
        &self,
        owner: DefId,
        pattern: ValueRef<'_>,
        hasher: &mut Digest,
        word_for: &mut dyn FnMut(Rc<Operator>, bool) -> u64,
    ) -> bool {
        let (records, mut is_all) = (self.input.records, true);
        let mut pending = Vec::with_capacity(32);
        pending.push((pattern.raw(), false));
        // Reading refuses a larger pattern, so the rest of one cannot matter.
        for _ in 0..crate::patterns::limits::WRITTEN * 2 {
            let Some((value, is_named)) = pending.pop() else { return is_all };
            if let Some(def) = value.as_def().filter(|def| def.index() < owner.index()) {
                word_for(self.operator(records.def_at(def)), is_named).hash(hasher);
            } else if let Some(parts) = records.parts_of_kind(value, records::Kind::Dag) {
                ('(', parts.len()).hash(hasher);
                for (at, &[part, name]) in parts.as_chunks().0.iter().enumerate().rev() {
                    let name = records.as_bytes(name);
                    match name {
                        Some(name) => hasher.write(name),
                        None => hasher.write_u8(0),
                    }
                    // The name of a dag is its operator's.
                    pending.push((part, name.is_some() || (at == 0 && is_named)));
                }
            } else if let Some(elements) = records.parts_of_kind(value, records::Kind::List) {
                ('[', elements.len()).hash(hasher);
                pending.extend(elements.iter().rev().map(|&element| (element, false)));
            } else {
                is_all &= value.as_def().is_none();
                ('v', records.as_number(value), value.is_unset(), value.as_def().is_some()).hash(hasher);
            }
        }
        false
    }
}
