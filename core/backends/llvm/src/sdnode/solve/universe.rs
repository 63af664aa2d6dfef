//! The types that a value might have, with each rule and relation tabulated over them.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::TypeSet;
use crate::sdnode::model::{Relation, Rule, Scalar, ValueType};
use tdlab_backend::intern::Map;

pub struct Universe {
    types: Vec<ValueType>,
    members: Map<ValueType, usize>,
    all: TypeSet,
    /// For each kind of rule that names no type, the types that meet it.
    plain_rules: [OnceLock<TypeSet>; 13],
    /// For each relation and each type, the types to which it is so related.
    relations: [OnceLock<Vec<TypeSet>>; Relation::COUNT],
    /// Recent answers of [`Self::support`]. A target's patterns ask the same few over and over.
    supports: Mutex<Map<(u8, Pair), Pair>>,
}

type Pair = (TypeSet, TypeSet);

const MOST_SUPPORTS: usize = 4096;

/// Types that always count, so that a file which declares few is not told that no vector exists.
fn common_types() -> impl Iterator<Item = ValueType> {
    let lanes = [1, 8, 16, 32, 64].map(Scalar::Integer).into_iter().chain([16, 32, 64].map(Scalar::Float));
    let shapes = lanes.flat_map(|lane| {
        let vectors = [2, 4, 8].map(|lanes| ValueType::Vector { lane, lanes, is_scalable: false });
        [ValueType::Scalar(lane)].into_iter().chain(vectors)
    });
    shapes.chain([ValueType::Other])
}

impl Universe {
    pub fn new(declared: &[ValueType]) -> Self {
        let (mut types, mut members) = (Vec::new(), Map::default());
        for ty in common_types().chain(declared.iter().cloned()).filter(|ty| !ty.is_wildcard()) {
            if types.len() < TypeSet::CAPACITY && !members.contains_key(&ty) {
                members.insert(ty.clone(), types.len());
                types.push(ty);
            }
        }
        let all = (0..types.len()).collect();
        Self {
            types,
            members,
            all,
            plain_rules: Default::default(),
            relations: Default::default(),
            supports: Mutex::default(),
        }
    }

    pub fn all(&self) -> TypeSet {
        self.all
    }

    fn filter(&self, keep: impl Fn(&ValueType) -> bool) -> TypeSet {
        self.types.iter().enumerate().filter(|(_, ty)| keep(ty)).map(|(member, _)| member).collect()
    }

    /// The types that `ty` stands for. Nothing is known of one that did not fit in the universe.
    pub fn matching(&self, ty: &ValueType) -> TypeSet {
        match self.members.get(ty) {
            Some(&member) => [member].into_iter().collect(),
            None if ty.is_wildcard() => self.filter(|actual| ty.admits(actual, None)),
            None => self.all,
        }
    }

    /// The types that can meet `rule`, whatever other values are.
    pub fn meeting(&self, rule: &Rule, mode: &str) -> TypeSet {
        let Some(stated) = rule.stated_type() else {
            return *self.plain_rules[rule.kind()]
                .get_or_init(|| self.filter(|ty| rule.admits(ty, mode, None)));
        };
        match (rule, stated.in_mode(mode)) {
            (_, None) => self.all,
            (Rule::Is(_), Some(ty)) => self.matching(ty),
            (_, Some(lane)) => self.support(Relation::LaneOf, self.matching(lane), self.all).1,
        }
    }

    /// Those of `these` that are related to one of `others`, and those of `others` that they reach.
    pub fn support(&self, relation: Relation, these: TypeSet, others: TypeSet) -> (TypeSet, TypeSet) {
        if relation == Relation::Same {
            return (these & others, these & others);
        }
        let mut supports = self.supports.lock().unwrap_or_else(PoisonError::into_inner);
        if supports.len() == MOST_SUPPORTS {
            supports.clear();
        }
        *supports
            .entry((relation as u8, (these, others)))
            .or_insert_with(|| self.find_support(relation, these, others))
    }

    fn find_support(&self, relation: Relation, these: TypeSet, others: TypeSet) -> Pair {
        let rows = self.rows(relation);
        let (mut kept, mut reached) = (TypeSet::default(), TypeSet::default());
        for member in these.members() {
            let partners = rows[member] & others;
            if !partners.is_empty() {
                kept.insert(member);
                reached = reached | partners;
            }
        }
        (kept, reached)
    }

    /// The types that are so related to themselves.
    pub fn reflexive(&self, relation: Relation) -> TypeSet {
        self.filter(|ty| relation.holds(ty, ty))
    }

    fn rows(&self, relation: Relation) -> &[TypeSet] {
        let row = |this| self.filter(|other| relation.holds(this, other));
        self.relations[relation as usize].get_or_init(|| self.types.iter().map(row).collect())
    }

    /// A set in a few words: its members if they are few, or else what they have in common.
    pub fn describe(&self, set: TypeSet) -> String {
        const MOST_LISTED: usize = 3;
        let types: Vec<_> = set.members().map(|member| &self.types[member]).collect();
        let Some(first) = types.first() else { return "no type".into() };
        if types.len() <= MOST_LISTED {
            return types.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ");
        }
        let all = |test: fn(&ValueType) -> bool| types.iter().all(|ty| test(ty));
        let lane = first.lane().filter(|_| types.iter().all(|ty| ty.lane() == first.lane()));
        let family = match lane {
            Some(lane) => Some(lane.to_string()),
            None if all(ValueType::is_integer) => Some("integer".into()),
            None if all(ValueType::is_float) => Some("float".into()),
            None => None,
        };
        match (family, all(ValueType::is_vector), all(|ty| !ty.is_vector())) {
            (Some(family), true, _) => format!("{family} vector"),
            (Some(family), _, true) => format!("scalar {family}"),
            (Some(family), ..) => family,
            (None, true, _) => "vector".into(),
            (None, _, true) if all(|ty| ty.is_pointer(None)) => "pointer".into(),
            (None, _, true) => "scalar".into(),
            (None, ..) => "any".into(),
        }
    }
}

impl PartialEq for Universe {
    fn eq(&self, other: &Self) -> bool {
        self.types == other.types
    }
}

impl Default for Universe {
    fn default() -> Self {
        Self::new(&[])
    }
}
