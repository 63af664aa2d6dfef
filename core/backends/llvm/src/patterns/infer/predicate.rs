//! The fields from which LLVM writes a fragment's C++, such as `IsLoad` and `MemoryVT`, and which go together.

use tdlab_backend::records::{Def, ValueRef};

const ACCESSES: [&str; 3] = ["IsLoad", "IsStore", "IsAtomic"];
const EXTENSIONS: [&str; 4] = ["IsNonExtLoad", "IsAnyExtLoad", "IsSignExtLoad", "IsZeroExtLoad"];

/// What a field says of a memory access, and the kinds of access of which one must be set beside it.
struct Test {
    field: &'static str,
    /// The field is a bit that tests something when it is off, as `IsTruncStore = false` does.
    is_negated: bool,
    name: &'static str,
    needs: &'static [&'static str],
}

const fn on(field: &'static str, needs: &'static [&'static str]) -> Test {
    Test { field, is_negated: false, name: field, needs }
}

const PLAIN: &[&str] = &["IsLoad", "IsStore"];
const LOADS: &[&str] = &["IsLoad", "IsAtomic"];
const ATOMIC: &[&str] = &["IsAtomic"];

const TESTS: [Test; 18] = [
    on("MemoryVT", &ACCESSES),
    on("ScalarMemoryVT", PLAIN),
    on("IsUnindexed", PLAIN),
    on(EXTENSIONS[0], LOADS),
    on(EXTENSIONS[1], LOADS),
    on(EXTENSIONS[2], LOADS),
    on(EXTENSIONS[3], LOADS),
    on("IsTruncStore", &["IsStore"]),
    Test { field: "IsTruncStore", is_negated: true, name: "IsTruncStore = false", needs: &["IsStore"] },
    on("IsAtomicOrderingMonotonic", ATOMIC),
    on("IsAtomicOrderingAcquire", ATOMIC),
    on("IsAtomicOrderingRelease", ATOMIC),
    on("IsAtomicOrderingAcquireRelease", ATOMIC),
    on("IsAtomicOrderingSequentiallyConsistent", ATOMIC),
    on("IsAtomicOrderingAcquireOrStronger", ATOMIC),
    on("IsAtomicOrderingReleaseOrStronger", ATOMIC),
    Test {
        field: "IsAtomicOrderingAcquireOrStronger",
        is_negated: true,
        name: "IsAtomicOrderingAcquireOrStronger = false",
        needs: ATOMIC,
    },
    Test {
        field: "IsAtomicOrderingReleaseOrStronger",
        is_negated: true,
        name: "IsAtomicOrderingReleaseOrStronger = false",
        needs: ATOMIC,
    },
];

/// What a fragment's fields say of its C++.
#[derive(Hash)]
pub struct Predicate {
    /// Whether there is any, written by the target or by LLVM.
    pub exists: bool,
    /// Whether the target's own only turns every node down, as a placeholder's does.
    pub is_false: bool,
    /// Whether the target's own asks about the processor.
    pub reads_subtarget: bool,
    /// Whether it is given the node, and not just the value of a constant.
    pub takes_node: bool,
    pub flaw: Option<Flaw>,
}

/// Fields that do not go together.
#[derive(Hash)]
pub struct Flaw {
    pub field: &'static str,
    pub other: Option<&'static str>,
    pub problem: String,
    /// Whether LLVM stops at it once a pattern uses the fragment. Otherwise it ignores the field.
    pub is_fatal: bool,
}

fn code(def: Def<'_>, field: &str) -> String {
    def.get(field).and_then(ValueRef::as_string).unwrap_or_default().into()
}

fn is_on(def: Def<'_>, field: &str) -> bool {
    def.get(field).is_some_and(|it| it.as_def().is_some() || it.as_int().is_some_and(|number| number != 0))
}

impl Test {
    fn is_set(&self, def: Def<'_>) -> bool {
        if self.is_negated {
            def.get(self.field).and_then(ValueRef::as_int) == Some(0)
        } else {
            is_on(def, self.field)
        }
    }
}

impl Predicate {
    pub fn read(def: Def<'_>) -> Self {
        let (on_node, on_value) = (code(def, "PredicateCode"), code(def, "ImmediateCode"));
        let is_predefined = ACCESSES.iter().chain(&["HasNoUse", "HasOneUse"]).any(|field| is_on(def, field));
        let (exists, text) =
            (is_predefined || !on_node.is_empty() || !on_value.is_empty(), [on_node, on_value]);
        let own = text.concat();
        Self {
            exists,
            is_false: own.matches("return").count() == 1 && own.trim_end().ends_with("return false;"),
            reads_subtarget: own.contains("Subtarget"),
            takes_node: exists && text[1].is_empty(),
            flaw: flaw(def, exists, !text[1].is_empty()),
        }
    }
}

fn flaw(def: Def<'_>, exists: bool, is_immediate: bool) -> Option<Flaw> {
    let found = |field, other, problem| Some(Flaw { field, other, problem, is_fatal: exists });
    let (general, leaf) = ("GISelPredicateCode", "GISelLeafPredicateCode");
    if !code(def, general).is_empty() && !code(def, leaf).is_empty() {
        let problem = format!("a fragment may have `{general}` or `{leaf}`, but not both");
        return Some(Flaw { field: leaf, other: Some(general), problem, is_fatal: true });
    }
    let set = |fields: &[&'static str]| {
        fields.iter().copied().filter(|field| is_on(def, field)).collect::<Vec<_>>()
    };
    let mut tests = TESTS.iter().filter(|test| test.is_set(def));
    if is_immediate {
        let field =
            set(PLAIN).first().copied().or(tests.find(|test| test.needs != ATOMIC).map(|test| test.field))?;
        return found(
            field,
            None,
            format!("`{field}` is about a memory access, and this fragment is a constant"),
        );
    }
    let accesses = set(&ACCESSES);
    if let Some(test) = tests.clone().find(|test| !test.needs.iter().any(|it| accesses.contains(it))) {
        let needed = test.needs.iter().map(|it| format!("`{it}`")).collect::<Vec<_>>().join(" or ");
        // LLVM forgets to refuse the last of the tests.
        let is_fatal = exists && test.name != TESTS[TESTS.len() - 1].name;
        let problem =
            format!("`{}` {} {needed}", test.name, if is_fatal { "needs" } else { "tests nothing without" });
        return Some(Flaw { field: test.field, other: None, problem, is_fatal });
    }
    if let Some(&[first, second, ..]) =
        [&accesses[..], &set(&EXTENSIONS)].into_iter().find(|set| set.len() > 1)
    {
        return found(second, Some(first), format!("`{first}` and `{second}` rule each other out"));
    }
    let &access = accesses.first()?;
    let spaces = def.get("AddressSpaces").and_then(ValueRef::as_list);
    if spaces.clone().is_some_and(|mut spaces| spaces.any(|space| space.as_int().is_none())) {
        return found("AddressSpaces", None, "each of the `AddressSpaces` must be a number".into());
    }
    let is_aligned =
        access != "IsAtomic" && def.get("MinAlignment").and_then(ValueRef::as_int).is_some_and(|it| it > 0);
    if tests.next().is_none() && spaces.is_none() && !is_aligned {
        return found(access, None, format!("`{access}` needs something to test, such as a `MemoryVT`"));
    }
    None
}
