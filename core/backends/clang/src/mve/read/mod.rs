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

use super::model::{Argument, Formula, Macro, Model, Primitive, Scalar, Script, Type, Typed};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::Map;
use tdlab_backend::order::{sort_by, sorted, sorted_indexes};
use tdlab_backend::records::{Class, Def, DefId, Records, ValueRef, natural_order};
use tdlab_backend::{Sliced, Work};

/// Bytes of a name that count as much work as one step.
const BYTES_PER_STEP: usize = 16;

/// A string that the output may repeat for every step of every intrinsic, and so must be short.
#[expect(clippy::result_large_err, reason = "it stands in for `Def::string`")]
fn fragment<'a>(def: Def<'a>, field: &str) -> Result<Cow<'a, str>, Diagnostic> {
    def.read(field, "a string of at most 250 bytes", |value| {
        value.as_string().filter(|text| text.len() <= 250)
    })
}

/// A value as it is written, and the kind and width of the parameter type for which it is read.
type Key = u64;

/// A parameter type that is very wide or has a name of its own, such as `int`, is too rare to widen the key for.
fn key_of(written: ValueRef<'_>, parameter: &Type) -> Option<Key> {
    let is_renamed = matches!(parameter, Type::Scalar(Scalar { c_name: Some(_), .. }));
    let bits = u16::try_from(parameter.bits()).ok().filter(|_| !is_renamed)?;
    let kind = parameter.kind().map_or(0, |kind| 1 + kind as u64);
    Some(u64::from(written.raw().raw()) << 32 | kind << 16 | u64::from(bits))
}

/// What is remembered of the schema's records while intrinsics are read, since all of them share a few.
struct Reader<'a> {
    primitives: &'a [Primitive],
    /// Rows, arguments and steps read so far, in units of about one step.
    work: usize,
    formulas: Map<DefId, Rc<Formula>>,
    resolved: Map<Key, Rc<Typed>>,
    arguments: Map<Key, Rc<[Argument]>>,
    operators: Map<DefId, Rc<operator::Operator<'a>>>,
    /// An empty script, whose memory serves one record after another.
    room: Script,
    /// The classes that wrap the type of an argument.
    immediate: Option<Class<'a>>,
    unpromoted: Option<Class<'a>>,
}

impl Model {
    pub(super) fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        self.declared.read_class(work, "PrimitiveType", |def, _| {
            let primitive = |scalar| Primitive { name: def.name().into(), scalar };
            [types::scalar(def).map(primitive).map_err(|error| *error)]
        })?;
        self.primitives =
            sorted(self.declared.iter().flatten().cloned(), |left, right| left.name.cmp(&right.name));

        let records = work.input.records;
        let mut reader = Reader {
            primitives: &self.primitives,
            work: 0,
            formulas: Map::default(),
            resolved: Map::default(),
            arguments: Map::default(),
            operators: Map::default(),
            room: Script::default(),
            immediate: records.class("Immediate"),
            unpromoted: records.class("unpromoted"),
        };
        self.rows.depend_on(&self.primitives);
        self.rows.read_class(work, "Intrinsic", |def, reading| {
            let mut rows = Vec::new();
            reader.work = reading.all_earlier().last().map_or(0, |row| row.work);
            reader.rows(def, &mut rows);
            rows
        })?;

        let rows = &self.rows;
        let record_name = |row: usize| records.def_at(rows[row].def).name_bytes();
        let heads: Vec<_> = rows.iter().map(|row| head_of(&row.name)).collect();
        self.by_name = sorted_indexes(rows.len(), &|left, right| {
            let by_name = || rows[left].name.cmp(&rows[right].name);
            let by_record = || natural_order(record_name(left), record_name(right));
            heads[left].cmp(&heads[right]).then_with(by_name).then_with(by_record)
        });
        Ok(())
    }
}

/// The start of a name as a number, which orders most names without a look at their text.
fn head_of(name: &str) -> u128 {
    let mut head = [0; 16];
    let length = name.len().min(head.len());
    head[..length].copy_from_slice(&name.as_bytes()[..length]);
    u128::from_be_bytes(head)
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
