//! Register classes, whose members are written with set operators and tuples.

use super::{ModalType, read};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::Set;
use tdlab_backend::records::{Dag, Def, DefId, Value, ValueKind, ValueRef};
use tdlab_backend::source::Sources;
use tdlab_backend::{Reading, point};

/// The deepest that set operators may nest.
const DEEPEST: usize = 64;
/// The most operators and sets that one class may be made from.
const MOST_STEPS: usize = 100_000;

/// A member of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    Def(DefId),
    /// The register that a `RegisterTuples` makes from the members at this place in its lists.
    Tuple(DefId, usize),
}

/// A def of class `RegisterClass`.
pub struct RegisterClass {
    pub types: Vec<ModalType>,
    /// In allocation order.
    pub members: Vec<Register>,
    /// Why the types or the members could not be read.
    pub error: Option<Diagnostic>,
}

impl RegisterClass {
    pub(super) fn read<'a>(def: Def<'a>, reading: &mut Reading<'a, '_, Self>, sources: &Sources) -> Self {
        let types = def.defs("RegTypes").and_then(|types| types.into_iter().map(read::modal_type).collect());
        let members = def.dag("MemberList").and_then(|list| {
            Sets { reading, steps: 0 }.members(list.value(), 0).map_err(|problem| {
                let span = point::field(sources, def, "MemberList", &[]).map_or(def.span(), |it| it.span);
                let message = format!("the members of `{}` cannot be listed: {problem}", def.name());
                Diagnostic::error("register-set", span, message)
                    .with_record(def.name())
                    .with_note(def.span(), format!("`{}` is defined here", def.name()))
            })
        });
        let error = types.as_ref().err().or(members.as_ref().err()).cloned();
        Self { types: types.unwrap_or_default(), members: members.unwrap_or_default(), error }
    }
}

type Members = Result<Vec<Register>, String>;

struct Sets<'a, 'b, 'c> {
    reading: &'c mut Reading<'a, 'b, RegisterClass>,
    steps: usize,
}

fn distinct(registers: impl IntoIterator<Item = Register>) -> Vec<Register> {
    let mut seen = Set::default();
    registers.into_iter().filter(|&register| seen.insert(register)).collect()
}

impl<'a> Sets<'a, '_, '_> {
    fn members(&mut self, value: ValueRef<'a>, depth: usize) -> Members {
        self.steps += 1;
        if depth > DEEPEST || self.steps > MOST_STEPS {
            return Err(format!("they nest deeper than {DEEPEST}, or have more than {MOST_STEPS} parts"));
        }
        match value.kind() {
            ValueKind::Def(def) => self.of_def(def, depth),
            ValueKind::List(elements) => Ok(distinct(self.each(elements, depth)?.concat())),
            ValueKind::Dag(dag) => self.of_dag(dag, depth),
            _ => Err(format!("`{}` is not a set of registers", value.abridged(40))),
        }
    }

    fn each(
        &mut self,
        values: impl Iterator<Item = ValueRef<'a>>,
        depth: usize,
    ) -> Result<Vec<Vec<Register>>, String> {
        values.map(|value| self.members(value, depth + 1)).collect()
    }

    fn of_def(&mut self, def: Def<'a>, depth: usize) -> Members {
        if let [class] = self.reading.earlier(def.id()) {
            return Ok(class.members.clone());
        }
        let Some(lists) = def.get("SubRegs").filter(|_| def.is_a("RegisterTuples")) else {
            return Ok(vec![Register::Def(def.id())]);
        };
        let lists = self.each(lists.as_list().into_iter().flatten(), depth)?;
        let count = lists.iter().map(Vec::len).min().unwrap_or(0);
        Ok((0..count).map(|place| Register::Tuple(def.id(), place)).collect())
    }

    fn of_dag(&mut self, dag: Dag<'a>, depth: usize) -> Members {
        let operator = dag.operator().value.abridged(40);
        let operands: Vec<_> = dag.arguments().map(|argument| argument.value).collect();
        match (operator.as_str(), &operands[..]) {
            ("add", _) | ("ops", []) => Ok(distinct(self.each(operands.iter().copied(), depth)?.concat())),
            ("sub", [first, rest @ ..]) if !rest.is_empty() => {
                let removed: Set<_> = self.each(rest.iter().copied(), depth)?.into_iter().flatten().collect();
                Ok(self.members(*first, depth + 1)?.into_iter().filter(|it| !removed.contains(it)).collect())
            }
            ("and", &[first, second]) => {
                let kept: Set<_> = self.members(second, depth + 1)?.into_iter().collect();
                Ok(self.members(first, depth + 1)?.into_iter().filter(|it| kept.contains(it)).collect())
            }
            ("interleave", _) => {
                let sets = &self.each(operands.iter().copied(), depth)?;
                let longest = sets.iter().map(Vec::len).max().unwrap_or(0);
                Ok(distinct(
                    (0..longest).flat_map(|at| sets.iter().filter_map(move |set| set.get(at).copied())),
                ))
            }
            ("sequence", [format, numbers @ ..]) => self.sequence(*format, numbers, depth),
            ("shl" | "trunc" | "rotl" | "rotr" | "decimate", &[set, amount]) => {
                let amount =
                    amount.as_int().ok_or_else(|| format!("`{operator}` takes a set and a number"))?;
                rearranged(&operator, self.members(set, depth + 1)?, amount)
            }
            _ => Err(format!("there is no set operator `{operator}` of {} operands", operands.len())),
        }
    }

    fn sequence(&mut self, format: ValueRef<'a>, numbers: &[ValueRef<'a>], depth: usize) -> Members {
        let numbers: Option<Vec<_>> = numbers.iter().map(|number| number.as_int()).collect();
        let (format, first, last, stride) = match (format.as_string(), numbers.as_deref()) {
            (Some(format), Some(&[first, last])) => (format, first, last, 1),
            (Some(format), Some(&[first, last, stride])) if stride != 0 => (format, first, last, stride),
            _ => return Err("`sequence` takes a format, two bounds, and perhaps a stride".into()),
        };
        let mut members = Vec::new();
        for distance in (0..=first.abs_diff(last)).step_by(stride.unsigned_abs().min(1 << 30) as usize) {
            let number = i128::from(first) + i128::from(distance) * if first <= last { 1 } else { -1 };
            let name = formatted(&format, number);
            let def = self.reading.def_named(&name).ok_or_else(|| format!("there is no def `{name}`"))?;
            members.extend(self.members(ValueRef::new(def.records(), Value::def(def.id())), depth + 1)?);
        }
        Ok(distinct(members))
    }
}

/// A name from a format of C's, such as `R%u` or `R%02d`.
fn formatted(format: &str, number: i128) -> String {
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

fn rearranged(operator: &str, mut members: Vec<Register>, amount: i64) -> Members {
    let length = members.len();
    let turn = amount.rem_euclid(length.max(1) as i64) as usize;
    match (operator, usize::try_from(amount)) {
        ("rotl", _) => members.rotate_left(turn),
        ("rotr", _) => members.rotate_right(turn),
        ("shl", Ok(amount)) => drop(members.drain(..amount.min(length))),
        ("trunc", Ok(amount)) => members.truncate(amount),
        ("decimate", Ok(amount @ 1..)) => members = members.into_iter().step_by(amount).collect(),
        _ => return Err(format!("`{operator}` cannot take {amount}")),
    }
    Ok(members)
}
