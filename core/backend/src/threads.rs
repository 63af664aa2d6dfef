//! Checks several backends at once. In Wasm, which has one thread, there is only the marker.

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::{Threads, check_all};

use crate::Backend;
use crate::host::Hosted;

/// On which threads a backend's `read` and `check` may run: see [`Backend::THREAD`].
pub struct Thread<B>(
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub(crate)  Option<fn(&mut B) -> &mut (dyn Hosted + Send)>,
);

impl<B> Thread<B> {
    /// Only the one that asks for the findings.
    pub const CALLER: Self = Self(None);
}

impl<B: Backend + Send> Thread<B> {
    /// Any, while other backends run on theirs.
    pub const ANY: Self = Self(Some(|backend| backend));
}

#[cfg(not(target_family = "wasm"))]
mod native {
    use std::num::NonZero;
    use std::sync::Mutex;
    use std::thread;

    use tdlab_records::Records;

    use crate::host::Hosted;
    use crate::{Cursor, Input, Work};

    /// Fewer new defs than this are checked before a thread would have paid for itself.
    const FEWEST_DEFS: usize = 2_000;
    /// As much as a program's first thread has.
    const STACK_BYTES: usize = 8 << 20;

    /// How many threads a project's checks get.
    #[derive(Default)]
    pub(crate) struct Threads {
        pub chosen: Option<NonZero<usize>>,
        seen: Cursor,
    }

    impl Threads {
        /// For the defs that have come since it was last asked.
        pub fn count(&mut self, records: &Records) -> usize {
            let is_much = self.seen.catch_up(records).added.len() >= FEWEST_DEFS;
            self.chosen.or_else(|| is_much.then(thread::available_parallelism)?.ok()).map_or(1, NonZero::get)
        }
    }

    fn finish(backend: &mut dyn Hosted, input: Input<'_>) {
        while backend.read(&mut Work::new(input, u64::MAX)).is_err() {}
        while backend.check(&mut Work::new(input, u64::MAX)).is_err() {}
    }

    /// Reads and checks. This thread takes the backends that are bound to it, and then helps with the others.
    pub(crate) fn check_all(backends: Vec<&mut dyn Hosted>, input: Input<'_>, threads: usize) {
        let (mut bound, mut movable) = (Vec::new(), Vec::new());
        for backend in backends {
            if backend.movable().is_some() {
                movable.extend(backend.movable());
            } else {
                bound.push(backend);
            }
        }
        let helpers = movable.len().min(threads - 1);
        let queue = Mutex::new(movable.into_iter());
        let next = || queue.lock().ok()?.next();
        let help = || std::iter::from_fn(next).for_each(|backend| finish(backend, input));
        thread::scope(|scope| {
            for _ in 0..helpers {
                // If the system has no thread to give, this one does that work too.
                let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
            }
            bound.into_iter().for_each(|backend| finish(backend, input));
            help();
        });
    }
}
