//! An intrinsic's types and effects, and the number that LLVM gives it.

use super::{ValueType, read};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::Map;
use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, DefId, Records};

/// A def of class `Intrinsic`.
pub struct Intrinsic {
    /// An overloaded type is a wildcard, and so is one that matches it.
    pub results: Vec<ValueType>,
    pub parameters: Vec<ValueType>,
    /// The parameters that are marked `ImmArg`.
    pub immediates: Vec<usize>,
    pub reads: bool,
    pub writes: bool,
    /// Whether it says so, or says nothing of the memory that it touches.
    pub has_side_effects: bool,
    pub is_commutative: bool,
}

impl Intrinsic {
    pub fn read(def: Def<'_>) -> Result<Self, Diagnostic> {
        let (results, parameters) = (def.defs("RetTypes")?, def.defs("ParamTypes")?);
        let overloaded: Vec<_> =
            results.iter().chain(&parameters).filter(|ty| ty.bit("isAny").unwrap_or(false)).collect();
        let value_type = |ty: &Def<'_>| {
            let number = ty.is_a("LLVMMatchType").then(|| usize::try_from(ty.int("Number").ok()?).ok());
            let matched = number.flatten().and_then(|number| overloaded.get(number).copied());
            matched.unwrap_or(ty).def("VT").map(read::value_type)
        };
        let properties = def.defs("IntrProperties")?;
        let has = |name: &str| properties.iter().any(|property| property.name_bytes() == name.as_bytes());
        let reads = !has("IntrNoMem") && !has("IntrWriteMem");
        let writes = !has("IntrNoMem") && !has("IntrReadMem");
        let is_confined = properties.iter().any(|property| property.name_bytes().ends_with(b"MemOnly"));
        let immediates = properties.iter().filter(|property| property.is_a("ImmArg"));
        // `ArgNo` counts the result as 0.
        let immediates =
            immediates.filter_map(|it| usize::try_from(it.int("ArgNo").ok()?).ok()?.checked_sub(1));
        Ok(Self {
            results: results.iter().map(value_type).collect::<Result<_, _>>()?,
            parameters: parameters.iter().map(value_type).collect::<Result<_, _>>()?,
            immediates: immediates.collect(),
            reads,
            writes,
            has_side_effects: has("IntrHasSideEffects") || (reads && writes && !is_confined),
            is_commutative: has("Commutative"),
        })
    }
}

/// Each intrinsic's `Intrinsic::ID`: from 1, the generic ones and then each target's, by their names in IR.
pub fn numbered_intrinsics(records: &Records) -> Map<DefId, usize> {
    let named = records.defs_of("Intrinsic").map(|def| {
        let stated = def.string("LLVMName").ok().filter(|name| !name.is_empty()).map(String::from);
        let name = stated.unwrap_or_else(|| def.name().replacen("int_", "llvm.", 1).replace('_', "."));
        ((def.string("TargetPrefix").unwrap_or_default(), name), def.id())
    });
    sorted(named, |left, right| left.0.cmp(&right.0)).into_iter().map(|(_, def)| def).zip(1..).collect()
}
