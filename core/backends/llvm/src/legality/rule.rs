//! Reads `Legal` and `ChangesBits` records, and the type indices of the opcodes that they name.

use super::low_level_type::{LowLevelType, Type};
use tdlab_backend::diagnostic::{Diagnostic, count};
use tdlab_backend::intern::Set;
use tdlab_backend::records::{Def, ValueRef};
use tdlab_backend::source::Span;

/// LLVM has six type indices.
const MOST_INDICES: usize = 6;
/// Casts are checked for each pair of types, so their number is bounded. LLVM names about 200.
const MOST_TYPES: usize = 512;

/// What one `Legal` record says of one of its opcodes.
#[derive(Clone, Debug)]
pub struct Rule {
    pub origin: Origin,
    pub opcode: String,
    pub indices: Vec<Index>,
}

/// A bitcast that is declared to change bits.
#[derive(Clone, Debug)]
pub struct Bitcast {
    pub origin: Origin,
    pub result: Type,
    pub source: Type,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub record: String,
    pub span: Span,
    /// The top-level statement that made it: its own, or the outermost `defm`.
    pub statement: Span,
}

/// A type index of an opcode, with the types that a rule allows there.
#[derive(Clone, Debug, Default)]
pub struct Index {
    pub is_produced: bool,
    pub is_consumed: bool,
    is_pointer: bool,
    pub types: Vec<Type>,
}

impl Origin {
    fn of(def: Def<'_>) -> Self {
        let statement = def.defm_spans().pop().unwrap_or(def.span());
        Self { record: def.name().into(), span: def.span(), statement }
    }

    pub fn error(&self, code: &'static str, message: String) -> Diagnostic {
        Diagnostic::error(code, self.span, message).with_record(&self.record)
    }

    pub fn warning(&self, code: &'static str, message: String) -> Diagnostic {
        Diagnostic::warning(code, self.span, message).with_record(&self.record)
    }

    fn read_type(&self, def: Def<'_>) -> Result<Type, Diagnostic> {
        Type::read(def).ok_or_else(|| {
            self.error(
                "legality-type",
                format!("`{}` has no definite size, so GlobalISel has no such type", def.name()),
            )
            .with_help("use a sized type; declare a pointer as `def p0 : PtrValueType<i64, 0>;`")
        })
    }
}

impl Rule {
    pub fn shapes(&self) -> impl Iterator<Item = LowLevelType> {
        self.indices.iter().flat_map(|index| &index.types).map(|ty| ty.shape)
    }

    /// Adds its types to those of the rules before it, unless that makes too many.
    pub fn admit(&self, known: &mut Set<LowLevelType>) -> Result<&Self, Diagnostic> {
        let new: Set<_> = self.shapes().filter(|shape| !known.contains(shape)).collect();
        if known.len() + new.len() > MOST_TYPES {
            let message = format!("with this rule there are more than {MOST_TYPES} types, so it is left out");
            return Err(self.origin.error("legality-type", message));
        }
        known.extend(new);
        Ok(self)
    }

    pub fn allows(&self, types: &[LowLevelType]) -> bool {
        let has = |(index, wanted): (&Index, &LowLevelType)| index.types.iter().any(|ty| ty.shape == *wanted);
        self.indices.len() == types.len() && self.indices.iter().zip(types).all(has)
    }
}

/// One outcome for each opcode, so that a mistake about one does not hide the others.
pub fn read_legal(def: Def<'_>) -> Vec<Result<Rule, Diagnostic>> {
    let origin = Origin::of(def);
    let read = || -> Result<_, Diagnostic> {
        let defs = |list: ValueRef<'_>| {
            list.as_list()?.map(|ty| Some(ty.as_def()?.id())).collect::<Option<Vec<_>>>()
        };
        let lists: Vec<_> =
            def.read("Types", "a list of lists of types", |all| all.as_list()?.map(defs).collect())?;
        let types =
            |list: Vec<_>| list.into_iter().map(|id| origin.read_type(def.records().def_at(id))).collect();
        Ok((def.defs("Opcodes")?, lists.into_iter().map(types).collect::<Result<Vec<Vec<_>>, _>>()?))
    };
    match read() {
        Ok((opcodes, lists)) => opcodes.into_iter().map(|opcode| rule(&origin, opcode, &lists)).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn rule(origin: &Origin, opcode: Def<'_>, lists: &[Vec<Type>]) -> Result<Rule, Diagnostic> {
    let (name, mut indices) = (opcode.name(), indices(opcode)?);
    if indices.len() != lists.len() {
        let message = format!(
            "`{name}` takes {}, but is given {}",
            count(indices.len(), "list") + " of types",
            lists.len()
        );
        let roles =
            indices.iter().enumerate().map(|(at, index)| match (index.is_produced, index.is_consumed) {
                (true, true) => format!("{at} is a result and a source"),
                (true, false) => format!("{at} is a result"),
                (false, _) => format!("{at} is a source"),
            });
        let roles: String = roles.map(|role| format!("; {role}")).collect();
        return Err(origin
            .error("legality-indices", message)
            .with_help(format!("give one for each type index{roles}")));
    }
    for (at, (index, types)) in indices.iter_mut().zip(lists).enumerate() {
        if types.is_empty() {
            let message =
                format!("type index {at} of `{name}` has no types, so the rule makes nothing legal");
            return Err(origin.error("legality-indices", message));
        }
        if let Some(ty) = types.iter().find(|ty| index.is_pointer && !ty.shape.holds_pointers()) {
            let message = format!("type index {at} of `{name}` is a pointer, and `{}` is not", ty.name);
            return Err(origin
                .error("legality-type", message)
                .with_help("declare one as `def p0 : PtrValueType<i64, 0>;`"));
        }
        index.types.clone_from(types);
    }
    Ok(Rule { origin: origin.clone(), opcode: name.into(), indices })
}

fn indices(opcode: Def<'_>) -> Result<Vec<Index>, Diagnostic> {
    let mut indices = Vec::new();
    for (field, is_result) in [("OutOperandList", true), ("InOperandList", false)] {
        for operand in opcode.dag(field)?.arguments().filter_map(|operand| operand.value.as_def()) {
            let kind = operand.string("OperandType").unwrap_or_default();
            let number =
                kind.strip_prefix("OPERAND_GENERIC_").and_then(|digits| digits.parse::<usize>().ok());
            let Some(at) = number.filter(|&at| at < MOST_INDICES) else { continue };
            indices.resize_with(indices.len().max(at + 1), Index::default);
            let index = &mut indices[at];
            index.is_produced |= is_result;
            index.is_consumed |= !is_result;
            index.is_pointer |= operand.bit("IsPointer").unwrap_or_default();
        }
    }
    Ok(indices)
}

pub fn read_bitcast(def: Def<'_>) -> Result<Bitcast, Diagnostic> {
    let origin = Origin::of(def);
    let (result, source) = (origin.read_type(def.def("Result")?)?, origin.read_type(def.def("Source")?)?);
    if !result.shape.has_size_of(source.shape) {
        let message =
            format!("no bitcast leads from `{}` to `{}`: their sizes differ", source.name, result.name);
        return Err(origin.error("legality-type", message));
    }
    Ok(Bitcast { origin, result, source })
}
