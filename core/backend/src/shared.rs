//! Models that several backends read, each kept once for a project.

use std::any::{Any, TypeId};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::{Input, Paused, Sliced, Work};

/// A model that is made when a backend first asks for it, with [`Work::shared`] or [`Input::shared`].
///
/// It may ask for other models, but not for itself, even through another. Backends on several
/// threads may read it at once.
pub trait Shared: Default + Send + Sync + 'static {
    /// Brings it up to date. It is called again for as long as it pauses.
    fn update(&mut self, work: &mut Work<'_>) -> Sliced;
}

/// A chain that only grows, so that one model can be added while another is lent.
#[derive(Default)]
pub(crate) struct Models(OnceLock<Box<Slot>>);

type Model = Box<dyn Any + Send + Sync>;

struct Slot {
    kind: TypeId,
    /// The model is in one of these two: here while it is behind the records. Whoever updates it holds the lock.
    stale: Mutex<Option<Model>>,
    current: OnceLock<Model>,
    next: Models,
}

impl Models {
    /// Notes that the records may have changed.
    pub fn outdate(&mut self) {
        if let Some(slot) = self.0.get_mut() {
            if let Some(model) = slot.current.take() {
                slot.stale = Mutex::new(Some(model));
            }
            slot.next.outdate();
        }
    }

    fn slot(&self, kind: TypeId) -> &Slot {
        let empty =
            || Slot { kind, stale: Mutex::default(), current: OnceLock::new(), next: Self::default() };
        let slot = self.0.get_or_init(|| Box::new(empty()));
        if slot.kind == kind { slot } else { slot.next.slot(kind) }
    }
}

impl<'a> Work<'a> {
    /// The project's model of this type, brought up to date within this slice.
    pub fn shared<M: Shared>(&mut self) -> Result<&'a M, Paused> {
        let slot = self.input.models.slot(TypeId::of::<M>());
        let mut stale = slot.stale.lock().unwrap_or_else(PoisonError::into_inner);
        if slot.current.get().is_none() {
            let mut model: Box<M> = stale.take().and_then(|it| it.downcast().ok()).unwrap_or_default();
            if let Err(paused) = model.update(self) {
                *stale = Some(model);
                return Err(paused);
            }
            slot.current.get_or_init(|| model);
        }
        Ok(slot.current.get().and_then(|it| it.downcast_ref()).expect("a slot holds the type that it is for"))
    }
}

impl<'a> Input<'a> {
    /// The project's model of this type, brought up to date however long that takes.
    pub fn shared<M: Shared>(self) -> &'a M {
        loop {
            if let Ok(model) = Work::new(self, u64::MAX).shared() {
                return model;
            }
        }
    }
}
