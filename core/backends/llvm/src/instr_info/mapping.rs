//! `InstrMapping`s: tables that lead from one form of an instruction to its others.
//!
//! Instructions that agree in `RowFields` share a row, and `ColFields` gives each its column. A row with an
//! instruction in the key column may have at most one in each value column.

use std::borrow::Cow;

use crate::target::{Mistake, Spot};
use tdlab_backend::diagnostic::{closest, count};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::point::Step;
use tdlab_backend::records::{Def, DefId, Records, Value, ValueRef};
use tdlab_backend::{PerDef, Sliced, Work};

const CODE: &str = "instruction-mapping";

/// It holds no ids, so that the cells outlive its def.
#[derive(Clone, PartialEq)]
struct Mapping {
    class: String,
    rows: Vec<String>,
    columns: Vec<String>,
    key: Vec<String>,
    values: Vec<Vec<String>>,
}

/// What one def is to the mapping of some number.
struct Cell {
    mapping: usize,
    role: Role,
}

enum Role {
    /// With the values that make its row, and the place among the value columns.
    Key(Vec<Value>),
    Value(Vec<Value>, usize),
    /// It lacks the field at this place of `RowFields` or `ColFields`.
    Lacks(&'static str, usize),
}

#[derive(Default)]
pub struct Mappings {
    read: PerDef<Result<Mapping, Mistake>>,
    /// By the sound mappings, each with whether its class exists.
    cells: PerDef<Cell, Vec<(Mapping, bool)>>,
}

fn strings(list: ValueRef<'_>) -> Option<Vec<String>> {
    list.as_list()?.map(|it| it.as_string().map(Into::into)).collect()
}

/// A field's value as a mapping spells it.
fn spelling<'a>(def: Def<'a>, field: &str) -> Option<Cow<'a, str>> {
    def.get(field).map(|value| value.as_string().unwrap_or_else(|| value.to_string().into()))
}

impl Mapping {
    fn read(def: Def<'_>) -> Result<Self, Mistake> {
        let shape = |error| Mistake::wrong_shape(def, error);
        let list = |field| def.read(field, "a list of strings", strings).map_err(shape);
        let values =
            def.read("ValueCols", "a list of lists of strings", |it| it.as_list()?.map(strings).collect());
        let read = Self {
            class: def.string("FilterClass").map_err(shape)?.into(),
            rows: list("RowFields")?,
            columns: list("ColFields")?,
            key: list("KeyCol")?,
            values: values.map_err(shape)?,
        };
        if read.values.is_empty() {
            let message = format!("`{}` has no `ValueCols`", def.name());
            return Err(Mistake::error(CODE, def, Spot::field(def, "ValueCols"), message));
        }
        let wanted = read.columns.len();
        let (spot, given) = match read.values.iter().position(|it| it.len() != wanted) {
            Some(place) => {
                (Spot::field(def, "ValueCols").then(Step::Element(place)), read.values[place].len())
            }
            None if read.key.len() < wanted => (Spot::field(def, "KeyCol"), read.key.len()),
            None => return Ok(read),
        };
        let message = format!(
            "this column of `{}` has {}, but `ColFields` names {wanted}",
            def.name(),
            count(given, "value")
        );
        Err(Mistake::error(CODE, def, spot, message)
            .with_note(Spot::field(def, "ColFields"), "they are named here"))
    }

    fn roles(&self, def: Def<'_>) -> [Option<Role>; 2] {
        let mut row = Vec::with_capacity(self.rows.len());
        for (place, field) in self.rows.iter().enumerate() {
            let Some(value) = def.get(field) else { return [Some(Role::Lacks("RowFields", place)), None] };
            row.push(value.raw());
        }
        let column: Vec<_> = self.columns.iter().map(|field| spelling(def, field)).collect();
        let differs =
            |wanted: &[String]| column.iter().zip(wanted).position(|(own, it)| own.as_deref() != Some(it));
        let key = match differs(&self.key) {
            Some(place) if column[place].is_none() => return [Some(Role::Lacks("ColFields", place)), None],
            Some(_) => None,
            None => Some(Role::Key(row.clone())),
        };
        [key, self.values.iter().position(|it| differs(it).is_none()).map(|place| Role::Value(row, place))]
    }
}

impl Mappings {
    fn sound(&self) -> impl Iterator<Item = (DefId, &Mapping)> {
        self.read.with_defs().filter_map(|(def, read)| Some((def, read.as_ref().ok()?)))
    }

    pub fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        self.read.read_class(work, "InstrMapping", |def, _| [Mapping::read(def)])?;
        let records = work.input.records;
        let classes: Vec<_> = self.sound().map(|(_, it)| records.class(&it.class)).collect();
        let mappings =
            self.sound().zip(&classes).map(|((_, it), class)| (it.clone(), class.is_some())).collect();
        self.cells.depend_on(&mappings);
        if mappings.is_empty() {
            return Ok(());
        }
        self.cells.read_all(work, |def, _| {
            let holders =
                (0..classes.len()).filter(|&it| classes[it].is_some_and(|class| def.derives_from(class)));
            let roles = holders.flat_map(|mapping| {
                mappings[mapping].0.roles(def).into_iter().flatten().map(move |role| Cell { mapping, role })
            });
            roles.collect::<Vec<_>>()
        })
    }

    pub fn mistakes(&self, records: &Records) -> Vec<Mistake> {
        let mut mistakes: Vec<_> = self.read.iter().filter_map(|it| it.as_ref().err().cloned()).collect();
        let mappings: Vec<_> = self.sound().map(|(def, it)| (records.def_at(def), it)).collect();
        for &(def, mapping) in mappings.iter().filter(|(_, it)| records.class(&it.class).is_none()) {
            let names: Vec<_> = records.classes().map(|class| class.name()).collect();
            let near = closest(mapping.class.as_bytes(), names.iter().map(|it| it.as_bytes()));
            let message = format!("`{}` maps the defs of `{}`, which is no class", def.name(), mapping.class);
            let spot = Spot::bytes(def, "FilterClass", 0..mapping.class.len());
            mistakes.push(Mistake::error(CODE, def, spot, message).with_suggestion(near));
        }
        let keys = self.cells.iter().filter_map(|cell| match cell.role {
            Role::Key(ref row) => Some((cell.mapping, row)),
            _ => None,
        });
        let (keys, mut taken, mut blamed): (Set<_>, _, _) = (keys.collect(), Map::default(), Set::default());
        // One slip in a mapping or in a class upsets many cells, so each mapping gets one error.
        for (id, cell) in self.cells.with_defs() {
            let ((table, mapping), def) = (mappings[cell.mapping], records.def_at(id));
            match cell.role {
                Role::Lacks(list, place) if blamed.insert(cell.mapping) => {
                    mistakes.push(lack(table, mapping, def, list, place))
                }
                Role::Value(ref row, column) if keys.contains(&(cell.mapping, row)) => {
                    if let Some(other) =
                        taken.insert((cell.mapping, row, column), id).filter(|_| blamed.insert(cell.mapping))
                    {
                        mistakes.push(clash(table, mapping, [records.def_at(other), def]));
                    }
                }
                _ => {}
            }
        }
        mistakes
    }
}

fn lack(table: Def<'_>, mapping: &Mapping, def: Def<'_>, list: &'static str, place: usize) -> Mistake {
    let field = if list == "RowFields" { &mapping.rows[place] } else { &mapping.columns[place] };
    let names: Vec<_> = def.fields().map(|it| it.name()).collect();
    let message = format!(
        "`{}` reads `{field}` of each `{}`, but `{}` has no such field",
        table.name(),
        mapping.class,
        def.name()
    );
    Mistake::error(CODE, table, Spot::element(table, list, place).then(Step::Bytes(0..field.len())), message)
        .with_suggestion(closest(field.as_bytes(), names.iter().map(|it| it.as_bytes())))
        .with_note(Spot::def(def), format!("`{}` is defined here", def.name()))
}

fn clash(table: Def<'_>, mapping: &Mapping, [first, second]: [Def<'_>; 2]) -> Mistake {
    let fields = || mapping.rows.iter().chain(&mapping.columns);
    let shared: Vec<_> =
        fields().filter_map(|it| Some(format!("`{it} = {}`", second.get(it)?.abridged(40)))).collect();
    let message = format!(
        "`{}` cannot tell `{}` from `{}`: both have {}",
        table.name(),
        second.name(),
        first.name(),
        shared.join(", ")
    );
    let mut mistake = Mistake::error(CODE, second, Spot::def(second), message)
        .with_note(Spot::def(first), format!("`{}` is defined here", first.name()))
        .with_note(Spot::field(table, "RowFields"), "the mapping's rows are here");
    for (def, field) in [second, first].into_iter().flat_map(|def| fields().map(move |field| (def, field))) {
        mistake = mistake.with_note(
            Spot::Named(def.id(), field.clone()),
            format!("`{}` gets its `{field}` here", def.name()),
        );
    }
    mistake
}
