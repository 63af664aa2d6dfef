//! A fragment finds its root and include folders, with and without a listing of the tree.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use tdlab_core::root::{Scan, Survey, Tree, scan};

type Files = BTreeMap<String, Scan>;

/// Each file is given as its path and then the names that it includes. `#` gives it a guard.
fn files(lines: &[&str]) -> Files {
    let file = |line: &&str| {
        let (path, rest) = line.split_once(' ').unwrap_or((line, ""));
        let text = rest.split_whitespace().map(|word| match word {
            "#" => "// Licence\n#ifndef GUARD\n#define GUARD\n".into(),
            name => format!("include \"{name}\"\n"),
        });
        (path.into(), scan(&text.collect::<String>()))
    };
    lines.iter().map(file).collect()
}

/// The final survey, and the paths that it asked for in vain.
fn settle(files: &Files, listed: bool, ask: impl Fn(&Tree) -> Survey) -> (Survey, Vec<String>) {
    let mut tree = Tree::new(files.keys().filter(|_| listed).cloned().collect());
    let mut misses = Vec::new();
    loop {
        let survey = ask(&tree);
        if survey.needs.is_empty() {
            return (survey, misses);
        }
        for path in survey.needs {
            misses.extend((!files.contains_key(&path)).then(|| path.clone()));
            tree.learn(path.clone(), files.get(&path).cloned());
        }
    }
}

fn command(files: &Files, listed: bool, file: &str) -> String {
    let (survey, _) = settle(files, listed, |tree| tree.find_root(file));
    survey.include_dirs.iter().fold(survey.root, |command, folder| format!("{command} -I {folder}"))
}

fn checkout() -> Files {
    files(&[
        "llvm/include/llvm/Target/Target.td llvm/IR/Core.td",
        "llvm/include/llvm/IR/Core.td",
        "llvm/lib/Target/Toy/Toy.td llvm/Target/Target.td ToyInstrInfo.td GISel/ToyBanks.td tdlab/sdnode.td",
        "llvm/lib/Target/Toy/ToyInstrInfo.td ToyFormats.td",
        "llvm/lib/Target/Toy/ToyFormats.td",
        "llvm/lib/Target/Toy/GISel/ToyBanks.td",
        "llvm/lib/Target/Toy/ToyGISel.td Toy.td ToyCombine.td",
        "llvm/lib/Target/Toy/ToyCombine.td",
        "clang/include/clang/Basic/toy_simd.td toy_simd_defs.td",
        "clang/include/clang/Basic/toy_simd_defs.td",
        "mlir/include/mlir/IR/OpBase.td #",
        "mlir/include/mlir/Dialect/Toy/Toy.td # mlir/Dialect/Toy/ToyOps.td",
        "mlir/include/mlir/Dialect/Toy/ToyOps.td # mlir/IR/OpBase.td",
        "mlir/examples/ch2/include/toy/Ops.td # mlir/IR/OpBase.td",
        "mlir/examples/ch2/mlir/Combine.td # toy/Ops.td",
    ])
}

#[test]
fn conventions_give_the_root_and_its_folders() {
    for (file, expected) in [
        ("llvm/lib/Target/Toy/ToyFormats.td", "llvm/lib/Target/Toy/Toy.td -I llvm/include"),
        ("llvm/lib/Target/Toy/GISel/ToyBanks.td", "llvm/lib/Target/Toy/Toy.td -I llvm/include"),
        ("llvm/lib/Target/Toy/Toy.td", "llvm/lib/Target/Toy/Toy.td -I llvm/include"),
        ("llvm/lib/Target/Toy/ToyCombine.td", "llvm/lib/Target/Toy/ToyGISel.td -I llvm/include"),
        ("clang/include/clang/Basic/toy_simd_defs.td", "clang/include/clang/Basic/toy_simd.td"),
        (
            "mlir/include/mlir/Dialect/Toy/ToyOps.td",
            "mlir/include/mlir/Dialect/Toy/ToyOps.td -I mlir/include",
        ),
        (
            "mlir/examples/ch2/mlir/Combine.td",
            "mlir/examples/ch2/mlir/Combine.td -I mlir/examples/ch2/include -I mlir/include",
        ),
    ] {
        for listed in [false, true] {
            assert_eq!(command(&checkout(), listed, file), expected);
        }
    }
}

#[test]
fn a_target_is_found_and_followed_without_one_request_in_vain() {
    let (found, misses) =
        settle(&checkout(), false, |tree| tree.find_root("llvm/lib/Target/Toy/ToyFormats.td"));
    assert_eq!((found.reached.len(), misses), (6, vec![]));
    let (followed, misses) =
        settle(&checkout(), false, |tree| tree.follow(&found.root, found.include_dirs.clone()));
    assert_eq!((followed.reached, misses), (found.reached, vec![]));
}

#[test]
fn a_listing_finds_roots_and_folders_that_no_convention_names() {
    let files = files(&[
        "chip/all.td middle.td llvm/Target/Target.td",
        "chip/middle.td parts/leaf.td",
        "chip/parts/leaf.td",
        "vendor/x/llvm/Target/Target.td",
    ]);
    assert_eq!(command(&files, true, "chip/middle.td"), "chip/all.td -I vendor/x");
    assert_eq!(command(&files, true, "chip/parts/leaf.td"), "chip/all.td -I vendor/x");
    assert_eq!(command(&files, false, "chip/parts/leaf.td"), "chip/parts/leaf.td");
}

#[test]
fn cycles_end_and_no_path_leads_out_of_the_tree() {
    let files = files(&["a/x.td y.td ../../up.td /abs.td ../b/é.td", "a/y.td x.td", "b/é.td"]);
    let (survey, misses) = settle(&files, false, |tree| tree.follow("a/x.td", vec![]));
    assert_eq!((survey.reached.len(), misses), (3, vec![]));
    assert_eq!(command(&files, true, "a/x.td"), "a/y.td");
    assert_eq!(command(&files, true, "gone.td"), "gone.td");
}

fn read_tree(top: &Path, folder: &Path, files: &mut Files) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            read_tree(top, &path, files);
        } else if path.extension().is_some_and(|it| it == "td") {
            let name = path.strip_prefix(top).unwrap().to_string_lossy().replace('\\', "/");
            files.insert(name, scan(&String::from_utf8_lossy(&std::fs::read(&path).unwrap())));
        }
    }
}

#[test]
fn each_included_file_of_llvms_targets_finds_a_root_that_has_all_its_includes() {
    let home = || PathBuf::from(std::env::var_os("HOME").unwrap_or_default()).join(".cache/tdlab-corpus");
    let top = std::env::var_os("TDLAB_CORPUS").map_or_else(home, PathBuf::from).join("llvm-21");
    if !top.is_dir() {
        let _ =
            writeln!(std::io::stderr(), "SKIPPED: the roots of LLVM's targets, because the corpus is absent");
        return;
    }
    let mut files = Files::new();
    read_tree(&top, &top.join("llvm"), &mut files);
    let mut tree = Tree::new(files.keys().cloned().collect());
    files.iter().for_each(|(path, scan)| tree.learn(path.clone(), Some(scan.clone())));
    let name = |path: &str| path.rsplit('/').next().unwrap().to_owned();
    let included: Vec<_> = files.values().flat_map(|scan| &scan.includes).map(|it| name(it)).collect();
    for file in files.keys().filter(|it| it.starts_with("llvm/lib/Target/") && included.contains(&name(it))) {
        let Survey { root, reached, .. } = tree.find_root(file);
        assert!(
            reached.contains(file) && reached.iter().any(|it| it.ends_with("/Target.td")),
            "{file}: {root}"
        );
        for include in reached.iter().flat_map(|path| &files[path].includes) {
            assert!(reached.iter().any(|path| path.ends_with(include)), "{root} lacks {include}");
        }
    }
}
