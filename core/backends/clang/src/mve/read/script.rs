//! Reads a `codegen` dag, once for all of its record's intrinsics.

use std::borrow::Cow;
use std::rc::Rc;

use super::Reader;
use super::codegen::{Codegen, Demand, Mention, misuse};
use super::operator::{Operator, Target, head};
use crate::mve::mistake::{Culprit, Mistake, Read};
use crate::mve::model::{Body, Call, LaneKind, Node, NodeId, PieceId, Script, Type, TypeId};
use crate::mve::spelling;
use tdlab_backend::diagnostic::{abridge, closest, count};
use tdlab_backend::order::sort_by;
use tdlab_backend::records::{Dag, DagArgument, Def, ValueKind, ValueRef};

/// Levels of nesting in a dag.
const DEEPEST: usize = 100;
/// Steps of one intrinsic. A shared dag counts each time that it is used.
const MOST_STEPS: usize = 2_000;

pub(super) struct Builder<'b, 'a> {
    reader: &'b mut Reader<'a>,
    script: Script,
    types: Vec<Mention<'a>>,
    appends_kind: Option<Def<'a>>,
    /// The `$names` in sight. A later one hides an earlier.
    scope: Vec<(Cow<'a, str>, NodeId)>,
    /// Each use so far of a name that a `seq` gave, which is wrong if it recurs after that `seq`.
    uses: Vec<Cow<'a, str>>,
    arguments: usize,
    depth: usize,
    /// The piece of the dag that is being read.
    piece: PieceId,
}

/// The operands of an operator that takes exactly `N`.
fn exactly<'a, const N: usize>(operator: Def<'a>, dag: Dag<'a>) -> Read<[DagArgument<'a>; N]> {
    dag.arguments().collect::<Vec<_>>().try_into().map_err(|given: Vec<_>| {
        misuse(operator, &format!("takes {}, but is given {}", count(N, "operand"), given.len()))
    })
}

impl<'b, 'a> Builder<'b, 'a> {
    pub fn new(reader: &'b mut Reader<'a>) -> Self {
        Self {
            script: std::mem::take(&mut reader.room),
            reader,
            types: Vec::with_capacity(8),
            appends_kind: None,
            scope: Vec::with_capacity(8),
            uses: Vec::new(),
            arguments: 0,
            depth: 0,
            piece: 0,
        }
    }

    /// Makes a name stand for an argument.
    pub fn bind_argument(&mut self, name: Cow<'a, str>, index: usize, is_promoted: bool) {
        self.scope.push((name, self.script.push(Node::Argument { index, is_promoted }, None)));
        self.arguments += 1;
    }

    pub fn finish(mut self, dag: Dag<'a>) -> Read<Codegen<'a>> {
        let operator = head(dag)?;
        let body = if operator.is_a("CustomCodegen") {
            custom(operator, dag)?
        } else if operator.name_bytes() == b"seq" && dag.arguments().len() == 0 {
            // Clang takes a sequence of no steps for the absence of generated code.
            Body::Custom(Vec::new())
        } else {
            let result = self.dag(dag)?;
            let script = self.script.take(result);
            self.reader.room = self.script;
            Body::Generated(script)
        };
        Ok(Codegen { body: Rc::new(body), types: self.types, appends_kind: self.appends_kind })
    }

    fn push(&mut self, node: Node) -> NodeId {
        self.script.push(node, Some(self.piece))
    }

    /// Reads what stands at a position of the present dag.
    fn at(&mut self, position: usize, read: impl FnOnce(&mut Self) -> Read<NodeId>) -> Read<NodeId> {
        let dag = self.piece;
        self.piece = self.script.piece_in(dag, position);
        let node = read(self);
        self.piece = dag;
        node
    }

    fn mention(&mut self, ty: ValueRef<'a>, demand: Option<(Def<'a>, Demand)>) -> TypeId {
        self.types.push((ty, demand));
        self.types.len() - 1
    }

    fn dag(&mut self, dag: Dag<'a>) -> Read<NodeId> {
        if self.depth == DEEPEST || self.script.size() + self.types.len() + dag.arguments().len() > MOST_STEPS
        {
            let problem = format!("`codegen` has more than {DEEPEST} levels or {MOST_STEPS} steps");
            return Err(Mistake::error("mve-too-complex", problem));
        }
        self.depth += 1;
        self.reader.work += 1 + dag.arguments().len();
        let def = head(dag)?;
        let step = match &*self.reader.operator(def)? {
            Operator::Sequence => self.sequence(def, dag),
            Operator::Cast => self.cast(def, dag),
            Operator::Address => self.address(def, dag),
            Operator::UnsignedFlag => {
                self.fact(def, dag, |ty| (ty.kind() == Some(LaneKind::Unsigned)).into())
            }
            Operator::BitSize => self.fact(def, dag, Type::bits),
            Operator::Call(usual, strict) => self.call(def, dag, usual, strict.as_ref()),
        };
        self.depth -= 1;
        step
    }

    fn operand(&mut self, operand: DagArgument<'a>) -> Read<NodeId> {
        let refuse = |problem: &str| {
            let text = abridge(&spelling::of_value(operand.value));
            Mistake::error("mve-bad-dag", format!("the operand `{text}` {problem}"))
        };
        let node = match (operand.name.as_deref().filter(|name| !name.is_empty()), operand.value.kind()) {
            (Some(name), ValueKind::Unset) => return self.look_up(name),
            (Some(name), _) => {
                return Err(refuse(&format!("is named `${name}`, but only a step of a `seq` can be")));
            }
            (None, ValueKind::Dag(dag)) => return self.dag(dag),
            (None, ValueKind::Bit(set)) => Node::Literal(set.into()),
            (None, ValueKind::Int(number)) => Node::Literal(number as u32),
            (None, ValueKind::Def(def)) if def.is_a("Type") => Node::Type(self.mention(operand.value, None)),
            (None, _) => return Err(refuse("should be a `$name`, a dag, an integer or a type")),
        };
        Ok(self.push(node))
    }

    fn look_up(&mut self, name: &str) -> Read<NodeId> {
        if let Some((index, (known, step))) =
            self.scope.iter().enumerate().rfind(|(_, (known, _))| known == name)
        {
            self.uses.extend((index >= self.arguments).then(|| known.clone()));
            self.script.note_use(*step, self.piece);
            return Ok(*step);
        }
        let problem = format!("`${name}` is neither an argument nor an earlier step of a `seq`");
        let mut mistake = Mistake::error("mve-unknown-name", problem);
        let sound_uses = self.uses.iter().filter(|used| *used == name).count();
        mistake.culprits.push(Culprit::Name { name: name.into(), sound_uses });
        let known: Vec<_> = self.scope.iter().map(|(known, _)| format!("${known}")).collect();
        mistake.suggestion = closest(format!("${name}").as_bytes(), known.iter().map(String::as_bytes));
        Err(if known.is_empty() {
            mistake.with_help(format!("name an argument, as in `(args Vector:${name})`"))
        } else {
            mistake.with_help(format!("the names known here are `{}`", abridge(&known.join("`, `"))))
        })
    }

    fn sequence(&mut self, def: Def<'a>, dag: Dag<'a>) -> Read<NodeId> {
        let (outer, mut last) = (self.scope.len(), None);
        for (position, DagArgument { value, name }) in dag.arguments().enumerate() {
            let item = value.as_dag().ok_or_else(|| {
                misuse(def, "needs a dag for each step").with_help("write `(id $a)` in place of a bare `$a`")
            })?;
            let step = self.at(position, |this| this.dag(item))?;
            self.scope.extend(name.map(|name| (name, step)));
            if let Some(earlier) = last.replace(step) {
                self.script.sequence(earlier, step);
            }
        }
        self.scope.truncate(outer);
        last.ok_or_else(|| misuse(def, "has no steps, and so no value"))
    }

    fn cast(&mut self, def: Def<'a>, dag: Dag<'a>) -> Read<NodeId> {
        let [operand] = exactly(def, dag)?;
        let to = self.mention(dag.operator().value, Some((def, Demand::IntegerOrPointer)));
        let value = self.at(0, |this| this.operand(operand))?;
        Ok(self.push(Node::Cast(value, to)))
    }

    fn address(&mut self, def: Def<'a>, dag: Dag<'a>) -> Read<NodeId> {
        let [cast, alignment] = exactly(def, dag)?;
        let cast_to = cast.value.as_dag().map(|cast| cast.operator().value).filter(|&to| is_type(to));
        let pointer = self.at(0, |this| this.operand(cast))?;
        let (Some(cast_to), ValueKind::Int(alignment)) = (cast_to, alignment.value.kind()) else {
            return Err(Demand::Pointer.refusal(def));
        };
        let ty = self.mention(cast_to, Some((def, Demand::Pointer)));
        Ok(self.push(Node::Address { pointer, ty, alignment: alignment as u32 }))
    }

    fn fact(&mut self, def: Def<'a>, dag: Dag<'a>, of: fn(&Type) -> u32) -> Read<NodeId> {
        let [DagArgument { value, .. }] = exactly(def, dag)?;
        if !is_type(value) {
            return Err(Demand::Number.refusal(def));
        }
        let ty = self.mention(value, Some((def, Demand::Number)));
        Ok(self.push(Node::Fact(ty, of)))
    }

    fn call(
        &mut self,
        def: Def<'a>,
        dag: Dag<'a>,
        usual: &Target<'a>,
        strict: Option<&Target<'a>>,
    ) -> Read<NodeId> {
        let mut operands = Vec::with_capacity(dag.arguments().len());
        for (position, operand) in dag.arguments().enumerate() {
            operands.push(self.at(position, |this| this.operand(operand))?);
        }
        let usual = self.callee(def, usual);
        let strict = strict.map(|target| Box::new(self.callee(def, target)));
        Ok(self.push(Node::Call { usual, strict, operands }))
    }

    fn callee(&mut self, def: Def<'a>, target: &Target<'a>) -> Call {
        match *target {
            Target::Cpp(ref function) => Call::Cpp(function.clone()),
            Target::Ir { ref name, appends_kind, ref overloads } => {
                self.appends_kind = self.appends_kind.or(appends_kind.then_some(def));
                let first = self.types.len();
                self.types.extend(overloads.iter().map(|&ty| (ty, None)));
                Call::Ir { name: name.clone(), appends_kind, overloads: first..self.types.len() }
            }
        }
    }
}

fn is_type(value: ValueRef<'_>) -> bool {
    value.as_def().is_some_and(|def| def.is_a("Type"))
}

fn custom(def: Def<'_>, dag: Dag<'_>) -> Read<Body> {
    let mut variables =
        vec![("CustomCodeGenType".to_owned(), format!("CustomCodeGen::{}", def.string("type")?))];
    for DagArgument { value, name } in dag.arguments() {
        let text = match value.kind() {
            ValueKind::Int(number) => Some(number.to_string()),
            _ => value.as_string().map(String::from),
        };
        let variable = name.filter(|name| !name.is_empty()).map(String::from).zip(text);
        variables.push(
            variable.ok_or_else(|| misuse(def, "takes named integers and strings, such as `2:$Count`"))?,
        );
    }
    // Of two values for one name, the later wins.
    variables.reverse();
    sort_by(&mut variables, |left, right| left.0.cmp(&right.0));
    variables.dedup_by(|later, kept| later.0 == kept.0);
    Ok(Body::Custom(variables))
}
