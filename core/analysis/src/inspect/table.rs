//! Records as rows, with chosen fields as columns.

use std::io::{self, Write};

use super::query::path::{self, Path};
use super::query::unknown_field;
use super::record::{Record, RecordId};
use super::show::{Shown, Style};
use tdlab_base::intern::Map;
use tdlab_base::names::Symbol;
use tdlab_base::order::sort_by_key;
use tdlab_records::{Kind, Records, Value};

/// The values that one path may lead to, or pass on its way.
const MOST_REACHED: usize = 1 << 16;
/// Lists nested deeper than this are written to JSON as text.
const DEEPEST: usize = 32;
/// The digits of a number that a spreadsheet keeps.
const SPREADSHEET_DIGITS: usize = 15;
/// How many records are looked at to suggest columns.
const SAMPLE: usize = 300;

/// The columns of a table. Each is a path, as in a [`Query`](super::Query): `Size`, `Pfl.DstVT`, `Inst{6-0}`.
#[derive(Clone, Debug, Default)]
pub struct Table {
    columns: Vec<(String, Path)>,
}

enum Cell {
    One(Value),
    /// A range of bits, lowest first.
    Bits(Vec<Value>),
    /// What a path through a list or a dag leads to.
    Many(Vec<Value>),
}

fn cell(record: Record, path: &Path) -> Option<Cell> {
    let records = record.records;
    let mut fields = path.fields.iter().map(|field| records.names.find(field.as_bytes()));
    let (mut values, mut is_many) = (vec![record.get(fields.next()??)?], false);
    for field in fields {
        values.reverse();
        let mut reached = Vec::new();
        for _ in 0..MOST_REACHED {
            let Some(value) = values.pop() else { break };
            let parts = records.parts_of_kind(value, Kind::List).or(records.parts_of_kind(value, Kind::Dag));
            is_many |= parts.is_some();
            values.extend(
                parts.unwrap_or_default().iter().take(MOST_REACHED.saturating_sub(values.len())).rev(),
            );
            reached.extend(value.as_def().and_then(|def| records.field_of_def(def, field?)));
        }
        values = reached;
    }
    match (path.bits, &values[..]) {
        (None, _) if is_many => Some(Cell::Many(values)),
        (None, &[value]) => Some(Cell::One(value)),
        (Some(range), &[value]) => {
            path::select(records, value, range).map(|bits| Cell::Bits(bits.into_iter().rev().collect()))
        }
        _ => None,
    }
}

impl Cell {
    fn show(&self, style: Style) -> Shown {
        match self {
            Self::One(value) => style.show(*value),
            Self::Bits(bits) => style.show_bits(bits),
            Self::Many(values) => style.show_all(values),
        }
    }

    /// Its number, as text, if it is one of at most 64 bits.
    fn number(&self, records: &Records) -> Option<String> {
        let number = match self {
            Self::One(value) => path::number(records, *value),
            Self::Bits(bits) => path::number_of(bits.iter().rev()),
            Self::Many(_) => None,
        }?;
        (i64::try_from(number).map(|it| it.to_string()).or(u64::try_from(number).map(|it| it.to_string())))
            .ok()
    }

    /// A string without its quotes, and anything else as it is shown.
    fn text(&self, records: &Records) -> String {
        match self {
            Self::One(value) if value.as_text().is_some() => {
                String::from_utf8_lossy(records.as_bytes(*value).unwrap_or_default()).into_owned()
            }
            _ => self.show(Style::new(records, usize::MAX / 2)).to_string(),
        }
    }

    fn csv(&self, records: &Records) -> String {
        match self.number(records) {
            Some(number) if is_long_number(&number) => csv_text(&number),
            Some(number) => number,
            None => csv_text(&self.text(records)),
        }
    }

    fn write_json(&self, records: &Records, depth: usize, out: &mut dyn Write) -> io::Result<()> {
        let elements = match self {
            Self::One(value) if value.is_unset() => return out.write_all(b"null"),
            Self::One(value) => records.parts_of_kind(*value, Kind::List).filter(|_| depth < DEEPEST),
            Self::Bits(_) => None,
            Self::Many(values) => Some(&values[..]),
        };
        let Some(elements) = elements else {
            let text = self.number(records).unwrap_or_else(|| json_string(&self.text(records)));
            return out.write_all(text.as_bytes());
        };
        out.write_all(b"[")?;
        for (position, &element) in elements.iter().enumerate() {
            out.write_all(if position > 0 { b", " } else { b"" })?;
            Self::One(element).write_json(records, depth + 1, out)?;
        }
        out.write_all(b"]")
    }
}

fn json_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted += "\\n",
            _ if character.is_control() => quoted += &format!("\\u{:04x}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Whether a spreadsheet would read this as a number, and round it.
fn is_long_number(text: &str) -> bool {
    let digits = text.trim().trim_start_matches('-');
    digits.len() > SPREADSHEET_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// A spreadsheet runs a formula and rounds a long number, even in quotes, unless `'` comes first.
fn csv_text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula || is_long_number(text) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

impl Table {
    /// Reads columns that are separated by commas, less `NAME`, which every table has. The error says which one is no path.
    pub fn parse(columns: &str) -> Result<Self, String> {
        let mut table = Self::default();
        for name in columns.split(',').map(str::trim).filter(|name| !matches!(*name, "" | "NAME")) {
            if !table.columns().any(|earlier| earlier == name) {
                table.columns.push((name.into(), Path::parse(name)?));
            }
        }
        Ok(table)
    }

    /// The fields of the first of these records, each with whether it tells some of them apart.
    /// Those that most of the records have come first.
    pub fn fields(records: &Records, rows: &mut dyn Iterator<Item = RecordId>) -> Vec<(String, bool)> {
        let mut found = Vec::<(Symbol, Value, bool, usize)>::new();
        let mut positions = Map::default();
        for record in rows.take(SAMPLE).map(|id| Record::new(records, id)) {
            for (field, &value) in records.layouts.fields(record.layout).iter().zip(record.values) {
                let position = *positions.entry(field.name).or_insert(found.len() as u32) as usize;
                found.extend((position == found.len()).then_some((field.name, value, false, 0)));
                let (_, first, differs, count) = &mut found[position];
                (*differs, *count) = (*differs || *first != value, *count + 1);
            }
        }
        sort_by_key(&mut found, |field| usize::MAX - field.3);
        found
            .into_iter()
            .map(|(name, _, differs, _)| (records.names.text(name).into_owned(), differs))
            .collect()
    }

    /// The columns, as they were written.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(name, _)| name.as_str())
    }

    /// Says so if a column names a field that no record has.
    pub fn doubt(&self, records: &Records) -> Option<String> {
        self.columns.iter().find_map(|(_, path)| unknown_field(records, path))
    }

    /// A record's cells, each cut to about `limit` bytes; none where it has no such field.
    pub fn row(&self, records: &Records, id: RecordId, limit: usize) -> Vec<Option<Shown>> {
        let (record, style) = (Record::new(records, id), Style::new(records, limit));
        self.columns.iter().map(|(_, path)| Some(cell(record, path)?.show(style))).collect()
    }

    /// Writes CSV as in RFC 4180, with a heading, and `NAME` as the first column.
    pub fn write_csv(&self, records: &Records, rows: &[RecordId], out: &mut dyn Write) -> io::Result<()> {
        let heading: Vec<_> = ["NAME"].into_iter().chain(self.columns()).map(csv_text).collect();
        write!(out, "{}\r\n", heading.join(","))?;
        for &id in rows {
            out.write_all(csv_text(&id.name(records)).as_bytes())?;
            for (_, path) in &self.columns {
                let cell = cell(Record::new(records, id), path);
                write!(out, ",{}", cell.map(|it| it.csv(records)).unwrap_or_default())?;
            }
            out.write_all(b"\r\n")?;
        }
        Ok(())
    }

    /// Writes a JSON array, with an object for each record. `NAME` is its name.
    pub fn write_json(&self, records: &Records, rows: &[RecordId], out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[")?;
        for (position, &id) in rows.iter().enumerate() {
            let separator = if position > 0 { "," } else { "" };
            write!(out, "{separator}\n  {{\"NAME\": {}", json_string(&id.name(records)))?;
            for (name, path) in &self.columns {
                if let Some(cell) = cell(Record::new(records, id), path) {
                    write!(out, ", {}: ", json_string(name))?;
                    cell.write_json(records, 0, out)?;
                }
            }
            out.write_all(b"}")?;
        }
        out.write_all(b"\n]\n")
    }
}
