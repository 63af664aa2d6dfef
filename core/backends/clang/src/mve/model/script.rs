//! A record's `codegen` dag with its names resolved, which all of the record's intrinsics share.

use std::rc::Rc;

use super::{Callee, Code, CppFunction, Intrinsic, LaneKind, Operation, Scalar, StepId, Type};

pub(crate) enum Body {
    Generated(Script),
    /// Left to hand-written C++, after setting these variables. They are sorted by name.
    Custom(Vec<(String, String)>),
}

/// An index of a script's nodes.
pub(crate) type NodeId = usize;
/// An index of [`Intrinsic::code_types`], which hold all that depends on the parameter type.
pub(crate) type TypeId = usize;

/// A node refers only to nodes before it.
#[derive(Default)]
pub(crate) struct Script {
    /// Each with the node that a `seq` puts before it.
    nodes: Vec<(Node, Option<NodeId>)>,
    result: NodeId,
}

pub(crate) enum Node {
    Argument {
        index: usize,
        is_promoted: bool,
    },
    Literal(u32),
    Type(TypeId),
    /// A constant that says something of a number type.
    Fact(TypeId, fn(&Type) -> u32),
    /// To an integer or pointer type.
    Cast(NodeId, TypeId),
    /// `ty` is that of the pointer.
    Address {
        pointer: NodeId,
        ty: TypeId,
        alignment: u32,
    },
    Call {
        usual: Call,
        strict: Option<Box<Call>>,
        operands: Vec<NodeId>,
    },
}

pub(crate) enum Call {
    Cpp(Rc<CppFunction>),
    Ir { name: Rc<str>, appends_kind: bool, overloads: std::ops::Range<TypeId> },
}

impl Script {
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// Gives back the room that was kept for more nodes.
    pub fn finish(&mut self, result: NodeId) {
        self.result = result;
        self.nodes.shrink_to_fit();
    }

    pub fn push(&mut self, node: Node) -> NodeId {
        self.nodes.push((node, None));
        self.nodes.len() - 1
    }

    /// Puts `earlier` before `later`, and before all that a nested `seq` has put before `later`.
    pub fn sequence(&mut self, earlier: NodeId, mut later: NodeId) {
        while let (_, Some(before)) = self.nodes[later] {
            later = before;
        }
        self.nodes[later].1 = Some(earlier);
    }

    /// The steps for one of the intrinsics that share this script.
    pub fn code(&self, intrinsic: &Intrinsic) -> Code {
        let types = &intrinsic.code_types;
        let callee = |call: &Call| match call {
            Call::Cpp(function) => Callee::Cpp(function.clone()),
            Call::Ir { name, appends_kind, overloads } => Callee::Ir {
                name: name.clone(),
                kind: intrinsic.parameter_kind.filter(|_| *appends_kind),
                overloads: types[overloads.clone()].into(),
            },
        };
        let mut code = Code::with_capacity(self.size() + 2);
        let mut steps: Vec<StepId> = Vec::with_capacity(self.size());
        for (node, after) in &self.nodes {
            let operation = match *node {
                Node::Argument { index, is_promoted } => argument(&mut code, intrinsic, index, is_promoted),
                Node::Literal(number) => Operation::Constant(Scalar::U32, number),
                Node::Type(ty) => Operation::Type(types[ty].clone()),
                Node::Fact(ty, of) => Operation::Constant(Scalar::U32, of(&types[ty])),
                Node::Cast(value, to) => match (&types[to], code.operation(steps[value])) {
                    (Type::Scalar(to), Operation::Constant(_, number)) => {
                        Operation::Constant(to.clone(), *number)
                    }
                    (Type::Scalar(to), _) => Operation::IntegerCast(steps[value], to.clone()),
                    _ => Operation::PointerCast(steps[value]),
                },
                Node::Address { pointer, ty, alignment } => {
                    let pointee = if let Type::Pointer { to, .. } = &types[ty] { to } else { &Type::Void };
                    Operation::Address { pointer: steps[pointer], pointee: pointee.clone(), alignment }
                }
                Node::Call { ref usual, ref strict, ref operands } => Operation::Call {
                    callee: callee(usual),
                    strict: strict.as_deref().map(callee).map(Box::new),
                    operands: operands.iter().map(|&operand| steps[operand]).collect(),
                },
            };
            steps.push(code.push(operation, after.map(|node| steps[node])));
        }
        code.result = steps[self.result];
        code
    }
}

/// The last of the operations that fetch an argument and widen it as LLVM's MVE intrinsics expect.
fn argument(code: &mut Code, intrinsic: &Intrinsic, index: usize, is_promoted: bool) -> Operation {
    let argument = &intrinsic.arguments[index];
    let ty = &argument.typed.ty;
    let (is_pointer, is_immediate) = (matches!(ty, Type::Pointer { .. }), argument.immediate.is_some());
    let fetch = Operation::Argument { index, is_pointer, is_immediate };
    match ty {
        Type::Scalar(scalar) if is_promoted && scalar.kind != LaneKind::Float && scalar.bits < 32 => {
            Operation::IntegerCast(code.push(fetch, None), Scalar::U32)
        }
        Type::Predicate { .. } if is_promoted => {
            let mask = Operation::IntegerCast(code.push(fetch, None), Scalar::U32);
            let callee =
                Callee::Ir { name: "arm_mve_pred_i2v".into(), kind: None, overloads: vec![ty.clone()] };
            Operation::Call { callee, strict: None, operands: vec![code.push(mask, None)] }
        }
        _ => fetch,
    }
}
