//! `let ... in` and `defset`, whose statements are evaluated as they are read.

use std::sync::Arc;

use crate::expression::scope::Scope;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::limits;
use tdlab_base::source::Span;
use tdlab_records::{AssignmentId, DefId, Type, Value};
use tdlab_syntax::ast::{Heading, Ident, Lost, TypeExpr};
use tdlab_syntax::block_left_open;

#[derive(Clone, Copy)]
struct Defset {
    name: Ident,
    element: Type,
    /// Its members are the defs made from this index on, class calls apart.
    first_def: usize,
}

/// The innermost open block, with all that is in force inside it. Checkpoints share it.
#[derive(Default)]
pub(crate) struct Block {
    outer: Option<Arc<Block>>,
    depth: u32,
    /// Outermost first; none stands for one that had an error.
    pub lets: Vec<Option<AssignmentId>>,
    sets: Vec<Defset>,
    /// The scope to return to, if the block has its own.
    outer_scope: Option<Scope>,
    /// The `{` of a block that is read in several steps.
    brace: Option<Span>,
}

impl Block {
    /// How many blocks are open.
    pub fn depth(&self) -> u32 {
        self.depth
    }
}

impl Evaluator {
    #[inline(never)]
    pub(crate) fn open_block(&mut self, heading: &Heading, is_braced: bool, brace: Option<Span>) {
        let outer = self.counters.block.clone();
        let (lets, sets, depth) = (outer.lets.clone(), outer.sets.clone(), outer.depth + 1);
        let mut block = Block { outer: Some(outer), depth, lets, sets, outer_scope: None, brace };
        // The parser bounds the blocks that it reads whole.
        if brace.is_some() && depth > limits::NESTING {
            self.exhaust(format!("brackets and statements may nest at most {} deep", limits::NESTING));
            self.recover();
        }
        match heading {
            Heading::Let(bindings) => {
                for binding in *bindings {
                    block.lets.push(self.binding(binding, false).inspect_err(|_| self.recover()).ok());
                }
                block.outer_scope = is_braced.then(|| self.open_scope());
            }
            Heading::Defset { ty, name, .. } => match self.defset(ty, *name) {
                Ok(set) => block.sets.push(set),
                Err(_) => {
                    self.lost.add(Lost::Exactly(name.symbol));
                    self.recover();
                }
            },
        }
        self.counters.held_memory += 8 * block.lets.len() + 32 * block.sets.len();
        self.counters.block = Arc::new(block);
    }

    #[inline(never)]
    fn defset(&mut self, ty: &TypeExpr, name: Ident) -> Outcome<Defset> {
        let Some(element) = self.type_of_expr(ty)?.element() else {
            return Err(self.fail_at(
                "type-mismatch",
                ty.span,
                "the type of a `defset` must be a list, such as `list<Register>`",
            ));
        };
        self.claim_global(name)?;
        Ok(Defset { name, element, first_def: self.records.next_def_index() })
    }

    #[inline(never)]
    pub(crate) fn close_block(&mut self) {
        let block = self.counters.block.clone();
        let Some(outer) = block.outer.clone() else { return };
        match block.outer_scope {
            Some(scope) if block.brace.is_some() => self.close_lasting_scope(scope),
            Some(scope) => self.close_scope(scope),
            None => {}
        }
        if let Some(set) = block.sets.get(outer.sets.len()) {
            let members = self.records.defs_from(set.first_def).filter(|def| !def.is_class_call());
            let members: Vec<_> = members.map(|def| Value::def(def.id())).collect();
            match self.list(set.element, &members) {
                Ok(list) => self.add_global(set.name.symbol, list),
                Err(_) => self.recover(),
            }
        }
        self.counters.block = outer;
    }

    /// At the end of the input, which is at `end`.
    #[inline(never)]
    pub(crate) fn require_closed(&mut self, end: Span) {
        let is_said = self.statement.has_gap || self.diagnostics.last().is_some_and(|last| last.span == end);
        if let Some(brace) = self.counters.block.brace.filter(|_| !is_said) {
            self.emit(block_left_open(brace, end));
        }
    }

    pub(crate) fn require_member_of_sets(&mut self, def: DefId) -> Outcome<()> {
        let (records, data) = (&self.records, self.records.def_data(def));
        let Some(set) = self.counters.block.sets.iter().find(|set| !records.is_subtype(data.ty, set.element))
        else {
            return Ok(());
        };
        Err(self.not_a_member(def, *set))
    }

    #[cold]
    #[inline(never)]
    fn not_a_member(&mut self, def: DefId, set: Defset) -> Stop {
        let (records, data) = (&self.records, self.records.def_data(def));
        let (name, ty) = (records.names.text(set.name.symbol), records.type_text(set.element));
        let message = format!(
            "`{}` is made inside the defset `{name}`, but is not of type `{ty}`",
            records.name_text(data.name)
        );
        let (error, heading) = (Diagnostic::error("type-mismatch", data.span, message), set.name.span);
        let stop = self.fail(error.with_note(heading, "the defset begins here"));
        self.caused_by(stop, heading)
    }
}
