//! A record's `codegen` dag with its names resolved, which all of the record's intrinsics share.

use std::rc::Rc;

use super::{Callee, Code, CppFunction, Intrinsic, LaneKind, Operation, Origin, Scalar, StepId, Type};

pub(crate) enum Body {
    Generated(Script),
    /// Left to hand-written C++, after setting these variables. They are sorted by name.
    Custom(Vec<(String, String)>),
}

/// An index of a script's nodes.
pub(crate) type NodeId = usize;
/// An index of [`Intrinsic::code_types`], which hold all that depends on the parameter type.
pub(crate) type TypeId = usize;
/// A dag or an operand within the `codegen` dag, which is itself 0.
pub(crate) type PieceId = usize;

/// A node refers only to nodes before it.
#[derive(Default)]
pub(crate) struct Script {
    nodes: Vec<Entry>,
    result: NodeId,
    /// For each piece after the first, the dag that holds it and its position there.
    pieces: Vec<(PieceId, usize)>,
}

struct Entry {
    node: Node,
    /// The node that a `seq` puts before it.
    after: Option<NodeId>,
    /// None for an argument that has not been used.
    piece: Option<PieceId>,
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

    /// Whether it calls an intrinsic of LLVM IR.
    pub fn calls_llvm(&self) -> bool {
        self.nodes.iter().any(|entry| match &entry.node {
            Node::Call { usual, strict, .. } => {
                [usual].into_iter().chain(strict.as_deref()).any(|call| matches!(call, Call::Ir { .. }))
            }
            _ => false,
        })
    }

    /// Moves what has been added into a script of just that size, and keeps the room for the next.
    pub fn take(&mut self, result: NodeId) -> Self {
        Self { nodes: self.nodes.drain(..).collect(), result, pieces: self.pieces.drain(..).collect() }
    }

    pub fn push(&mut self, node: Node, piece: Option<PieceId>) -> NodeId {
        self.nodes.push(Entry { node, after: None, piece });
        self.nodes.len() - 1
    }

    /// Notes that a `$name` at `piece` stands for a node.
    pub fn note_use(&mut self, node: NodeId, piece: PieceId) {
        self.nodes[node].piece.get_or_insert(piece);
    }

    /// Numbers an operand of a dag.
    pub fn piece_in(&mut self, dag: PieceId, position: usize) -> PieceId {
        self.pieces.push((dag, position));
        self.pieces.len()
    }

    /// The positions of the operands that lead from the whole dag to a piece.
    pub fn path(&self, mut piece: PieceId) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some(&(dag, position)) = piece.checked_sub(1).and_then(|index| self.pieces.get(index)) {
            path.push(position);
            piece = dag;
        }
        path.reverse();
        path
    }

    /// Puts `earlier` before `later`, and before all that a nested `seq` has put before `later`.
    pub fn sequence(&mut self, earlier: NodeId, mut later: NodeId) {
        while let Some(before) = self.nodes[later].after {
            later = before;
        }
        self.nodes[later].after = Some(earlier);
    }

    /// The steps for one of the intrinsics that share this script.
    pub fn code(&self, intrinsic: &Intrinsic) -> Code {
        let type_at = |id: TypeId| &intrinsic.code_types[id].ty;
        let callee = |call: &Call| match call {
            Call::Cpp(function) => Callee::Cpp(function.clone()),
            Call::Ir { name, appends_kind, overloads } => Callee::Ir {
                name: name.clone(),
                kind: intrinsic.parameter_kind.filter(|_| *appends_kind),
                overloads: overloads.clone().map(|id| type_at(id).clone()).collect(),
            },
        };
        let mut code = Code::with_capacity(self.size() + 2);
        let mut steps: Vec<StepId> = Vec::with_capacity(self.size());
        for Entry { node, after, piece } in &self.nodes {
            let origin =
                Origin { piece: piece.unwrap_or(0), is_argument: matches!(node, Node::Argument { .. }) };
            let operation = match *node {
                Node::Argument { index, is_promoted } => {
                    argument(&mut code, intrinsic, index, is_promoted, origin)
                }
                Node::Literal(number) => Operation::Constant(Scalar::U32, number),
                Node::Type(ty) => Operation::Type(type_at(ty).clone()),
                Node::Fact(ty, of) => Operation::Constant(Scalar::U32, of(type_at(ty))),
                Node::Cast(value, to) => match (type_at(to), code.operation(steps[value])) {
                    (Type::Scalar(to), Operation::Constant(_, number)) => {
                        Operation::Constant(to.clone(), *number)
                    }
                    (Type::Scalar(to), _) => Operation::IntegerCast(steps[value], to.clone()),
                    _ => Operation::PointerCast(steps[value]),
                },
                Node::Address { pointer, ty, alignment } => {
                    let pointee = if let Type::Pointer { to, .. } = type_at(ty) { to } else { &Type::Void };
                    Operation::Address { pointer: steps[pointer], pointee: pointee.clone(), alignment }
                }
                Node::Call { ref usual, ref strict, ref operands } => Operation::Call {
                    callee: callee(usual),
                    strict: strict.as_deref().map(callee).map(Box::new),
                    operands: operands.iter().map(|&operand| steps[operand]).collect(),
                },
            };
            steps.push(code.push(operation, after.map(|node| steps[node]), origin));
        }
        code.result = steps[self.result];
        code
    }
}

/// The last of the operations that fetch an argument and widen it as LLVM's MVE intrinsics expect.
fn argument(
    code: &mut Code,
    intrinsic: &Intrinsic,
    index: usize,
    is_promoted: bool,
    origin: Origin,
) -> Operation {
    let argument = &intrinsic.arguments[index];
    let ty = &argument.typed.ty;
    let (is_pointer, is_immediate) = (matches!(ty, Type::Pointer { .. }), argument.immediate.is_some());
    let fetch = Operation::Argument { index, is_pointer, is_immediate };
    match ty {
        Type::Scalar(scalar) if is_promoted && scalar.kind != LaneKind::Float && scalar.bits < 32 => {
            Operation::IntegerCast(code.push(fetch, None, origin), Scalar::U32)
        }
        Type::Predicate { .. } if is_promoted => {
            let mask = Operation::IntegerCast(code.push(fetch, None, origin), Scalar::U32);
            let callee =
                Callee::Ir { name: "arm_mve_pred_i2v".into(), kind: None, overloads: vec![ty.clone()] };
            Operation::Call { callee, strict: None, operands: vec![code.push(mask, None, origin)] }
        }
        _ => fetch,
    }
}
