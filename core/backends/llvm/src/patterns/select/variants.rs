//! The other forms that a source matches, by commutativity and associativity.

use std::rc::Rc;

use super::tree::Tree;
use crate::patterns::infer::operator::Kind;
use crate::patterns::infer::{Head, combinations, stranded_constant};
use crate::patterns::limits;
use tdlab_backend::names::Symbol;

type Forms = Vec<Rc<Tree>>;

/// The forms of one source.
pub struct Variants {
    /// The names that several leaves have. Only these tell two forms apart.
    ties: Vec<Symbol>,
}

impl Variants {
    pub fn new(source: &Tree) -> Self {
        let (mut seen, mut ties) = (Vec::new(), Vec::new());
        source.each(&mut |node| {
            if let (Head::Leaf(_), Some(name)) = (&node.label.head, node.label.name) {
                if seen.contains(&name) { ties.push(name) } else { seen.push(name) }
            }
        });
        Self { ties }
    }

    /// Whether a form of the source matches just what `other` does.
    pub fn is_same(&self, form: &Tree, other: &Tree) -> bool {
        let name = form.label.name.filter(|name| form.label.is_leaf() && self.ties.contains(name));
        form.shape == other.shape
            && name.is_none_or(|name| other.label.name == Some(name))
            && form.operands.iter().zip(&other.operands).all(|(ours, theirs)| self.is_same(ours, theirs))
    }

    /// Every form of a tree; none if there are too many.
    pub fn of(&self, tree: &Rc<Tree>) -> Option<Forms> {
        let (mut forms, Some(operator)) = (Forms::new(), tree.label.operator()) else {
            return Some(vec![tree.clone()]);
        };
        if tree.operands.is_empty() || matches!(operator.kind, Kind::Complex(_)) {
            return Some(vec![tree.clone()]);
        }
        let mut terms = Vec::new();
        if matches!(&operator.kind, Kind::Node(node) if node.is_associative) {
            gather_terms(tree, tree, &mut terms);
        }
        // LLVM regroups three terms, and no more.
        if let [first, second, third] = terms[..] {
            return self.regrouped(tree, &[self.of(first)?, self.of(second)?, self.of(third)?]);
        }
        let mut choices: Vec<_> =
            tree.operands.iter().map(|operand| self.of(operand)).collect::<Option<_>>()?;
        self.combine(tree, &choices, &mut forms)?;
        let is_register = |operand: &Rc<Tree>| matches!(operand.label.kind(), Some(Kind::Register(_)));
        if operator.is_commutative()
            && tree.operands.get(..2).is_some_and(|pair| !pair.iter().any(is_register))
        {
            choices.swap(0, 1);
            self.combine(tree, &choices, &mut forms)?;
        }
        Some(forms)
    }

    fn regrouped(&self, model: &Tree, terms: &[Forms; 3]) -> Option<Forms> {
        let mut forms = Forms::new();
        for is_pair_first in [true, false] {
            for order in [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]] {
                let ([left, right, single], mut pair) =
                    (order.map(|at: usize| terms[at].clone()), Forms::new());
                self.combine(model, &[left, right], &mut pair)?;
                self.combine(
                    model,
                    &if is_pair_first { [pair, single] } else { [single, pair] },
                    &mut forms,
                )?;
            }
        }
        Some(forms)
    }

    /// Adds the nodes like `model` that take one of each choice, can match, and are new.
    fn combine(&self, model: &Tree, choices: &[Forms], forms: &mut Forms) -> Option<()> {
        for operands in combinations(choices, limits::VARIANTS)? {
            if stranded_constant(&model.label, operands.iter().map(|it| &it.label)).is_none() {
                let form = Tree::new(model.label.clone(), model.types.clone(), operands);
                forms.extend(Some(form).filter(|form| !forms.iter().any(|known| self.is_same(form, known))));
            }
        }
        (forms.len() <= limits::VARIANTS).then_some(())
    }
}

/// The operands of a run of `root`'s operator. A node with a name or a predicate ends the run.
fn gather_terms<'a>(root: &Tree, tree: &'a Rc<Tree>, terms: &mut Vec<&'a Rc<Tree>>) {
    let (label, def) = (&tree.label, |tree: &Tree| tree.label.operator().map(|it| it.def));
    let is_plain = label.name.is_none() && label.predicates.is_empty() && label.transform.is_none();
    if is_plain && def(tree) == def(root) && tree.operands.len() == 2 {
        tree.operands.iter().for_each(|operand| gather_terms(root, operand, terms));
    } else {
        terms.push(tree);
    }
}
