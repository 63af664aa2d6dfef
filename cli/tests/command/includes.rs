//! The command seeks a missing `include` on disk.

use std::fs;

use super::Folder;

#[test]
fn an_unknown_name_is_sought_below_the_include_folders() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("lib/parts")).unwrap();
    folder.write("lib/parts/shade.td", "def Paper;\n");
    folder.write("room.td", "include \"lamp.td\"\ndefvar shade = Paper;\n");
    for flags in ["-I lib", "-I lib/", "-I . -I lib"] {
        let run = folder.run(&format!("check room.td {flags}"));
        assert!(run.err.contains("it comes from `include \"parts/shade.td\"`"), "{run:?}");
    }
}

#[test]
fn only_the_top_of_the_working_folder_is_searched() {
    let folder = Folder::new();
    folder.write("shade.td", "def Paper;\n");
    assert!(folder.pipe("", "defvar shade = Paper;").err.contains("`include \"shade.td\"`"));
    assert!(!folder.pipe("", "def Hall : Lamp;").err.contains("include"));
}

#[cfg(unix)]
#[test]
fn a_link_to_its_own_folder_ends_the_search() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(".", folder.0.path().join("lib/again")).unwrap();
    assert!(folder.pipe("-I lib", "def Hall : Lamp;").err.contains("`include \"lamp.td\"`"));
}
