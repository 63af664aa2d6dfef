//! The operands of one call in a dag, taken as what the call needs, or else refused in words.

use tdlab_backend::point::Step;

use super::types::{IrType, Lane};
use super::value::{Address, Given, Value};
use crate::mve::mistake::{Culprit, Mistake};

/// Why a step gives nothing that is known.
pub(super) enum Stop {
    /// An operand is not known, and the reason has been given.
    Unknown,
    /// A sentence on what is not modelled, or not at hand.
    Gap(String),
    /// Its culprits are paths from the step's own piece of the dag.
    Mistake(Box<Mistake>),
}

pub(super) type Built<T> = Result<T, Stop>;

impl Stop {
    /// A warning on the piece that `path` leads to.
    pub fn warning(code: &'static str, problem: String, path: &[Step<'static>]) -> Self {
        let mut mistake = Mistake::warning(code, problem);
        mistake.culprits.push(Culprit::Piece(path.into()));
        Self::Mistake(mistake)
    }

    /// Adds what differs from one parameter type to the next.
    pub fn with_detail(mut self, detail: String) -> Self {
        if let Self::Mistake(mistake) = &mut self {
            mistake.detail = Some(detail);
        }
        self
    }

    pub fn with_help(mut self, help: Option<&str>) -> Self {
        if let Self::Mistake(mistake) = &mut self {
            mistake.help = help.map(String::from);
        }
        self
    }
}

pub(super) struct Operands<'a> {
    /// Spells the operator.
    pub operator: &'a dyn Fn() -> String,
    pub given: Vec<Given>,
    /// For each that is a splat, what to try if its lanes are of the wrong width.
    pub splats: Vec<Option<&'static str>>,
}

impl Operands<'_> {
    fn at(&self, position: usize) -> Built<&Given> {
        self.given.get(position).filter(|given| !matches!(given, Given::Unknown)).ok_or(Stop::Unknown)
    }

    /// Refuses an operand, which should have been as `wanted` says.
    pub fn refuse(&self, position: usize, wanted: &str) -> Stop {
        let Ok(given) = self.at(position) else { return Stop::Unknown };
        let fault = if matches!(given, Given::Value(_)) { "has the wrong type" } else { "is wrong" };
        let problem = format!("operand {} of `{}` {fault}", position + 1, (self.operator)());
        Stop::warning("mve-operand-type", problem, &[Step::Operand(position)])
            .with_detail(format!("it is {}, and must be {wanted}", describe(given)))
    }

    pub fn value(&self, position: usize) -> Built<&Value> {
        match self.at(position)? {
            Given::Value(value) if value.ty != IrType::Void => Ok(value),
            Given::Integer(_) => Err(Stop::Gap(format!(
                "`{}` is given a C++ integer as operand {}, which tdlab does not model",
                (self.operator)(),
                position + 1
            ))),
            Given::Address(_) => Err(self.refuse(position, "a value").with_help(Some(
                "read it with `load`, or take the pointer with a conversion such as `Ptr<Scalar>`",
            ))),
            _ => Err(self.refuse(position, "a value")),
        }
    }

    /// A value of just this type.
    pub fn value_of(&self, position: usize, wanted: &IrType) -> Built<&Value> {
        let value = self.value(position)?;
        if value.ty == *wanted {
            return Ok(value);
        }
        let help = remedy(&value.ty, wanted, self.splats[position]);
        Err(self.refuse(position, &format!("`{wanted}`")).with_help(help))
    }

    /// The operands at `first` and after it, which must have one type.
    pub fn alike(&self, first: usize) -> Built<(&Value, &Value)> {
        let (left, right) = (self.value(first)?, self.value(first + 1)?);
        let lacks_splat = matches!((&left.ty, &right.ty), (IrType::Scalar(_), IrType::Vector(..)));
        if lacks_splat || self.splats[first].is_some() {
            self.value_of(first, &right.ty)?;
        }
        Ok((left, self.value_of(first + 1, &left.ty)?))
    }

    /// A scalar or a vector of numbers.
    pub fn numbers(&self, position: usize) -> Built<(&Value, Lane)> {
        let value = self.value(position)?;
        let lane = value.ty.lane().filter(|&lane| lane != Lane::Pointer);
        let help = matches!(value.ty, IrType::Struct(_)).then_some(SEVERAL);
        Ok((value, lane.ok_or_else(|| self.refuse(position, "a number or a vector").with_help(help))?))
    }

    /// A vector, with the count and the type of its lanes.
    pub fn vector(&self, position: usize) -> Built<(&Value, u32, Lane)> {
        match self.value(position)? {
            value @ &Value { ty: IrType::Vector(count, lane), .. } => Ok((value, count, lane)),
            _ => Err(self.refuse(position, "a vector")),
        }
    }

    /// The number of a lane, which may be a C++ integer or a value.
    pub fn index(&self, position: usize) -> Built<Value> {
        match self.at(position)? {
            Given::Integer(number) => Ok(Value::number(IrType::integer(64), (*number).into())),
            Given::Value(value @ Value { ty: IrType::Scalar(Lane::Integer(_)), .. }) => Ok(value.clone()),
            _ => Err(self.refuse(position, "an integer")),
        }
    }

    pub fn integer(&self, position: usize) -> Built<u64> {
        match self.at(position)? {
            Given::Integer(number) => Ok(*number),
            _ => Err(self
                .refuse(position, "a C++ integer")
                .with_help(Some("list it in the operator's `special_params`, as an `IRBuilderIntParam`"))),
        }
    }

    pub fn ty(&self, position: usize) -> Built<&IrType> {
        match self.at(position)? {
            Given::Type(ty) => Ok(ty),
            _ => Err(self.refuse(position, "a type, such as `Vector`")),
        }
    }

    /// A pointer, with the type that it points to and its alignment.
    pub fn address(&self, position: usize) -> Built<(&Value, &IrType, u32)> {
        match self.at(position)? {
            Given::Address(Address { pointer, target: Some((ty, alignment)), .. }) => {
                Ok((pointer, ty, *alignment))
            }
            Given::Address(_) => {
                Err(Stop::Gap("tdlab does not model an access to `void` or to a struct".into()))
            }
            _ => Err(self
                .refuse(position, "an address")
                .with_help(Some("pass a pointer argument, or write `(address (Ptr<Vector> $p), 4)`"))),
        }
    }

    /// Takes the bare pointer out of each pointer argument.
    pub fn with_bare_pointers(mut self) -> Self {
        for given in &mut self.given {
            if let Given::Address(Address { pointer, is_argument: true, .. }) = given {
                *given = Given::Value(pointer.clone());
            }
        }
        self
    }
}

pub(super) fn describe(given: &Given) -> String {
    match given {
        Given::Value(value) => format!("`{}`", value.ty),
        Given::Type(ty) => format!("the type `{ty}`"),
        Given::Address(_) => "an address".into(),
        Given::Integer(number) => number.to_string(),
        Given::Unknown => "not known".into(),
    }
}

const SEVERAL: &str = "the call has several results; pick one with `xval`";

/// How a value of one type usually becomes one of another. `splat` is the advice if it is a splat.
pub(super) fn remedy(found: &IrType, wanted: &IrType, splat: Option<&'static str>) -> Option<&'static str> {
    use IrType::{Scalar, Struct, Vector};
    use Lane::Integer;
    Some(match (found, wanted) {
        (Struct(_), _) => SEVERAL,
        (Vector(_, Integer(1)), Vector(_, Integer(1))) => {
            "a predicate has a bit for each lane; `PredOf<...>` and `DblPredicate` give other counts"
        }
        (Vector(_, Integer(1)), Scalar(Integer(16))) => {
            "pack the lanes with `(u16 (IRInt<\"pred_v2i\", [Predicate]> ...))`"
        }
        (Vector(_, Integer(1)), _) | (_, Vector(_, Integer(1))) => return None,
        (Scalar(Lane::Pointer), _) | (_, Scalar(Integer(1))) => return None,
        (Scalar(_), Vector(..)) => "`(splat ...)` copies a number into every lane",
        (Scalar(Integer(_)), Scalar(Integer(_))) => {
            "a type converts an integer, as in `(Scalar ...)` or `(u32 ...)`"
        }
        (Vector(lanes, _), Vector(others, _)) if lanes != others => splat?,
        (Vector(..), Vector(..)) if found.bits() == wanted.bits() => {
            "`bitcast` keeps the bits and changes the type"
        }
        _ => return None,
    })
}
