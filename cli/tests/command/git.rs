//! Comparing with a commit, and the formats for a pull request.

use std::process::Command;

use super::Folder;
use super::roots::{PART, checkout};

const BASE: &str = "llvm/include/llvm/Target/Base.td";

fn git(folder: &Folder, arguments: &str) -> String {
    let mut command = Command::new("git");
    command
        .args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"])
        .args(arguments.split(' '));
    let output = command.current_dir(folder.0.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn committed(folder: Folder) -> Folder {
    ["init -q", "add .", "commit -qm First"].iter().for_each(|line| _ = git(&folder, line));
    folder
}

#[test]
fn a_commit_is_compared_with_its_own_includes_and_nothing_is_written() {
    let folder = committed(checkout());
    assert_eq!(folder.run(&format!("diff --git HEAD {PART}")).out, "no record differs\n");
    folder.write(BASE, "include \"llvm/Target/New.td\"\nclass Op<int size> { int Size = !add(size, 1); }\n");
    folder.write("llvm/include/llvm/Target/New.td", "def Fresh;\n");
    let status = git(&folder, "status --short");
    let run = folder.run(&format!("diff --git HEAD {PART}"));
    assert!(run.out.contains("~ ADD.Size: 4 -> 5") && run.out.contains("+ Fresh"), "{run:?}");
    assert_eq!(git(&folder, "status --short"), status);

    let run = folder.run("diff --git HEAD llvm/include/llvm/Target/New.td");
    assert!(run.out.ends_with("1 added, 0 removed\n"), "{run:?}");
    let run = folder.run(&format!("diff --git=--output=x {PART}"));
    assert!(run.status == 1 && run.err.contains("has no commit `--output=x`"), "{run:?}");
}

#[test]
fn a_file_that_was_removed_is_read_from_the_commit() {
    let folder = committed(checkout());
    git(&folder, &format!("rm -q {PART}"));
    folder.write("llvm/lib/Target/Toy/Toy.td", "include \"llvm/Target/Base.td\"\n");
    let run = folder.run("diff --git HEAD llvm/lib/Target/Toy/Toy.td");
    assert!(run.out.ends_with("0 added, 2 removed\n"), "{run:?}");
}

#[test]
fn only_what_is_new_since_a_commit_is_annotated() {
    let folder = Folder::new();
    folder.write("lib/a,b.td", "class A<int old>;\n");
    let folder = committed(folder);
    folder.write("lib/a,b.td", "class A<int old>;\nclass B<int new>;\ndump \"50%\\n::error::x\";\n");
    let run = folder.run("check lib/a,b.td --git HEAD --format github");
    let lines: Vec<_> = run.out.lines().collect();
    let place = "::warning file=lib/a%2Cb.td,line=2,endLine=2,col=13,endColumn=16,title=unused-argument::";
    assert!(lines.len() == 2 && lines[0].starts_with(place), "{run:?}");
    assert!(lines[1].starts_with("::notice ") && lines[1].contains("50%25"), "{run:?}");
    assert!(run.err.ends_with("1 warning; 1 in the baseline already\n"), "{run:?}");
}

#[test]
fn markdown_keeps_the_files_text_as_text() {
    let folder = Folder::new();
    folder.write("old.td", "def A { string S = \"a\"; }\n");
    folder.write("new.td", "def A { string S = \"</code>\\n```\"; }\n");
    let page = folder.run("diff old.td new.td --format markdown").out;
    assert!(page.starts_with("### Changed records\n\n- named records: 1 changed in 1 field"), "{page}");
    assert!(page.contains("&lt;/code&gt;") && page.contains("```diff\n~ A.S: \"a\" -> "), "{page}");
    assert_eq!(page.lines().filter(|line| line.starts_with("```")).count(), 2, "{page}");
}
