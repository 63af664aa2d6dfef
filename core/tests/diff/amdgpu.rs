//! LLVM 18's AMDGPU, before and after the pull request that mended its DPP instructions' predicates.

use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use tdlab_core::diff::{Comparison, apply_patch};
use tdlab_core::{Files, Lookup, Options, Project};

struct Tree {
    folder: PathBuf,
    patched: HashMap<String, Option<Vec<u8>>>,
}

impl Files for Tree {
    fn read(&self, path: &str) -> Lookup {
        let text = self.patched.get(path).cloned().unwrap_or_else(|| fs::read(self.folder.join(path)).ok());
        text.map_or(Lookup::Missing, Lookup::Found)
    }
}

fn with_lost_predicates(project: &mut Project) -> BTreeSet<String> {
    project
        .findings()
        .into_iter()
        .filter(|it| it.code == "lost-predicate")
        .flat_map(|it| it.records)
        .collect()
}

#[test]
fn the_dpp_patch_changes_two_fields_and_mends_42_instructions() {
    let home = || env::home_dir().unwrap_or_default().join(".cache/tdlab-corpus");
    let folder = env::var_os("TDLAB_CORPUS").map_or_else(home, PathBuf::from).join("llvm-18");
    let patch = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/inputs/dpp-predicates.patch"));
    let Some(patch) = patch.ok().filter(|_| folder.exists()) else {
        // Written past the test harness, which would hide it.
        let _ =
            writeln!(std::io::stderr(), "SKIPPED: the DPP patch, since the corpus or ../shared is absent");
        return;
    };
    let mut tree = Tree { folder, patched: HashMap::new() };
    let mut options = Options::new("llvm/lib/Target/AMDGPU/AMDGPU.td");
    options.include_dirs = vec!["llvm/include".into(), "llvm/lib/Target/AMDGPU".into()];
    let mut old = Project::evaluate(options.clone(), &tree);
    let paths: BTreeSet<_> = old.sources().ids().map(|id| old.sources().path(id).to_string()).collect();
    tree.patched = apply_patch(&patch, &Vec::from_iter(paths), &tree).files.into_iter().collect();
    assert_eq!(tree.patched.len(), 4);
    let mut new = Project::evaluate(options, &tree);

    let (before, after) = (with_lost_predicates(&mut old), with_lost_predicates(&mut new));
    assert!(before.contains("V_FMAC_F32_dpp8_gfx10") && after.is_subset(&before));
    assert_eq!((before.len(), after.len()), (59, 17));
    assert!(after.iter().all(|name| !name.contains("_dpp")));

    let mut comparison = Comparison::new(&old, &new);
    let diff = comparison.diff();
    assert_eq!(
        (diff.named.changed, diff.named.fields, diff.named.added, diff.named.removed),
        (2_760, 5_520, 0, 0)
    );
    for group in diff.groups.iter().filter(|group| !group.cause.is_of_classes()) {
        for change in &group.changes {
            if comparison.describe(change, 0).is_anonymous {
                continue;
            }
            assert!(matches!(comparison.field(change).as_deref(), Some("SubtargetPredicate" | "Predicates")));
            assert!(comparison.excerpt(&group.cause).unwrap().starts_with("let SubtargetPredicate"));
        }
    }
}
