//! The questions that a view, an editor or a script can ask, each a plain function with a name.
//!
//! Its arguments and its answer derive `Deserialize` or `Serialize`, and `TS`. A `Span` in an answer
//! comes out as a place, and a `Diagnostic` as a problem.

use std::cell::Ref;
use std::fmt;
use std::ops::Deref;

use serde::Serialize;
use serde::de::{Deserialize, DeserializeOwned, Deserializer};
use ts_rs::{Config, TS};

use crate::Input;

/// Why a request has no answer, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        Self(message.into())
    }
}

/// What a request gives.
pub type Answer<T> = Result<T, Refusal>;

/// The backend to which a question is put, with its checks done.
pub struct Asked<'a, B> {
    /// The backend, whose methods can also be called on this.
    pub backend: Ref<'a, B>,
    /// What it has read.
    pub input: Input<'a>,
}

impl<B> Deref for Asked<'_, B> {
    type Target = B;

    fn deref(&self) -> &B {
        &self.backend
    }
}

/// Is shown a list of requests that are put to a `C`, in order to answer one or to describe them all.
pub trait Requests<C> {
    /// Adds a request. A long list takes `start` and `count` first, and gives `total` and `rows`.
    fn add<A: Arguments, T: Serialize + TS + 'static>(
        &mut self,
        name: &'static str,
        parameters: A::Names,
        handler: impl for<'a> Handler<&'a C, A, T>,
    );
}

/// A function of a context and of up to five arguments, whose tuple is `A`, that gives an [`Answer`].
pub trait Handler<C, A, T> {
    /// Calls it.
    fn call(self, context: C, arguments: A) -> Answer<T>;
}

/// A tuple of arguments, which arrives as an array.
pub trait Arguments: TS + Sized + 'static {
    /// A name for each.
    type Names: IntoIterator<Item = &'static str>;

    /// Reads them.
    fn read<'de, D: Deserializer<'de>>(array: D) -> Result<Self, D::Error>;

    /// The TypeScript type of each.
    fn types(config: &Config) -> Vec<String>;
}

impl Arguments for () {
    type Names = [&'static str; 0];

    fn read<'de, D: Deserializer<'de>>(array: D) -> Result<Self, D::Error> {
        <[(); 0]>::deserialize(array).map(|_| ())
    }

    fn types(_: &Config) -> Vec<String> {
        Vec::new()
    }
}

impl<C, T, F: FnOnce(C) -> Answer<T>> Handler<C, (), T> for F {
    fn call(self, context: C, (): ()) -> Answer<T> {
        self(context)
    }
}

macro_rules! tuple {
    ($count:literal: $($argument:ident $at:tt),*) => {
        impl<$($argument: DeserializeOwned + TS + 'static),*> Arguments for ($($argument,)*) {
            type Names = [&'static str; $count];

            fn read<'de, D: Deserializer<'de>>(array: D) -> Result<Self, D::Error> {
                Self::deserialize(array)
            }

            fn types(config: &Config) -> Vec<String> {
                vec![$($argument::name(config)),*]
            }
        }

        impl<C, T, F: FnOnce(C, $($argument),*) -> Answer<T>, $($argument),*> Handler<C, ($($argument,)*), T> for F {
            fn call(self, context: C, arguments: ($($argument,)*)) -> Answer<T> {
                self(context, $(arguments.$at),*)
            }
        }
    };
}

tuple!(1: A0 0);
tuple!(2: A0 0, A1 1);
tuple!(3: A0 0, A1 1, A2 2);
tuple!(4: A0 0, A1 1, A2 2, A3 3);
tuple!(5: A0 0, A1 1, A2 2, A3 3, A4 4);
