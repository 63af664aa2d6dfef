//! Builds the model from records, and keeps it up to date as they change.

mod codegen;
mod immediate;
mod intrinsic;
mod operator;
mod script;
mod types;

use std::borrow::Cow;
use std::rc::Rc;

pub(super) use intrinsic::ASSUMED_FIELDS;

use super::model::{Formula, LaneKind, Macro, Model, Primitive, Typed};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::Map;
use tdlab_backend::order::{sort_by, sorted_indexes};
use tdlab_backend::records::{Def, DefId, Records, Value, natural_order};

/// Bytes of a name that count as much work as one step.
const BYTES_PER_STEP: usize = 16;

/// A string that the output may repeat for every step of every intrinsic, and so must be short.
#[expect(clippy::result_large_err, reason = "it stands in for `Def::string`")]
fn fragment<'a>(def: Def<'a>, field: &str) -> Result<Cow<'a, str>, Diagnostic> {
    def.read(field, "a string of at most 250 bytes", |value| {
        value.as_string().filter(|text| text.len() <= 250)
    })
}

/// What is remembered of the schema's records while intrinsics are read, since all of them share a few.
struct Reader<'a> {
    primitives: &'a [Primitive],
    /// Rows, arguments and steps read so far, in units of about one step.
    work: usize,
    formulas: Map<DefId, Rc<Formula>>,
    /// By the type as it is written, and the kind and width of the parameter type.
    resolved: Map<(Value, Option<LaneKind>, u32), Typed>,
    operators: Map<DefId, Rc<operator::Operator<'a>>>,
}

impl Model {
    /// Reads the defs from index `unchanged` on.
    pub(super) fn update(&mut self, records: &Records, mut unchanged: usize) {
        let mut primitives = Vec::new();
        self.faulty_primitives.clear();
        for def in records.defs_of("PrimitiveType") {
            match types::scalar(def) {
                Ok(scalar) => primitives.push(Primitive { name: def.name().into(), scalar }),
                Err(error) => self.faulty_primitives.push(*error),
            }
        }
        // A formula such as `DoubleSize<Scalar>` can find a type that is defined after the intrinsic.
        sort_by(&mut primitives, |left, right| left.name.cmp(&right.name));
        if primitives != self.primitives || self.rows.is_empty() {
            (self.primitives, unchanged) = (primitives, 0);
        }

        self.rows.truncate(self.rows.partition_point(|row| row.def.index() < unchanged));
        let work = self.rows.last().map_or(0, |row| row.work);
        let mut reader = Reader {
            primitives: &self.primitives,
            work,
            formulas: Map::default(),
            resolved: Map::default(),
            operators: Map::default(),
        };
        if let Some(class) = records.class("Intrinsic") {
            let intrinsics = records.defs_from(unchanged).filter(|def| def.derives_from(class));
            intrinsics.for_each(|def| reader.rows(def, &mut self.rows));
        }

        let rows = &self.rows;
        let record_name = |row: usize| records.def_at(rows[row].def).name_bytes();
        self.by_name = sorted_indexes(rows.len(), &|left, right| {
            let by_record = || natural_order(record_name(left), record_name(right));
            rows[left].name.cmp(&rows[right].name).then_with(by_record)
        });
    }
}

/// The `FunctionMacro` records, by name.
pub(super) fn macros(records: &Records) -> Result<Vec<Macro>, Box<Diagnostic>> {
    let read = |def: Def<'_>| -> Result<Macro, Box<Diagnostic>> {
        let parameters = def.read("params", "a list of strings", |list| {
            list.as_list()?.map(|name| Some(name.as_string()?.into())).collect()
        })?;
        Ok(Macro { name: def.name().into(), parameters, expansion: def.string("definition")?.into() })
    };
    let mut macros: Vec<_> = records.defs_of("FunctionMacro").map(read).collect::<Result<_, _>>()?;
    sort_by(&mut macros, |left, right| left.name.cmp(&right.name));
    Ok(macros)
}
