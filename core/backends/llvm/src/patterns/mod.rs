//! Selection patterns: their types, all that `-gen-dag-isel` refuses in them, and the order in which they are tried.
//!
//! A check keeps only a [`Summary`](check::Summary) of each sound pattern, under a digest of what it read. So an edit
//! infers just the patterns that it changed, and a listing or a view infers again those that it shows.

#![allow(
    clippy::result_large_err,
    reason = "a record of the wrong shape is rare, and its error is kept whole"
)]

mod check;
mod essence;
mod infer;
mod limits;
mod mistake;
mod select;
mod types;

pub use select::{Candidate, Drawing, DrawnNode, DrawnResult, Reason, Selection, Selector, Style};

use std::cell::RefCell;
use std::rc::Rc;

use crate::target::{ModalType, Model, ValueType};
use check::{Checked, Memory};
use infer::operator::Operator;
use infer::signature::{Signature, SignatureKey};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId};
use tdlab_backend::{Cursor, Input, PerDef, Sliced, Work};
use types::{Declared, Table, Types};

/// Explains the codes of patterns, which are among those of the `sdnode` backend.
pub const CODES: &str = include_str!("codes.md");

/// What all of a target's patterns rest on.
#[derive(Default)]
struct Shared {
    table: Table,
    /// Whether there is a target with an instruction set and a register class, as `-gen-dag-isel` needs.
    /// Until then only sources are checked, for operand counts and clashes, and every type is legal.
    is_whole: bool,
    /// The types that some register class lists, in any mode.
    legal: Types,
    every_type: Types,
    /// `i32`, the type of a class's or an index's number; and the type of what is no value.
    index: Types,
    other: Types,
    /// From this many bits on, any constant fits a type.
    unchecked_width: u64,
    /// The profiles that have a finding of their own.
    faulty_profiles: Set<DefId>,
    /// By the index of the def.
    operators: RefCell<Vec<Option<Rc<Operator>>>>,
    operand_types: RefCell<Map<DefId, Option<Types>>>,
    fixed_types: RefCell<Map<ValueType, Types>>,
    signatures: RefCell<Map<SignatureKey, Option<Rc<Signature>>>>,
}

/// All that the inference of a pattern may read.
#[derive(Clone, Copy)]
struct Context<'a> {
    input: Input<'a>,
    model: &'a Model,
    shared: &'a Shared,
}

impl<'a> Context<'a> {
    fn table(&self) -> &'a Table {
        &self.shared.table
    }
}

/// The patterns of a project.
#[derive(Default)]
pub(crate) struct Patterns {
    shared: Shared,
    /// The versions of the tables from which `shared` was made, that of the classes alone, and the defs that it knows.
    basis: Option<[u64; 4]>,
    classes: u64,
    known: Cursor,
    checked: PerDef<Checked>,
    memory: Memory,
}

impl Patterns {
    /// Checks the defs that have not been checked.
    pub fn check(&mut self, work: &mut Work<'_>, faulty_profiles: Set<DefId>) -> Sliced {
        let (input, model) = (work.input, work.shared::<Model>()?);
        self.shared.faulty_profiles = faulty_profiles;
        let changes = self.known.catch_up(input.records);
        if !changes.removed.is_empty() {
            self.forget_from(changes.removed.start);
        }
        let basis =
            [model.targets.version(), model.modes.version(), model.types.version(), model.classes.version()];
        if self.basis.replace(basis) != Some(basis) && self.take_model(input, model) {
            self.forget_from(0);
            self.shared.fixed_types.take();
            self.checked.clear();
        }
        if input.records.class("SDNode").is_none() {
            self.checked.clear();
            return Ok(());
        }
        self.check_defs(work, model)
    }

    /// Forgets what rests on the ids of the defs from this index on, or of values that are as new.
    fn forget_from(&mut self, index: usize) {
        self.shared.operators.get_mut().truncate(index);
        self.shared.operand_types.get_mut().retain(|def, _| def.index() < index);
        self.shared.signatures.take();
        self.memory.shapes = Default::default();
    }

    /// The mistakes of some new defs, if the target that is still to come is as whole as it was, with the same legal types.
    pub fn early_findings(&self, input: Input<'_>, defs: &[Def<'_>], faulty: Set<DefId>) -> Vec<Diagnostic> {
        let (model, mut apart) = (input.shared::<Model>(), Self::default());
        if !self.shared.is_whole || model.classes.is_empty() {
            return Vec::new();
        }
        apart.take_model(input, model);
        let listed = model.classes.iter().flat_map(|class| &class.types).flat_map(ModalType::entries);
        let legal = listed.map(|(_, ty)| ty).chain(self.shared.table.in_mode(self.shared.legal, 0));
        apart.shared.legal = apart.shared.table.everywhere(legal);
        (apart.shared.is_whole, apart.shared.faulty_profiles) = (true, faulty);
        apart.findings_of(input, defs)
    }

    /// Says whether what has been checked may no longer hold.
    fn take_model(&mut self, input: Input<'_>, model: &Model) -> bool {
        let mut seen = Set::default();
        let declared = model.types.with_defs().filter(|(_, ty)| seen.insert(*ty)).map(|(def, ty)| {
            let bits = input.records.def_at(def).int("Size").unwrap_or(0);
            Declared { ty: ty.clone(), bits: bits.unsigned_abs() }
        });
        let declared: Vec<_> = declared.collect();
        let modes: Vec<_> = model.numbered_modes().into_iter().map(String::from).collect();
        let shared = &mut self.shared;
        let is_new = declared != shared.table.declared || modes != shared.table.modes;
        if is_new {
            shared.table = Table::new(declared, modes);
        }
        let (table, before) = (&shared.table, (shared.is_whole, shared.legal));
        shared.is_whole = model.is_whole();
        shared.every_type =
            table.everywhere(table.declared.iter().map(|it| &it.ty).filter(|ty| !ty.is_wildcard()));
        let listed = model.classes.iter().flat_map(|class| &class.types).flat_map(ModalType::entries);
        shared.legal =
            if shared.is_whole { table.everywhere(listed.map(|(_, ty)| ty)) } else { shared.every_type };
        // The releases that still have `iPTRAny` let a 64-bit constant pass for a 32-bit one.
        shared.unchecked_width =
            if table.declared.iter().any(|it| it.ty.is_named("iPTRAny")) { 32 } else { 64 };
        shared.index = table.everywhere([&ValueType::integer(32)]);
        shared.other = table.everywhere([&ValueType::Other]);
        let is_other = is_new || before != (shared.is_whole, shared.legal);
        if is_other {
            self.memory.sound.clear();
        }
        // A class also gives its types to registers that were defined, and perhaps used, before it.
        let classes = model.classes.version();
        is_other | (std::mem::replace(&mut self.classes, classes) != classes)
    }

    fn context<'a>(&'a self, input: Input<'a>, model: &'a Model) -> Context<'a> {
        Context { input, model, shared: &self.shared }
    }

    pub fn selector<'a>(&'a self, input: Input<'a>) -> Selector<'a> {
        Selector::new(self.context(input, input.shared()), self)
    }
}
