//! What a record makes, as `tdlab show` tells it. The backend that knows the record's kind writes its card.

use std::fmt;

use serde::Serialize;
use tdlab_base::diagnostic::closest;
use ts_rs::TS;

use crate::encodings::Encodings;
use crate::sdnode::SdNodes;
use crate::{Def, Diagnostic, Project, Records, cards, ods};

/// All that is shown of a record. Its `kind` tells which it is.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
pub enum Card {
    /// An op, a type, an attribute or a rewrite.
    Mlir(Box<ods::Card>),
    /// An instruction, a register or a register class.
    Machine(cards::Card),
}

/// Why there is no card.
#[derive(Clone, Debug)]
pub enum NoCard {
    /// There is no such def, or it is of no kind that has one.
    Unknown(String),
    /// The def has an error that leaves nothing certain.
    Broken(Box<Diagnostic>),
}

impl fmt::Display for NoCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(message) => f.write_str(message),
            Self::Broken(error) => f.write_str(&error.message),
        }
    }
}

/// The card of a def, which is named as in TableGen or as in IR, such as `arith.addi`.
pub fn card(project: &Project, name: &str) -> Result<Card, NoCard> {
    let input = project.input();
    if let Some(card) = cards::of_registers(input, name) {
        return Ok(Card::Machine(card));
    }
    let def = find(input.records, name).map_err(NoCard::Unknown)?;
    if def.is_a("Instruction")
        && let Some((encodings, nodes)) = project.backend::<Encodings>().zip(project.backend::<SdNodes>())
    {
        let machine = cards::Machine { input, encodings: &encodings, selector: nodes.selector(input) };
        return machine.card(def).map(Card::Machine).map_err(NoCard::Broken);
    }
    match ods::card(input, def) {
        Some(card) => card.map(|card| Card::Mlir(card.into())).map_err(|error| NoCard::Broken(error.into())),
        None => Err(NoCard::Unknown(format!(
            "`{name}` is not an instruction, a register or a register class, nor an op, a type, an attribute \
             or a rewrite of MLIR, so there is nothing to show; `why` explains any record"
        ))),
    }
}

fn find<'a>(records: &'a Records, name: &str) -> Result<Def<'a>, String> {
    let in_ir = || ods::names_in_ir(records).find(|(known, _)| known == name).map(|(_, def)| def);
    records.def(name).or_else(in_ir).ok_or_else(|| {
        if records.class(name).is_some() {
            return format!("`{name}` is a class, and only a def can be shown");
        }
        let in_ir: Vec<_> = ods::names_in_ir(records).map(|(name, _)| name).collect();
        let names = in_ir.iter().map(String::as_bytes).chain(records.defs().map(|def| def.name_bytes()));
        let hint = closest(name.as_bytes(), names).map(|near| format!("; did you mean `{near}`?"));
        format!("there is no def `{name}`{}", hint.unwrap_or_default())
    })
}
