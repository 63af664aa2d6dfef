//! `tdlab generate`, by itself, in builds, and on the gallery's generators.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};
use std::{env, fs};

use crate::Folder;

const LAMPS: &str = "{% from 'lib/line.jinja' import line %}\n{% for lamp in defs('class:Lamp') %}\n{{ line(lamp) }}\n{% endfor %}\n";
const FLAGS: &str = "-I lib --no-warn-on-unused-template-args";

fn with_templates() -> Folder {
    let folder = Folder::new();
    folder.write("lamps.jinja", LAMPS);
    folder.write("lib/line.jinja", "{% macro line(lamp) %}{{ lamp }} {{ lamp.Watts }}{% endmacro %}");
    folder
}

fn examples(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(folder)
}

fn modified(path: &Path) -> SystemTime {
    path.metadata().unwrap().modified().unwrap()
}

fn set_modified(path: &Path, time: SystemTime) {
    fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

/// Whether a tool is there; if not, says that its test is skipped.
fn has(tool: &str) -> bool {
    let is_there = Command::new(tool).arg("--version").output().is_ok();
    if !is_there {
        println!("SKIPPED: a test of templates, since {tool} is absent");
    }
    is_there
}

/// Runs a line of the shell, with our command on its path, and gives what it prints.
fn shell(folder: &Path, line: &str) -> String {
    let ours = Path::new(env!("CARGO_BIN_EXE_tdlab")).parent().unwrap().to_path_buf();
    let path =
        env::join_paths([ours].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).current_dir(folder).env("PATH", path);
    let output = shell.env_remove("CARGO_TARGET_DIR").env_remove("CARGO_BUILD_BUILD_DIR").output().unwrap();
    assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn it_writes_the_output_and_a_rule_with_every_input() {
    let folder = with_templates();
    let run = folder.run(&format!("generate lamps.jinja {FLAGS} -DMORE good.td"));
    assert_eq!((run.status, &*run.out, &*run.err), (0, "Desk9 40\nDesk10 40\n", ""));

    let build = format!("generate lamps.jinja {FLAGS} good.td -o o#t -d out.d --write-if-changed");
    assert_eq!(folder.run(&build).status, 0);
    assert_eq!(folder.read("o#t"), "Desk10 40\n");
    assert_eq!(folder.read("out.d"), "o\\#t: good.td lamps.jinja lib/lamp.td lib/line.jinja\n");
    let out = folder.0.path().join("o#t");
    set_modified(&out, SystemTime::UNIX_EPOCH);
    assert_eq!((folder.run(&build).status, modified(&out)), (0, SystemTime::UNIX_EPOCH));
}

#[test]
fn an_error_on_either_side_leaves_the_output_alone() {
    let folder = with_templates();
    folder.write("out", "old");
    let run = folder.run("generate lamps.jinja bad.td -o out");
    assert!(run.status == 1 && run.err.contains("bad.td:3:7: error:"), "{run:?}");
    folder.write("lib/line.jinja", "{% macro line(lamp) %}\n{{ lamp.Wats }}{% endmacro %}");
    let run = folder.run(&format!("generate lamps.jinja {FLAGS} good.td -o out"));
    assert!(
        run.err.starts_with("lib/line.jinja:2:9: error: `Desk10` has no field `Wats`; did you mean `Watts`?")
    );
    assert_eq!((run.status, folder.read("out")), (1, "old".into()));

    for (arguments, complaint) in [
        ("good.td lamps.jinja", "does not end in .jinja"),
        ("none.jinja good.td", "cannot read `none.jinja`"),
        ("lamps.jinja good.td -d out.d", "`-d` needs `-o`"),
        ("lamps.jinja good.td -I lib --steps 5", "after 5 steps"),
    ] {
        let run = folder.run(&format!("generate {arguments}"));
        assert!(run.status == 1 && run.err.contains(complaint), "{run:?}");
    }
}

#[test]
fn check_and_test_report_what_a_template_finds() {
    let folder = Folder::new();
    let rule = "{{ warning('too bright', def('Desk10'), 'Watts') }}";
    folder.write("rule.jinja", rule);
    let run = folder.run(&format!("check {FLAGS} good.td --template rule.jinja --deny-warnings"));
    assert!(
        run.status == 1 && run.err.starts_with("good.td:2:5: warning: too bright [generator]"),
        "{run:?}"
    );

    let page = "```tablegen\ndef Desk { int Watts = 40; }\n```\n```jinja\n{{ not ours }}\n```\n\
                ```jinja\n{# tdlab: name=a.jinja #}\n{{ def('Desk').Watts }}\n```\n\
                ```jinja\n{# tdlab: name=b.jinja #}\n{{ def('Desk').Wats }}\n```\n";
    folder.write("page.md", page);
    let run = folder.run("test page.md");
    assert_eq!(run.out, "2 passed, 1 failed, 0 skipped\n");
    assert!(run.err.contains("page.md:13:16: error: `Desk` has no field `Wats`"), "{run:?}");
}

/// Builds a copy of an example, and again after an edit to an included file and to the template.
fn follows_edits(example: &str, template: &str, build_and_run: &str) {
    let scratch = tempfile::Builder::new().prefix("with space").tempdir().unwrap();
    let folder = scratch.path();
    shell(folder, &format!("cp -R '{}'/. .", examples(example).display()));
    shell(folder, "echo 'include \"more.td\"' >> opcodes.td; : > more.td");
    assert_eq!(shell(folder, build_and_run), "Add 1\nJump 3\n");
    let edit = |name: &str, change: &dyn Fn(String) -> String| {
        let path = folder.join(name);
        fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
        // Some file systems keep only whole seconds. The time is put back, so that the next edit is the only one.
        set_modified(&path, SystemTime::now() + Duration::from_secs(5));
        let printed = shell(folder, build_and_run);
        set_modified(&path, SystemTime::UNIX_EPOCH + Duration::from_secs(1));
        printed
    };
    assert_eq!(edit("more.td", &|_| "def Nop : Op<0>;".into()), "Add 1\nJump 3\nNop 0\n");
    assert_eq!(edit(template, &|text| text.replace("op.Size", "op.Size * 8")), "Add 8\nJump 24\nNop 0\n");
}

#[test]
fn the_cmake_example_builds_and_follows_edits() {
    if has("cmake") {
        follows_edits(
            "cmake",
            "opcodes.h.jinja",
            "cmake -B build >&2 && cmake --build build >&2 && build/opcodes",
        );
    }
}

#[test]
fn the_cargo_example_builds_and_follows_edits() {
    follows_edits("cargo", "opcodes.rs.jinja", &format!("'{}' run --quiet --offline", env!("CARGO")));
}

/// What one of the gallery's templates writes.
fn from_gallery(template: &str) -> String {
    let (name, _) = template.split_once('.').unwrap();
    shell(&examples("output"), &format!("tdlab generate {template} {name}.td"))
}

#[test]
fn the_gallerys_header_compiles_and_its_rule_holds() {
    let folder = Folder::new();
    if has("cc") {
        let main = "#include <stdio.h>\n#include \"ops.h\"\n\
                    int main(void) { printf(\"%d %s\", OP_SUB_IMM, OP_INFO[OP_LOAD_WORD].unit); }";
        folder.write("ops.h", &from_gallery("01-opcodes.h.jinja"));
        folder.write("main.c", main);
        assert_eq!(shell(folder.0.path(), "cc -Wall -Werror main.c && ./a.out"), "130 load/store");
    }
    let read = |name| fs::read_to_string(examples("output").join(name)).unwrap();
    folder.write("ops.jinja", &read("01-opcodes.h.jinja"));
    let run = folder.pipe("generate ops.jinja -", &read("01-opcodes.td").replace("0x21", "0x20"));
    assert!(run.err.contains("error: Return has the opcode of JumpIfZero [generator]"), "{run:?}");
}

#[test]
fn the_gallerys_state_machine_is_drawn_and_runs() {
    assert!(from_gallery("04-turnstile.dot.jinja").contains("\n  Locked -> Unlocked [label=\"coin\"];\n"));
    if has("python3") {
        let folder = Folder::new();
        let usage = "t = Turnstile()\nfor event in t.coin, t.push, t.push, t.coin:\n    event()\n    print(t.state)\n";
        folder.write("run.py", &(from_gallery("04-turnstile.py.jinja") + usage));
        assert_eq!(shell(folder.0.path(), "python3 run.py"), "Unlocked\nLocked\nAlarmed\nAlarmed\n");
    }
}

#[test]
fn the_gallerys_manual_draws_each_encoding() {
    let manual = from_gallery("02-manual.md.jinja");
    let load = "## LD\n\n`ld rd, [ra, k]`\n\n| 15-12 | 11-9 | 8-6 | 5-0 |\n|:-:|:-:|:-:|:-:|\n\
                | `1000` | `rd{2-0}` | `ra{2-0}` | `k{6-1}` |\n\n- Writes `rd`, a `GPR`.\n";
    assert!(manual.starts_with("# The Finch instruction set\n") && manual.contains(load), "{manual}");
}

#[test]
fn the_gallerys_disassembler_agrees_with_decode() {
    if !has("cc") {
        return;
    }
    let folder = Folder::new();
    folder.write("main.c", &from_gallery("03-disassembler.c.jinja"));
    // An odd step goes through every value of every field.
    let words: Vec<_> = (0..=u16::MAX).step_by(7).map(|word| format!("{word:#06x}")).collect();
    folder.write("words", &words.join("\n"));
    let ours = shell(folder.0.path(), "cc -Wall -Werror main.c && ./a.out < words");
    let target = examples("instructions/01-a-small-machine.td");
    let decoded =
        shell(folder.0.path(), &format!("tdlab decode --format json '{}' < words", target.display()));
    let decoded: Vec<serde_json::Value> = serde_json::from_str(&decoded).unwrap();
    let expected: Vec<_> = decoded.iter().map(|it| it["text"].as_str().unwrap_or("<unknown>")).collect();
    assert_eq!((ours.lines().count(), expected.len()), (words.len(), words.len()));
    assert!(expected.iter().filter(|&&text| text != "<unknown>").count() > 3000);
    for ((line, expected), word) in ours.lines().zip(expected).zip(&words) {
        assert_eq!(line, expected, "{word}");
    }
}
