//! `--dump-json`, written as it goes. LLVM builds the whole document and prints each object's keys in order.

use std::borrow::Cow;
use std::io;

use super::{Output, locations, short_location, sorted_classes, sorted_defs};
use tdlab_backend::Input;
use tdlab_backend::intern::Map;
use tdlab_backend::order::{sort_by, sort_by_key};
use tdlab_backend::records::{Atom, Def, Kind, Layout, Records, Value};

/// A member of the outermost object.
enum Member<'a> {
    Version,
    Def(Def<'a>),
    Instances,
}

pub(super) fn print(input: Input<'_>, output: &mut Output) -> io::Result<()> {
    let defs = sorted_defs(input.records);
    let mut members = vec![(Cow::from(&b"!tablegen_json_version"[..]), Member::Version)];
    members.extend(defs.iter().map(|&def| (repaired(def.name_bytes()), Member::Def(def))));
    members.push((Cow::from(&b"!instanceof"[..]), Member::Instances));
    sort_by(&mut members, |left, right| left.0.cmp(&right.0));

    let mut writer = Writer { records: input.records, orders: Map::default(), printable: Vec::new() };
    let mut separator = "{";
    for (index, (key, member)) in members.iter().enumerate() {
        // Of members with one key, the last that was set stays.
        if members.get(index + 1).is_some_and(|(next, _)| next == key) {
            continue;
        }
        output.push(std::mem::replace(&mut separator, ","));
        string(&mut output.buffer, key);
        output.push(":");
        match member {
            Member::Version => output.push("1"),
            Member::Def(def) => writer.def(input, *def, &mut output.buffer),
            Member::Instances => instances(input.records, &defs, output)?,
        }
        output.drain()?;
    }
    output.push("}\n");
    Ok(())
}

fn instances(records: &Records, defs: &[Def<'_>], output: &mut Output) -> io::Result<()> {
    let mut lists = vec![Vec::new(); records.classes().len()];
    for def in defs {
        records.each_superclass(records.def_data(def.id()).parents, &mut |class| {
            lists[class.0 as usize].push(def.id())
        });
    }
    output.push("{");
    for (index, class) in sorted_classes(records).into_iter().enumerate() {
        output.push(if index == 0 { "" } else { "," });
        string(&mut output.buffer, class.name().as_bytes());
        output.push(":");
        array(&mut output.buffer, &lists[class.id().0 as usize], |out, &def| {
            string(out, records.def_at(def).name_bytes())
        });
        output.drain()?;
    }
    output.push("}");
    Ok(())
}

struct Writer<'a> {
    records: &'a Records,
    /// For each layout, its slots in the order of their names, each with its key as written.
    orders: Map<Layout, Vec<(usize, Vec<u8>)>>,
    printable: Vec<u8>,
}

impl Writer<'_> {
    fn def(&mut self, input: Input<'_>, def: Def<'_>, out: &mut Vec<u8>) {
        let (records, data) = (self.records, self.records.def_data(def.id()));
        let fields = records.layouts.fields(data.layout);
        out.extend_from_slice(if def.is_anonymous() {
            br#"{"!anonymous":true,"!fields":"#
        } else {
            br#"{"!anonymous":false,"!fields":"#
        });
        array(out, fields.iter().filter(|field| field.is_marked), |out, field| {
            string(out, records.names.bytes(field.name))
        });
        out.extend_from_slice(br#","!locs":"#);
        array(out, locations(def), |out, span| string(out, short_location(input.sources, span).as_bytes()));
        out.extend_from_slice(br#","!name":"#);
        string(out, def.name_bytes());
        out.extend_from_slice(br#","!superclasses":"#);
        array(out, def.superclasses(), |out, class| {
            string(out, records.names.bytes(records.class_data(class.id()).name))
        });

        let order = self.orders.remove(&data.layout).unwrap_or_else(|| {
            let mut named: Vec<_> =
                fields.iter().map(|field| records.names.bytes(field.name)).zip(0..).collect();
            sort_by_key(&mut named, |&(name, _)| name);
            named.into_iter().map(|(name, slot)| (slot, [b",\"", name, b"\":"].concat())).collect()
        });
        let values = records.values_of_def(def.id());
        for (slot, key) in &order {
            out.extend_from_slice(key);
            self.value(out, values[*slot]);
        }
        self.orders.insert(data.layout, order);
        out.push(b'}');
    }

    fn value(&mut self, out: &mut Vec<u8>, value: Value) {
        match value.atom() {
            Atom::Unset => out.extend_from_slice(b"null"),
            Atom::Bit(_) | Atom::SmallInt(_) => self.records.write_value(out, value),
            Atom::String(text) | Atom::Code(text) => string(out, self.records.names.bytes(text)),
            Atom::Def(def) => {
                out.extend_from_slice(br#"{"def":"#);
                string(out, self.records.def_at(def).name_bytes());
                out.extend_from_slice(br#","kind":"def""#);
                self.printable(out, value);
                out.push(b'}');
            }
            Atom::Node => self.node(out, value),
        }
    }

    fn node(&mut self, out: &mut Vec<u8>, value: Value) {
        let (records, node) = (self.records, self.records.node(value));
        let parts = records.parts(node);
        let variable = records.as_variable(if node.kind == Kind::BitOf { parts[0] } else { value });
        match node.kind {
            Kind::WideInt => return records.write_value(out, value),
            Kind::Bits | Kind::List => return array(out, parts, |out, &element| self.value(out, element)),
            Kind::Dag => self.dag(out, parts),
            Kind::Variable => out.extend_from_slice(br#"{"kind":"var""#),
            Kind::BitOf if variable.is_some() => {
                out.extend_from_slice(br#"{"index":"#);
                out.extend_from_slice(itoa::Buffer::new().format(node.detail.number()).as_bytes());
                out.extend_from_slice(br#","kind":"varbit""#);
            }
            _ => out.extend_from_slice(br#"{"kind":"complex""#),
        }
        self.printable(out, value);
        if let Some(variable) = variable {
            out.extend_from_slice(br#","var":"#);
            string(out, records.names.bytes(variable.name()));
        }
        out.push(b'}');
    }

    fn dag(&mut self, out: &mut Vec<u8>, parts: &[Value]) {
        out.extend_from_slice(br#"{"args":"#);
        array(out, parts[2..].as_chunks::<2>().0, |out, pair| {
            array(out, pair, |out, &part| self.value(out, part))
        });
        out.extend_from_slice(br#","kind":"dag""#);
        if !parts[1].is_unset() {
            out.extend_from_slice(br#","name":"#);
            self.value(out, parts[1]);
        }
        out.extend_from_slice(br#","operator":"#);
        self.value(out, parts[0]);
    }

    fn printable(&mut self, out: &mut Vec<u8>, value: Value) {
        self.printable.clear();
        self.records.write_value(&mut self.printable, value);
        out.extend_from_slice(br#","printable":"#);
        string(out, &self.printable);
    }
}

fn array<T>(out: &mut Vec<u8>, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Vec<u8>, T)) {
    out.push(b'[');
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(out, item);
    }
    out.push(b']');
}

/// The text with broken UTF-8 replaced by U+FFFD.
fn repaired(text: &[u8]) -> Cow<'_, [u8]> {
    match String::from_utf8_lossy(text) {
        Cow::Borrowed(_) => text.into(),
        Cow::Owned(mended) => mended.into_bytes().into(),
    }
}

fn string(out: &mut Vec<u8>, text: &[u8]) {
    out.push(b'"');
    if text.iter().fold(true, |is_plain, &byte| {
        is_plain & (b' '..0x80).contains(&byte) & (byte != b'"') & (byte != b'\\')
    }) {
        out.extend_from_slice(text);
    } else {
        for &byte in repaired(text).iter() {
            match byte {
                b'"' | b'\\' => out.extend_from_slice(&[b'\\', byte]),
                b'\t' => out.extend_from_slice(b"\\t"),
                b'\n' => out.extend_from_slice(b"\\n"),
                b'\r' => out.extend_from_slice(b"\\r"),
                ..b' ' => out.extend_from_slice(format!("\\u{byte:04x}").as_bytes()),
                _ => out.push(byte),
            }
        }
    }
    out.push(b'"');
}
