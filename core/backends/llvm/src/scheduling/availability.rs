//! An instruction's predicates and the processors that meet them, for its card.

use serde::Serialize;
use tdlab_backend::Input;
use tdlab_backend::records::Def;
use tdlab_backend::source::Span;
use ts_rs::TS;

use super::fields::{self, Mention};
use crate::target::{Condition, FeatureSet, Holds, Spot, Subtargets};

/// Where an instruction or a pattern can be used.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Availability {
    /// Its predicates, but for those that test nothing.
    pub predicates: Vec<Requirement>,
    /// Features that it needs and no processor has, as `--features` names them, such as a mode or a new extension.
    pub extra_features: Vec<Mention>,
    /// Those that have it once the extra features are turned on.
    pub processors: Vec<Having>,
    /// How many processors the target has in all.
    pub processor_count: usize,
}

/// One predicate.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Requirement {
    pub predicate: Mention,
    /// Where the instruction gets it.
    pub place: Span,
    /// Its C++.
    pub code: String,
    /// What it asks of the features, as in `(zbb or zbkb) and not 64bit`. Absent if C++ has a say.
    pub features: Option<String>,
}

/// A processor that has an instruction.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ProcessorHaving")]
pub struct Having {
    /// As `--cpu` names it.
    pub name: String,
    pub place: Span,
    /// False if it also depends on a predicate that C++ decides.
    pub is_certain: bool,
}

/// What the `Predicates` of a def come to.
pub fn availability(input: Input<'_>, def: Def<'_>) -> Availability {
    let subtargets = input.shared::<Subtargets>();
    let (mut predicates, mut conditions, mut extra) = (Vec::new(), Vec::new(), Vec::new());
    for (at, predicate) in fields::defs(def, "Predicates").enumerate() {
        let condition = subtargets.condition(predicate);
        if condition == Condition::ALWAYS {
            continue;
        }
        if subtargets.processors.iter().all(|it| condition.holds(&it.features) == Holds::No) {
            turn_on(&condition, subtargets, &mut extra);
        }
        predicates.push(Requirement {
            predicate: Mention::of(input, predicate),
            place: Spot::element(def, "Predicates", at).span(input),
            code: predicate.string("CondString").unwrap_or_default().trim().into(),
            features: spelt(&condition, subtargets, false),
        });
        conditions.push(condition);
    }
    let (all, mut added) = (Condition::All(conditions), FeatureSet::default());
    extra.iter().for_each(|&feature| added.add_all(&subtargets.features[feature].implied));
    let processors = subtargets.processors.iter().filter_map(|processor| {
        let mut features = added.clone();
        features.add_all(&processor.features);
        let holds = Some(all.holds(&features)).filter(|&holds| holds != Holds::No)?;
        let place =
            input.records.def_at(processor.def).defm_spans().last().copied().unwrap_or(processor.span);
        Some(Having { name: processor.name.clone(), place, is_certain: holds == Holds::Yes })
    });
    let mention = |&feature: &usize| {
        let feature = &subtargets.features[feature];
        Mention { name: feature.name.clone(), place: input.records.def_at(feature.def).span() }
    };
    Availability {
        predicates,
        extra_features: extra.iter().map(mention).collect(),
        processors: processors.collect(),
        processor_count: subtargets.processors.len(),
    }
}

/// Adds the features that a condition wants and no processor has. Of alternatives, the first is taken.
fn turn_on(condition: &Condition, subtargets: &Subtargets, out: &mut Vec<usize>) {
    if subtargets.processors.iter().any(|it| condition.holds(&it.features) != Holds::No) {
        return;
    }
    match condition {
        Condition::Feature(feature) if !out.contains(feature) => out.push(*feature),
        Condition::All(parts) => parts.iter().for_each(|part| turn_on(part, subtargets, out)),
        Condition::Any(parts) => parts.iter().take(1).for_each(|part| turn_on(part, subtargets, out)),
        _ => {}
    }
}

fn spelt(condition: &Condition, subtargets: &Subtargets, is_nested: bool) -> Option<String> {
    let (parts, word, if_none) = match condition {
        Condition::Unknown => return None,
        Condition::Feature(feature) => return Some(subtargets.features[*feature].name.clone()),
        Condition::Not(inner) => return Some(format!("not {}", spelt(inner, subtargets, true)?)),
        Condition::All(parts) => (parts, " and ", "always"),
        Condition::Any(parts) => (parts, " or ", "never"),
    };
    match &parts[..] {
        [] => Some(if_none.into()),
        [one] => spelt(one, subtargets, is_nested),
        _ => {
            let words: Option<Vec<_>> = parts.iter().map(|part| spelt(part, subtargets, true)).collect();
            Some(if is_nested { format!("({})", words?.join(word)) } else { words?.join(word) })
        }
    }
}
