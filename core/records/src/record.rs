//! Classes and defs as they are stored.

use std::sync::Arc;

use super::{ClassList, Layout, Origin, Records, Type, Value, Variable};
use tdlab_base::arena::append;
use tdlab_base::intern::{Item, Mixer, Set};
use tdlab_base::names::Symbol;
use tdlab_base::order::sort_by_key;
use tdlab_base::source::Span;

/// A class, numbered in order of declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClassId(pub u32);

/// A def, numbered in order of creation. Defs that failed leave gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DefId(pub u32);

impl ClassId {
    /// The class's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Item for ClassId {
    fn hash(classes: &[Self]) -> u32 {
        classes
            .iter()
            .fold(Mixer(classes.len() as u64), |mixer, class| mixer.with(u64::from(class.0) << 16))
            .finish()
    }
}

impl DefId {
    /// The def's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How far a record can be trusted after errors. A worse state hides errors that would only follow from those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    #[default]
    Sound,
    /// Some value is wrong.
    Broken,
    /// Some field or template argument may be missing, too.
    Incomplete,
}

#[derive(Clone, Copy, Debug)]
pub struct Assertion {
    pub condition: Value,
    pub message: Value,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Dump {
    pub message: Value,
    pub span: Span,
}

/// The assertions and dumps that a record carries until it is finished.
#[derive(Clone, Debug, Default)]
pub struct Checks {
    pub assertions: Vec<Assertion>,
    pub dumps: Vec<Dump>,
}

impl Checks {
    #[inline]
    pub fn len(&self) -> usize {
        self.assertions.len() + self.dumps.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(never)]
    pub fn extend(&mut self, more: &Self) {
        self.assertions.extend(&more.assertions);
        self.dumps.extend(&more.dumps);
    }
}

/// What a class and an unfinished def have in common.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub layout: Layout,
    /// One for each field of the layout.
    pub values: Vec<Value>,
    /// The direct parents, as written.
    pub parents: ClassList,
    pub checks: Checks,
    /// The operators that were given as template arguments, and that have yet to tell which def they give.
    pub references: Vec<Value>,
    pub origin: Origin,
    pub health: Health,
}

impl Body {
    /// The bytes that it is reckoned to hold.
    pub fn memory(&self) -> usize {
        4 * (self.values.len() + self.references.len()) + 20 * self.checks.len()
    }

    /// Empties it, and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        (self.layout, self.parents) = (Layout::default(), ClassList::default());
        (self.origin, self.health) = (Origin::default(), Health::Sound);
        self.values.clear();
        self.checks.assertions.clear();
        self.checks.dumps.clear();
        self.references.clear();
    }

    /// Makes an empty body a copy of another. LLVM's copy of a record leaves the dumps behind.
    #[inline]
    pub fn copy_from(&mut self, original: &Self) {
        (self.layout, self.parents) = (original.layout, original.parents);
        (self.origin, self.health) = (original.origin, original.health);
        self.values.reserve_exact(original.values.len());
        append(&mut self.values, &original.values);
        if !original.checks.assertions.is_empty() {
            self.checks.assertions.clone_from(&original.checks.assertions);
        }
        self.references.extend(original.references.iter().copied());
    }
}

/// A template argument as declared.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: Symbol,
    pub variable: Variable,
    pub ty: Type,
    pub default: Value,
    /// Whether the default can stand in for a missing argument.
    pub is_optional: bool,
    /// Its name.
    pub span: Span,
    /// Its default; the name again, if it has none.
    pub default_span: Span,
}

#[derive(Clone, Debug)]
pub struct ClassData {
    pub name: Symbol,
    pub span: Span,
    /// The class's own `NAME`.
    pub name_variable: Variable,
    pub parameters: Arc<Vec<Parameter>>,
    pub body: Body,
    /// The list of just this class.
    pub(super) alone: ClassList,
    /// Sorted, without repeats.
    pub(super) ancestors: Vec<ClassId>,
    /// The length of its list of superclasses as printed.
    pub(super) superclass_count: u32,
    /// The classes that have it as a direct parent, in the order in which they gained it.
    children: Vec<ClassId>,
    /// How many defs there were when it was first declared.
    earlier_defs: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefKind {
    Named,
    /// `def : ...`
    Anonymous,
    /// `Class<...>` as a value.
    Call,
}

#[derive(Clone, Copy, Debug)]
pub struct DefData {
    /// A string, once the def is listed.
    pub name: Value,
    pub span: Span,
    pub layout: Layout,
    /// Where its values begin among those of all defs.
    pub start: u32,
    pub parents: ClassList,
    pub ty: Type,
    pub origin: Origin,
    pub kind: DefKind,
    /// False while it is being finished, and for good if that fails.
    pub is_listed: bool,
}

impl Records {
    #[inline(always)]
    pub fn class_data(&self, class: ClassId) -> &ClassData {
        &self.classes[class.0 as usize]
    }

    pub fn class_data_mut(&mut self, class: ClassId) -> &mut ClassData {
        &mut self.classes[class.0 as usize]
    }

    pub fn class_named(&self, name: Symbol) -> Option<ClassId> {
        self.classes_by_name.get(&name).copied()
    }

    #[inline(never)]
    pub fn add_class(&mut self, name: Symbol, span: Span, name_variable: Variable) -> ClassId {
        let id = ClassId(self.classes.len() as u32);
        let alone = ClassList(self.class_lists.intern(&[id]));
        let (parameters, body, ancestors) = Default::default();
        self.classes.push(ClassData {
            name,
            span,
            name_variable,
            parameters,
            body,
            alone,
            ancestors,
            superclass_count: 0,
            children: Vec::new(),
            earlier_defs: self.defs.len(),
        });
        self.classes_by_name.insert(name, id);
        id
    }

    /// Replaces a class's body, and keeps its parents' lists of children true.
    pub fn replace_body(&mut self, class: ClassId, body: Body) -> Body {
        let parents = body.parents;
        let earlier = std::mem::replace(&mut self.class_data_mut(class).body, body);
        let (old, new) = (self.class_lists.get(earlier.parents.0), self.class_lists.get(parents.0));
        if new.len() < old.len() {
            self.known_subtypes.clear();
        }
        // Parents are only ever added at the end, and taken back in the opposite order.
        for parent in old.iter().skip(new.len()) {
            self.classes[parent.index()].children.pop_if(|child| *child == class);
        }
        for parent in new.iter().skip(old.len()) {
            self.classes[parent.index()].children.push(class);
        }
        earlier
    }

    /// Takes back the definition of a class, to its forward declaration or with none to nothing.
    pub fn undefine_class(&mut self, class: ClassId, declaration: Option<(Span, Body)>) {
        let Some((span, body)) = declaration else {
            self.replace_body(class, Body::default());
            return;
        };
        self.replace_body(class, body);
        (self.class_data_mut(class).span, self.class_data_mut(class).parameters) = (span, Arc::default());
        self.update_ancestors(class);
    }

    pub fn has_subclasses(&self, class: ClassId) -> bool {
        !self.class_data(class).children.is_empty()
    }

    /// The index of the first def that derives from a class.
    #[inline(never)]
    pub fn first_def_of(&self, class: ClassId) -> Option<usize> {
        self.defs_with(self.class_data(class).earlier_defs, &|def| self.includes_class(def.parents, class))
            .first()
            .map(|def| def.index())
    }

    /// The listed defs, from the index `start` on, that pass a test which depends on their parents alone.
    #[inline(never)]
    pub fn defs_with(&self, start: usize, test: &dyn Fn(&DefData) -> bool) -> Vec<DefId> {
        // Defs are many, and their lists of parents few.
        let (mut answers, mut passed) = (vec![None; self.class_lists.len() as usize], Vec::new());
        for (index, def) in (start..).zip(&self.defs[start..]) {
            let answer = &mut answers[def.parents.index()];
            if *answer != Some(false) && *answer.get_or_insert_with(|| test(def)) && def.is_listed {
                passed.push(DefId(index as u32));
            }
        }
        passed
    }

    /// How many superclasses a record with these parents prints.
    pub fn superclass_count(&self, parents: ClassList) -> u32 {
        let counts = self.classes_in(parents).iter().map(|&parent| self.class_data(parent).superclass_count);
        counts.fold(0, |sum, count| sum.saturating_add(count).saturating_add(1))
    }

    /// Works out the ancestors of a class whose parents changed, and of its descendants, which only a
    /// forward-declared class can have. Gives the most ancestors and superclasses that any of them has.
    pub fn update_ancestors(&mut self, changed: ClassId) -> (usize, u32) {
        let (mut affected, mut seen, mut next) = (vec![changed], Set::default(), 0);
        while let Some(&class) = affected.get(next) {
            affected.extend(self.class_data(class).children.iter().filter(|&&child| seen.insert(child)));
            next += 1;
        }
        // A class has more ancestors than any of its parents.
        sort_by_key(&mut affected[1..], |&class| self.class_data(class).ancestors.len());
        let mut most = (0, 0);
        for class in affected {
            let parents = self.class_data(class).body.parents;
            let mut ancestors = self.classes_in(parents).to_vec();
            for &parent in self.classes_in(parents) {
                ancestors.extend(&self.class_data(parent).ancestors);
            }
            sort_by_key(&mut ancestors, |&class| class);
            ancestors.dedup();
            let count = self.superclass_count(parents);
            most = (most.0.max(ancestors.len()), most.1.max(count));
            let data = self.class_data_mut(class);
            (data.ancestors, data.superclass_count) = (ancestors, count);
        }
        most
    }

    /// Calls `visit` with each superclass in LLVM's order: a parent's own come before it.
    pub fn each_superclass(&self, parents: ClassList, visit: &mut dyn FnMut(ClassId)) {
        for &parent in self.classes_in(parents) {
            self.each_superclass(self.class_data(parent).body.parents, visit);
            visit(parent);
        }
    }

    #[inline(always)]
    pub fn def_data(&self, def: DefId) -> &DefData {
        &self.defs[def.index()]
    }

    pub fn def_data_mut(&mut self, def: DefId) -> &mut DefData {
        &mut self.defs[def.index()]
    }

    #[inline(always)]
    pub fn def_named(&self, name: Symbol) -> Option<DefId> {
        self.defs_by_name.get(name)?.as_def()
    }

    /// Stores a def that is about to be finished, so that its own fields can refer to it.
    pub fn reserve_def(&mut self, name: Value, span: Span, kind: DefKind, body: &Body) -> DefId {
        let Body { layout, parents, origin, .. } = *body;
        let (start, ty) = (self.slots.len() as u32, self.record_type(parents));
        append(&mut self.slots, &body.values);
        self.defs.push(DefData { name, span, layout, start, parents, ty, origin, kind, is_listed: false });
        DefId(self.defs.len() as u32 - 1)
    }

    /// The same for the def of a class call, which starts as a copy of the class.
    pub fn reserve_instance(&mut self, name: Value, span: Span, class: ClassId, origin: Origin) -> DefId {
        let (start, ty) = (self.slots.len() as u32, self.class_type(class));
        let ClassData { alone: parents, body: Body { layout, ref values, .. }, .. } =
            self.classes[class.0 as usize];
        self.slots.extend_from_slice(values);
        self.defs.push(DefData {
            name,
            span,
            layout,
            start,
            parents,
            ty,
            origin,
            kind: DefKind::Call,
            is_listed: false,
        });
        DefId(self.defs.len() as u32 - 1)
    }

    /// Stores the value of each template argument in a call. `NAME` is left unbound, as it is in LLVM.
    pub fn add_arguments_of_call(&mut self, call: Value) -> std::ops::Range<u32> {
        let node = *self.node(call);
        let parameters = &self.classes[self.called_class(&node).index()].parameters;
        self.origins.add_all_arguments(parameters, self.nodes.parts_of(&node), None)
    }

    /// Makes the def of a class call a copy of the class again.
    pub fn reset_instance(&mut self, def: DefId, class: ClassId, origin: Origin) {
        let (data, values) = (&mut self.defs[def.index()], &self.classes[class.index()].body.values);
        self.slots[data.start as usize..][..values.len()].copy_from_slice(values);
        data.origin = origin;
    }

    /// Makes a finished def known by its name, unless that is taken.
    pub fn list_def(&mut self, def: DefId, name: Symbol) {
        if self.defs_by_name.get(name).is_none() {
            self.defs_by_name.replace(name, Some(Value::def(def)));
            self.def_data_mut(def).is_listed = true;
            self.listed_defs += 1;
        }
    }

    #[inline]
    pub fn values_of_def(&self, def: DefId) -> &[Value] {
        let data = self.def_data(def);
        &self.slots[data.start as usize..][..self.layouts.count(data.layout)]
    }

    #[inline(always)]
    pub fn field_of_def(&self, def: DefId, name: Symbol) -> Option<Value> {
        let data = self.def_data(def);
        self.layouts.slot(data.layout, name).map(|slot| self.slots[data.start as usize + slot])
    }
}
