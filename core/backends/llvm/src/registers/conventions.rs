//! Calling conventions: the actions that place an argument, and the registers that a call preserves.

use std::borrow::Cow;

use super::bank::Bank;
use crate::target::{AfterClasses, Mistake, Model, Scalar, Spot, ValueType, read, sets};
use tdlab_backend::diagnostic::{closest, count};
use tdlab_backend::intern::Set;
use tdlab_backend::point::Step;
use tdlab_backend::records::{Def, Records, ValueRef};

const CODE: &str = "calling-convention";
/// The deepest that conditions are followed.
const DEEPEST: usize = 256;
const CONDITIONS: [&str; 2] = ["CCIfType", "CCIf"];
const ACTIONS: [&str; 13] = [
    "CCAssignToReg",
    "CCAssignToRegTuple",
    "CCAssignToRegWithShadow",
    "CCAssignToStack",
    "CCAssignToStackWithShadow",
    "CCBitConvertToType",
    "CCCustom",
    "CCDelegateTo",
    "CCPassByVal",
    "CCPassIndirect",
    "CCPromoteToType",
    "CCPromoteToUpperBitsInType",
    "CCTruncToType",
];
const NEEDED: [&str; 10] = [
    "SubAction",
    "VTs",
    "Predicate",
    "RegList",
    "ShadowRegList",
    "Size",
    "Align",
    "DestTy",
    "CC",
    "FuncName",
];

type Names<'a> = Set<Cow<'a, str>>;

/// The names by which a `CCAssignToRegTuple` may know registers.
pub fn register_names<'a>(bank: &Bank, model: &Model, records: &'a Records) -> Names<'a> {
    bank.registers.iter().map(|it| model.register_name(it.register, records)).collect()
}

pub fn check_saved<'a>(
    def: Def<'a>,
    model: &Model,
    def_named: &mut dyn FnMut(&str) -> Option<Def<'a>>,
) -> Vec<Mistake> {
    let others = def.get("OtherPreserved").filter(|it| !it.is_unset()).map(|_| "OtherPreserved");
    let mut scope = AfterClasses { classes: &model.classes, def_named };
    ["SaveList"]
        .into_iter()
        .chain(others)
        .filter_map(|field| sets::members(def, field, None, &mut scope).err())
        .collect()
}

pub fn check<'n>(def: Def<'_>, names: &dyn Fn() -> &'n Names<'n>) -> Vec<Mistake> {
    if def.bit("Custom").unwrap_or(false) {
        return Vec::new();
    }
    if let Some(unset) = Mistake::unset(def, &["Actions"]) {
        return vec![unset];
    }
    let actions = def.defs("Actions").unwrap_or_default().into_iter().enumerate();
    actions
        .filter_map(|(place, action)| {
            check_action(def, action, Spot::element(def, "Actions", place), names).err()
        })
        .collect()
}

fn check_action<'n>(
    def: Def<'_>,
    mut action: Def<'_>,
    mut spot: Spot,
    names: &dyn Fn() -> &'n Names<'n>,
) -> Result<(), Mistake> {
    let error =
        |spot, problem: String| Mistake::error(CODE, def, spot, format!("in `{}`, {problem}", def.name()));
    for _ in 0..DEEPEST {
        let is_condition = action.is_a("CCPredicateAction");
        let kinds = if is_condition { &CONDITIONS[..] } else { &ACTIONS };
        if !kinds.iter().any(|kind| action.is_a(kind)) {
            let mistake = error(spot, "this action is of no kind that LLVM knows".into());
            return Err(mistake.with_help(format!("derive it from one of {}", kinds.join(", "))));
        }
        let has_gap = |it: ValueRef<'_>| {
            it.is_unset() || it.as_list().is_some_and(|mut list| list.any(|it| it.is_unset()))
        };
        if let Some(field) = NEEDED.into_iter().find(|field| action.get(field).is_some_and(has_gap)) {
            return Err(error(spot.then(Step::Field(field)), format!("this action has a `?` in `{field}`")));
        }
        let Some(next) = action.get("SubAction").and_then(ValueRef::as_def).filter(|_| is_condition) else {
            break;
        };
        (action, spot) = (next, spot.then(Step::Field("SubAction")));
    }
    let listed = |field| action.get(field).and_then(ValueRef::as_list).into_iter().flatten();
    let field = |name| spot.clone().then(Step::Field(name));
    let (registers, shadows) = (listed("RegList").count(), listed("ShadowRegList").count());
    // LLVM lets a list of registers have no shadows at all, but crashes if the list is of one.
    if action.is_a("CCAssignToRegWithShadow") && registers != shadows && (shadows > 0 || registers == 1) {
        let problem =
            format!("this action has {} for {}", count(shadows, "shadow"), count(registers, "register"));
        return Err(
            error(field("ShadowRegList"), problem).with_note(field("RegList"), "the registers are here")
        );
    }
    for (place, name) in
        listed("RegList").enumerate().filter_map(|(place, it)| Some((place, it.as_string()?)))
    {
        if !names().contains(&*name) {
            let spot = field("RegList").then(Step::Element(place)).then(Step::Bytes(0..name.len()));
            let near = closest(name.as_bytes(), names().iter().map(|it| it.as_bytes()));
            return Err(error(spot, format!("there is no register or tuple `{name}`")).with_suggestion(near));
        }
    }
    let wide =
        action.get("DestTy").and_then(ValueRef::as_def).filter(|_| action.is_a("CCPromoteToUpperBitsInType"));
    match wide.filter(|&it| is_float(&read::value_type(it))) {
        Some(wide) => Err(error(
            field("DestTy"),
            format!("nothing can go in the upper bits of the float `{}`", wide.name()),
        )),
        None => Ok(()),
    }
}

fn is_float(ty: &ValueType) -> bool {
    matches!(ty, ValueType::Scalar(lane) | ValueType::Vector { lane, .. } if !matches!(lane, Scalar::Integer(_)))
}
