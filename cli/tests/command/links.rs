//! Output goes into the file that its path leads to, which stays the same file.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};

use super::Folder;

const GENERATE: &str = "-I lib good.td --print-enums --class Lamp";

#[test]
fn a_dangling_link_gets_its_target() {
    let folder = Folder::new();
    let path = |name: &str| folder.0.path().join(name);
    symlink("lib/real.inc", path("out.inc")).unwrap();
    symlink("lib/real.d", path("out.d")).unwrap();
    assert_eq!(folder.run("bad.td -o out.inc -d out.d").status, 1);
    assert!(!path("lib/real.inc").exists());

    assert_eq!(folder.run(&format!("{GENERATE} -o out.inc -d out.d")).status, 0);
    assert!(path("out.inc").is_symlink() && path("out.d").is_symlink());
    assert_eq!(folder.read("lib/real.inc"), "Desk10, \n");
    assert_eq!(folder.read("lib/real.d"), "out.inc: lib/lamp.td\n");
}

/// An owner, a mode and attributes all belong to the inode.
#[test]
fn a_file_keeps_its_inode_and_its_other_names() {
    for earlier in ["", "short", "a text that is longer than either output"] {
        let folder = Folder::new();
        let path = |name: &str| folder.0.path().join(name);
        for (name, twin) in [("out.inc", "twin.inc"), ("out.d", "twin.d")] {
            folder.write(name, earlier);
            fs::hard_link(path(name), path(twin)).unwrap();
        }
        let inodes = || ["out.inc", "out.d"].map(|name| fs::metadata(path(name)).unwrap().ino());
        let before = inodes();
        assert_eq!(folder.run(&format!("{GENERATE} -o out.inc -d out.d")).status, 0);
        assert_eq!(inodes(), before);
        assert_eq!(folder.read("twin.inc"), "Desk10, \n");
        assert_eq!(folder.read("twin.d"), "out.inc: lib/lamp.td\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_to_standard_output_reaches_a_file_without_a_name() {
    let folder = Folder::new();
    let link = folder.0.path().join("stdout");
    symlink("/proc/self/fd/1", &link).unwrap();
    let arguments = format!("{GENERATE} -o stdout");
    let unlinked = tempfile::tempfile_in(folder.0.path()).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tdlab"));
    command.args(arguments.split(' ')).current_dir(folder.0.path()).stdout(unlinked.try_clone().unwrap());
    assert!(command.output().unwrap().status.success());
    assert!(link.is_symlink());
    assert_eq!(std::io::read_to_string(unlinked).unwrap(), "Desk10, \n");
    assert_eq!(folder.run(&arguments).out, "Desk10, \n");
}
