//! Names a constraint as it was written, such as `OptionalAttr<I32Attr>`, and never as `anonymous_360`.

use tdlab_backend::records::{Def, ValueRef};

/// Class calls inside one another that are spelt out, and the bytes of any other value.
const DEEPEST: usize = 4;
const LONGEST: usize = 40;
const MOST_ARGUMENTS: usize = 3;

pub fn spelt(def: Def<'_>) -> String {
    spell(def, DEEPEST)
}

pub fn spelt_value(value: ValueRef<'_>) -> String {
    spell_value(value, DEEPEST)
}

fn spell_value(value: ValueRef<'_>, depth: usize) -> String {
    match (value.as_def(), value.as_list()) {
        (Some(def), _) => spell(def, depth),
        (_, Some(list)) => format!("[{}]", spell_all(&list.collect::<Vec<_>>(), depth)),
        _ => value.abridged(LONGEST),
    }
}

fn spell_all(values: &[ValueRef<'_>], depth: usize) -> String {
    let shown = if depth == 0 { 0 } else { MOST_ARGUMENTS };
    let mut parts: Vec<_> = values.iter().take(shown).map(|&value| spell_value(value, depth - 1)).collect();
    parts.extend((values.len() > shown).then(|| "…".into()));
    parts.join(", ")
}

fn spell(def: Def<'_>, depth: usize) -> String {
    let parents = if def.is_anonymous() { def.parents_with_arguments() } else { Vec::new() };
    let Some((class, arguments)) = parents.first() else { return def.name().into() };
    let defaults: Vec<_> = class.parameters().map(|parameter| parameter.value()).collect();
    let given = (0..arguments.len()).rfind(|&at| arguments[at] != defaults[at]).map_or(0, |last| last + 1);
    format!("{}<{}>", class.name(), spell_all(&arguments[..given], depth))
}
