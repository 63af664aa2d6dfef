//! The cards of a register and of a register class, with how each overlaps others laid out for drawing.

use serde::Serialize;
use tdlab_backend::Input;
use tdlab_backend::intern::Set;
use tdlab_backend::order::sort_by_key;
use tdlab_backend::records::Def;
use ts_rs::TS;

use crate::registers::{ClassCard, RegisterCard, RegisterLink, class_card, register_card};
use crate::target::Model;

/// The most other registers or classes, of each relation, that are drawn. A card lists them all.
const MOST_DRAWN: usize = 8;
/// A class with more members than this has no strips.
const WIDEST_STRIP: usize = 256;

/// How another register or class stands to that of the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "RegisterRelation")]
pub enum Relation {
    Holds,
    Itself,
    Within,
    Overlaps,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RegisterPicture {
    #[serde(flatten)]
    pub card: RegisterCard,
    /// Rows of bars that do not overlap, the widest registers first. Those whose bits are not stated are left out.
    pub rows: Vec<Vec<Bar>>,
}

/// A register on the axis of the card's own, whose lowest bit is 0.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "RegisterBar")]
pub struct Bar {
    pub name: String,
    pub relation: Relation,
    pub start: i32,
    pub size: i32,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "RegisterClassPicture")]
pub struct ClassPicture {
    #[serde(flatten)]
    pub card: ClassCard,
    pub strips: Vec<Strip>,
}

/// Which of a class's members another class has.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "RegisterClassStrip")]
pub struct Strip {
    pub name: String,
    pub relation: Relation,
    pub has: Vec<bool>,
}

pub(super) fn register(input: Input<'_>, name: &str) -> Option<RegisterPicture> {
    let card = register_card(input, name)?;
    let own = parts(&card);
    let beside = |links: &[RegisterLink], relation| -> Vec<Bar> {
        let bar = |link: &RegisterLink| {
            let other = register_card(input, &link.name)?;
            let offset_of = |name: &str| own.iter().find(|it| it.name == name).map(|it| it.start);
            let (parts, size) = (parts(&other), bits(other.size)?);
            let start = parts.iter().find_map(|it| Some(offset_of(&it.name)? - it.start))?;
            // One bar would be wrong for a tuple that skips registers.
            let is_unbroken = parts.iter().all(|part| part.start + part.size <= size);
            is_unbroken.then(|| Bar { name: link.name.clone(), relation, start, size })
        };
        links.iter().take(MOST_DRAWN).filter_map(bar).collect()
    };
    let mut holders = beside(&card.super_registers, Relation::Holds);
    sort_by_key(&mut holders, |bar| -bar.size);
    let mut rows = Vec::new();
    stack(&mut rows, holders);
    stack(&mut rows, own.iter().filter(|it| it.relation == Relation::Itself).cloned().collect());
    stack(&mut rows, own.iter().filter(|it| it.relation == Relation::Within).cloned().collect());
    stack(&mut rows, beside(&card.overlaps, Relation::Overlaps));
    Some(RegisterPicture { card, rows })
}

/// A size or an offset that is stated. LLVM keeps them in 16 bits.
fn bits(number: Option<i64>) -> Option<i32> {
    u16::try_from(number?).ok().map(i32::from)
}

/// A register, and its listed parts whose bits are stated.
fn parts(card: &RegisterCard) -> Vec<Bar> {
    let name = card.register.name.clone();
    let whole = bits(card.size).map(|size| Bar { name, relation: Relation::Itself, start: 0, size });
    let parts = card.sub_registers.iter().filter(|part| !part.is_implied).filter_map(|part| {
        let name = part.register.name.clone();
        Some(Bar { name, relation: Relation::Within, start: bits(part.offset)?, size: bits(part.size)? })
    });
    whole.into_iter().chain(parts).filter(|bar| bar.size > 0).collect()
}

/// Adds rows for some bars, each of which goes below all the earlier ones that it overlaps.
fn stack(rows: &mut Vec<Vec<Bar>>, bars: Vec<Bar>) {
    let first = rows.len();
    for bar in bars {
        let meets = |other: &Bar| other.start < bar.start + bar.size && bar.start < other.start + other.size;
        let row = first + rows[first..].iter().rposition(|row| row.iter().any(meets)).map_or(0, |at| at + 1);
        rows.resize(rows.len().max(row + 1), Vec::new());
        rows[row].push(bar);
    }
}

pub(super) fn class(input: Input<'_>, def: Def<'_>) -> Option<ClassPicture> {
    let (card, model) = (class_card(input, def)?, input.shared::<Model>());
    let members_of = |def: Def<'_>| model.classes.of(def.id()).first().map(|class| &class.members);
    let own = members_of(def)?;
    let mut strips = Vec::<Strip>::new();
    for (links, relation) in [(&card.subclasses, Relation::Within), (&card.overlapping, Relation::Overlaps)] {
        strips.extend(links.iter().take(MOST_DRAWN).filter(|_| own.len() <= WIDEST_STRIP).filter_map(
            |link| {
                let members: Set<_> = members_of(input.records.def(&link.name)?)?.iter().collect();
                let has = own.iter().map(|member| members.contains(member)).collect();
                Some(Strip { name: link.name.clone(), relation, has })
            },
        ));
    }
    Some(ClassPicture { card, strips })
}
