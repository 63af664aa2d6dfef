//! Values for people to read: a def that a class call made is shown as that call, such as
//! `OptionalAttr<I32Attr>`, since its `anonymous_360` tells nothing.

use super::print::Output;
use super::{Def, DefId, Kind, Records, Value, ValueRef};

/// Calls inside one another that are spelt out. Deeper ones are `Class<…>`.
const DEEPEST: u32 = 4;
/// The bytes of one argument, and of one call.
const LONGEST_ARGUMENT: usize = 80;
const LONGEST_CALL: usize = 200;
/// How deep an argument may be, since a message may be written with little stack left.
const DEEPEST_ARGUMENT: u32 = 8;

/// Which arguments of a call are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arguments {
    /// As someone would write them: without the last ones if those are as their defaults, and bits as a number.
    Given,
    /// All, as LLVM prints values, so that calls which differ read differently. Named defs stand for deep calls.
    All { nesting: u32, longest: usize },
}

struct Written {
    text: Vec<u8>,
    limit: usize,
    arguments: Arguments,
    /// How many calls are around what is being written.
    depth: u32,
}

impl Output for Written {
    fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.text
    }

    fn def(&mut self, records: &Records, id: DefId) {
        let def = records.def_at(id);
        let is_deep = matches!(self.arguments, Arguments::All { nesting, .. } if self.depth >= nesting);
        let is_spelt = def.is_class_call() && !is_deep && self.text.len() <= self.limit;
        match is_spelt.then(|| def.call_text(self.arguments, self.depth)).flatten() {
            Some(call) => self.text.extend_from_slice(call.as_bytes()),
            None => self.text.def(records, id),
        }
    }
}

impl Records {
    /// As [`abridged`](Self::abridged), but with each class call spelt out.
    #[doc(hidden)]
    pub fn written(&self, value: Value, limit: usize, arguments: Arguments) -> String {
        self.written_inside(value, limit, arguments, 0)
    }

    fn written_inside(&self, value: Value, limit: usize, arguments: Arguments, depth: u32) -> String {
        self.abridged_by(value, limit, &|| {
            let mut out = Written { text: Vec::new(), limit, arguments, depth };
            self.write(&mut out, value);
            String::from_utf8_lossy(&out.text).into_owned()
        })
    }
}

impl ValueRef<'_> {
    /// As [`abridged`](Self::abridged), but with each def that a class call made [written](Def::written) as that call.
    pub fn written(self, limit: usize) -> String {
        self.records.written(self.raw(), limit, Arguments::Given)
    }
}

impl Def<'_> {
    /// Its name, or if a class call made it, that call: `OptionalAttr<I32Attr>`. A long call is shortened.
    pub fn written(self) -> String {
        self.records().written(Value::def(self.id()), LONGEST_CALL, Arguments::Given)
    }

    /// The class call that made it.
    #[doc(hidden)]
    pub fn call_text(self, shown: Arguments, depth: u32) -> Option<String> {
        let records = self.records();
        let (class, mut arguments) = self.parents_with_arguments().into_iter().next()?;
        let parameters = &records.class_data(class.id()).parameters;
        let is_default = |at: usize, value| parameters[at].is_optional && parameters[at].default == value;
        while shown == Arguments::Given
            && arguments.last().is_some_and(|it| is_default(arguments.len() - 1, it.raw()))
        {
            arguments.pop();
        }
        let (mut texts, mut length) = (Vec::new(), 0);
        for argument in arguments {
            let value = argument.raw();
            let text = match (shown, records.node_of_kind(value, Kind::Bits).and(argument.as_int())) {
                (Arguments::All { longest, .. }, _) => {
                    records.written_inside(value, longest, shown, depth + 1)
                }
                _ if depth >= DEEPEST || length > LONGEST_CALL => {
                    texts.push("…".into());
                    break;
                }
                _ if records.depth_of(value) > DEEPEST_ARGUMENT => "…".into(),
                (_, Some(number @ 0..)) => number.to_string(),
                _ => records.written_inside(value, LONGEST_ARGUMENT, shown, depth + 1),
            };
            length += text.len();
            texts.push(text);
        }
        Some(format!("{}<{}>", class.name(), texts.join(", ")))
    }
}
