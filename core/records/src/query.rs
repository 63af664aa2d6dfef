//! Questions about a value that need no evaluation.

use super::{Atom, ClassId, Detail, Kind, Node, Op, Records, Type, TypeKind, Value, Variable};
use tdlab_base::names::Symbol;

impl Records {
    #[inline(always)]
    pub fn int(&mut self, number: i64) -> Value {
        Value::small_int(number).unwrap_or_else(|| self.wide_int(number))
    }

    #[cold]
    fn wide_int(&mut self, number: i64) -> Value {
        let piece = |shift: u32| Value::small_int(number >> shift & 0xFFFF).unwrap_or(Value::UNSET);
        self.intern(Kind::WideInt, Type::INT, Detail::NONE, &[0, 16, 32, 48].map(piece))
    }

    pub fn variable(&mut self, variable: Variable, ty: Type) -> Value {
        self.intern(Kind::Variable, ty, Detail::of_variable(variable), &[])
    }

    /// The type of anything but `?`.
    #[inline]
    pub fn type_of(&self, value: Value) -> Option<Type> {
        Some(match value.atom() {
            Atom::Unset => return None,
            Atom::Bit(_) => Type::BIT,
            Atom::SmallInt(_) => Type::INT,
            Atom::String(_) | Atom::Code(_) => Type::STRING,
            Atom::Def(def) => self.def_data(def).ty,
            Atom::Node => self.node(value).ty,
        })
    }

    #[inline]
    pub fn node_of_kind(&self, value: Value, kind: Kind) -> Option<&Node> {
        value.is_node().then(|| self.node(value)).filter(|node| node.kind == kind)
    }

    #[inline]
    pub fn parts_of_kind(&self, value: Value, kind: Kind) -> Option<&[Value]> {
        self.node_of_kind(value, kind).map(|node| self.parts(node))
    }

    pub fn as_variable(&self, value: Value) -> Option<Variable> {
        self.node_of_kind(value, Kind::Variable).map(|node| node.detail.variable())
    }

    pub fn as_bytes(&self, value: Value) -> Option<&[u8]> {
        value.as_text().map(|text| self.names.bytes(text))
    }

    /// The value of an `int`, and of nothing else.
    #[inline(always)]
    pub fn as_int(&self, value: Value) -> Option<i64> {
        if let Atom::SmallInt(number) = value.atom() { Some(number.into()) } else { self.as_wide_int(value) }
    }

    #[inline(never)]
    fn as_wide_int(&self, value: Value) -> Option<i64> {
        let pieces = self.parts_of_kind(value, Kind::WideInt)?;
        Some(pieces.iter().rev().fold(0, |number, piece| number << 16 | piece.index() as i64))
    }

    /// The value of an `int`, a `bit`, or `bits` that are all known.
    #[inline]
    pub fn as_number(&self, value: Value) -> Option<i64> {
        match value.as_small_number() {
            None if value.is_node() && !value.is_pending() => self.node_as_number(value),
            number => number,
        }
    }

    #[inline(never)]
    fn node_as_number(&self, value: Value) -> Option<i64> {
        let Some(bits) = self.parts_of_kind(value, Kind::Bits) else { return self.as_int(value) };
        // Bits past the 64th wrap around, as LLVM's shift does on the processors it is built for.
        bits.iter().zip(0..).try_fold(0, |number, (&bit, position)| match bit.atom() {
            Atom::Bit(set) => Some(number | i64::from(set).wrapping_shl(position)),
            _ => None,
        })
    }

    pub fn is_true(&self, value: Value) -> bool {
        self.as_number(value).is_some_and(|number| number != 0)
    }

    /// The elements and bytes in a value, counted as a tree.
    #[inline]
    pub fn size_of(&self, value: Value) -> usize {
        match value.atom() {
            Atom::Node => self.node(value).size as usize,
            Atom::String(text) | Atom::Code(text) => self.names.bytes(text).len() + 1,
            _ => 1,
        }
    }

    pub fn depth_of(&self, value: Value) -> u32 {
        if value.is_node() { self.node(value).depth.into() } else { 0 }
    }

    /// The pieces from which a record's name is pasted, in order.
    pub fn name_pieces(&self, name: Value) -> Vec<Value> {
        let (mut pending, mut pieces) = (vec![name], Vec::new());
        while let Some(piece) = pending.pop() {
            match self
                .node_of_kind(piece, Kind::Operator(Op::StrConcat))
                .or(self.node_of_kind(piece, Kind::Operator(Op::Cast)))
            {
                Some(node) => pending.extend(self.parts(node).iter().rev()),
                None => pieces.push(piece),
            }
        }
        pieces
    }

    /// The class of a [`Kind::Call`] node.
    pub fn called_class(&self, node: &Node) -> ClassId {
        match node.ty.kind() {
            TypeKind::Record(classes) => self.classes_in(classes)[0],
            _ => unreachable!("a call has its class as its type"),
        }
    }

    /// The type of `value.name`.
    pub fn field_type(&self, value: Value, name: Symbol) -> Option<Type> {
        let in_layout =
            |layout| self.layouts.slot(layout, name).map(|slot| self.layouts.fields(layout)[slot].ty);
        if let Some(def) = value.as_def() {
            return in_layout(self.def_data(def).layout);
        }
        let TypeKind::Record(classes) = self.type_of(value)?.kind() else { return None };
        self.classes_in(classes).iter().find_map(|&class| in_layout(self.class_data(class).body.layout))
    }

    /// Whether a value may stand in a finished def. `?` may.
    #[inline]
    pub fn is_concrete(&self, value: Value) -> bool {
        !value.is_pending() || self.is_pending_concrete(value)
    }

    /// Whether it is an operator that is to give a def.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_reference(&self, value: Value) -> bool {
        value.is_pending() && {
            let node = self.pending_node(value);
            matches!(node.kind, Kind::Operator(_)) && node.ty.is_record()
        }
    }

    fn is_pending_concrete(&self, value: Value) -> bool {
        let node = self.node(value);
        match node.kind {
            Kind::Bits | Kind::List | Kind::Dag | Kind::Operator(Op::Cond) => {
                self.parts(node).iter().all(|&part| self.is_concrete(part))
            }
            // The field was read while its def was being finished, and has been resolved since.
            Kind::FieldOf => self.parts(node)[0]
                .as_def()
                .and_then(|def| self.field_of_def(def, node.detail.name()))
                .is_some_and(|field| !field.is_pending()),
            _ => false,
        }
    }

    /// Whether a value can serve as a template argument's default: broadly, whether it has no `?`.
    /// LLVM looks inside operators of three operands, and takes five others as incomplete outright.
    pub fn is_complete(&self, value: Value) -> bool {
        if !value.is_node() {
            return !value.is_unset();
        }
        let node = self.node(value);
        let all = || self.parts(node).iter().all(|&part| self.is_complete(part));
        match node.kind {
            Kind::Operator(Op::Foldl | Op::IsA | Op::Exists | Op::Instances) => false,
            Kind::Bits | Kind::List | Kind::Operator(Op::Cond) => all(),
            Kind::Operator(_) if node.len == 3 => all(),
            _ => true,
        }
    }

    /// Whether `variable` occurs anywhere in `value`.
    pub fn mentions(&self, value: Value, variable: Variable) -> bool {
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            if self.as_variable(value) == Some(variable) {
                return true;
            }
            if value.is_pending() && self.node(value).mask & variable.mask() != 0 {
                pending.extend(self.parts(self.node(value)));
            }
        }
        false
    }
}
