//! Evaluates the C++ that constraints are commonly written in. Any other has no value.

use std::cmp::Ordering;
use std::rc::Rc;

use super::ty::Ty;

/// The bytes of an expression, which also bound how deep it is nested.
const LONGEST: usize = 400;

#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Type(Ty),
    Attribute(Rc<Facts>),
}

/// What C++ can ask of an attribute.
#[derive(Debug)]
pub struct Facts {
    pub class: String,
    /// An integer's value, or an array's length.
    pub number: i64,
    pub ty: Option<Ty>,
    /// What each element of an array is.
    pub element: Option<Value>,
}

/// C++ without its spaces and without the two namespaces that it may or may not spell.
pub fn bare_cpp(cpp: &str) -> String {
    let joined: String = cpp.split_whitespace().collect();
    let bare =
        ["::llvm::", "::mlir::", "llvm::", "mlir::"].iter().fold(joined, |text, it| text.replace(it, ""));
    bare.replace("<::", "<").trim_start_matches("::").into()
}

/// The type that the C++ of a `TypesMatchWith` makes of another.
pub fn transform(cpp: &str, from: &Ty) -> Option<Ty> {
    match Expression::read(&bare_cpp(cpp)).evaluate(&Value::Type(from.clone()))? {
        Value::Type(ty) => Some(ty),
        _ => None,
    }
}

/// Whether any holds, where some may be unknown.
pub fn any(truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut outcome = Some(false);
    for truth in truths {
        match truth {
            Some(true) => return truth,
            Some(false) => {}
            None => outcome = None,
        }
    }
    outcome
}

pub fn all(truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    any(truths.map(|truth| truth.map(|it| !it))).map(|it| !it)
}

/// The positions of the bytes that no bracket encloses, with the outermost brackets that open.
fn outermost(text: &str) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    text.char_indices().filter_map(move |(at, c)| {
        let is_outside = depth == 0;
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        is_outside.then_some(at)
    })
}

fn split<'a>(text: &'a str, operator: &str) -> Option<(&'a str, &'a str)> {
    let at = outermost(text).find(|&at| text[at..].starts_with(operator))?;
    Some((&text[..at], &text[at + operator.len()..]))
}

pub enum Expression {
    /// `$_self`
    Subject,
    Constant(Value),
    Or(Box<[Self; 2]>),
    And(Box<[Self; 2]>),
    Not(Box<Self>),
    Compare(Box<Self>, &'static str, i64),
    Method(Box<Self>, String, Option<i64>),
    Isa(Box<Self>, Vec<String>),
    Cast(Box<Self>, String),
    Function(Box<Self>, String),
    Unknown,
}

impl Expression {
    /// Reads some [`bare_cpp`].
    pub fn read(bare: &str) -> Self {
        match bare {
            "$_self" => return Self::Subject,
            "true" | "false" => return Self::Constant(Value::Bool(bare == "true")),
            _ if bare.len() > LONGEST => return Self::Unknown,
            _ => {}
        }
        let sides =
            |operator| split(bare, operator).map(|(left, right)| Box::new([left, right].map(Self::read)));
        // The angles of a template are no comparison, so the right side must be a number.
        let comparison = |operator: &'static str| {
            let (left, right) = bare.rsplit_once(operator)?;
            let right = right.parse().ok()?;
            Some(Self::Compare(Self::read(left).into(), operator, right))
        };
        (sides("||").map(Self::Or))
            .or_else(|| sides("&&").map(Self::And))
            .or_else(|| ["==", "!=", ">=", "<=", ">", "<"].into_iter().find_map(comparison))
            .or_else(|| Some(Self::Not(Self::read(bare.strip_prefix('!')?).into())))
            .or_else(|| Self::read_call(bare))
            .unwrap_or(Self::Unknown)
    }

    fn read_call(bare: &str) -> Option<Self> {
        let open = outermost(bare).last()?;
        let (callee, argument) = (&bare[..open], bare[open..].strip_prefix('(')?.strip_suffix(')')?);
        if let Some(dot) = outermost(callee).filter(|&at| callee[at..].starts_with('.')).last() {
            let number = if argument.is_empty() { None } else { Some(argument.parse().ok()?) };
            return Some(Self::Method(Self::read(&callee[..dot]).into(), callee[dot + 1..].into(), number));
        }
        let argument = Self::read(argument);
        Some(match callee.strip_suffix('>').and_then(|it| it.split_once('<')) {
            Some(("isa", classes)) => {
                Self::Isa(argument.into(), classes.split(',').map(String::from).collect())
            }
            Some(("cast", class)) => Self::Cast(argument.into(), class.into()),
            _ if callee.is_empty() => argument,
            _ => Self::Function(argument.into(), callee.into()),
        })
    }

    pub fn truth(&self, subject: &Value) -> Option<bool> {
        if let Value::Bool(truth) = self.evaluate(subject)? { Some(truth) } else { None }
    }

    pub fn evaluate(&self, subject: &Value) -> Option<Value> {
        match self {
            Self::Subject => Some(subject.clone()),
            Self::Constant(value) => Some(value.clone()),
            Self::Or(sides) => any(sides.iter().map(|it| it.truth(subject))).map(Value::Bool),
            Self::And(sides) => all(sides.iter().map(|it| it.truth(subject))).map(Value::Bool),
            Self::Not(inner) => inner.truth(subject).map(|it| Value::Bool(!it)),
            Self::Compare(left, operator, right) => {
                let Value::Int(left) = left.evaluate(subject)? else { return None };
                Some(Value::Bool(match left.cmp(right) {
                    order if *operator == "!=" => order.is_ne(),
                    Ordering::Less => operator.contains('<'),
                    Ordering::Equal => operator.contains('='),
                    Ordering::Greater => operator.contains('>'),
                }))
            }
            Self::Method(receiver, name, number) => method(receiver.evaluate(subject)?, name, *number),
            Self::Isa(inner, classes) => {
                let value = inner.evaluate(subject)?;
                any(classes.iter().map(|class| is_a(&value, class))).map(Value::Bool)
            }
            Self::Cast(inner, class) => inner.evaluate(subject).filter(|it| is_a(it, class) == Some(true)),
            Self::Function(inner, name) => match inner.evaluate(subject)? {
                Value::Type(ty) => function(name, ty).map(Value::Type),
                _ => None,
            },
            Self::Unknown => None,
        }
    }
}

fn function(name: &str, ty: Ty) -> Option<Ty> {
    match (name, ty) {
        (_, Ty::Other(_)) => None,
        ("getElementTypeOrSelf", Ty::Shaped(.., element)) => Some((*element).clone()),
        ("getElementTypeOrSelf", ty) => Some(ty),
        ("getI1SameShape", ty) => Some(ty.with_element(Ty::I1)),
        _ => None,
    }
}

fn is_a(value: &Value, class: &str) -> Option<bool> {
    match value {
        Value::Type(ty) => ty.is_a(class),
        Value::Attribute(facts) => {
            let is_base = class == "DenseArrayAttr" && facts.class.starts_with("Dense");
            (facts.class == class || is_base).then_some(true)
        }
        _ => None,
    }
}

fn method(receiver: Value, name: &str, number: Option<i64>) -> Option<Value> {
    Some(match (receiver, name) {
        (Value::Type(ty), "getElementType") => Value::Type(ty.element()?.clone()),
        (Value::Type(ty), "getRank") => Value::Int(ty.shape()?.len() as i64),
        (Value::Type(ty), "getNumElements") => Value::Int(ty.shape()?.iter().product()),
        (Value::Type(ty), "getWidth" | "getIntOrFloatBitWidth") => Value::Int(ty.width()?),
        (Value::Type(ty), _) => Value::Bool(ty.is(name, number)?),
        (Value::Attribute(facts), "getType") => Value::Type(facts.ty.clone()?),
        (Value::Attribute(facts), "getValue") if facts.class == "TypeAttr" => Value::Type(facts.ty.clone()?),
        (Value::Attribute(facts), "getInt" | "getValue" | "size") => Value::Int(facts.number),
        (Value::Int(number), "isNegative") => Value::Bool(number < 0),
        (Value::Int(number), "isStrictlyPositive") => Value::Bool(number > 0),
        (Value::Int(number), "isPowerOf2") => Value::Bool(number.count_ones() == 1),
        _ => return None,
    })
}
