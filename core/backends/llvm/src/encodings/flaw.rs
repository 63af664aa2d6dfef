//! What the reading of an encoding finds wrong with it, or leaves to be weighed.

use tdlab_backend::records::DefId;
use tdlab_backend::source::Span;

use crate::target::Mistake;

pub enum Flaw {
    Certain(Mistake),
    /// A field of `Inst` that is no operand, with its declaration. Only the emitter refuses it.
    NoOperand(Mistake, Span),
    /// An operand that is not in `Inst`, with its class. Only the disassembler refuses it, and has a flag not to.
    NoField(Mistake, Span),
    /// Not yet a flaw: it is weighed against the registers when findings are asked for.
    Registers(RegisterField),
}

/// A field that holds the numbers of a class's registers, with no hook in between.
pub struct RegisterField {
    pub class: DefId,
    /// Which of the number's bits are in the word.
    pub bits: u64,
    pub name: String,
    pub declared: Span,
}
