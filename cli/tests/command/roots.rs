//! The command finds a file's root and include folders.

use super::Folder;

pub const PART: &str = "llvm/lib/Target/Toy/ToyInstrs.td";

pub fn checkout() -> Folder {
    let folder = Folder::new();
    folder.write("llvm/include/llvm/Target/Base.td", "class Op<int size> { int Size = size; }\n");
    folder.write("llvm/lib/Target/Toy/Toy.td", "include \"llvm/Target/Base.td\"\ninclude \"ToyInstrs.td\"\n");
    folder.write(PART, "def ADD : Op<4>;\ndef SUB : Op<2>;\n");
    folder
}

#[test]
fn a_part_is_evaluated_through_its_root_by_every_subcommand() {
    let folder = checkout();
    let note = "tdlab: note: evaluating llvm/lib/Target/Toy/Toy.td, which includes ToyInstrs.td, \
                with -I llvm/lib/Target/Toy -I llvm/include\n";
    assert_eq!(
        folder.run(&format!("check {PART}")).err,
        format!("{note}2 defs checked: 0 errors, 0 warnings\n")
    );
    let run = folder.run(&format!("query {PART} Size>2"));
    assert_eq!((&*run.out, &*run.err), ("ADD\n", note));
    let run = folder.pipe(&format!("diff - {PART}"), "def ADD : Op<8>;\ndef SUB : Op<2>;\n");
    assert!(run.out.contains("~ ADD.Size: 8 -> 4") && run.err == note, "{run:?}");
    let patch = "--- a/ToyInstrs.td\n+++ b/ToyInstrs.td\n@@ -1,2 +1,2 @@\n-def ADD : Op<4>;\n+def ADD : Op<1>;\n def SUB : Op<2>;\n";
    let run = folder.pipe(&format!("diff {PART} --patch -"), patch);
    assert!(run.out.contains("~ ADD.Size: 4 -> 1") && run.err == note, "{run:?}");
}

#[test]
fn nothing_is_guessed_without_a_subcommand_or_with_as_given() {
    let folder = checkout();
    for line in [PART.into(), format!("check --as-given {PART}")] {
        let run = folder.run(&line);
        assert!(run.status == 1 && run.err.starts_with(PART) && !run.err.contains("root"), "{run:?}");
    }
}

#[test]
fn a_file_that_evaluates_as_given_stays_the_root() {
    let folder = Folder::new();
    folder.write("lib/room.td", "include \"lamp.td\"\ndef Desk : Lamp;\n");
    let run = folder.run("query lib/lamp.td");
    assert_eq!((&*run.out, &*run.err), ("", ""));
}

#[test]
fn a_compilation_database_goes_before_the_conventions() {
    let folder = checkout();
    folder.write("made/llvm/Target/Base.td", "class Op<int size> { int Size = !mul(size, 10); }\n");
    folder.write("tools/gen/All.td", "include \"llvm/Target/Base.td\"\ninclude \"ToyInstrs.td\"\n");
    folder.write("tools/Other.td", "");
    let top = folder.0.path().canonicalize().unwrap();
    let entry = |root: &str| {
        let top = top.display();
        format!(
            "--- !FileInfo:\n  filepath: \"{top}/{root}\"\n  includes: \"{top}/made;;{top}/llvm/lib/Target/Toy\"\n"
        )
    };
    folder.write(
        "build/tablegen_compile_commands.yml",
        &(entry("tools/Other.td") + &entry("tools/gen/All.td")),
    );
    let run = folder.run(&format!("query {PART} Size=40"));
    assert_eq!(run.out, "ADD\n", "{run:?}");
    assert!(run.err.starts_with("tdlab: note: evaluating tools/gen/All.td,"), "{run:?}");
    assert!(run.err.ends_with("as build/tablegen_compile_commands.yml says\n"), "{run:?}");

    folder.write("build/tablegen_compile_commands.yml", "filepath: \"");
    let run = folder.run(&format!("query {PART} Size=4"));
    assert!(run.out == "ADD\n" && run.err.starts_with("tdlab: warning: cannot read"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn an_installed_llvm_supplies_what_the_tree_lacks() {
    use std::os::unix::fs::PermissionsExt;
    let (installed, folder) = (checkout(), Folder::new());
    let config = installed.0.path().join("llvm-config");
    installed
        .write("llvm-config", &format!("#!/bin/sh\necho {}/llvm/include\n", installed.0.path().display()));
    std::fs::set_permissions(&config, PermissionsExt::from_mode(0o755)).unwrap();
    folder.write("mine.td", "include \"llvm/Target/Base.td\"\ndef MUL : Op<4>;\n");
    let mut command = folder.command("query mine.td");
    let output = command.env("TDLAB_LLVM_CONFIG", config).output().unwrap();
    assert_eq!(output.stdout, b"MUL\n");
    assert!(output.stderr.ends_with(b"/llvm/include, the last from the installed LLVM\n"), "{output:?}");
}

#[test]
fn a_part_without_a_root_gets_one_error_and_a_file_with_mistakes_gets_all() {
    let folder = Folder::new();
    folder.write("part.td", "def ADD : Wide<4>;\ndef SUB : Wide<2>;\ndef : Alias<ADD>;\n");
    let run = folder.run("check part.td");
    assert!(run.err.contains("no root that includes it was found"), "{run:?}");
    assert!(run.err.ends_with("1 error, 0 warnings\n"), "{run:?}");
    folder.write("slips.td", "class Lamp;\ndef A : Lampe;\ndef B : Shade;\n");
    assert!(folder.run("check slips.td").err.ends_with("2 errors, 0 warnings\n"));
}
