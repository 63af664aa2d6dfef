//! Building values, within the limits on work, size and memory.

use crate::{Evaluator, Outcome, Stop};
use tdlab_base::limits;
use tdlab_base::names::Symbol;
use tdlab_records::{Detail, Kind, Type, Value};

/// Operations between two looks at the limits.
const AUDIT_INTERVAL: u64 = 1 << 16;

impl Evaluator {
    /// Counts operations against the statement's limit. One is about one word read or written.
    #[inline(always)]
    pub(crate) fn charge(&mut self, operations: usize) -> Outcome<()> {
        self.statement.work += operations as u64;
        if self.statement.work < self.statement.next_audit { Ok(()) } else { self.audit() }
    }

    #[inline(never)]
    fn audit(&mut self) -> Outcome<()> {
        if self.is_done {
            return Err(Stop);
        }
        if self.statement.work > limits::STATEMENT_WORK {
            return Err(
                self.exhaust(format!("one statement may take at most {} operations", limits::STATEMENT_WORK))
            );
        }
        if self.records.next_def_index() > limits::DEFS {
            return Err(self.exhaust(format!("there may be at most {} defs", limits::DEFS)));
        }
        let prototypes = self.counters.held_memory + self.statement.held_memory;
        if self
            .records
            .is_full(prototypes + self.history.memory() + self.calls.memory() + self.skips.memory())
        {
            return Err(
                self.exhaust(format!("records may take at most {} MiB of memory", limits::MEMORY >> 20))
            );
        }
        self.statement.next_audit = self.statement.work + AUDIT_INTERVAL;
        Ok(())
    }

    /// Interns a node as it is, without folding it.
    pub(crate) fn make(&mut self, kind: Kind, ty: Type, detail: Detail, parts: &[Value]) -> Outcome<Value> {
        self.charge(parts.len() + 8)?;
        let value = self.records.intern(kind, ty, detail, parts);
        self.within_limits(value)
    }

    #[inline(always)]
    fn within_limits(&mut self, value: Value) -> Outcome<Value> {
        let node = self.records.node(value);
        if node.depth <= limits::VALUE_DEPTH && node.size <= limits::VALUE_SIZE {
            Ok(value)
        } else {
            Err(self.outgrown(value))
        }
    }

    #[cold]
    #[inline(never)]
    fn outgrown(&mut self, value: Value) -> Stop {
        if self.records.node(value).depth > limits::VALUE_DEPTH {
            return self.fail_here("limit", format!("values may nest at most {} deep", limits::VALUE_DEPTH));
        }
        self.too_large()
    }

    fn too_large(&mut self) -> Stop {
        self.exhaust(format!("a value may have at most {} elements and bytes", limits::VALUE_SIZE))
    }

    /// Makes a node of the values on the scratch stack from `start` on, and pops them.
    #[inline(always)]
    pub(crate) fn make_from_stack(
        &mut self,
        kind: Kind,
        ty: Type,
        detail: Detail,
        start: usize,
    ) -> Outcome<Value> {
        self.charge(self.scratch.stack.len() - start + 8)?;
        let value = self.records.intern(kind, ty, detail, &self.scratch.stack[start..]);
        self.scratch.stack.truncate(start);
        self.within_limits(value)
    }

    pub(crate) fn list_type(&mut self, element: Type) -> Outcome<Type> {
        if element.list_depth() >= limits::NESTING {
            return Err(self.fail_here("limit", format!("lists may nest at most {} deep", limits::NESTING)));
        }
        Ok(element.list())
    }

    /// Checks the length of a list before it is built.
    pub(crate) fn list_length(&mut self, length: u128) -> Outcome<usize> {
        if length > limits::LIST_LENGTH as u128 {
            return Err(
                self.fail_here("limit", format!("a list may have at most {} elements", limits::LIST_LENGTH))
            );
        }
        Ok(length as usize)
    }

    pub(crate) fn list(&mut self, element: Type, elements: &[Value]) -> Outcome<Value> {
        self.list_length(elements.len() as u128)?;
        let ty = self.list_type(element)?;
        self.make(Kind::List, ty, Detail::NONE, elements)
    }

    /// The same of the values on the scratch stack from `start` on, which are popped.
    pub(crate) fn list_from_stack(&mut self, element: Type, start: usize) -> Outcome<Value> {
        self.list_length((self.scratch.stack.len() - start) as u128)?;
        let ty = self.list_type(element)?;
        self.make_from_stack(Kind::List, ty, Detail::NONE, start)
    }

    /// A list of `count` ints, from `first` on.
    pub(crate) fn progression(&mut self, first: i64, step: i64, count: u128) -> Outcome<Value> {
        let count = self.list_length(count)? as i64;
        let (numbers, start) =
            ((0..count).map(|index| first.wrapping_add(index.wrapping_mul(step))), self.scratch.stack.len());
        self.scratch.stack.extend(numbers.map(|number| self.records.int(number)));
        self.list_from_stack(Type::INT, start)
    }

    /// `bits` of these, lowest first.
    pub(crate) fn bits(&mut self, bits: &[Value]) -> Outcome<Value> {
        if bits.len() > limits::BITS_WIDTH as usize {
            return Err(self.fail_here("limit", format!("`bits` may be at most {} wide", limits::BITS_WIDTH)));
        }
        self.make(Kind::Bits, Type::bits(bits.len() as u32), Detail::NONE, bits)
    }

    /// The low `width` bits of a number. Those past the 64th are 0, even for a negative one.
    pub(crate) fn bits_of_number(&mut self, number: i64, width: u32) -> Outcome<Value> {
        let start = self.scratch.stack.len();
        let bit =
            |position| Value::bit((number as u64).checked_shr(position).is_some_and(|rest| rest & 1 == 1));
        self.scratch.stack.extend((0..width).map(bit));
        self.make_from_stack(Kind::Bits, Type::bits(width), Detail::NONE, start)
    }

    /// Checks the length of a string before or while it is built.
    pub(crate) fn text_length(&mut self, length: usize) -> Outcome<()> {
        if length > limits::VALUE_SIZE as usize { Err(self.too_large()) } else { Ok(()) }
    }

    pub(crate) fn text(&mut self, text: &[u8], is_code: bool) -> Outcome<Value> {
        self.text_length(text.len())?;
        self.charge(text.len() / 4 + 8)?;
        let symbol = self.records.names.intern(text);
        Ok(if is_code { Value::code(symbol) } else { Value::string(symbol) })
    }

    /// Passes on a text from the source. Once it is a value, nothing else tells it from a generated name.
    #[inline(never)]
    pub(crate) fn written(&mut self, text: Symbol) -> Symbol {
        let bytes = self.records.names.bytes(text);
        let is_at = |at: usize| bytes[at.saturating_sub(4)..].starts_with(b"anonymous");
        if bytes.len() >= "anonymous".len() && memchr::memchr_iter(b'y', bytes).any(is_at) {
            self.records.origins.lookalikes.push(text);
        }
        text
    }

    /// Uses up a number of `anonymous_N`.
    pub(crate) fn next_anonymous(&mut self) -> u32 {
        self.counters.anonymous += 1;
        self.counters.anonymous - 1
    }

    /// A fresh anonymous name, which stays a variable until its def is finished, in case it is taken by then.
    pub(crate) fn anonymous_name(&mut self) -> Outcome<Value> {
        let number = self.next_anonymous();
        self.make(Kind::AnonymousName, Type::STRING, Detail::of_number(number), &[])
    }

    #[inline(never)]
    pub(crate) fn anonymous_text(&mut self, number: u32) -> Outcome<Value> {
        // A def's name is asked for when it is claimed, and again when it is settled.
        if let Some((_, name)) = self.statement.last_anonymous.filter(|&(last, _)| last == number) {
            return Ok(name);
        }
        const PREFIX: usize = "anonymous_".len();
        let (mut text, mut buffer) = (*b"anonymous_##########", itoa::Buffer::new());
        let digits = buffer.format(number).as_bytes();
        text[PREFIX..][..digits.len()].copy_from_slice(digits);
        let name = self.text(&text[..PREFIX + digits.len()], false)?;
        self.statement.last_anonymous = Some((number, name));
        Ok(name)
    }
}
