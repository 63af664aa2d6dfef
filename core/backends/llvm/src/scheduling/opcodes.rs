//! The instructions by name, and which of them the `instrs` and `instregex` of an `InstRW` choose.

use std::sync::{Arc, OnceLock};

use tdlab_backend::diagnostic::{Dictionary, abridge};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::order::sorted;
use tdlab_backend::point::Step;
use tdlab_backend::records::{Dag, Def, DefId, Records, ValueKind, ValueRef};
use tdlab_backend::{PerDef, Regex, Sliced, Work};

use super::fields::{listed, named, this};
use crate::target::{Mistake, Spot};

/// The deepest that sets may nest, and the most parts that one may have.
const DEEPEST: usize = 64;
const MOST_PARTS: usize = 100_000;
/// The patterns whose matches are remembered. LLVM's largest target has under ten thousand.
const MOST_REMEMBERED: usize = 100_000;
/// LLVM's other set operators, which go by the order of a set.
const UNREAD: [&str; 4] = ["sequence", "shl", "trunc", "decimate"];

#[derive(Default)]
pub struct Opcodes {
    pub defs: PerDef<DefId>,
    /// The version of `defs` that was sorted.
    version: u64,
    /// Sorted, and the def of each.
    names: Vec<Box<[u8]>>,
    by_name: Vec<DefId>,
    /// Of `names`, once a pattern has matched none.
    dictionary: OnceLock<Dictionary>,
    /// Those that are [generic](is_generic).
    generic: Set<DefId>,
    /// The places in `names` that each pattern matches. They outlive any edit that keeps the names.
    matches: Map<String, Result<Arc<[usize]>, String>>,
}

/// A def of class `InstRW`.
pub struct Override {
    pub def: DefId,
    /// Distinct.
    pub instructions: Vec<DefId>,
    /// Whether those are all that it is meant for.
    pub is_known: bool,
    pub mistakes: Vec<Mistake>,
}

/// Whether an instruction is one that LLVM gives to every target, such as `COPY`.
pub fn is_generic(instruction: Def<'_>) -> bool {
    instruction.get("Namespace").and_then(ValueRef::as_string).is_some_and(|name| name == "TargetOpcode")
}

impl Opcodes {
    pub fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        self.defs.read_class(work, "Instruction", |def, _| [def.id()])?;
        if std::mem::replace(&mut self.version, self.defs.version()) != self.defs.version() {
            let name = |def: &DefId| work.input.records.def_at(*def).name_bytes();
            let all =
                sorted(self.defs.iter().map(|def| (name(def), *def)), |left, right| left.0.cmp(right.0));
            self.by_name = all.iter().map(|it| it.1).collect();
            let records = work.input.records;
            self.generic = self.defs.iter().copied().filter(|&def| is_generic(records.def_at(def))).collect();
            if !all.iter().map(|it| it.0).eq(self.names.iter().map(|name| &**name)) {
                self.names = all.iter().map(|it| it.0.into()).collect();
                self.matches.clear();
                self.dictionary.take();
            }
        }
        Ok(())
    }

    pub fn chosen_by(&mut self, def: Def<'_>) -> Override {
        let found =
            Override { def: def.id(), instructions: Vec::new(), is_known: true, mistakes: Vec::new() };
        let mut reader = Reader { opcodes: self, def, path: Vec::new(), depth: 0, parts: 0, found };
        let mut chosen = match def.dag("Instrs") {
            Ok(dag) => reader.set(dag.value()),
            Err(error) => reader.fail(Mistake::wrong_shape(def, error)),
        };
        if chosen.is_empty() && reader.found.is_known {
            reader.refuse(format!("{} names no instruction", this(def)));
        }
        let mut seen = Set::default();
        chosen.retain(|&instruction| seen.insert(instruction));
        Override { instructions: chosen, ..reader.found }
    }

    /// The instructions whose names start as a pattern says.
    fn matching(&mut self, pattern: &str) -> Result<Vec<DefId>, String> {
        if self.matches.len() > MOST_REMEMBERED {
            self.matches.clear();
        }
        let places = self.matches.entry_ref(pattern).or_insert_with(|| search(&self.names, pattern));
        Ok(places.clone()?.iter().map(|&place| self.by_name[place]).collect())
    }

    /// The step from an `InstRW`'s set to the operand that brings in an instruction.
    pub fn operand_with(&self, set: Def<'_>, instruction: Def<'_>) -> Spot {
        let place = self.names.binary_search_by(|name| (**name).cmp(instruction.name_bytes())).ok();
        let brings = |value: ValueRef<'_>| match value.as_string().and_then(|it| self.matches.get(&*it)) {
            Some(Ok(places)) => place.is_some_and(|place| places.contains(&place)),
            _ => value.as_def() == Some(instruction),
        };
        let operand = set.dag("Instrs").ok().and_then(|dag| dag.arguments().position(|it| brings(it.value)));
        operand.map_or(Spot::field(set, "Instrs"), |operand| Spot::operand(set, "Instrs", operand))
    }
}

/// LLVM takes the plain start of a pattern apart from the rest, and anchors the rest. It shows in odd cases:
/// in `^A|B` only `A` is anchored, and in `A{2}` the count follows nothing.
fn search(names: &[Box<[u8]>], pattern: &str) -> Result<Arc<[usize]>, String> {
    let body = pattern.strip_prefix('^').unwrap_or(pattern);
    let (start, rest) = body.as_bytes().split_at(plain_start(body.as_bytes()));
    let first = names.partition_point(|name| **name < *start);
    let sharing = &names[first..first + names[first..].partition_point(|name| name.starts_with(start))];
    if rest.is_empty() {
        return Ok((first..first + sharing.len()).collect());
    }
    let anchored =
        if body.len() < pattern.len() { [b"^", rest].concat() } else { [b"^(", rest, b")"].concat() };
    // The error is best worded for the pattern as it was written.
    let regex = Regex::new(&anchored).map_err(|_| {
        let odd = || {
            format!(
                "LLVM splits \"{}\" after its plain start, and cannot read the rest; put it in `(...)`",
                abridge(pattern)
            )
        };
        Regex::new(pattern.as_bytes()).err().unwrap_or_else(odd)
    })?;
    let found = sorted(regex.finds_among(sharing, start.len())?, Ord::cmp);
    Ok(found.into_iter().map(|place| first + place).collect())
}

/// The length of the start of a pattern that every match begins with.
fn plain_start(pattern: &[u8]) -> usize {
    let mut depth = 0;
    for byte in pattern {
        depth += i32::from(*byte == b'(') - i32::from(*byte == b')');
        if depth == 0 && matches!(byte, b'|' | b'?') {
            return 0;
        }
    }
    match pattern.iter().position(|byte| b"()^$|*+?.[]\\{}".contains(byte)) {
        Some(at) if matches!(pattern[at], b'*' | b'+' | b'?') => at.saturating_sub(1),
        special => special.unwrap_or(pattern.len()),
    }
}

struct Reader<'a, 'o> {
    opcodes: &'o mut Opcodes,
    def: Def<'a>,
    /// The way to the piece that is being read.
    path: Vec<Step<'static>>,
    depth: usize,
    parts: usize,
    found: Override,
}

impl<'a> Reader<'a, '_> {
    fn spot(&self) -> Spot {
        Spot::Piece(self.def.id(), "Instrs", self.path.clone())
    }

    fn fail(&mut self, mistake: Mistake) -> Vec<DefId> {
        if std::mem::replace(&mut self.found.is_known, false) {
            self.found.mistakes.push(mistake);
        }
        Vec::new()
    }

    fn refuse(&mut self, message: String) -> Vec<DefId> {
        self.fail(Mistake::error("sched-instructions", self.def, self.spot(), message))
    }

    fn set(&mut self, value: ValueRef<'a>) -> Vec<DefId> {
        self.parts += 1;
        if self.depth > DEEPEST || self.parts > MOST_PARTS {
            let message =
                format!("a set of instructions may nest {DEEPEST} deep and have {MOST_PARTS} parts");
            return self.fail(Mistake::error("limit", self.def, Spot::field(self.def, "Instrs"), message));
        }
        self.depth += 1;
        let set = match value.kind() {
            ValueKind::Def(def) if def.is_a("Instruction") => vec![def.id()],
            ValueKind::Def(def) if def.is_a("InstRW") => {
                def.get("Instrs").map(|it| self.set(it)).unwrap_or_default()
            }
            ValueKind::List(mut elements) => self.each(Step::Element, &mut elements, Self::set).concat(),
            ValueKind::Dag(dag) => self.operation(dag),
            _ if value.as_string().is_some() => {
                self.refuse(format!("{} is a string; only `instregex` takes those", value.abridged(40)))
            }
            _ => self.refuse(format!("`{}` is not an instruction", value.abridged(40))),
        };
        self.depth -= 1;
        set
    }

    fn each(
        &mut self,
        step: fn(usize) -> Step<'static>,
        values: &mut dyn Iterator<Item = ValueRef<'a>>,
        read: fn(&mut Self, ValueRef<'a>) -> Vec<DefId>,
    ) -> Vec<Vec<DefId>> {
        let mut sets = Vec::new();
        for (place, value) in values.enumerate() {
            self.path.push(step(place));
            sets.push(read(self, value));
            self.path.pop();
        }
        sets
    }

    fn operation(&mut self, dag: Dag<'a>) -> Vec<DefId> {
        let operator = dag.operator().value.abridged(40);
        let operands = &mut dag.arguments().map(|operand| operand.value);
        match (operator.as_str(), dag.arguments().len()) {
            ("instregex", _) => self.each(Step::Operand, operands, Self::pattern).concat(),
            ("instrs" | "add" | "interleave", _) => self.each(Step::Operand, operands, Self::set).concat(),
            ("rotl" | "rotr", 2) => self.each(Step::Operand, &mut operands.take(1), Self::set).concat(),
            ("sub", 2..) | ("and", 2) => {
                let mut sets = self.each(Step::Operand, operands, Self::set);
                let mut first = sets.remove(0);
                let others: Set<_> = sets.into_iter().flatten().collect();
                first.retain(|instruction| others.contains(instruction) == (operator == "and"));
                first
            }
            (other, _) if UNREAD.contains(&other) => {
                self.found.is_known = false;
                Vec::new()
            }
            (other, _) => {
                let message = format!("`{other}` makes no set of instructions from these operands");
                let error =
                    Mistake::error("sched-instructions", self.def, self.spot().then(Step::Operator), message);
                self.fail(error.with_help("write `(instrs A, B)` or `(instregex \"A\")`"))
            }
        }
    }

    fn pattern(&mut self, value: ValueRef<'a>) -> Vec<DefId> {
        let Some(pattern) = value.as_string() else {
            let operand = value.abridged(40);
            return self
                .refuse(format!("`instregex` takes strings, not `{operand}`; `instrs` takes instructions"));
        };
        match self.opcodes.matching(&pattern) {
            Err(problem) => self.refuse(problem),
            Ok(matched) if matched.is_empty() => self.fail(self.unmatched(&pattern)),
            Ok(matched) => {
                self.found.mistakes.extend(self.too_wide(self.def.records(), &pattern, &matched));
                matched
            }
        }
    }

    fn unmatched(&self, pattern: &str) -> Mistake {
        let message = format!("\"{}\" matches the start of no instruction's name", abridge(pattern));
        let error = Mistake::error("sched-instructions", self.def, self.spot(), message);
        let word = pattern.trim_start_matches('^').trim_end_matches('$');
        let Opcodes { dictionary, names, .. } = &*self.opcodes;
        let near =
            dictionary.get_or_init(|| Dictionary::new(names.iter().map(|it| &**it))).closest(word.as_bytes());
        error.with_suggestion(near.map(|near| format!("\"{}\"", pattern.replacen(word, &near, 1))))
    }

    /// A pattern that is meant for the target's instructions, and fits just the start of a generic one's name.
    fn too_wide(&self, records: &Records, pattern: &str, matched: &[DefId]) -> Option<Mistake> {
        let is_caught = |instruction: &&DefId| self.opcodes.generic.contains(*instruction);
        if !(1..matched.len()).contains(&matched.iter().filter(is_caught).count()) {
            return None;
        }
        let (caught, own): (Vec<_>, Vec<_>) = matched.iter().partition(is_caught);
        let whole = Regex::new(format!("^({pattern})$").as_bytes()).ok()?;
        let fits = |&instruction: &DefId| whole.finds(records.def_at(instruction).name_bytes()) == Ok(true);
        // One that spells out a generic name is meant for those.
        let first = records.def_at(*caught.first().filter(|_| !caught.iter().any(fits))?);
        let message = format!(
            "\"{}\" is meant for {}, but also catches LLVM's generic {}",
            abridge(pattern),
            listed(records, &own),
            listed(records, &caught)
        );
        let warning = Mistake::warning("sched-regex-too-wide", self.def, self.spot(), message);
        let help =
            format!("a pattern need only fit the start of a name, as of {}; end it with `$`", named(first));
        let is_exact = own.iter().all(fits);
        let is_plain = !pattern.contains(['|', '\\', '"']);
        let warning = warning.with_help(help);
        Some(if is_exact && is_plain {
            warning.with_fix(self.spot(), format!("\"{pattern}$\""))
        } else {
            warning
        })
    }
}
