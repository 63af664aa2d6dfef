//! The checks of one register, and of one register class.

use crate::target::{AfterClasses, Mistake, Model, Spot, in_default_mode, is_before_22, sets};
use tdlab_backend::Input;
use tdlab_backend::diagnostic::count;
use tdlab_backend::intern::Set;
use tdlab_backend::records::{Def, ValueRef};

const CODE: &str = "register-class";
const HIGHEST_PRIORITY: i64 = 31;

fn is_off(def: Def<'_>, field: &str) -> bool {
    def.get(field).and_then(ValueRef::as_int) == Some(0)
}

pub fn check_register(def: Def<'_>) -> Vec<Mistake> {
    let needed = [
        "AsmName",
        "Aliases",
        "CostPerUse",
        "DwarfNumbers",
        "CoveredBySubRegs",
        "isConstant",
        "isArtificial",
    ];
    let listed = |field| def.get(field).and_then(ValueRef::as_list).into_iter().flatten();
    let names = listed("AltNames").count();
    let mut unnamed = listed("RegAltNameIndices").enumerate().skip(names);
    let unnamed =
        unnamed.find(|(_, index)| index.as_def().is_some_and(|it| it.name_bytes() != b"NoRegAltName"));
    let unnamed = unnamed.map(|(place, index)| {
        let message =
            format!("`{}` has {} in `AltNames`, so none for `{index}`", def.name(), count(names, "name"));
        Mistake::error("register-name", def, Spot::field(def, "AltNames"), message)
            .with_note(Spot::element(def, "RegAltNameIndices", place), "it is asked for here")
    });
    Mistake::unset(def, &needed).into_iter().chain(unnamed).collect()
}

pub fn check_class<'a>(
    def: Def<'a>,
    model: &Model,
    def_named: &mut dyn FnMut(&str) -> Option<Def<'a>>,
) -> Vec<Mistake> {
    let needed = ["Namespace", "Size", "CopyCost", "isAllocatable", "AllocationPriority", "AltOrderSelect"];
    let mut mistakes: Vec<_> = Mistake::unset(def, &needed).into_iter().collect();
    let mut refuse = |spot, problem: String| {
        mistakes.push(Mistake::error(CODE, def, spot, format!("`{}` {problem}", def.name())));
    };
    let number = |field| def.get(field).and_then(ValueRef::as_int).unwrap_or(0);
    let has_own_size = number("Size") != 0 || def.get("RegInfos").is_some_and(|it| !it.is_unset());
    let is_scalable = |ty| in_default_mode(ty).is_some_and(|it| it.bit("isScalable").unwrap_or(false));
    match def.defs("RegTypes").as_deref() {
        Ok([]) => refuse(Spot::field(def, "RegTypes"), "needs at least one type".into()),
        Ok(&[first, ..]) if !has_own_size && def.get("Size").is_some() && is_scalable(first) => {
            let problem =
                format!("needs a `Size`, since its first type, `{}`, has no fixed one", first.name());
            refuse(Spot::element(def, "RegTypes", 0), problem);
        }
        _ => {}
    }
    if !(0..=HIGHEST_PRIORITY).contains(&number("AllocationPriority")) {
        refuse(
            Spot::field(def, "AllocationPriority"),
            format!("needs an `AllocationPriority` from 0 to {HIGHEST_PRIORITY}"),
        );
    }
    if number("CopyCost") > u8::MAX.into() && !is_before_22(def.records()) {
        refuse(Spot::field(def, "CopyCost"), format!("needs a `CopyCost` of at most {}", u8::MAX));
    }
    mistakes.extend(check_orders(def, model, def_named).err());
    mistakes
}

/// Each other allocation order may hold only members.
fn check_orders<'a>(
    def: Def<'a>,
    model: &Model,
    def_named: &mut dyn FnMut(&str) -> Option<Def<'a>>,
) -> Result<(), Mistake> {
    let orders = def.get("AltOrders").and_then(ValueRef::as_list).map_or(0, |it| it.len());
    if orders == 0 || !model.has_sound_classes() {
        return Ok(());
    }
    let members: Set<_> = model.classes.of(def.id()).iter().flat_map(|it| &it.members).collect();
    for place in 0..orders {
        let order = sets::members(
            def,
            "AltOrders",
            Some(place),
            &mut AfterClasses { classes: &model.classes, def_named },
        )?;
        if let Some(&stranger) = order.iter().find(|it| !members.contains(it)) {
            let stranger = model.register_name(stranger, def.records());
            let message = format!("this order of `{}` has `{stranger}`, which is no member", def.name());
            return Err(Mistake::error(CODE, def, Spot::element(def, "AltOrders", place), message)
                .with_note(Spot::field(def, "MemberList"), "the members are here"));
        }
    }
    Ok(())
}

/// Some class that has registers must be open to the allocator.
pub fn check_allocatable(model: &Model, input: Input<'_>) -> Option<Mistake> {
    if !model.has_sound_classes() || !input.is_complete() || input.has_errors() {
        return None;
    }
    let filled = model.classes.with_defs().filter(|(_, it)| !it.members.is_empty());
    let closed = filled.map(|(def, _)| {
        let def = input.records.def_at(def);
        Some((def, ["isAllocatable", "GeneratePressureSet"].into_iter().find(|field| is_off(def, field))?))
    });
    let &(def, field) = closed.collect::<Option<Vec<_>>>()?.first()?;
    let message = format!("no register class is left to allocate from: `{}` has `{field}` off", def.name());
    Some(Mistake::error(CODE, def, Spot::field(def, field), message))
}
