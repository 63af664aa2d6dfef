//! A constraint's predicate as a tree that can be tried on a type or an attribute.

use tdlab_backend::records::{Def, ValueRef};

use super::expression::{Expression, Value, all, any, bare_cpp};
use super::ty::Ty;
use crate::ods::model::elements;

/// Predicates share their parts, so a few lines can describe a vast tree.
const MOST_NODES: usize = 500;
const DEEPEST: usize = 32;
/// The numbers in a predicate that are tried as widths, lengths and ranks.
const MOST_NUMBERS: usize = 6;

pub enum Test {
    /// An expression, with its text.
    Cpp(Expression, String),
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    /// A test of what some C++ makes of the subject, such as its element type.
    Of(Expression, Box<Test>),
    /// A test of each element of an array.
    Each(Box<Test>),
    Unknown,
}

impl Test {
    pub fn of(constraint: Def<'_>) -> Self {
        let (predicate, mut nodes) = (constraint.get("predicate").and_then(ValueRef::as_def), 0);
        predicate.and_then(|it| read(it, 0, &mut nodes)).unwrap_or(Self::Unknown)
    }

    /// None if it depends on C++ that is not understood.
    pub fn admits(&self, ty: &Ty) -> Option<bool> {
        self.holds(&Value::Type(ty.clone()))
    }

    pub(super) fn holds(&self, subject: &Value) -> Option<bool> {
        match self {
            Self::Cpp(expression, _) => expression.truth(subject),
            Self::All(tests) => all(tests.iter().map(|test| test.holds(subject))),
            Self::Any(tests) => any(tests.iter().map(|test| test.holds(subject))),
            Self::Not(test) => test.holds(subject).map(|it| !it),
            Self::Of(expression, test) => test.holds(&expression.evaluate(subject)?),
            Self::Each(test) => match subject {
                Value::Attribute(facts) => test.holds(facts.element.as_ref()?),
                _ => None,
            },
            Self::Unknown => None,
        }
    }

    /// The first few numbers that it mentions.
    pub fn numbers(&self) -> Vec<i64> {
        let (mut numbers, mut tests) = (Vec::new(), vec![self]);
        while let Some(test) = tests.pop().filter(|_| numbers.len() < MOST_NUMBERS) {
            match test {
                Self::Cpp(_, bare) => {
                    let words = bare.split(|c: char| !c.is_ascii_alphanumeric());
                    for number in words.filter_map(|word| word.parse::<u16>().ok()).map(i64::from) {
                        numbers.extend((!numbers.contains(&number)).then_some(number));
                    }
                }
                Self::All(inner) | Self::Any(inner) => tests.extend(inner.iter().rev()),
                Self::Not(inner) | Self::Of(_, inner) | Self::Each(inner) => tests.push(inner),
                Self::Unknown => {}
            }
        }
        numbers.truncate(MOST_NUMBERS);
        numbers
    }
}

fn read(predicate: Def<'_>, depth: usize, nodes: &mut usize) -> Option<Test> {
    *nodes += 1;
    if *nodes > MOST_NODES || depth > DEEPEST {
        return None;
    }
    let bare = |field| predicate.text(field).map(|it| bare_cpp(&it));
    if let Some(cpp) = bare("predExpr") {
        return Some(Test::Cpp(Expression::read(&cpp), cpp));
    }
    let children = elements(predicate, "children").filter_map(ValueRef::as_def);
    let mut children: Vec<_> =
        children.map(|it| read(it, depth + 1, nodes).unwrap_or(Test::Unknown)).collect();
    Some(match predicate.get("kind")?.as_def()?.name_bytes() {
        b"PredCombinerAnd" => Test::All(children),
        b"PredCombinerOr" => Test::Any(children),
        b"PredCombinerNot" => Test::Not(children.pop()?.into()),
        b"PredCombinerSubstLeaves" if bare("pattern")? == "$_self" => {
            Test::Of(Expression::read(&bare("replacement")?), children.pop()?.into())
        }
        // MLIR's containers wrap the test of their elements in a lambda, whose parameter is the subject.
        b"PredCombinerConcat" => {
            let Test::Of(_, test) = children.pop()? else { return None };
            match bare("prefix")?.starts_with("all_of(cast<ArrayAttr>($_self),") {
                true => Test::Each(test),
                false => Test::Of(Expression::read(bare("suffix")?.strip_prefix(";}")?), test),
            }
        }
        _ => return None,
    })
}
