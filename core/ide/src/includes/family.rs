//! LLVM's and MLIR's headers define some of the same names, so a file keeps to one family.

use tdlab_base::library;
use tdlab_base::source::Sources;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Llvm,
    Mlir,
}

impl Family {
    /// That of the header which an `include` names, if the name tells.
    pub fn of(include: &str) -> Option<Self> {
        match include.split_once('/')? {
            ("mlir", _) | ("tdlab", "mlir.td") => Some(Self::Mlir),
            ("llvm" | "clang" | "tdlab", _) => Some(Self::Llvm),
            _ => None,
        }
    }
}

pub(super) fn is_built_in(include: &str) -> bool {
    library::find(include).is_some()
}

/// What a project's `include`s name.
#[derive(Clone)]
pub(super) struct InUse(pub Vec<String>);

impl InUse {
    pub fn new(sources: &Sources) -> Self {
        let quoted = sources.ids().filter_map(|source| sources.included_at(source));
        let name = |span| String::from_utf8_lossy(sources.slice(span)).trim_matches('"').to_owned();
        let mut names: Vec<_> = quoted.map(name).collect();
        names.sort();
        names.dedup();
        Self(names)
    }

    pub fn has(&self, family: Family) -> bool {
        self.0.iter().any(|name| Family::of(name) == Some(family))
    }

    /// Whether a header may be meant. One of a family that is not in use is not meant beside the other
    /// family, nor where the name is one slip away from a name that exists.
    pub fn allows(&self, family: Option<Family>, has_near_name: bool) -> bool {
        let is_free = || !has_near_name && !self.has(Family::Llvm) && !self.has(Family::Mlir);
        family.is_none_or(|family| self.has(family) || is_free())
    }

    pub fn has_built_in(&self) -> bool {
        self.0.iter().any(|name| is_built_in(name))
    }

    pub fn has_llvms_own(&self) -> bool {
        self.0.iter().any(|name| name.starts_with("llvm/"))
    }

    /// The most leading folders that a header shares with one in use.
    pub fn nearness(&self, include: &str) -> usize {
        let shared =
            |name: &String| name.split('/').zip(include.split('/')).take_while(|(a, b)| a == b).count();
        self.0.iter().map(shared).max().unwrap_or(0)
    }
}
