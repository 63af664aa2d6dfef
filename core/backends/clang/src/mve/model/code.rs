//! One intrinsic's code generation, as a graph of steps, each of which becomes a C++ statement.

use std::rc::Rc;

use super::{LaneKind, PieceId, Scalar, Type};
use tdlab_backend::records::DefId;

/// An index of [`Code::steps`].
pub(crate) type StepId = usize;

/// A step refers only to steps before it.
pub(crate) struct Code {
    pub steps: Vec<Step>,
    pub result: StepId,
}

pub(crate) struct Step {
    pub operation: Operation,
    /// The step that a `seq` puts before this one.
    after: Option<StepId>,
    pub origin: Origin,
}

/// Where in the `codegen` dag a step comes from.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub piece: PieceId,
    /// Whether it fetches or widens an argument. The piece is then the first use of that.
    pub is_argument: bool,
}

pub(crate) enum Operation {
    Argument {
        index: usize,
        is_pointer: bool,
        is_immediate: bool,
    },
    Constant(Scalar, u32),
    Type(Type),
    IntegerCast(StepId, Scalar),
    PointerCast(StepId),
    Address {
        pointer: StepId,
        pointee: Type,
        alignment: u32,
    },
    /// `strict` is called instead where floating-point exceptions must be kept.
    Call {
        callee: Callee,
        strict: Option<Box<Callee>>,
        operands: Vec<StepId>,
    },
}

pub(crate) enum Callee {
    Cpp(Rc<CppFunction>),
    /// An intrinsic of LLVM IR, whose name may end in the letter of a kind.
    Ir {
        name: Rc<str>,
        kind: Option<LaneKind>,
        overloads: Vec<Type>,
    },
}

/// An `IRBuilderBase` record.
pub(crate) struct CppFunction {
    pub def: DefId,
    /// The text of the call, up to its first operand.
    pub prefix: String,
    /// The operands that are C++ integers rather than IR values, with their C++ types.
    pub integers: Vec<(i64, String)>,
}

impl CppFunction {
    pub fn integer_type(&self, position: usize) -> Option<&str> {
        self.integers.iter().rfind(|(index, _)| *index == position as i64).map(|(_, ty)| ty.as_str())
    }
}

impl Operation {
    /// Visits the steps whose IR values it reads. A call can be asked about another callee than its usual one.
    pub fn each_value(&self, instead: Option<&Callee>, visit: &mut dyn FnMut(StepId)) {
        match self {
            Self::Argument { .. } | Self::Constant(..) | Self::Type(_) => {}
            Self::IntegerCast(value, _) | Self::PointerCast(value) | Self::Address { pointer: value, .. } => {
                visit(*value);
            }
            Self::Call { callee, operands, .. } => {
                for (position, &operand) in operands.iter().enumerate() {
                    match instead.unwrap_or(callee) {
                        Callee::Cpp(function) if function.integer_type(position).is_some() => {}
                        _ => visit(operand),
                    }
                }
            }
        }
    }
}

impl Code {
    pub fn with_capacity(steps: usize) -> Self {
        Self { steps: Vec::with_capacity(steps), result: 0 }
    }

    pub fn push(&mut self, operation: Operation, after: Option<StepId>, origin: Origin) -> StepId {
        self.steps.push(Step { operation, after, origin });
        self.steps.len() - 1
    }

    pub fn operation(&self, step: StepId) -> &Operation {
        &self.steps[step].operation
    }

    /// The steps that the result needs, each after those that it needs in turn.
    pub fn schedule(&self) -> Vec<StepId> {
        #[derive(Clone, Copy)]
        enum State {
            New,
            Waiting,
            Placed,
        }
        let mut states = vec![State::New; self.steps.len()];
        let (mut order, mut pending) = (Vec::new(), vec![self.result]);
        while let Some(step) = pending.pop() {
            match states[step] {
                State::New => {
                    states[step] = State::Waiting;
                    pending.push(step);
                    let start = pending.len();
                    pending.extend(self.steps[step].after);
                    self.operation(step).each_value(None, &mut |value| pending.push(value));
                    pending[start..].reverse();
                }
                State::Waiting => {
                    states[step] = State::Placed;
                    order.push(step);
                }
                State::Placed => {}
            }
        }
        order
    }
}
