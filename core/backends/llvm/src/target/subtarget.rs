//! Features and processors, and the set of features that a user chooses from them.

use tdlab_backend::diagnostic::{abridge, closest};
use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, DefId, ValueRef};
use tdlab_backend::source::Span;
use tdlab_backend::{PerDef, Shared, Sliced, Work};

/// The most names that an error lists.
const MOST_LISTED: usize = 12;

/// Some features, by their places in [`Subtargets::features`].
#[derive(Clone, Debug, Default)]
pub struct FeatureSet(Vec<u64>);

/// A def of class `SubtargetFeature`.
pub struct Feature {
    pub def: DefId,
    /// As `--features` spells it.
    pub name: String,
    /// The member of the C++ subtarget that it sets, and to what.
    pub member: String,
    pub value: String,
    /// Itself and all that it implies, however indirectly.
    pub implied: FeatureSet,
}

/// A def of class `Processor`.
pub struct Processor {
    pub def: DefId,
    /// As `--cpu` spells it.
    pub name: String,
    pub span: Span,
    /// Its features and those that it is tuned for, with all that they imply.
    pub features: FeatureSet,
    /// Its `SchedMachineModel`.
    pub model: Option<DefId>,
}

/// The features and the processors, each in the order of their defs.
#[derive(Default)]
pub struct Subtargets {
    pub features: PerDef<Feature>,
    pub processors: PerDef<Processor>,
}

impl FeatureSet {
    pub fn contains(&self, feature: usize) -> bool {
        self.0.get(feature / 64).is_some_and(|word| word >> (feature % 64) & 1 == 1)
    }

    /// Adds one feature, but not what it implies.
    pub fn insert(&mut self, feature: usize) {
        self.0.resize(self.0.len().max(feature / 64 + 1), 0);
        self.0[feature / 64] |= 1 << (feature % 64);
    }

    pub fn remove(&mut self, feature: usize) {
        if let Some(word) = self.0.get_mut(feature / 64) {
            *word &= !(1 << (feature % 64));
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }
}

/// The features in a def's list, with all that they imply.
fn listed(def: Def<'_>, field: &str, features: &[Feature]) -> FeatureSet {
    let mut set = FeatureSet::default();
    for named in def.defs(field).unwrap_or_default() {
        if let Some(place) = place_among(features, named.id()) {
            set.add_all(&features[place].implied);
        }
    }
    set
}

fn place_among(features: &[Feature], def: DefId) -> Option<usize> {
    features.binary_search_by_key(&def.index(), |feature| feature.def.index()).ok()
}

impl Shared for Subtargets {
    fn update(&mut self, work: &mut Work<'_>) -> Sliced {
        let Self { features, processors } = self;
        features.read_class(work, "SubtargetFeature", |def, reading| {
            let mut implied = listed(def, "Implies", reading.all_earlier());
            implied.insert(reading.all_earlier().len());
            let [name, member, value] =
                ["Name", "FieldName", "Value"].map(|field| def.text(field).unwrap_or_default().into());
            [Feature { def: def.id(), name, member, value, implied }]
        })?;
        // A processor names only earlier features, whose places later ones do not change.
        processors.read_class(work, "Processor", |def, _| {
            let mut own = listed(def, "Features", features);
            own.add_all(&listed(def, "TuneFeatures", features));
            let model = def.get("SchedModel").and_then(ValueRef::as_def).map(Def::id);
            let name = def.text("Name").unwrap_or_default().into();
            [Processor { def: def.id(), name, span: def.span(), features: own, model }]
        })
    }
}

impl Subtargets {
    /// Numbers that change whenever a feature or a processor does.
    pub fn version(&self) -> (u64, u64) {
        (self.features.version(), self.processors.version())
    }

    /// The place of a feature in [`Self::features`].
    pub fn place_of(&self, feature: DefId) -> Option<usize> {
        place_among(&self.features, feature)
    }

    /// The features of a processor, or none, changed by a list such as `+a,-b`, from left to right. As in
    /// LLVM, `+a` also turns on what `a` implies, and `-b` also turns off what implies `b`.
    pub fn choose(&self, cpu: Option<&str>, changes: &str) -> Result<FeatureSet, String> {
        let mut chosen = FeatureSet::default();
        if let Some(cpu) = cpu.map(str::trim).filter(|cpu| !cpu.is_empty()) {
            let names: Vec<_> = self.processors.iter().map(|it| it.name.as_str()).collect();
            chosen.add_all(&self.processors[find("processor", cpu, &names)?].features);
        }
        let names: Vec<_> = self.features.iter().map(|it| it.name.as_str()).collect();
        for change in changes.split(',').map(str::trim).filter(|change| !change.is_empty()) {
            let named = find("feature", change.strip_prefix(['+', '-']).unwrap_or(change), &names)?;
            if change.starts_with('-') {
                let needing = self.features.iter().enumerate().filter(|(_, it)| it.implied.contains(named));
                needing.for_each(|(place, _)| chosen.remove(place));
            } else {
                chosen.add_all(&self.features[named].implied);
            }
        }
        Ok(chosen)
    }
}

/// The place of a name, or an error that offers the nearest.
fn find(kind: &str, wanted: &str, names: &[&str]) -> Result<usize, String> {
    if let Some(place) = names.iter().position(|name| *name == wanted && !name.is_empty()) {
        return Ok(place);
    }
    let problem = format!("there is no {kind} `{}`", abridge(wanted));
    if let Some(near) = closest(wanted.as_bytes(), names.iter().map(|name| name.as_bytes())) {
        return Err(format!("{problem}; did you mean `{near}`?"));
    }
    let all = sorted(names.iter().filter(|name| !name.is_empty()), Ord::cmp);
    let shown: Vec<_> = all.iter().take(MOST_LISTED).map(|name| format!("`{name}`")).collect();
    Err(match all.len() - shown.len() {
        0 if all.is_empty() => format!("{problem}; the target defines none"),
        0 => format!("{problem}; the target has {}", shown.join(", ")),
        more => format!("{problem}; the target has {} and {more} more", shown.join(", ")),
    })
}
