//! Finds the least change of properties under which a description fits its nodes as they are built.

use super::{Built, verify};
use crate::sdnode::checks::conjunction;
use crate::sdnode::model::{Node, Property};
use tdlab_backend::diagnostic::Fix;
use tdlab_backend::source::Span;
use tdlab_backend::{Input, point};

const NEGOTIABLE: [Property; 4] =
    [Property::HasChain, Property::OutGlue, Property::InGlue, Property::OptInGlue];

pub struct Mend {
    /// What to do, as an order.
    pub advice: String,
    /// The edit, where the node's own text lists its properties.
    pub fix: Option<Fix>,
}

pub fn find(node: &Node, builds: &[&Built], input: Input<'_>) -> Option<Mend> {
    let toggled = |choice: u32| (0..4).filter(move |bit| choice >> bit & 1 == 1).map(|bit| NEGOTIABLE[bit]);
    let split = |choice| -> (Vec<_>, Vec<_>) { toggled(choice).partition(|&property| node.has(property)) };
    let works = |&choice: &u32| {
        let (removed, mut properties) = split(choice);
        properties.extend(node.properties.iter().filter(|property| !removed.contains(property)));
        !(properties.contains(&Property::InGlue) && properties.contains(&Property::OptInGlue))
            && builds.iter().all(|built| verify::fits(built, &node.profile, &properties))
    };
    let choice =
        (0..16).filter(works).min_by_key(|choice| choice.count_ones()).filter(|&choice| choice != 0)?;

    let (removed, added) = split(choice);
    let names = |properties: &[Property]| {
        conjunction(&properties.iter().map(|property| property.name().into()).collect::<Vec<_>>())
    };
    let advice = match (removed.is_empty(), added.is_empty()) {
        (_, true) => format!("remove {} from `{}`", names(&removed), node.name),
        (true, _) => format!("add {} to `{}`", names(&added), node.name),
        _ => format!("replace {} with {} in `{}`", names(&removed), names(&added), node.name),
    };
    let kept = node.properties.iter().filter(|property| !removed.contains(property));
    let replacement =
        format!("[{}]", kept.chain(&added).map(|each| each.name()).collect::<Vec<_>>().join(", "));
    let title = advice[..1].to_uppercase() + &advice[1..];
    Some(Mend { fix: property_list(node, input).map(|span| Fix::new(title, span, replacement)), advice })
}

/// The node's own list of its properties, if it holds only their names, and no comment that rewriting would lose.
fn property_list(node: &Node, Input { records, sources, .. }: Input<'_>) -> Option<Span> {
    let def = records.def_at(node.id);
    let list = point::field(sources, def, "Properties", &[]).filter(|place| place.is_exact)?.span;
    let is_named = |at| {
        let element = point::field(sources, def, "Properties", &[point::Step::Element(at)]);
        element.is_some_and(|place| place.is_exact && place.through.is_empty())
    };
    let is_plain = (0..node.properties.len()).all(is_named) && point::trivia_in(sources, list).is_empty();
    (is_plain && point::is_in_statements(sources, def, list)).then_some(list)
}
