//! Identifiers and strings, interned. They are bytes, as they are to LLVM, and need not be UTF-8.

use std::borrow::Cow;

use crate::intern::Sequences;

/// An interned identifier or string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Symbol(pub u32);

/// The table of all symbols.
#[derive(Default)]
pub(crate) struct Names {
    table: Sequences<u8>,
}

impl Names {
    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        Symbol(self.table.intern(text))
    }

    pub fn find(&self, text: &[u8]) -> Option<Symbol> {
        self.table.find(text).map(Symbol)
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        self.table.get(symbol.0)
    }

    /// The symbol for a message, with broken UTF-8 replaced.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    pub fn len(&self) -> u32 {
        self.table.len()
    }

    pub fn memory(&self) -> usize {
        self.table.bytes()
    }

    pub fn truncate(&mut self, length: u32) {
        self.table.truncate(length);
    }
}
