//! What a name means, and what to say when it means nothing.

use crate::holder::Holder;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::{Diagnostic, Namespace, Unknown, abridge, closest};
use tdlab_base::intern::Set;
use tdlab_base::limits;
use tdlab_base::names::Symbol;
use tdlab_records::{ClassId, Detail, Health, Kind, Op, Type, Value, Variable};
use tdlab_syntax::Word;
use tdlab_syntax::ast::{Ident, Lost, TypeExpr, TypeExprKind};

/// The names that would exist but for an error. Using one is not a further error.
#[derive(Default)]
pub(crate) struct LostNames {
    order: Vec<Lost>,
    known: Set<Lost>,
    fragments: Vec<Symbol>,
}

impl LostNames {
    pub fn add(&mut self, name: Lost) {
        if name != Lost::Containing(Word::Empty.symbol()) && self.known.insert(name) {
            self.order.push(name);
            if let Lost::Containing(fragment) = name {
                self.fragments.push(fragment);
            }
        }
    }

    pub fn len(&self) -> u32 {
        self.order.len() as u32
    }

    pub fn truncate(&mut self, length: u32) {
        for name in self.order.drain(length as usize..) {
            self.known.remove(&name);
            if let Lost::Containing(_) = name {
                self.fragments.pop();
            }
        }
    }
}

impl Evaluator {
    /// Whether a name may be missing only because of an error that has been reported.
    pub(crate) fn is_lost(&self, name: Symbol) -> bool {
        /// How far back lost fragments are sought, so that many errors do not take quadratic time.
        const RECENT: usize = 1000;
        let (names, text) = (&self.records.names, self.records.names.text(name));
        self.statement.has_gap
            || [Lost::Anything, Lost::Exactly(name)].iter().any(|lost| self.lost.known.contains(lost))
            || self
                .lost
                .fragments
                .iter()
                .rev()
                .take(RECENT)
                .any(|&fragment| text.contains(&*names.text(fragment)))
    }

    /// Notes that the def of this name, which may be unresolved, will not exist.
    #[cold]
    #[inline(never)]
    pub(crate) fn lose_def(&mut self, name: Value) {
        let texts = self.records.name_pieces(name).into_iter().filter_map(Value::as_text);
        if let Some(text) = texts.max_by_key(|&text| self.records.names.bytes(text).len()) {
            self.lost.add(if name.is_pending() { Lost::Containing(text) } else { Lost::Exactly(text) });
        }
    }

    /// The value of a name. Where `is_literal`, one that is not local stands for its own text.
    pub(crate) fn name(&mut self, name: Ident, is_literal: bool) -> Outcome<Value> {
        let symbol = name.symbol;
        let bound = self.statement.bound.iter().find(|(bound, _)| *bound == symbol).map(|&(_, ty)| ty);
        if let Some(ty) = bound.or_else(|| self.open_field(symbol).map(|field| field.ty)) {
            return Ok(self.records.variable(Variable::plain(symbol), ty));
        }
        // Inside `!foreach` and its kin, LLVM finds a class's argument before a `defvar` that hides it.
        let preferred = self.statement.class_parameters.clone().filter(|_| !self.statement.bound.is_empty());
        let parameter = preferred.and_then(|positions| self.locals.read(symbol, positions));
        if let Some(local) = parameter.or_else(|| self.locals.read(symbol, 0..u32::MAX)) {
            return local.value.ok_or(Stop);
        }
        if is_literal {
            return Ok(Value::string(self.written(symbol)));
        }
        let global =
            self.records.def_named(symbol).map(Value::def).or_else(|| self.globals.get(&symbol).copied());
        if let Some(value) = global {
            return Ok(value);
        }
        // A def may name itself; the reference is made when it is finished.
        if let Some(draft) = &self.statement.draft
            && draft.name == Value::string(symbol)
            && self.statement.holder == Holder::Record
            && self.statement.multiclass.is_none()
        {
            let (own_name, ty) = (draft.name, self.records.record_type(draft.body.parents));
            return self.make(Kind::Operator(Op::Cast), ty, Detail::NONE, &[own_name]);
        }
        Err(self.unknown_name(name))
    }

    #[cold]
    #[inline(never)]
    fn unknown_name(&mut self, Ident { symbol, span }: Ident) -> Stop {
        if self.open_body().is_some_and(|body| body.health == Health::Incomplete) || self.is_lost(symbol) {
            return Stop;
        }
        let (text, class) = (abridge(&self.records.names.text(symbol)), self.records.class_named(symbol));
        if let Some(class) = class.map(|class| self.records.class_data(class)) {
            let is_callable = class.parameters.iter().all(|parameter| parameter.is_optional);
            let call = format!("{text}<{}>", if is_callable { "" } else { "..." });
            let message = format!("`{text}` is a class, not a value; write `{call}` to make a record of it");
            let error = Diagnostic::error("class-as-value", span, message)
                .with_note(class.span, "the class is defined here");
            return self.fail(if is_callable {
                error.with_fix(format!("Change to `{call}`"), span, call)
            } else {
                error
            });
        }
        let error = Diagnostic::error("unknown-name", span, format!("`{text}` is not defined"));
        if symbol == Word::Name.symbol() {
            return self.fail(error.with_help("`NAME` exists only inside a class or a multiclass"));
        }
        let records = &self.records;
        let fields = self.open_body().map_or(&[][..], |body| records.layouts.fields(body.layout));
        let others = fields.iter().map(|field| field.name).filter(|&it| Some(it) != self.statement.field);
        let nearby = others
            .chain(self.locals.from(0).iter().map(|local| local.name))
            .chain(self.statement.bound.iter().map(|&(name, _)| name))
            .chain(self.globals.keys().copied());
        let candidates =
            nearby.map(|name| records.names.bytes(name)).chain(records.defs().map(|def| def.name_bytes()));
        let stop = match self.meant_for(&text, candidates) {
            None => self.fail(error.with_help("a name must be defined before it is used")),
            meant => self.fail(error.with_suggestion(span, meant)),
        };
        self.for_want_of(stop, Namespace::Value, symbol)
    }

    pub(crate) fn class_named(&mut self, name: Ident) -> Outcome<ClassId> {
        self.records.class_named(name.symbol).ok_or_else(|| self.unknown_class(name))
    }

    #[cold]
    #[inline(never)]
    fn unknown_class(&mut self, Ident { symbol, span }: Ident) -> Stop {
        let text = abridge(&self.records.names.text(symbol));
        let unknown = |message| Diagnostic::error("unknown-class", span, message);
        if self.is_lost(symbol) {
            return Stop;
        }
        if let Some(multiclass) = self.multiclasses.get(&symbol) {
            let error = unknown(format!("`{text}` is a multiclass, not a class; use it with `defm`"));
            return self.fail(error.with_note(multiclass.span, "the multiclass is defined here"));
        }
        if let Some(def) = self.records.def_named(symbol) {
            let error = unknown(format!("`{text}` is a def, not a class"));
            return self.fail(error.with_note(self.records.def_data(def).span, "the def is here"));
        }
        let error = unknown(format!("there is no class `{text}`"));
        let names = &self.records.names;
        let classes =
            self.records.classes_by_name.keys().chain(self.aliases.keys()).map(|&name| names.bytes(name));
        let built_in =
            [Word::Bit, Word::Code, Word::Dag, Word::Int, Word::String].map(|word| word.text().as_bytes());
        let meant = self.meant_for(&text, classes.chain(built_in));
        let stop = self.fail(error.with_suggestion(span, meant));
        self.for_want_of(stop, Namespace::Class, symbol)
    }

    /// The name that an unknown one is a slip for. It is sought only at the first use, which alone is shown.
    pub(crate) fn meant_for<'a>(
        &self,
        text: &str,
        candidates: impl Iterator<Item = &'a [u8]>,
    ) -> Option<String> {
        if self.repeats.has_missed(text) { None } else { closest(text.as_bytes(), candidates) }
    }

    /// Notes which name a failure lacked, so that a header which defines it can be offered.
    #[cold]
    #[inline(never)]
    pub(crate) fn for_want_of(&mut self, stop: Stop, namespace: Namespace, name: Symbol) -> Stop {
        let name = abridge(&self.records.names.text(name));
        if let Some(fault) = self.fault.as_deref_mut().filter(|_| !name.is_empty()) {
            fault.error.unknown = Some(Box::new(Unknown { namespace, name }));
        }
        stop
    }

    /// Whether the statements so far have defined a global name.
    pub fn defines(&self, namespace: Namespace, name: &str) -> bool {
        self.records.names.find(name.as_bytes()).is_some_and(|name| match namespace {
            Namespace::Class => self.records.class_named(name).is_some() || self.aliases.contains_key(&name),
            Namespace::Multiclass => self.multiclasses.contains_key(&name),
            Namespace::Value => self.records.def_named(name).is_some() || self.globals.contains_key(&name),
            Namespace::Operand => false,
        })
    }

    pub(crate) fn type_of_expr(&mut self, ty: &TypeExpr) -> Outcome<Type> {
        Ok(match ty.kind {
            TypeExprKind::Bit => Type::BIT,
            TypeExprKind::Int => Type::INT,
            TypeExprKind::String | TypeExprKind::Code => Type::STRING,
            TypeExprKind::Dag => Type::DAG,
            TypeExprKind::Bits(width) => match u32::try_from(width) {
                Ok(width @ ..=limits::BITS_WIDTH) => Type::bits(width),
                _ => {
                    let message = format!("the width of `bits` must be from 0 to {}", limits::BITS_WIDTH);
                    return Err(self.fail_at("limit", ty.span, message));
                }
            },
            TypeExprKind::List(element) => {
                let element = self.type_of_expr(element)?;
                self.list_type(element).map_err(|_| self.place(ty.span))?
            }
            TypeExprKind::Named(symbol) => match self.aliases.get(&symbol) {
                Some(&alias) => alias,
                None => {
                    let class = self.class_named(Ident { symbol, span: ty.span })?;
                    self.records.class_type(class)
                }
            },
        })
    }
}
