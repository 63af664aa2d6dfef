//! What a `Predicate` asks of a set of features, in the assembler and in the compiler.

use tdlab_backend::records::{Def, ValueRef};

use super::{FeatureSet, Subtargets};

/// The deepest that a condition is read.
const DEEPEST: usize = 32;
/// The elements and bytes of the largest dag that is read. Real ones have a few hundred.
const LARGEST: usize = 20_000;

/// Whether a condition is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    No,
    /// C++ decides, from more than the features.
    Unknown,
    Yes,
}

/// A predicate, as far as it is about features.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// A feature, by its place in [`Subtargets::features`].
    Feature(usize),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// C++ that is not a feature's getter, or a dag that LLVM would refuse.
    Unknown,
}

impl Condition {
    pub const ALWAYS: Self = Self::All(Vec::new());
    const NEVER: Self = Self::Any(Vec::new());

    pub fn holds(&self, features: &FeatureSet) -> Holds {
        match self {
            Self::Feature(feature) if features.contains(*feature) => Holds::Yes,
            Self::Feature(_) => Holds::No,
            Self::Not(inner) => match inner.holds(features) {
                Holds::No => Holds::Yes,
                Holds::Unknown => Holds::Unknown,
                Holds::Yes => Holds::No,
            },
            Self::All(parts) => parts.iter().map(|part| part.holds(features)).min().unwrap_or(Holds::Yes),
            Self::Any(parts) => parts.iter().map(|part| part.holds(features)).max().unwrap_or(Holds::No),
            Self::Unknown => Holds::Unknown,
        }
    }
}

impl Subtargets {
    /// What the assembler and the disassembler test for a predicate. None if they ignore it.
    pub fn assembler_condition(&self, predicate: Def<'_>) -> Option<Condition> {
        predicate.get("AssemblerMatcherPredicate")?.as_int().filter(|&is_on| is_on != 0)?;
        let dag = predicate.get("AssemblerCondDag").filter(|dag| dag.as_dag().is_some())?;
        let is_small = predicate.records().size_of(dag.raw()) <= LARGEST;
        Some(if is_small { self.of_dag(dag, 0) } else { Condition::Unknown })
    }

    /// What the compiler tests for a predicate. Of its C++, only `!`, `&&`, `||`, `true`, `false` and the
    /// getters that LLVM makes for features are understood.
    pub fn compiler_condition(&self, predicate: Def<'_>) -> Condition {
        let code = predicate.get("CondString").and_then(ValueRef::as_string).unwrap_or_default();
        if code.trim().is_empty() { Condition::ALWAYS } else { self.of_code(&code, 0) }
    }

    /// The assembler's condition if the predicate has one, and otherwise the compiler's.
    pub fn condition(&self, predicate: Def<'_>) -> Condition {
        self.assembler_condition(predicate).unwrap_or_else(|| self.compiler_condition(predicate))
    }

    fn of_dag(&self, value: ValueRef<'_>, depth: usize) -> Condition {
        let Some(dag) = value.as_dag().filter(|_| depth < DEEPEST) else {
            let feature = value.as_def().and_then(|def| self.place_of(def.id()));
            return feature.map_or(Condition::Unknown, Condition::Feature);
        };
        let mut parts: Vec<_> = dag.arguments().map(|part| self.of_dag(part.value, depth + 1)).collect();
        match dag.operator().value.as_def().map(Def::name_bytes) {
            Some(b"all_of") => Condition::All(parts),
            Some(b"any_of") => Condition::Any(parts),
            Some(b"not") if parts.len() == 1 => Condition::Not(Box::new(parts.remove(0))),
            _ => Condition::Unknown,
        }
    }

    fn of_code(&self, code: &str, depth: usize) -> Condition {
        let code = code.trim();
        // These bind less tightly than `||`, or could hide a bracket.
        if depth > DEEPEST || split(code, "?").len() > 1 || code.contains(['"', '\'', '/']) {
            return Condition::Unknown;
        }
        for (operator, join) in [("||", Condition::Any as fn(_) -> _), ("&&", Condition::All)] {
            let parts = split(code, operator);
            if parts.len() > 1 {
                return join(parts.into_iter().map(|part| self.of_code(part, depth + 1)).collect());
            }
        }
        if let Some(rest) = code.strip_prefix('!') {
            return Condition::Not(Box::new(self.of_code(rest, depth + 1)));
        }
        if let Some(inner) = unbracketed(code) {
            return self.of_code(inner, depth + 1);
        }
        match code {
            "true" | "1" => Condition::ALWAYS,
            "false" | "0" => Condition::NEVER,
            _ => self.of_getter(code).unwrap_or(Condition::Unknown),
        }
    }

    /// `Subtarget->hasMul()`, where features set the member `HasMul` to `true`, or all to `false`.
    fn of_getter(&self, code: &str) -> Option<Condition> {
        let (first, rest) = code.strip_prefix("Subtarget->")?.strip_suffix("()")?.split_at_checked(1)?;
        let is_member = |member: &str| {
            member.split_at_checked(1).is_some_and(|it| it.1 == rest && it.0.to_ascii_lowercase() == first)
        };
        let setters: Vec<_> =
            self.features.iter().enumerate().filter(|(_, it)| is_member(&it.member)).collect();
        let value = &setters.first()?.1.value;
        let is_set = Condition::Any(setters.iter().map(|&(place, _)| Condition::Feature(place)).collect());
        match value.as_str() {
            _ if setters.iter().any(|(_, it)| it.value != *value) => None,
            "true" => Some(is_set),
            "false" => Some(Condition::Not(Box::new(is_set))),
            _ => None,
        }
    }
}

/// The pieces of some C++ between the uses of an operator that no brackets enclose.
fn split<'a>(code: &'a str, operator: &str) -> Vec<&'a str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, character) in code.char_indices() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 && at >= start && code[at..].starts_with(operator) => {
                pieces.push(&code[start..at]);
                start = at + operator.len();
            }
            _ => {}
        }
    }
    pieces.push(&code[start..]);
    pieces
}

/// What lies between the brackets, if one pair encloses all of some C++.
fn unbracketed(code: &str) -> Option<&str> {
    let inner = code.strip_prefix('(')?.strip_suffix(')')?;
    let mut depths = inner.chars().scan(0, |depth, character| {
        *depth += i32::from(character == '(') - i32::from(character == ')');
        Some(*depth)
    });
    depths.all(|depth| depth >= 0).then_some(inner)
}
