//! All the registers of a target, tuples among them, with the index by which each reaches every sub-register.

use crate::target::{Mistake, Model, Register, Spot, in_default_mode};
use tdlab_backend::diagnostic::count;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId, Records, ValueRef};
use tdlab_backend::{PerDef, Shared, Sliced, Work};

const CODE: &str = "sub-registers";
const INDICES: &str = "SubRegIndices";
/// The most pairs of a register and a sub-register, at any depth. AMDGPU has under a tenth of it.
const MOST_PAIRS: usize = 4_000_000;

/// A place among [`Bank::registers`].
pub type Number = usize;
/// A place among [`Bank::indices`].
pub type IndexNumber = usize;

pub struct Entry {
    pub register: Register,
    /// The sub-registers that it lists.
    pub parts: Vec<(IndexNumber, Number)>,
    /// Those, and theirs in turn.
    pub all_parts: Vec<(IndexNumber, Number)>,
}

pub enum Index {
    Def(DefId),
    /// One that LLVM makes up for the second of the first, where no def names that.
    Composed(IndexNumber, IndexNumber),
}

#[derive(Default)]
pub struct Bank {
    pub registers: Vec<Entry>,
    pub numbers: Map<Register, Number>,
    pub indices: Vec<Index>,
    index_numbers: Map<DefId, IndexNumber>,
    /// For each index, what it gives when followed by another.
    pub compositions: Vec<Vec<(IndexNumber, IndexNumber)>>,
    pub mistakes: Vec<Mistake>,
}

/// The bank of a project, which is made again when a register, an index or a tuple changes.
#[derive(Default)]
pub struct SharedBank {
    pub bank: Bank,
    /// It changes whenever the bank or a class does.
    pub version: [u64; 4],
    registers: PerDef<()>,
    indices: PerDef<()>,
}

impl Shared for SharedBank {
    fn update(&mut self, work: &mut Work<'_>) -> Sliced {
        let (model, records) = (work.shared::<Model>()?, work.input.records);
        self.registers.read_class(work, "Register", |_, _| [()])?;
        self.indices.read_class(work, "SubRegIndex", |_, _| [()])?;
        let version = [
            self.registers.version(),
            self.indices.version(),
            model.tuples.version(),
            model.classes.version(),
        ];
        if std::mem::replace(&mut self.version, version) != version {
            self.bank = Bank::default();
            self.indices.with_defs().for_each(|(def, _)| self.bank.add_index(records.def_at(def)));
            let tuples = model
                .tuples
                .with_defs()
                .flat_map(|(def, it)| (0..it.count()).map(move |at| Register::Tuple(def, at)));
            let plain = self.registers.with_defs().map(|(def, _)| Register::Def(def));
            self.bank.add_registers(&mut plain.chain(tuples), model, records);
        }
        Ok(())
    }
}

/// The offset and the size in bits of a def of class `SubRegIndex`, where they are known.
pub fn range_of(index: Def<'_>) -> (Option<i64>, Option<i64>) {
    let range =
        index.get("SubRegRanges").and_then(ValueRef::as_def).and_then(in_default_mode).unwrap_or(index);
    let known = |field| range.get(field).and_then(ValueRef::as_int).filter(|&it| it >= 0);
    (known("Offset"), known("Size"))
}

impl Bank {
    fn push_index(&mut self, index: Index) -> IndexNumber {
        self.indices.push(index);
        self.compositions.push(Vec::new());
        self.indices.len() - 1
    }

    fn add_index(&mut self, def: Def<'_>) {
        let own = self.push_index(Index::Def(def.id()));
        self.index_numbers.insert(def.id(), own);
        let error = |field, problem: &str| {
            Mistake::error(
                CODE,
                def,
                Spot::field(def, field),
                format!("the `{field}` of `{}` {problem}", def.name()),
            )
        };
        if self.listed_indices(def, "CoveringSubRegIndices").len() == 1 {
            self.mistakes.push(error("CoveringSubRegIndices", "should be two indices or more"));
        }
        match self.listed_indices(def, "ComposedOf")[..] {
            [] => {}
            [outer, inner] => match self.compose(outer, inner) {
                None => self.compositions[outer].push((inner, own)),
                Some(other) => {
                    let problem =
                        format!("is the same as that of `{}`", self.index_name(other, def.records()));
                    let note = Spot::Def(self.index_def(other));
                    self.mistakes
                        .push(error("ComposedOf", &problem).with_note(note, "that one is defined here"));
                }
            },
            _ => self.mistakes.push(error("ComposedOf", "should be two indices, the outer and the inner")),
        }
    }

    pub fn listed_indices(&self, def: Def<'_>, field: &str) -> Vec<IndexNumber> {
        let listed = def.get(field).and_then(ValueRef::as_list).into_iter().flatten();
        listed.filter_map(|it| self.index_numbers.get(&it.as_def()?.id()).copied()).collect()
    }

    fn compose(&self, outer: IndexNumber, inner: IndexNumber) -> Option<IndexNumber> {
        self.compositions[outer].iter().find(|(known, _)| *known == inner).map(|&(_, both)| both)
    }

    /// The defs that an index is composed of, outermost first; for one that is a def, just that.
    fn index_defs(&self, index: IndexNumber) -> impl Iterator<Item = DefId> {
        let mut pending = vec![index];
        std::iter::from_fn(move || {
            loop {
                match self.indices[pending.pop()?] {
                    Index::Def(def) => return Some(def),
                    Index::Composed(outer, inner) => pending.extend([inner, outer]),
                }
            }
        })
    }

    /// Its def, or that of the outermost index that it is composed of.
    pub fn index_def(&self, mut index: IndexNumber) -> DefId {
        loop {
            match self.indices[index] {
                Index::Def(def) => return def,
                Index::Composed(outer, _) => index = outer,
            }
        }
    }

    pub fn index_name(&self, index: IndexNumber, records: &Records) -> String {
        self.index_defs(index).map(|def| records.def_at(def).name()).collect::<Vec<_>>().join("_then_")
    }

    /// A register comes after its parts.
    fn add_registers(
        &mut self,
        registers: &mut dyn Iterator<Item = Register>,
        model: &Model,
        records: &Records,
    ) {
        let mut pairs = 0;
        for register in registers {
            let def = records.def_at(register.def());
            let read = self.read_parts(register, def, model).and_then(|parts| {
                let all_parts = if pairs > MOST_PAIRS { Vec::new() } else { self.reach(&parts) };
                match self.two_names(&parts, &all_parts) {
                    None => Ok((parts, all_parts)),
                    Some(found) => Err(self.ambiguity(register, &parts, found, model, records)),
                }
            });
            // One that is wrong counts as having no parts, so that those above it are not blamed too.
            let (parts, all_parts) = read.map_err(|mistake| self.mistakes.push(mistake)).unwrap_or_default();
            if pairs <= MOST_PAIRS && pairs + all_parts.len() > MOST_PAIRS {
                let message = format!(
                    "from `{}` on, sub-registers are not followed: there are over {MOST_PAIRS}",
                    def.name()
                );
                self.mistakes.push(Mistake::warning(CODE, def, Spot::def(def), message));
            }
            pairs += all_parts.len();
            self.numbers.insert(register, self.registers.len());
            self.registers.push(Entry { register, parts, all_parts });
        }
    }

    fn read_parts(
        &self,
        register: Register,
        def: Def<'_>,
        model: &Model,
    ) -> Result<Vec<(IndexNumber, Number)>, Mistake> {
        Mistake::unset(def, &["SubRegs", INDICES])
            .filter(|_| matches!(register, Register::Def(_)))
            .map_or(Ok(()), Err)?;
        let indices = self.listed_indices(def, INDICES);
        let parts = match register {
            Register::Def(_) => {
                def.defs("SubRegs").unwrap_or_default().iter().map(|it| Register::Def(it.id())).collect()
            }
            Register::Tuple(..) => model.tuple_parts(register),
        };
        let name = def.name();
        if let Some(place) = parts.iter().position(|&part| part == register) {
            let message = format!("`{name}` is listed as its own sub-register");
            return Err(Mistake::error(CODE, def, Spot::element(def, "SubRegs", place), message));
        }
        if parts.len() != indices.len() {
            return Err(miscount(def, parts.len(), indices.len()));
        }
        if let Some(place) = (0..indices.len()).find(|&place| indices[..place].contains(&indices[place])) {
            let message = format!(
                "`{name}` has two sub-registers at `{}`",
                self.index_name(indices[place], def.records())
            );
            let first = indices.iter().position(|&it| it == indices[place]).unwrap_or(place);
            return Err(Mistake::error(CODE, def, Spot::element(def, INDICES, place), message)
                .with_note(Spot::element(def, INDICES, first), "the first is here"));
        }
        Ok(indices
            .into_iter()
            .zip(parts)
            .filter_map(|(index, part)| Some((index, *self.numbers.get(&part)?)))
            .collect())
    }

    /// Every sub-register under some parts, each with its index. One keeps the index that it has in its part
    /// unless that is taken; then it gets the composition of the two, which is made up if need be.
    fn reach(&mut self, parts: &[(IndexNumber, Number)]) -> Vec<(IndexNumber, Number)> {
        let mut reached = parts.to_vec();
        let mut taken: Set<_> = parts.iter().map(|&(index, _)| index).collect();
        let mut displaced = Set::default();
        for &(index, below) in parts.iter().flat_map(|&(_, part)| &self.registers[part].all_parts) {
            if taken.insert(index) {
                reached.push((index, below));
            } else {
                displaced.insert(below);
            }
        }
        let (mut ways, mut next) = (parts.to_vec(), 0);
        while let Some(&(outer, part)) = ways.get(next).filter(|_| !displaced.is_empty()) {
            next += 1;
            for &(inner, below) in &self.registers[part].all_parts {
                let both = self.compose(outer, inner).filter(|both| !taken.contains(both));
                if let Some(both) = both.filter(|_| displaced.remove(&below)) {
                    taken.insert(both);
                    reached.push((both, below));
                    ways.push((both, below));
                }
            }
        }
        while let Some((outer, part)) = ways.pop().filter(|_| !displaced.is_empty()) {
            for place in 0..self.registers[part].all_parts.len() {
                let (inner, below) = self.registers[part].all_parts[place];
                if !displaced.remove(&below) {
                    continue;
                }
                let both = self.compose(outer, inner).unwrap_or_else(|| {
                    let both = self.push_index(Index::Composed(outer, inner));
                    self.compositions[outer].push((inner, both));
                    both
                });
                if !taken.insert(both) {
                    reached.retain(|&(index, _)| index != both);
                }
                reached.push((both, below));
            }
        }
        reached
    }

    /// A sub-register that is reached by two indices, with those.
    fn two_names(
        &self,
        parts: &[(IndexNumber, Number)],
        all: &[(IndexNumber, Number)],
    ) -> Option<(Number, [IndexNumber; 2])> {
        let mut names = Map::default();
        parts.iter().chain(all).find_map(|&(index, below)| {
            let first = *names.entry(below).or_insert(index);
            (first != index).then_some((below, [first, index]))
        })
    }

    fn ambiguity(
        &self,
        register: Register,
        parts: &[(IndexNumber, Number)],
        (below, indices): (Number, [IndexNumber; 2]),
        model: &Model,
        records: &Records,
    ) -> Mistake {
        let name = |register| model.register_name(register, records);
        let [first, second] = indices.map(|index| self.index_name(index, records));
        let (def, twice) = (records.def_at(register.def()), name(self.registers[below].register));
        let message = format!("`{twice}` is in `{}` twice, as `{first}` and as `{second}`", name(register));
        let holds =
            |part: Number| part == below || self.registers[part].all_parts.iter().any(|it| it.1 == below);
        let holders: Vec<_> = (0..parts.len()).filter(|&place| holds(parts[place].1)).collect();
        let last =
            holders.last().map_or(Spot::field(def, "SubRegs"), |&place| Spot::element(def, "SubRegs", place));
        let mut mistake = Mistake::error(CODE, def, last, message);
        for place in holders {
            mistake = mistake
                .with_note(Spot::element(def, "SubRegs", place), format!("this gives it `{twice}` too"));
            let part = self.registers[parts[place].1].register;
            if parts[place].1 != below {
                let message = format!("the parts of `{}` are here", name(part));
                mistake = mistake.with_note(Spot::field(records.def_at(part.def()), "SubRegs"), message);
            }
        }
        mistake.with_note(Spot::field(def, INDICES), "its indices are here")
    }
}

/// The error for a register, or for tuples, without one index for each part.
pub fn miscount(def: Def<'_>, parts: usize, indices: usize) -> Mistake {
    let message =
        format!("`{}` has {}, but {indices} in `{INDICES}`", def.name(), count(parts, "sub-register"));
    let (wrong, other, note) = match indices {
        0 => ("SubRegs", INDICES, "it has no indices"),
        _ => (INDICES, "SubRegs", "its sub-registers are here"),
    };
    Mistake::error(CODE, def, Spot::field(def, wrong), message)
        .with_note(Spot::field(def, other), note)
        .with_help("each sub-register needs one index, which says where it lies")
}
