//! Sets of value types, one for each hardware mode, and what the kinds of constraint leave of them.
//!
//! A target's patterns make few distinct sets, so each is a number and each narrowing is worked out once.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::target::{DEFAULT_MODE, ModalType, Relation, Scalar, ValueType};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::order::sorted;

/// The types that a value may have, in each mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Types(u32);

impl Types {
    /// Nothing has been said of the value. This is not the set of all types: a constraint that meets
    /// it starts from the legal types alone, while a cast may give any.
    pub const UNKNOWN: Self = Self(0);
    /// No type, in any mode.
    pub const NONE: Self = Self(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Integer,
    Float,
    Vector,
}

/// A type, with the width that its def states.
#[derive(Clone, Debug, PartialEq)]
pub struct Declared {
    pub ty: ValueType,
    pub bits: u64,
}

/// Places in [`Table::declared`], rising.
type Row = Vec<usize>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Meet(Types, Types),
    Within(Types, Family),
    Relate(Relation, Types, Types),
}

/// A set, with the answers to what is most often asked of it.
#[derive(Clone)]
struct Known {
    rows: Rc<[Row]>,
    is_open: bool,
    is_settled: bool,
    is_modal: bool,
}

impl Known {
    fn new(rows: Rc<[Row]>) -> Self {
        Self {
            is_open: rows.iter().any(|row| row.len() > 1),
            is_settled: rows.iter().all(|row| row.len() == 1),
            is_modal: rows.windows(2).any(|pair| pair[0] != pair[1]),
            rows,
        }
    }
}

/// Every set of one target.
pub struct Table {
    /// In the order of LLVM's enum.
    pub declared: Vec<Declared>,
    /// The default is first.
    pub modes: Vec<String>,
    places: Map<ValueType, usize>,
    sets: RefCell<Vec<Known>>,
    numbers: RefCell<Map<Rc<[Row]>, Types>>,
    answers: RefCell<Map<Question, (Types, Types)>>,
}

impl Default for Table {
    fn default() -> Self {
        Self::new(Vec::new(), vec![DEFAULT_MODE.into()])
    }
}

impl Family {
    fn holds(self, ty: &ValueType) -> bool {
        match self {
            Self::Integer => ty.is_integer() || ty.is_named("iPTR"),
            Self::Float => ty.is_float(),
            Self::Vector => ty.is_vector(),
        }
    }
}

impl Table {
    pub fn new(declared: Vec<Declared>, modes: Vec<String>) -> Self {
        let places = declared.iter().map(|it| it.ty.clone()).zip(0..).collect();
        let nothing: Rc<[Row]> = vec![Row::new(); modes.len()].into();
        let sets = RefCell::new(vec![Known::new(nothing.clone()); 2]);
        let numbers = RefCell::new([(nothing, Types::NONE)].into_iter().collect());
        Self { declared, modes, places, sets, numbers, answers: RefCell::default() }
    }

    fn number(&self, rows: impl IntoIterator<Item = Row>) -> Types {
        let tidy = |row: Row| {
            let mut row = sorted(row, Ord::cmp);
            row.dedup();
            row
        };
        let rows: Rc<[Row]> = rows.into_iter().map(tidy).collect();
        *self.numbers.borrow_mut().entry(rows.clone()).or_insert_with(|| {
            let mut sets = self.sets.borrow_mut();
            sets.push(Known::new(rows));
            Types(sets.len() as u32 - 1)
        })
    }

    fn rows(&self, types: Types) -> Rc<[Row]> {
        self.sets.borrow()[types.0 as usize].rows.clone()
    }

    fn ty(&self, place: usize) -> &ValueType {
        &self.declared[place].ty
    }

    fn answer(&self, question: Question, work_out: impl FnOnce() -> (Types, Types)) -> (Types, Types) {
        let known = self.answers.borrow().get(&question).copied();
        known.unwrap_or_else(|| {
            let answer = work_out();
            self.answers.borrow_mut().insert(question, answer);
            answer
        })
    }

    /// These types, in every mode.
    pub fn everywhere<'a>(&self, types: impl IntoIterator<Item = &'a ValueType>) -> Types {
        let row: Row = types.into_iter().filter_map(|ty| self.places.get(ty).copied()).collect();
        self.number(vec![row; self.modes.len()])
    }

    /// Any of a list of types, with each overloaded one standing for those of `legal` that it admits.
    pub fn any_of<'a>(&self, list: impl IntoIterator<Item = &'a ModalType>, legal: Types) -> Types {
        // As in LLVM, a mode takes the default's types only from the first entry that names it onwards.
        let mut rows: Vec<Option<Row>> = vec![None; self.modes.len()];
        for modal in list {
            for (mode, row) in self.modes.iter().zip(&mut rows) {
                if row.is_some() || modal.entries().iter().any(|(named, _)| **named == **mode) {
                    row.get_or_insert_default()
                        .extend(modal.in_mode(mode).map_or(Row::new(), |ty| self.meant(ty, legal)));
                }
            }
        }
        let default = rows[0].clone().unwrap_or_default();
        self.number(rows.into_iter().map(|row| row.unwrap_or_else(|| default.clone())))
    }

    /// The types listed for each mode, or else for the default.
    pub fn by_mode(&self, entries: &[(Arc<str>, Vec<ValueType>)]) -> Types {
        let named = |wanted: &str| entries.iter().find(|(mode, _)| **mode == *wanted);
        self.number(self.modes.iter().map(|mode| {
            let types = named(mode).or(named(DEFAULT_MODE)).into_iter().flat_map(|(_, types)| types);
            types.filter_map(|ty| self.places.get(ty).copied()).collect()
        }))
    }

    /// A key that sorts types as LLVM does.
    pub fn rank(&self, ty: &ModalType) -> Vec<(Option<usize>, Option<usize>)> {
        let number = |wanted: &str| self.modes.iter().position(|mode| mode == wanted);
        ty.entries().iter().map(|(mode, ty)| (number(mode), self.places.get(ty).copied())).collect()
    }

    fn meant(&self, ty: &ValueType, legal: Types) -> Row {
        let place = |name| self.places.get(&ValueType::parse(name)).copied();
        let legal = |wildcard: &ValueType| -> Row {
            self.rows(legal)[0].iter().copied().filter(|&it| wildcard.admits(self.ty(it), None)).collect()
        };
        if ty.is_named("pAny") || ty.is_named("iPTRAny") {
            let capability = place("cPTR").filter(|&it| !legal(self.ty(it)).is_empty());
            place("iPTR").into_iter().chain(capability).collect()
        } else if ty.is_wildcard() && !ty.is_named("iPTR") && !ty.is_named("cPTR") {
            legal(ty)
        } else {
            self.places.get(ty).copied().into_iter().collect()
        }
    }

    /// What two statements about one value leave of its types.
    pub fn meet(&self, ours: Types, theirs: Types) -> Types {
        if ours == theirs || theirs == Types::UNKNOWN {
            return ours;
        }
        if ours == Types::UNKNOWN {
            return theirs;
        }
        let work_out = || {
            let (ours, theirs) = (self.rows(ours), self.rows(theirs));
            let met =
                self.number(ours.iter().zip(&*theirs).map(|(ours, theirs)| self.meet_rows(ours, theirs)));
            (met, met)
        };
        self.answer(Question::Meet(ours, theirs), work_out).0
    }

    /// A pointer of unknown width is more exact than several integers, and less exact than one.
    fn meet_rows(&self, ours: &Row, theirs: &Row) -> Row {
        let mut met: Row = ours.iter().copied().filter(|it| theirs.binary_search(it).is_ok()).collect();
        for (vague, exact) in [(ours, theirs), (theirs, ours)] {
            for &pointer in vague.iter().filter(|it| self.ty(**it).is_wildcard() && !exact.contains(it)) {
                let fits = |it: &&usize| !vague.contains(it) && self.ty(pointer).admits(self.ty(**it), None);
                match exact.iter().filter(fits).collect::<Vec<_>>()[..] {
                    [] => {}
                    [&only] => met.push(only),
                    _ => met.push(pointer),
                }
            }
        }
        met
    }

    /// Those of one family.
    pub fn within(&self, types: Types, family: Family) -> Types {
        let work_out = || {
            let kept =
                self.number(self.rows(types).iter().map(|row| self.keep(row, |it| family.holds(&it.ty))));
            (kept, kept)
        };
        self.answer(Question::Within(types, family), work_out).0
    }

    fn keep(&self, row: &Row, is_kept: impl Fn(&Declared) -> bool) -> Row {
        row.iter().copied().filter(|&it| is_kept(&self.declared[it])).collect()
    }

    /// What is left of two values' types if the first stands in a relation to the second.
    pub fn relate(&self, relation: Relation, first: Types, second: Types) -> (Types, Types) {
        self.answer(Question::Relate(relation, first, second), || {
            let (first, second) = (self.rows(first), self.rows(second));
            let related = first.iter().zip(&*second).map(|(first, second)| match relation {
                Relation::Smaller | Relation::NamesSmaller => self.order(first, second),
                _ => self.pair(relation, first, second),
            });
            let (first, second): (Vec<_>, Vec<_>) = related.unzip();
            (self.number(first), self.number(second))
        })
    }

    /// Keeps the types that have a partner on the other side.
    fn pair(&self, relation: Relation, first: &Row, second: &Row) -> (Row, Row) {
        let size = |it: &Declared| it.ty.size().unwrap_or((it.bits, false));
        let holds = |first: &Declared, second: &Declared| match relation {
            Relation::SameSize => size(first) == size(second),
            _ => relation.holds(&first.ty, &second.ty),
        };
        (
            self.keep(first, |ours| second.iter().any(|&theirs| holds(ours, &self.declared[theirs]))),
            self.keep(second, |ours| first.iter().any(|&theirs| holds(&self.declared[theirs], ours))),
        )
    }

    /// Keeps what may be the smaller and the bigger. LLVM takes both for integers wherever it can, and
    /// holds each only against the other side's extreme, so that this is weaker than pairing them.
    fn order(&self, small: &Row, big: &Row) -> (Row, Row) {
        let both_have = |family: Family, rows: [&Row; 2]| {
            rows.iter().all(|row| row.iter().any(|&it| family.holds(self.ty(it))))
        };
        let Some(family) =
            [Family::Integer, Family::Float].into_iter().find(|&it| both_have(it, [small, big]))
        else {
            return Default::default();
        };
        let [small, big] = [small, big].map(|row| self.keep(row, |it| family.holds(&it.ty)));
        let has_vectors = both_have(Family::Vector, [&small, &big]);
        let [mut small, mut big] =
            [small, big].map(|row| self.keep(&row, |it| has_vectors || !it.ty.is_vector()));
        for is_vector in [false, true] {
            let measure = |ty: &ValueType| {
                let (bits, is_scalable) = ty.size().filter(|_| ty.is_vector() == is_vector)?;
                Some((is_scalable, ty.lane().map(Scalar::bits), bits))
            };
            let has_pointer = |row: &Row| !is_vector && row.iter().any(|&it| self.ty(it).is_wildcard());
            if let Some(least) =
                small.iter().filter_map(|&it| measure(self.ty(it))).min().filter(|_| !has_pointer(&small))
            {
                big = self.keep(&big, |it| measure(&it.ty).is_none_or(|it| it.0 != least.0 || it > least));
            }
            if let Some(most) =
                big.iter().filter_map(|&it| measure(self.ty(it))).max().filter(|_| !has_pointer(&big))
            {
                small = self.keep(&small, |it| measure(&it.ty).is_none_or(|it| it.0 != most.0 || it < most));
            }
        }
        (small, big)
    }

    /// The first type in each mode.
    pub fn first(&self, types: Types) -> Types {
        self.number(self.rows(types).iter().map(|row| row.iter().copied().take(1).collect()))
    }

    /// Whether some mode has a choice left.
    pub fn is_open(&self, types: Types) -> bool {
        self.sets.borrow()[types.0 as usize].is_open
    }

    /// Whether every mode has just one type.
    pub fn is_settled(&self, types: Types) -> bool {
        self.sets.borrow()[types.0 as usize].is_settled
    }

    /// Whether the modes differ.
    pub fn is_modal(&self, types: Types) -> bool {
        self.sets.borrow()[types.0 as usize].is_modal
    }

    /// The first type in a mode.
    pub fn one(&self, types: Types, mode: usize) -> Option<&ValueType> {
        self.sets.borrow()[types.0 as usize].rows.get(mode)?.first().map(|&it| self.ty(it))
    }

    /// The types in a mode.
    pub fn in_mode(&self, types: Types, mode: usize) -> Vec<&ValueType> {
        self.rows(types).get(mode).into_iter().flatten().map(|&it| self.ty(it)).collect()
    }

    /// As a message says it: "`i32` or `f32`", or "`i32` (`i64` in `RV64`)".
    pub fn in_words(&self, types: Types) -> String {
        let rows = self.rows(types);
        let mut seen = Set::default();
        let distinct = rows.iter().zip(&self.modes).filter(|(row, _)| seen.insert(*row)).skip(1);
        let others: Vec<_> =
            distinct.map(|(row, mode)| format!("{} in `{mode}`", self.row_in_words(row))).collect();
        let default = self.row_in_words(&rows[0]);
        if others.is_empty() { default } else { format!("{default} ({})", others.join("; ")) }
    }

    fn row_in_words(&self, row: &Row) -> String {
        const MOST_NAMED: usize = 6;
        let names: Vec<_> = row.iter().take(MOST_NAMED).map(|&it| format!("`{}`", self.ty(it))).collect();
        match &names[..] {
            [] => "no type".into(),
            [only] => only.clone(),
            _ if row.len() > MOST_NAMED => format!("{} or {} more", names.join(", "), row.len() - MOST_NAMED),
            [rest @ .., last] => format!("{} or {last}", rest.join(", ")),
        }
    }
}
