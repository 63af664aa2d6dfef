//! The opcodes that a dump may print without their namespace, as AMDGPU's own C++ does.

use std::collections::BTreeMap;

use crate::sdnode::model::Catalog;
use tdlab_backend::records::Records;

/// The generic nodes that are printed in capitals, so that a target's node may have the same name.
const GENERIC: [&str; 16] = [
    "ADDROFRETURNADDR",
    "BUILD_VECTOR",
    "EH_DWARF_CFA",
    "EH_RETURN",
    "EH_SJLJ_LONGJMP",
    "EH_SJLJ_SETJMP",
    "EH_SJLJ_SETUP_DISPATCH",
    "FRAMEADDR",
    "FRAME_TO_ARGS_OFFSET",
    "GLOBAL_OFFSET_TABLE",
    "JUMP_TABLE_DEBUG_INFO",
    "LOCAL_RECOVER",
    "READ_REGISTER",
    "RETURNADDR",
    "SPONENTRY",
    "WRITE_REGISTER",
];

#[derive(PartialEq, Eq)]
pub struct Bare {
    pub opcode: String,
    /// Whether an instruction has the name too. Once selection has begun, it may mean that.
    pub is_instruction: bool,
}

/// By name. One that two namespaces have is none.
pub type BareNames = BTreeMap<String, Option<Bare>>;

pub fn bare_names(catalog: &Catalog, records: &Records) -> BareNames {
    let mut names = BareNames::new();
    for opcode in catalog.by_opcode().into_keys() {
        let Some((_, name)) = opcode.rsplit_once("::").filter(|(_, name)| !GENERIC.contains(name)) else {
            continue;
        };
        let is_instruction = records.def(name).is_some_and(|def| def.is_a("Instruction"));
        let bare = Bare { opcode: opcode.into(), is_instruction };
        names.entry(name.into()).and_modify(|known| *known = None).or_insert(Some(bare));
    }
    names
}
