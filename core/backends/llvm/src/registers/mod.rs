//! What `-gen-register-info` and `-gen-callingconv` refuse, and the cards of registers and their classes.

pub(crate) mod bank;
mod card;
mod classes;
mod conventions;
mod layout;

pub use card::{ClassCard, ClassMember, RegisterCard, RegisterLink, SubRegister, class_card, register_card};

use crate::target::{Mistake, Model};
use bank::SharedBank;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::{Backend, Input, PerDef, Sliced, Thread, Work};

/// The checks of registers, their classes, and calling conventions.
#[derive(Default)]
pub struct Registers {
    is_active: bool,
    /// Each by the version of the bank.
    of_defs: PerDef<Mistake, [u64; 4]>,
    of_bank: ([u64; 4], Vec<Mistake>),
}

impl Backend for Registers {
    const NAME: &str = "registers";
    const CODES: &str = include_str!("codes.md");
    const CUES: &[&str] = &["InstrInfo"];
    const THREAD: Thread<Self> = Thread::ANY;

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        let (model, records) = (work.shared::<Model>()?, work.input.records);
        self.is_active = model.is_whole();
        if !self.is_active {
            return Ok(());
        }
        let SharedBank { bank, version, .. } = work.shared()?;
        if self.of_bank.0 != *version {
            self.of_bank = (*version, layout::check(bank, model, records));
        }
        let classes = ["Register", "RegisterClass", "CalleeSavedRegs", "CallingConv"];
        let kinds = classes.map(|it| records.class(it));
        let names = std::cell::OnceCell::new();
        let names = || names.get_or_init(|| conventions::register_names(bank, model, records));
        self.of_defs.depend_on(version);
        self.of_defs.read_classes(work, &classes, |def, reading| {
            let def_named = &mut |name: &str| reading.def_named(name);
            match kinds.map(|class| class.is_some_and(|class| def.derives_from(class))) {
                [true, ..] => classes::check_register(def),
                [_, true, ..] => classes::check_class(def, model, def_named),
                [_, _, true, _] => conventions::check_saved(def, model, def_named),
                [.., true] => conventions::check(def, &names),
                _ => Vec::new(),
            }
        })
    }

    fn findings(&self, input: Input<'_>, out: &mut Vec<Diagnostic>) {
        if !self.is_active {
            return;
        }
        let (model, shared) = (input.shared::<Model>(), input.shared::<SharedBank>());
        let unread = model.classes.iter().map(|it| &it.error).chain(model.tuples.iter().map(|it| &it.error));
        let unallocatable = classes::check_allocatable(model, input);
        let others = shared.bank.mistakes.iter().chain(&self.of_bank.1).chain(self.of_defs.iter());
        out.extend(Mistake::report_all(&mut unread.flatten().chain(others).chain(&unallocatable), input));
    }
}
