//! Holds a project's backends and their settings, and brings each up to date only when it is asked for.

use std::any::Any;
use std::cell::{Cell, Ref, RefCell};
use std::io::Write;

use tdlab_base::diagnostic::{Diagnostic, closest};
use tdlab_base::source::{Contents, File, Files};
use tdlab_eval::{Evaluator, Progress};
use tdlab_records::Def;

use crate::companion::Consultation;
use crate::lookout::Lookout;
use crate::settings::Given;
use crate::shared::Models;
#[cfg(not(target_family = "wasm"))]
use crate::threads;
use crate::{
    Backend, Companion, Fixes, GenerateError, Input, Setting, SettingError, SettingKind, Settings, Sliced,
    Work,
};

/// What a [`Backend`] says of itself, and the way to make one.
#[derive(Clone, Copy)]
pub struct Registration {
    /// [`Backend::NAME`].
    pub name: &'static str,
    /// [`Backend::SETTINGS`].
    pub settings: &'static [Setting],
    /// [`Backend::CODES`].
    pub codes: &'static str,
    /// [`Backend::ACTIONS`].
    pub actions: &'static [&'static str],
    /// [`Backend::CUES`].
    pub cues: &'static [&'static str],
    companion: fn(Input<'_>) -> Option<Companion>,
    create: fn() -> Box<dyn Hosted>,
}

impl Registration {
    /// That of the backend `B`.
    pub const fn of<B: Backend>() -> Self {
        Self {
            name: B::NAME,
            settings: B::SETTINGS,
            codes: B::CODES,
            actions: B::ACTIONS,
            cues: B::CUES,
            companion: B::companion,
            create: || Box::new(B::default()),
        }
    }
}

/// A [`Backend`] of any type.
pub(crate) trait Hosted: Any {
    fn read(&mut self, work: &mut Work<'_>) -> Sliced;
    fn check(&mut self, work: &mut Work<'_>) -> Sliced;
    fn findings(&self, input: Input<'_>, out: &mut Vec<Diagnostic>);
    fn early_findings(&self, input: Input<'_>, defs: &[Def<'_>], out: &mut Vec<Diagnostic>);
    fn generate(&self, action: &str, input: Input<'_>, out: &mut dyn Write) -> Generated;
    /// Itself, if it may go to another thread.
    #[cfg(not(target_family = "wasm"))]
    fn movable(&mut self) -> Option<&mut (dyn Hosted + Send)>;
}

type Generated = Result<Vec<Diagnostic>, GenerateError>;

impl<B: Backend> Hosted for B {
    fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        Backend::read(self, work)
    }

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        Backend::check(self, work)
    }

    fn findings(&self, input: Input<'_>, out: &mut Vec<Diagnostic>) {
        Backend::findings(self, input, out);
    }

    fn early_findings(&self, input: Input<'_>, defs: &[Def<'_>], out: &mut Vec<Diagnostic>) {
        Backend::early_findings(self, input, defs, out);
    }

    fn generate(&self, action: &str, input: Input<'_>, out: &mut dyn Write) -> Generated {
        Backend::generate(self, action, input, out)
    }

    #[cfg(not(target_family = "wasm"))]
    fn movable(&mut self) -> Option<&mut (dyn Hosted + Send)> {
        B::THREAD.0.map(|as_send| as_send(self))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Stale,
    Read,
    Checked,
}

/// A backend only goes back to being stale through `&mut Host`. So it is never written while one that
/// was handed out, and is therefore checked, is still borrowed.
struct Slot {
    registration: Registration,
    stage: Cell<Stage>,
    backend: RefCell<Box<dyn Hosted>>,
}

impl Slot {
    fn advance(&self, goal: Stage, work: &mut Work<'_>) -> Sliced {
        if self.stage.get() == Stage::Stale {
            self.backend.borrow_mut().read(work)?;
            self.stage.set(Stage::Read);
        }
        if self.stage.get() < goal {
            self.backend.borrow_mut().check(work)?;
            self.stage.set(Stage::Checked);
        }
        Ok(())
    }

    fn at(&self, goal: Stage, input: Input<'_>) -> Ref<'_, dyn Hosted> {
        while self.advance(goal, &mut Work::new(input, u64::MAX)).is_err() {}
        Ref::map(self.backend.borrow(), |backend| &**backend)
    }
}

/// The backends of one project. `Project` owns one, and a backend has no need of it.
#[derive(Default)]
pub struct Host {
    slots: Vec<Slot>,
    settings: Settings,
    models: Models,
    consultations: Vec<Consultation>,
    fixes: RefCell<Fixes>,
    lookout: RefCell<Option<Lookout>>,
    #[cfg(not(target_family = "wasm"))]
    threads: RefCell<threads::Threads>,
}

impl Host {
    /// Adds a backend, in the place of any of the same name.
    pub fn register(&mut self, registration: Registration) {
        self.slots.retain(|slot| slot.registration.name != registration.name);
        let backend = RefCell::new((registration.create)());
        self.slots.push(Slot { registration, stage: Cell::new(Stage::Stale), backend });
    }

    /// What its backends read of an evaluation.
    pub fn input<'a>(&'a self, evaluator: &'a Evaluator) -> Input<'a> {
        Input::new(evaluator, &self.settings, &self.models, &self.consultations)
    }

    /// Finds and evaluates the backends' companions, for about `budget` operations.
    pub fn consult(&mut self, evaluator: &Evaluator, files: &dyn Files, budget: u64) -> Progress {
        for index in 0..self.slots.len() {
            let Registration { name, companion, .. } = self.slots[index].registration;
            let Some(request) = companion(self.input(evaluator)) else { continue };
            self.consultations.retain(|it| it.backend != name || it.answers(&request));
            if self.consultations.iter().all(|it| it.backend != name) {
                self.consultations.push(Consultation::new(name, request));
            }
            if let Some(open) = self.consultations.iter_mut().find(|it| it.backend == name && !it.is_done()) {
                let progress = open.run(&evaluator.options, files, budget);
                self.outdate();
                if progress != Progress::Done {
                    return progress;
                }
            }
        }
        Progress::Done
    }

    /// Notes that the file at `path` was edited, made or removed, so that no companion rests on its old text.
    pub fn forget(&mut self, path: &str) {
        self.consultations.retain(|it| !it.has_read(path));
    }

    /// Notes an edit that evaluation has just gone back for, with the text that the file had before it.
    pub fn look_out(&mut self, evaluator: &Evaluator, path: &str, before: Option<Contents>) {
        let kept = evaluator.records.next_def_index();
        *self.lookout.get_mut() = before.map(|before| Lookout::new(path, before, kept));
    }

    /// Notes that the records or the text may have changed.
    pub fn outdate(&mut self) {
        self.slots.iter().for_each(|slot| slot.stage.set(Stage::Stale));
        self.models.outdate();
    }

    /// Sets a setting as a user types it. A document is attached under its label.
    pub fn set(&mut self, evaluator: &mut Evaluator, name: &str, text: &str) -> Result<(), SettingError> {
        let setting = self.setting(name)?;
        if setting.kind == SettingKind::Document && !text.trim().is_empty() {
            return self.set_document(evaluator, name, setting.label, text.into());
        }
        self.give(setting, setting.parse(text)?);
        Ok(())
    }

    /// Takes a setting back to its default.
    pub fn unset(&mut self, name: &str) -> Result<(), SettingError> {
        self.give(self.setting(name)?, None);
        Ok(())
    }

    /// Sets a [`SettingKind::Document`], which findings then place at `path`.
    pub fn set_document(
        &mut self,
        evaluator: &mut Evaluator,
        name: &str,
        path: &str,
        text: Vec<u8>,
    ) -> Result<(), SettingError> {
        let (setting, file) = (self.setting(name)?, File::new(path, Some(text)));
        if setting.kind != SettingKind::Document {
            return Err(SettingError(format!("`{name}` takes no document")));
        }
        if file.is_too_large() {
            return Err(SettingError("it is too large; keep only the part in question".into()));
        }
        let source = evaluator.sources.attach(file);
        self.give(setting, Some(Given::Document(source, evaluator.sources.revision(source))));
        Ok(())
    }

    /// Says whether the user works on a file.
    pub fn mark_own(&mut self, path: &str, is_own: bool) {
        self.settings.mark_own(path, is_own);
    }

    fn setting(&self, name: &str) -> Result<&'static Setting, SettingError> {
        let all = || self.slots.iter().flat_map(|slot| slot.registration.settings);
        all().find(|setting| setting.name == name).ok_or_else(|| {
            let meant = closest(name.as_bytes(), all().map(|setting| setting.name.as_bytes()));
            let hint = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            SettingError(format!("there is no setting `{name}`{hint}"))
        })
    }

    fn give(&mut self, setting: &Setting, value: Option<Given>) {
        if self.settings.give(setting, value) {
            self.outdate();
        }
    }

    /// Takes every backend one slice further towards its findings.
    pub fn check(&self, evaluator: &Evaluator, budget: u64) -> Sliced {
        let mut work = Work::new(self.input(evaluator), budget);
        self.slots.iter().try_for_each(|slot| slot.advance(Stage::Checked, &mut work))
    }

    /// The backend of this type, checked; none if it is not registered.
    pub fn get<B: Backend>(&self, evaluator: &Evaluator) -> Option<Ref<'_, B>> {
        let slot = self.slots.iter().find(|slot| slot.registration.name == B::NAME)?;
        let backend = slot.at(Stage::Checked, self.input(evaluator));
        Ref::filter_map(backend, |backend| (backend as &dyn Any).downcast_ref()).ok()
    }

    /// Chooses how many threads [`findings`](Self::findings) uses, whatever the cores and the work.
    #[cfg(not(target_family = "wasm"))]
    pub fn set_threads(&mut self, threads: std::num::NonZero<usize>) {
        self.threads.get_mut().chosen = Some(threads);
    }

    /// Brings the stale backends up to date side by side, if that is worth the threads.
    #[cfg(not(target_family = "wasm"))]
    fn check_together(&self, input: Input<'_>) {
        let stale: Vec<_> = self.slots.iter().filter(|slot| slot.stage.get() == Stage::Stale).collect();
        let count = self.threads.borrow_mut().count(input.records);
        if count > 1 && stale.len() > 1 {
            let mut backends: Vec<_> = stale.iter().map(|slot| slot.backend.borrow_mut()).collect();
            threads::check_all(backends.iter_mut().map(|it| &mut ***it).collect(), input, count);
            stale.iter().for_each(|slot| slot.stage.set(Stage::Checked));
        }
    }

    /// What the backends can tell so far of the defs that the last edit has made.
    pub fn early_findings(&self, evaluator: &Evaluator) -> Vec<Diagnostic> {
        let (input, mut lookout) = (self.input(evaluator), self.lookout.borrow_mut());
        let Some(lookout) = &mut *lookout else { return Vec::new() };
        let (defs, mut found) = (lookout.take(input), Vec::new());
        for slot in self.slots.iter().filter(|_| !defs.is_empty()) {
            slot.backend.borrow().early_findings(input, &defs, &mut found);
        }
        // A fix is not safe until all the records that share its text are known.
        found.iter_mut().for_each(|finding| finding.fix = None);
        found.retain(|new| lookout.findings.iter().all(|it| (it.span, it.code) != (new.span, new.code)));
        lookout.findings.extend(found);
        lookout.findings.clone()
    }

    /// What all the backends find, in their order. `merge` makes one finding of a mistake that several report.
    pub fn findings(
        &self,
        evaluator: &Evaluator,
        merge: fn(Input<'_>, &mut Vec<Diagnostic>),
    ) -> Vec<Diagnostic> {
        let (input, mut findings) = (self.input(evaluator), Vec::new());
        #[cfg(not(target_family = "wasm"))]
        self.check_together(input);
        for slot in &self.slots {
            slot.at(Stage::Checked, input).findings(input, &mut findings);
        }
        merge(input, &mut findings);
        self.fixes.borrow_mut().secure(input, &mut findings);
        findings
    }

    /// Has the backend that names an action carry it out.
    pub fn generate(&self, evaluator: &Evaluator, action: &str, out: &mut dyn Write) -> Generated {
        let slot = self.slots.iter().find(|slot| slot.registration.actions.contains(&action));
        let input = self.input(evaluator);
        slot.ok_or(GenerateError::UnknownAction)?.at(Stage::Read, input).generate(action, input, out)
    }
}
