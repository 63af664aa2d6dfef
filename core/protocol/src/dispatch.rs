//! The list of all requests, and the way from a name and its arguments to a serialised answer.

use std::marker::PhantomData;

use serde::de::Deserializer;
use serde::{Serialize, Serializer};
use tdlab_core::backend::{Arguments, Asked, Backend, Handler, Requests, places};
use tdlab_core::{BackendVisitor, visit_backends};

use crate::session::Commands;
use crate::{Answer, Refusal, Session, blocks, evaluation, records, session};
#[cfg(feature = "full")]
use crate::{assist, baseline, diff, functions, generators, output, values, why};

pub(crate) fn commands(list: &mut impl Commands) {
    session::commands(list);
    #[cfg(feature = "full")]
    {
        baseline::commands(list);
        generators::commands(list);
        why::commands(list);
    }
}

/// Those that are no backend's.
pub(crate) fn questions(list: &mut impl Requests<Session>) {
    evaluation::requests(list);
    records::requests(list);
    #[cfg(feature = "full")]
    {
        assist::requests(list);
        baseline::requests(list);
        diff::requests(list);
        generators::requests(list);
        output::requests(list);
        values::requests(list);
    }
}

/// Those that need no project.
pub(crate) fn functions(list: &mut impl Requests<()>) {
    list.add("version", [], |_: &()| Ok(env!("CARGO_PKG_VERSION")));
    blocks::requests(list);
    #[cfg(feature = "full")]
    functions::requests(list);
}

/// One request on its way through the list.
struct Exchange<'n, 'de, D: Deserializer<'de>, S: Serializer> {
    name: &'n str,
    /// Taken by the request of that name.
    ends: Option<(D, S)>,
    answer: Option<Answer<S::Ok>>,
    input: PhantomData<&'de ()>,
}

impl<'n, 'de, D: Deserializer<'de>, S: Serializer> Exchange<'n, 'de, D, S> {
    fn new(name: &'n str, arguments: D, out: S) -> Self {
        Self { name, ends: Some((arguments, out)), answer: None, input: PhantomData }
    }

    /// Has `respond` answer, if this is the request that was made.
    fn offer<A: Arguments>(&mut self, name: &str, respond: impl FnOnce(A, S) -> Answer<S::Ok>) {
        if name == self.name {
            self.accept(name, respond);
        }
    }

    /// Inlined, the handlers would make one huge function that runs often. A browser would then spend its
    /// first half second optimising that, while the evaluator's functions wait.
    #[inline(never)]
    fn accept<A: Arguments>(&mut self, name: &str, respond: impl FnOnce(A, S) -> Answer<S::Ok>) {
        if let Some((arguments, out)) = self.ends.take() {
            let arguments = A::read(arguments).map_err(|error| unreadable(name, &error));
            self.answer = Some(arguments.and_then(|arguments| respond(arguments, out)));
        }
    }

    fn finish(self) -> Answer<S::Ok> {
        self.answer.unwrap_or_else(|| Err(Refusal(format!("there is no request `{}`", self.name))))
    }
}

fn unreadable(name: &str, error: &dyn std::error::Error) -> Refusal {
    Refusal(format!("the arguments of `{name}` cannot be read: {error}"))
}

fn write<S: Serializer>(answer: &impl Serialize, out: S) -> Answer<S::Ok> {
    answer.serialize(out).map_err(|error| Refusal(error.to_string()))
}

/// An exchange, with what its request is put to.
struct With<'e, C, E>(C, &'e mut E);

impl<'de, D: Deserializer<'de>, S: Serializer> Commands for With<'_, &mut Session, Exchange<'_, 'de, D, S>> {
    fn add<A: Arguments, T: Serialize>(
        &mut self,
        name: &'static str,
        _: A::Names,
        handler: impl for<'a> Handler<&'a mut Session, A, T>,
    ) {
        let Self(session, exchange) = self;
        exchange.offer(name, |arguments, out| {
            let answer = handler.call(session, arguments)?;
            places::with(&**session, || write(&answer, out))
        });
    }
}

impl<'de, D: Deserializer<'de>, S: Serializer> Requests<Session>
    for With<'_, &Session, Exchange<'_, 'de, D, S>>
{
    fn add<A: Arguments, T: Serialize>(
        &mut self,
        name: &'static str,
        _: A::Names,
        handler: impl for<'a> Handler<&'a Session, A, T>,
    ) {
        let session = self.0;
        self.1.offer(name, |arguments, out| write(&handler.call(session, arguments)?, out));
    }
}

impl<'s, 'de, B: Backend, D: Deserializer<'de>, S: Serializer> Requests<Asked<'s, B>>
    for With<'_, &'s Session, Exchange<'_, 'de, D, S>>
{
    fn add<A: Arguments, T: Serialize>(
        &mut self,
        name: &'static str,
        _: A::Names,
        handler: impl for<'a> Handler<&'a Asked<'s, B>, A, T>,
    ) {
        let project = self.0.project();
        self.1.offer(name, |arguments, out| {
            let backend = project.backend::<B>().ok_or("this project lacks that backend")?;
            write(&handler.call(&Asked { backend, input: project.input() }, arguments)?, out)
        });
    }
}

impl<'de, D: Deserializer<'de>, S: Serializer> BackendVisitor
    for With<'_, &Session, Exchange<'_, 'de, D, S>>
{
    fn visit<B: Backend>(&mut self) {
        B::requests(self);
    }
}

impl<'de, D: Deserializer<'de>, S: Serializer> Requests<()> for Exchange<'_, 'de, D, S> {
    fn add<A: Arguments, T: Serialize>(
        &mut self,
        name: &'static str,
        _: A::Names,
        handler: impl for<'a> Handler<&'a (), A, T>,
    ) {
        self.offer(name, |arguments, out| write(&handler.call(&(), arguments)?, out));
    }
}

impl Session {
    /// Answers any of the schema's `Requests`. `arguments` is an array.
    pub fn ask<'de, S: Serializer>(
        &mut self,
        name: &str,
        arguments: impl Deserializer<'de>,
        out: S,
    ) -> Answer<S::Ok> {
        let mut exchange = Exchange::new(name, arguments, out);
        commands(&mut With(&mut *self, &mut exchange));
        self.try_questions(&mut exchange);
        exchange.finish()
    }

    fn try_questions<'de>(&self, exchange: &mut Exchange<'_, 'de, impl Deserializer<'de>, impl Serializer>) {
        places::with(self, || {
            questions(&mut With(self, exchange));
            visit_backends(&mut With(self, exchange));
        });
    }
}

/// Answers one of the schema's `Functions`, which need no session. `arguments` is an array.
pub fn call<'de, S: Serializer>(name: &str, arguments: impl Deserializer<'de>, out: S) -> Answer<S::Ok> {
    let mut exchange = Exchange::new(name, arguments, out);
    functions(&mut exchange);
    exchange.finish()
}

/// Whether this build has a request or a function of that name.
pub fn is_request(name: &str) -> bool {
    let mut names = Names(Vec::new());
    commands(&mut names);
    questions(&mut names);
    visit_backends(&mut names);
    functions(&mut names);
    names.0.contains(&name)
}

struct Names(Vec<&'static str>);

impl<C> Requests<C> for Names {
    fn add<A: Arguments, T>(
        &mut self,
        name: &'static str,
        _: A::Names,
        _: impl for<'a> Handler<&'a C, A, T>,
    ) {
        self.0.push(name);
    }
}

impl Commands for Names {
    fn add<A: Arguments, T>(
        &mut self,
        name: &'static str,
        _: A::Names,
        _: impl for<'a> Handler<&'a mut Session, A, T>,
    ) {
        self.0.push(name);
    }
}

impl BackendVisitor for Names {
    fn visit<B: Backend>(&mut self) {
        B::requests(self);
    }
}
