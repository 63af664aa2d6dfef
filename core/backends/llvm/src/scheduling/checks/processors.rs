//! The names of features and processors, and the features that a processor lists.

use tdlab_backend::records::Def;

use super::{Checker, repeats};
use crate::scheduling::fields::{self, named};
use crate::target::{Mistake, Spot};

/// The size of LLVM's set of features leaves room for this many.
const MOST_FEATURES: usize = 383;

impl Checker<'_> {
    pub(super) fn processors(&mut self) {
        let features: Vec<_> = self.subtargets.features.iter().map(|it| self.def(it.def)).collect();
        let processors: Vec<_> = self.subtargets.processors.iter().map(|it| self.def(it.def)).collect();
        if let Some(&extra) = features.get(MOST_FEATURES) {
            let message =
                format!("the target has {} features, and LLVM has room for {MOST_FEATURES}", features.len());
            let error = Mistake::error("too-many-features", extra, Spot::def(extra), message);
            self.found.push(
                error.with_help(
                    "raise `MAX_SUBTARGET_WORDS` in LLVM's SubtargetFeature.h, and build it again",
                ),
            );
        }
        for &feature in &features {
            let texts = ["Name", "FieldName", "Value", "Desc"].map(|field| feature.string(field).err());
            let error = texts.into_iter().flatten().next().or(feature.defs("Implies").err());
            self.found.extend(error.map(|error| Mistake::wrong_shape(feature, error)));
        }
        for &processor in &processors {
            let error = processor.string("Name").err().or(processor.def("SchedModel").err());
            let error = error.or(processor.defs("Features").err());
            self.found.extend(error.map(|error| Mistake::wrong_shape(processor, error)));
            self.listed_twice(processor);
        }
        for (sort, defs) in [("feature", features), ("processor", processors)] {
            let names = defs.into_iter().filter_map(|def| Some((def.string("Name").ok()?.into_owned(), def)));
            // A feature without a name is one that users cannot ask for.
            for (name, def, first) in repeats(&mut names.filter(|it| sort == "processor" || !it.0.is_empty()))
            {
                let message = format!("there is already a {sort} named \"{name}\"");
                let error = Mistake::error("subtarget-name-taken", def, Spot::field(def, "Name"), message);
                self.add_recent(error.with_note(Spot::field(first, "Name"), "the first is here"));
            }
        }
    }

    fn listed_twice(&mut self, processor: Def<'_>) {
        let mut seen = tdlab_backend::intern::Map::default();
        for field in ["Features", "TuneFeatures"] {
            for (place, feature) in fields::defs(processor, field).enumerate() {
                let Some((first_field, first)) = seen.insert(feature.id(), (field, place)) else { continue };
                let name = processor.string("Name").unwrap_or_default();
                let message = format!("the processor \"{name}\" lists {} twice", named(feature));
                let warning = Mistake::warning(
                    "feature-listed-twice",
                    processor,
                    Spot::element(processor, field, place),
                    message,
                );
                self.found
                    .push(warning.with_note(Spot::element(processor, first_field, first), "it is also here"));
            }
        }
    }
}
