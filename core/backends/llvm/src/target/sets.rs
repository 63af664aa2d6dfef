//! Sets of registers, which are written with set operators, classes and tuples.

use super::{Mistake, Register, Spot};
use tdlab_backend::diagnostic::closest;
use tdlab_backend::intern::Set;
use tdlab_backend::point::Step;
use tdlab_backend::records::{Dag, Def, Value, ValueKind, ValueRef};

/// The deepest that set operators may nest.
const DEEPEST: usize = 64;
/// The most operators and sets that one class may be made from.
const MOST_STEPS: usize = 100_000;
/// The bounds of a `sequence` are below this.
const SEQUENCE_END: i64 = 1 << 30;
const OPERATORS: [&str; 10] =
    ["add", "sub", "and", "shl", "trunc", "rotl", "rotr", "decimate", "interleave", "sequence"];

/// What a set may refer to besides its own operands.
pub trait Scope<'a> {
    /// The members of a class, if they are known already.
    fn members(&self, class: Def<'a>) -> Option<&[Register]>;
    fn def_named(&mut self, name: &str) -> Option<Def<'a>>;
}

type Members = Result<Vec<Register>, Mistake>;

/// The members of the set at a field of a def, or at one element of that, in order.
pub fn members<'a>(
    def: Def<'a>,
    field: &'static str,
    element: Option<usize>,
    scope: &mut dyn Scope<'a>,
) -> Members {
    let mut sets = Sets { scope, steps: 0, depth: 0, def, field, path: Vec::new() };
    let value = def.read(field, "a set of registers", |it| Some(it).filter(|it| !it.is_unset()));
    let value = value.map_err(|error| Mistake::wrong_shape(def, error))?;
    match element.map(Step::Element).and_then(|step| Some((step.take(value)?, step))) {
        Some((value, step)) => sets.within(step, value),
        None => sets.members(value),
    }
}

struct Sets<'a, 's> {
    scope: &'s mut dyn Scope<'a>,
    steps: usize,
    depth: usize,
    /// The piece that is being read.
    def: Def<'a>,
    field: &'static str,
    path: Vec<Step<'static>>,
}

fn distinct(registers: impl IntoIterator<Item = Register>) -> Vec<Register> {
    let mut seen = Set::default();
    registers.into_iter().filter(|&register| seen.insert(register)).collect()
}

impl<'a> Sets<'a, '_> {
    fn error(&self, step: Option<Step<'static>>, problem: &str) -> Mistake {
        let spot = Spot::Piece(self.def.id(), self.field, self.path.iter().cloned().chain(step).collect());
        let message = format!("the members of `{}` cannot be listed: {problem}", self.def.name());
        Mistake::error("register-set", self.def, spot, message)
    }

    fn members(&mut self, value: ValueRef<'a>) -> Members {
        self.steps += 1;
        if self.depth > DEEPEST || self.steps > MOST_STEPS {
            return Err(self.error(
                None,
                &format!("they nest deeper than {DEEPEST}, or have more than {MOST_STEPS} parts"),
            ));
        }
        self.depth += 1;
        let members = match value.kind() {
            ValueKind::Def(def) => self.of_def(def),
            ValueKind::List(elements) => {
                self.each(Step::Element, 0, elements).map(|it| distinct(it.concat()))
            }
            ValueKind::Dag(dag) => self.of_dag(dag),
            _ => Err(self.error(None, &format!("`{}` is not a set of registers", value.abridged(40)))),
        };
        self.depth -= 1;
        members
    }

    fn within(&mut self, step: Step<'static>, value: ValueRef<'a>) -> Members {
        self.path.push(step);
        let members = self.members(value);
        self.path.pop();
        members
    }

    fn each(
        &mut self,
        step: fn(usize) -> Step<'static>,
        first: usize,
        values: impl Iterator<Item = ValueRef<'a>>,
    ) -> Result<Vec<Vec<Register>>, Mistake> {
        (first..).zip(values).map(|(place, value)| self.within(step(place), value)).collect()
    }

    /// Reads a field of another def, to which any mistake then belongs.
    fn elsewhere(
        &mut self,
        def: Def<'a>,
        field: &'static str,
        read: &dyn Fn(&mut Self, ValueRef<'a>) -> Members,
    ) -> Members {
        let Some(value) = def.get(field) else { return Ok(Vec::new()) };
        let before = (self.def, self.field, std::mem::take(&mut self.path));
        (self.def, self.field) = (def, field);
        let members = read(self, value);
        (self.def, self.field, self.path) = before;
        members
    }

    fn of_def(&mut self, def: Def<'a>) -> Members {
        if def.is_a("Register") {
            return Ok(vec![Register::Def(def.id())]);
        }
        if let Some(members) = self.scope.members(def) {
            return Ok(members.to_vec());
        }
        if def.is_a("RegisterTuples") {
            return self.elsewhere(def, "SubRegs", &|sets, lists| {
                let lists = sets.each(Step::Element, 0, lists.as_list().into_iter().flatten())?;
                let count = lists.iter().map(Vec::len).min().unwrap_or(0);
                Ok((0..count).map(|place| Register::Tuple(def.id(), place)).collect())
            });
        }
        match [("RegisterClass", "MemberList"), ("CalleeSavedRegs", "SaveList")]
            .iter()
            .find(|it| def.is_a(it.0))
        {
            Some((_, field)) => self.elsewhere(def, field, &Self::members),
            None => {
                Err(self.error(None, &format!("`{}` is neither a register nor a set of them", def.name())))
            }
        }
    }

    fn of_dag(&mut self, dag: Dag<'a>) -> Members {
        let operator = dag.operator().value.abridged(40);
        let operands: Vec<_> = dag.arguments().map(|argument| argument.value).collect();
        let all = |sets: &mut Self| sets.each(Step::Operand, 0, operands.iter().copied());
        match (operator.as_str(), &operands[..]) {
            ("add", _) | ("ops", []) => Ok(distinct(all(self)?.concat())),
            ("sub", [_, _, ..]) | ("and", [_, _]) => {
                let sets = all(self)?;
                let (others, keeps): (Set<_>, _) = (sets[1..].iter().flatten().collect(), operator == "and");
                Ok(sets[0].iter().copied().filter(|it| others.contains(it) == keeps).collect())
            }
            ("interleave", _) => {
                let sets = &all(self)?;
                let longest = sets.iter().map(Vec::len).max().unwrap_or(0);
                Ok(distinct(
                    (0..longest).flat_map(|at| sets.iter().filter_map(move |set| set.get(at).copied())),
                ))
            }
            ("sequence", [format, numbers @ ..]) => self.sequence(*format, numbers),
            ("shl" | "trunc" | "rotl" | "rotr" | "decimate", &[set, amount]) => {
                let members = self.within(Step::Operand(0), set)?;
                let members = amount.as_int().and_then(|amount| rearranged(&operator, members, amount));
                let problem = || format!("`{operator}` cannot take `{}`", amount.abridged(40));
                members.ok_or_else(|| self.error(Some(Step::Operand(1)), &problem()))
            }
            (known, _) if OPERATORS.contains(&known) => {
                let takes = match known {
                    "sub" => "two sets or more",
                    "and" => "two sets",
                    "sequence" => "a format and two bounds",
                    _ => "a set and a number",
                };
                Err(self.error(None, &format!("`{known}` takes {takes}")))
            }
            _ => Err(self
                .error(Some(Step::Operator), &format!("`{operator}` is no set operator"))
                .with_suggestion(closest(operator.as_bytes(), OPERATORS.map(str::as_bytes)))),
        }
    }

    fn sequence(&mut self, format: ValueRef<'a>, numbers: &[ValueRef<'a>]) -> Members {
        let numbers: Option<Vec<_>> = numbers.iter().map(|number| number.as_int()).collect();
        let (format, first, last, stride) = match (format.as_string(), numbers.as_deref()) {
            (Some(format), Some(&[first, last])) => (format, first, last, 1),
            (Some(format), Some(&[first, last, stride])) if stride != 0 => (format, first, last, stride),
            _ => return Err(self.error(None, "`sequence` takes a format, two bounds, and perhaps a stride")),
        };
        if let Some(place) = [first, last].iter().position(|bound| !(0..SEQUENCE_END).contains(bound)) {
            return Err(
                self.error(Some(Step::Operand(1 + place)), "a bound of `sequence` is from 0 to 2^30 - 1")
            );
        }
        // A negative stride leads away from the last bound, whichever that is.
        if stride < 0 && first != last {
            return Ok(Vec::new());
        }
        let mut members = Vec::new();
        for distance in (0..=(last - first).abs()).step_by(stride.saturating_abs().min(SEQUENCE_END) as usize)
        {
            let name = formatted(&format, first + distance * (last - first).signum());
            let missing = |sets: &Self| sets.error(None, &format!("there is no def `{name}`"));
            let def = self.scope.def_named(&name).ok_or_else(|| missing(self))?;
            members.extend(self.members(ValueRef::new(def.records(), Value::def(def.id())))?);
        }
        Ok(distinct(members))
    }
}

/// A name from a format of C's, such as `R%u` or `R%02d`.
fn formatted(format: &str, number: i64) -> String {
    let Some((before, rest)) = format.split_once('%') else { return format.into() };
    let (width, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let width = width.parse::<u8>().map_or(0, usize::from);
    match rest.split_at_checked(1) {
        Some(("x", after)) => format!("{before}{number:0width$x}{after}"),
        Some(("X", after)) => format!("{before}{number:0width$X}{after}"),
        Some((_, after)) => format!("{before}{number:0width$}{after}"),
        None => format.into(),
    }
}

fn rearranged(operator: &str, mut members: Vec<Register>, amount: i64) -> Option<Vec<Register>> {
    let length = members.len();
    let turn = amount.rem_euclid(length.max(1) as i64) as usize;
    match (operator, usize::try_from(amount)) {
        ("rotl", _) => members.rotate_left(turn),
        ("rotr", _) => members.rotate_right(turn),
        ("shl", Ok(amount)) => drop(members.drain(..amount.min(length))),
        ("trunc", Ok(amount)) => members.truncate(amount),
        ("decimate", Ok(amount @ 1..)) => members = members.into_iter().step_by(amount).collect(),
        _ => return None,
    }
    Some(members)
}
