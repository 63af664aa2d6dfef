//! Writes a test of one instruction for `llvm-mc` and FileCheck.

use tdlab_backend::Input;
use tdlab_backend::records::Def;

use super::{Choice, Encodings, HookRole};
use crate::target::{Condition, Model, Subtargets};

/// The records do not give the triple, so without one it is the target's name. The error says why there is no test.
pub fn mc_test(
    input: Input<'_>,
    encodings: &Encodings,
    def: Def<'_>,
    triple: Option<&str>,
    choice: &Choice,
) -> Result<String, String> {
    let subtargets = input.shared::<Subtargets>();
    let (mut features, predicates) = (Vec::new(), def.defs("Predicates").unwrap_or_default());
    for condition in predicates.into_iter().filter_map(|it| subtargets.assembler_condition(it)) {
        meet(&condition, true, subtargets, &mut features);
    }
    let given = |text: Option<&str>| text.map(str::trim).filter(|text| !text.is_empty()).map(String::from);
    features.extend(given(choice.features.as_deref()));
    let features = Some(features.join(",")).filter(|list| !list.is_empty());
    // With neither a processor nor features, the sample is of the first hardware mode that has the instruction.
    let sample = encodings.codec(input, choice)?.sample(def)?;
    let word =
        sample.word.as_deref().ok_or_else(|| format!("C++ decides all the bits of `{}`", def.name()))?;

    let target = input.shared::<Model>().targets.last().map(|target| target.name.to_lowercase());
    let flags =
        [("triple", given(triple).or(target)), ("mcpu", given(choice.cpu.as_deref())), ("mattr", features)];
    let mut command = String::from("llvm-mc");
    for (flag, value) in flags.into_iter().filter_map(|(flag, value)| Some((flag, value?))) {
        // The line is run by a shell.
        if !value.chars().all(|c| c.is_ascii_alphanumeric() || "+-_.,".contains(c)) {
            return Err(format!("`{}` cannot be given to `-{flag}`", value.escape_debug()));
        }
        command += &format!(" -{flag}={value}");
    }
    let digits = word.trim_start_matches("0x").as_bytes().chunks(2);
    let mut bytes: Vec<_> = digits.map(|pair| format!("0x{}", String::from_utf8_lossy(pair))).collect();
    if choice.big_endian != Some(true) {
        bytes.reverse();
    }
    let mut test = format!("# RUN: {command} -show-encoding %s | FileCheck %s\n\n");
    if word.contains('?') {
        test += "# C++ decides the digits that are left open. Fill them in once you have checked them.\n";
    }
    if sample.operands.iter().flat_map(|it| &it.hooks).any(|hook| hook.role == HookRole::Prints) {
        test += "# C++ spells the operands in angle brackets. Write them as your assembler takes them.\n";
    }
    test += &format!("# CHECK: encoding: [{}]\n{}\n", bytes.join(",").replace('?', "{{.}}"), sample.text);
    Ok(test)
}

/// Adds the changes to features that make a condition as `wanted`. Of alternatives, the first is taken.
fn meet(condition: &Condition, wanted: bool, subtargets: &Subtargets, out: &mut Vec<String>) {
    match condition {
        Condition::Feature(feature) => {
            let change = format!("{}{}", if wanted { '+' } else { '-' }, subtargets.features[*feature].name);
            out.extend((!out.contains(&change)).then_some(change));
        }
        Condition::Not(inner) => meet(inner, !wanted, subtargets, out),
        Condition::All(parts) | Condition::Any(parts) => {
            let needs_all = matches!(condition, Condition::All(_)) == wanted;
            let needed = parts.iter().take(if needs_all { parts.len() } else { 1 });
            needed.for_each(|part| meet(part, wanted, subtargets, out));
        }
        Condition::Unknown => {}
    }
}
