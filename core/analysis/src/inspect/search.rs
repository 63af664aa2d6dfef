//! Looks for something inside many values. They share most of their parts, so each is examined once.

use tdlab_records::{Kind, Records, Value};

/// The answers so far to one question, by node.
#[derive(Default)]
pub(super) struct Search {
    known: Vec<Option<bool>>,
    /// The nodes being searched, outermost first, each with how many of its parts are done.
    open: Vec<(Value, usize)>,
}

/// The elements of a list, or the operator and arguments of a dag, each followed by its name.
fn contents(records: &Records, value: Value) -> (&[Value], usize) {
    match records.parts_of_kind(value, Kind::Dag) {
        Some(parts) => (parts, 2),
        None => (records.parts_of_kind(value, Kind::List).unwrap_or_default(), 1),
    }
}

impl Search {
    fn answer(&mut self, node: Value) -> &mut Option<bool> {
        let place = 2 * node.index() + usize::from(node.is_pending());
        if place >= self.known.len() {
            self.known.resize(place + 1024, None);
        }
        &mut self.known[place]
    }

    /// `test` of the value alone.
    pub fn whole(&mut self, value: Value, test: &mut dyn FnMut(Value) -> bool) -> bool {
        if value.is_node() { *self.answer(value).get_or_insert_with(|| test(value)) } else { test(value) }
    }

    /// Whether `test` holds for the value, or for anything in it if it is a list or a dag.
    pub fn any(&mut self, records: &Records, mut value: Value, test: &mut dyn FnMut(Value) -> bool) -> bool {
        loop {
            let known = if value.is_node() { *self.answer(value) } else { Some(test(value)) };
            if known.is_none() {
                self.open.push((value, 0));
            }
            if known.unwrap_or_else(|| test(value)) {
                while let Some((node, _)) = self.open.pop() {
                    *self.answer(node) = Some(true);
                }
                return true;
            }
            value = loop {
                let Some((node, done)) = self.open.pop() else { return false };
                let (parts, stride) = contents(records, node);
                match parts.get(done) {
                    Some(&part) => {
                        self.open.push((node, done + stride));
                        break part;
                    }
                    None => *self.answer(node) = Some(false),
                }
            };
        }
    }
}
