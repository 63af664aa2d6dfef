//! The command as a build system meets it: flags, files, streams and exit codes.

mod costs;
mod docs;
mod fmt;
#[cfg(unix)]
mod generate;
mod git;
mod includes;
mod inspect;
#[cfg(unix)]
mod links;
mod machine_code;
#[cfg(unix)]
mod manual;
mod roots;
mod stand_in;
mod watch;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.0.path().join("lib")).unwrap();
        folder.write("lib/lamp.td", "class Lamp<int spare = 0> { int Watts = 40; }\n");
        folder.write(
            "good.td",
            "include \"lamp.td\"\ndef Desk10 : Lamp;\n#ifdef MORE\ndef Desk9 : Lamp;\n#endif\n",
        );
        folder.write("bad.td", "include \"lib/lamp.td\"\ndef Desk : Lamp {\n  let Wats = 60;\n}\n");
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    fn pipe(&self, arguments: &str, input: &str) -> Run {
        let mut command = self.command(arguments);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }
}

#[test]
fn every_flag_has_both_spellings() {
    let folder = Folder::new();
    for arguments in [
        "-I lib -D MORE --print-enums --class Lamp --no-warn-on-unused-template-args good.td",
        "good.td -Ilib -DMORE -print-enums -class=Lamp -no-warn-on-unused-template-args",
        "--I=lib --D=MORE --dump-json --print-enums -class Lamp --no-warn-on-unused-template-args --o - -- good.td",
    ] {
        let run = folder.run(arguments);
        assert_eq!((run.status, &*run.out, &*run.err), (0, "Desk9, Desk10, \n", ""), "{arguments}");
    }
}

#[test]
fn standard_input_is_read_without_a_file() {
    let run = Folder::new().pipe("", "def A;");
    assert_eq!(
        run.out,
        "------------- Classes -----------------\n------------- Defs -----------------\ndef A {\n}\n"
    );
    assert!(Folder::new().pipe("-", "def A").err.starts_with("<stdin>:1:6: error: expected `;`"));
}

#[test]
fn an_error_leaves_the_output_untouched() {
    let folder = Folder::new();
    folder.write("out.inc", "earlier");
    for arguments in ["bad.td", "-I lib good.td --print-enums --class Lump"] {
        let run = folder.run(&format!("{arguments} -o out.inc -d out.d -no-warn-on-unused-template-args"));
        assert_eq!((run.status, &*folder.read("out.inc")), (1, "earlier"), "{run:?}");
    }
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 4);
    let said = folder.run("bad.td").err;
    assert!(
        said.contains("bad.td:3:7: error: `Desk` has no field `Wats`")
            && said.contains("lib/lamp.td:1:33: note:"),
        "{said}"
    );
}

#[test]
fn output_is_written_only_if_it_changed() {
    let folder = Folder::new();
    let run = |flags: &str| {
        let file =
            fs::File::options().append(true).create(true).open(folder.0.path().join("out.inc")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        assert_eq!(folder.run(&format!("-I lib good.td -o out.inc -d=out.d {flags}")).status, 0);
        fs::metadata(folder.0.path().join("out.inc")).unwrap().modified().unwrap() != std::time::UNIX_EPOCH
    };
    assert_eq!(
        ["-write-if-changed", "-write-if-changed", "", "-write-if-changed -DMORE"].map(run),
        [true, false, true, true]
    );
    assert!(folder.read("out.inc").contains("def Desk9"));
    assert_eq!(folder.read("out.d"), "out.inc: lib/lamp.td\n");
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    for (arguments, words) in [
        ("-gen-dag-isel good.td", "`-gen-dag-isel`"),
        ("--print-sets good.td", "`-print-sets`"),
        ("-frobnicate good.td", "--frobnicate"),
        ("-DSIZE=4 good.td", "has no value"),
        ("-d out.d good.td", "needs `-o`"),
        ("absent.td", "cannot read `absent.td`"),
        ("-I lib good.td -o absent/out.inc", "cannot write `absent/out.inc`"),
        ("explain absent", "no code `absent`"),
        ("check --allow absent good.td", "no such code"),
    ] {
        let run = Folder::new().run(arguments);
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains(words), "{arguments}: {run:?}");
    }
}

#[test]
fn the_language_is_that_of_the_tree_unless_it_is_given() {
    let (folder, text) = (Folder::new(), "def A # !switch(1, 1 : 7, 0);\n");
    for (path, text) in [
        ("new/cmake/Modules/LLVMVersion.cmake", "set(LLVM_VERSION_MAJOR 23)"),
        ("new/llvm/a.td", text),
        ("old/llvm/a.td", "class C { bits<2> B; }\nlet B<0> = 1 in def A7 : C;\n"),
        ("installed/llvm/Config/llvm-config.h", "#define LLVM_VERSION_MAJOR 24"),
    ] {
        fs::create_dir_all(folder.0.path().join(path).parent().unwrap()).unwrap();
        folder.write(path, text);
    }
    assert!(folder.run("new/llvm/a.td").out.contains("def A7"));
    assert!(folder.pipe("-I installed", text).out.contains("def A7"));
    assert!(folder.run("check --language 22 new/llvm/a.td").err.contains("[needs-trunk]"));
    let run = folder.run("diff old new llvm/a.td");
    assert_eq!((run.status, &*run.err), (0, ""));
}

#[test]
fn the_language_can_be_newer() {
    let (folder, text) = (Folder::new(), "def A { list<int> L = !sort(x, [2, 1], x); }");
    assert!(folder.pipe("", text).err.contains("`--language 23`"));
    assert!(folder.pipe("-language 23", text).out.contains("L = [1, 2];"));
    assert!(folder.pipe("-language trunk", text).out.contains("L = [1, 2];"));
}

#[test]
fn check_fails_on_errors_and_on_denied_warnings() {
    let status = |flags| Folder::new().run(&format!("check -I lib {flags}")).status;
    let flags = [
        "good.td",
        "good.td --deny-warnings",
        "good.td --deny-warnings --allow unused-argument",
        "bad.td --allow unknown-field",
    ];
    assert_eq!(flags.map(status), [0, 1, 0, 1]);
}

#[test]
fn tools_get_diagnostics_as_json() {
    let folder = Folder::new();
    let flags = "bad.td --format json --no-warn-on-unused-template-args";
    let checked = folder.run(&format!("check {flags}")).out;
    assert_eq!(checked, folder.run(flags).err);
    let error = &serde_json::from_str::<serde_json::Value>(&checked).unwrap()[0];
    let shown = ["code", "severity", "record", "file", "line", "column", "endColumn"]
        .map(|key| error[key].to_string());
    assert_eq!(shown.join(" "), r#""unknown-field" "error" "Desk" "bad.td" 3 7 11"#);
    assert_eq!(error["fix"]["replacement"], "Watts");
}

#[test]
fn a_fix_lands_in_its_place_after_a_byte_order_mark_or_a_lone_cr() {
    for start in ["\u{FEFF}", "// é\r", "\u{FEFF}// one\r", "\u{FEFF}// one\r\n// two\r"] {
        let text = format!("{start}class Lamp; def Desk : Lmap;");
        let said: serde_json::Value =
            serde_json::from_str(&Folder::new().pipe("check - --format json", &text).out).unwrap();
        let fix = &said.as_array().unwrap().last().unwrap()["fix"];
        let [line, start, end] =
            ["line", "column", "endColumn"].map(|key| fix[key].as_u64().unwrap() as usize - 1);
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        assert_eq!(&text.split(line_end).nth(line).unwrap()[start..end], "Lmap", "{text:?}");
    }
}

#[test]
fn a_code_is_explained() {
    assert!(Folder::new().run("explain").out.lines().any(|line| line == "unknown-field"));
    assert!(Folder::new().run("explain unknown-field").out.contains("```tablegen"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let run = Folder::new().pipe("", "dump \"\x1b[2J\";");
    assert!(run.err.starts_with("<stdin>:1:1: note: ") && !run.err.contains('\x1b'), "{run:?}");
}

#[test]
fn a_recursion_may_go_deeper_than_in_llvm() {
    let text =
        |n| format!("class D<int n> {{ int v = !if(n, !add(1, D<!sub(n, 1)>.v), 0); }} def A : D<{n}>;");
    assert_eq!(Folder::new().pipe("--null-backend", &text(9_000)).status, 0);
    let run = Folder::new().pipe("--null-backend", &text(1_000_000));
    assert!(run.status == 1 && run.err.contains("a depth of 20000"), "{run:?}");
}
