//! Cards: what matters of an instruction, a register or a register class, gathered from the other backends.

mod instruction;
mod register;
mod requests;

pub use instruction::{FlagLine, InstructionCard, OperandLine};
pub use register::{Bar, ClassPicture, RegisterPicture, Relation, Strip};

use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::Def;
use tdlab_backend::{Asked, Backend, Input, Requests};
use ts_rs::TS;

use crate::encodings::Encodings;
use crate::patterns::Selector;

/// The backend of the Instructions view. It keeps nothing, and lists what has a card.
#[derive(Default)]
pub struct Instructions;

impl Backend for Instructions {
    const NAME: &str = "instructions";

    fn requests<'a>(list: &mut impl Requests<Asked<'a, Self>>) {
        requests::list(list);
    }
}

/// All that is shown of one part of a machine.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "MachineCard")]
pub enum Card {
    Instruction(Box<InstructionCard>),
    Register(Box<RegisterPicture>),
    RegisterClass(Box<ClassPicture>),
}

/// What a card is gathered from.
#[derive(Clone, Copy)]
pub struct Machine<'a> {
    pub input: Input<'a>,
    pub encodings: &'a Encodings,
    pub selector: Selector<'a>,
}

/// The card of a register, a tuple or a register class. It needs no other backend.
pub fn of_registers(input: Input<'_>, name: &str) -> Option<Card> {
    let class = input.records.def(name).and_then(|def| register::class(input, def));
    let class = class.map(|it| Card::RegisterClass(it.into()));
    class.or_else(|| register::register(input, name).map(|it| Card::Register(it.into())))
}

impl Machine<'_> {
    /// The card of a def of class `Instruction`. The error is in its operands.
    pub fn card(self, def: Def<'_>) -> Result<Card, Box<Diagnostic>> {
        instruction::card(self, self.input.records.def_at(def.id())).map(|it| Card::Instruction(it.into()))
    }
}
