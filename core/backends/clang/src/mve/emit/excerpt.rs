//! Picks from a generated file the lines that concern one intrinsic.

use super::{Output, Part};
use crate::mve::model::Intrinsic;

/// Those lines of `text`, each with its number from 1.
pub(crate) fn excerpt<'a>(
    output: Output,
    text: &'a str,
    name: &str,
    intrinsic: &Intrinsic,
) -> Vec<(usize, &'a str)> {
    let ending = format!("_{name}");
    // Whether a line has the name of the builtin between `before` and `after`, whatever its extension.
    let names_it = |line: &str, before: &str, after: char| {
        let builtin = line.split_once(before).and_then(|(_, rest)| rest.split_once(after));
        builtin.and_then(|(builtin, _)| builtin.strip_suffix(&ending)).is_some_and(|it| !it.contains('_'))
    };
    let is_label = |line: &str| line.trim_start().starts_with("case ");
    let is_own_label = |line: &str| is_label(line) && names_it(line, "BI__builtin_arm_", ':');
    let mut lines = (1..).zip(text.lines());
    match output.part {
        Part::Header => {
            let mut picked = Vec::new();
            while let Some(attributes) = lines.find(|(_, line)| names_it(line, "(__builtin_arm_", ')')) {
                picked.push(attributes);
                picked.extend(lines.next());
            }
            picked
        }
        Part::Definitions => {
            let names = [Some(name), intrinsic.polymorphic_name.as_deref()].into_iter().flatten();
            let extension = output.extension.name();
            let marks: Vec<_> = names
                .flat_map(|name| {
                    [
                        format!("BI__builtin_arm_{extension}_{name},"),
                        format!("\"{name}\\0\""),
                        format!("/* {name} */"),
                    ]
                })
                .collect();
            lines.filter(|(_, line)| marks.iter().any(|mark| line.contains(mark.as_str()))).collect()
        }
        Part::Aliases => lines.filter(|(_, line)| names_it(line, "BI__builtin_arm_", ',')).collect(),
        // Its label, and then what follows the other labels of its group, less their own cases of an inner switch.
        Part::Sema | Part::Codegen => {
            let Some(label) = lines.find(|(_, line)| is_own_label(line)) else { return Vec::new() };
            let body = lines.skip_while(|(_, line)| is_label(line));
            let (mut picked, mut is_anothers) = (vec![label], false);
            for (number, line) in body.take_while(|(_, line)| !line.starts_with("case ")) {
                is_anothers |= is_label(line) && !is_own_label(line);
                picked.extend((!is_anothers).then_some((number, line)));
                is_anothers &= line != "    break;";
            }
            picked
        }
    }
}
