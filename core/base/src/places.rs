//! Lets any type that holds a [`Span`] derive its serialisation.
//!
//! A span means nothing without its text, and serde passes no context. So whoever serialises an answer
//! does so inside [`with`], and each span and diagnostic in it, however deep, asks those [`Places`].

use serde::{Serialize, Serializer, ser};
use ts_rs::{Config, TS, TypeVisitor};

use crate::source::{Place, Span};

/// The texts that an answer points into.
pub trait Places {
    /// Where a span is; none if it lies in no file.
    fn of_span(&self, span: Span) -> Option<Place>;

    /// Where some bytes are in the newest text of a file, which may not have been evaluated yet.
    fn of_range(&self, _path: &str, _start: u32, _end: u32) -> Option<Place> {
        None
    }

    /// Whether a span lies in a file that the user works on, and not in a library.
    fn is_own(&self, _span: Span) -> bool {
        true
    }

    /// Those of the version that this one is compared with.
    fn baseline(&self) -> Option<&dyn Places> {
        None
    }
}

scoped_tls_hkt::scoped_thread_local!(static CURRENT: for<'a> &'a dyn Places);

/// Runs `serialise`, during which spans are looked up in `places`.
pub fn with<T>(places: &dyn Places, serialise: impl FnOnce() -> T) -> T {
    CURRENT.set(places, serialise)
}

/// Reads the places that [`with`] was given. Outside it, this is the serialiser's error.
pub fn current<T, E: ser::Error>(read: impl FnOnce(&dyn Places) -> T) -> Result<T, E> {
    if !CURRENT.is_set() {
        return Err(E::custom("a span can be serialised only inside `places::with`"));
    }
    Ok(CURRENT.with(|places| read(places)))
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        current(|places| places.of_span(*self))?.serialize(serializer)
    }
}

impl TS for Span {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        Option::<Place>::name(config)
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }

    fn visit_dependencies(visitor: &mut impl TypeVisitor) {
        visitor.visit::<Place>();
    }
}
