//! The decoder's tables: one for each namespace, size and hardware mode, in the order that it tries them.
//!
//! LLVM's decoder is a tree of switches on runs of adjacent bits. It has a conflict where it finds no run to
//! switch on, which is neither always nor only where two patterns overlap. So the same runs are chosen here.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use tdlab_backend::intern::{Map, Set};
use tdlab_backend::order::{sort_by, sort_by_key};
use tdlab_backend::records::{DefId, Records};

use super::encoding::{Encoding, Form, Role};
use super::limits::DECODER_STEPS;
use super::word::{Pattern, Word};
use crate::digest::Digest;

pub struct Table {
    pub namespace: String,
    /// None for the default mode.
    pub mode: Option<DefId>,
    /// In bits; 0 if the encodings are of variable length.
    pub width: usize,
    /// Places among the encodings, in the order of their defs.
    pub members: Vec<usize>,
    /// None if it is past the limit.
    tree: Option<Arc<Tree>>,
}

/// What a table's switches come to, in places among its members.
#[derive(Default)]
struct Tree {
    order: Vec<usize>,
    conflicts: Vec<Vec<usize>>,
    steps: usize,
}

#[derive(Default)]
pub struct Tables {
    pub all: Vec<Table>,
    /// By a digest of the members, so that an edit costs only the tables that it changes.
    trees: Map<u64, Arc<Tree>>,
    /// How many trees have been worked out so far.
    pub grown: usize,
}

impl Table {
    pub fn is_past_limit(&self) -> bool {
        self.tree.is_none()
    }

    /// The members, in the order in which the decoder tries them.
    pub fn in_order(&self) -> impl Iterator<Item = usize> {
        self.tree.iter().flat_map(|tree| &tree.order).map(|&at| self.members[at])
    }

    /// Each set of members that the decoder cannot tell apart.
    pub fn conflicts(&self) -> impl Iterator<Item = Vec<usize>> {
        let sets = self.tree.iter().flat_map(|tree| &tree.conflicts);
        sets.map(|set| set.iter().map(|&at| self.members[at]).collect())
    }
}

impl Tables {
    /// `modes` are those that some `EncodingByHwMode` names. An instruction that has none is in each.
    pub fn build(&mut self, encodings: &[Encoding], modes: &[Option<DefId>], records: &Records) {
        let (mut places, mut steps) = (Map::default(), 0);
        self.all.clear();
        for (index, encoding) in encodings.iter().enumerate().filter(|(_, it)| it.is_decoded) {
            let modes = match &encoding.role {
                Role::Own if !modes.is_empty() => modes,
                Role::InMode(mode) => std::slice::from_ref(mode),
                Role::Own | Role::Additional => &[None],
            };
            let width = if encoding.form == Form::Variable { 0 } else { encoding.width };
            // Past the limit, each table is left as a stub.
            for &mode in &modes[..if steps > DECODER_STEPS { 1 } else { modes.len() }] {
                let place = *places.entry((encoding.namespace, mode, width)).or_insert_with(|| {
                    let namespace = encoding.namespace(records).into();
                    self.all.push(Table { namespace, mode, width, members: Vec::new(), tree: None });
                    self.all.len() - 1
                });
                self.all[place].members.push(index);
                steps += 1;
            }
        }
        let known = std::mem::take(&mut self.trees);
        for table in &mut self.all {
            let Some(budget) = DECODER_STEPS.checked_sub(steps) else { break };
            let member = |&index: &usize| Member::of(&encodings[index], records);
            let members: Vec<_> = table.members.iter().map(member).collect();
            let mut hasher = Digest::default();
            members.hash(&mut hasher);
            let digest = hasher.finish();
            let tree = known.get(&digest).or(self.trees.get(&digest)).cloned().unwrap_or_else(|| {
                self.grown += 1;
                Arc::new(Tree::grow(&members, budget))
            });
            steps += tree.steps;
            if tree.steps <= budget {
                self.trees.insert(digest, tree.clone());
                table.tree = Some(tree);
            }
        }
        sort_by(&mut self.all, |left, right| right.members.len().cmp(&left.members.len()));
    }
}

#[derive(Hash)]
struct Member<'a> {
    pattern: Pattern,
    /// LLVM numbers instructions by name, and additional encodings after them.
    rank: (bool, &'a [u8]),
}

impl<'a> Member<'a> {
    fn of(encoding: &Encoding, records: &'a Records) -> Self {
        let is_additional = encoding.role == Role::Additional;
        let named = if is_additional { encoding.def } else { encoding.instruction };
        Self { pattern: encoding.pattern, rank: (is_additional, records.def_at(named).name_bytes()) }
    }
}

impl Tree {
    /// Stops as soon as its steps pass the budget.
    fn grow(members: &[Member<'_>], budget: usize) -> Self {
        let mut tree = Self::default();
        // Each set of members, with the bits that the switches above it have read.
        let mut pending = vec![((0..members.len()).collect::<Vec<_>>(), Word::default())];
        while let Some((set, read)) = pending.pop().filter(|_| tree.steps <= budget) {
            let Some(run) = tree.run_to_switch_on(members, &set, read) else {
                tree.order.extend(&set);
                tree.conflicts.extend((set.len() > 1).then_some(set));
                continue;
            };
            let (mut cases, mut places, mut others) = (Vec::new(), Map::default(), Vec::new());
            for at in set {
                let Pattern { mask, value } = members[at].pattern;
                if !mask.covers(run) {
                    others.push(at);
                    continue;
                }
                let place = *places.entry(value & run).or_insert(cases.len());
                cases.extend((place == cases.len()).then(|| (Vec::new(), read | run)));
                cases[place].0.push(at);
            }
            // Those that leave some of the run open are tried when no case has matched.
            pending.extend((!others.is_empty()).then_some((others, read)));
            pending.extend(cases);
        }
        tree
    }

    fn run_to_switch_on(&mut self, members: &[Member<'_>], set: &[usize], read: Word) -> Option<Word> {
        if set.len() < 2 {
            return None;
        }
        let as_word = |run: std::ops::Range<usize>| Word::low(run.end) & !Word::low(run.start);
        let open = |&at: &usize| members[at].pattern.mask & !read;
        let fixed_by_all = set.iter().map(open).reduce(|left, right| left & right)?;
        let fixed_by_some = set.iter().map(open).reduce(|left, right| left | right)?;
        let choices = if fixed_by_all.is_zero() { fixed_by_some } else { fixed_by_all };
        let (mut best, mut most_cases, mut values) = (None, 0, Set::default());
        for run in choices.runs().map(as_word) {
            self.steps += set.len();
            values.clear();
            let patterns = set.iter().map(|&at| members[at].pattern);
            values.extend(patterns.filter(|it| it.mask.covers(run)).map(|it| it.value & run));
            if values.len() > most_cases {
                (best, most_cases) = (Some(run), values.len());
            }
        }
        // Of just three, LLVM falls back on the lowest run that the first of them fixes.
        best.or_else(|| {
            let mut three = <[usize; 3]>::try_from(set).ok()?;
            sort_by_key(&mut three, |&at| members[at].rank);
            three.iter().find_map(|at| open(at).runs().next()).map(as_word)
        })
    }
}
