//! The flags that builds pass to LLVM's programs, and a build that has tdlab in their place.

use std::process::Command;

use crate::Folder;

/// What a program prints, if it is installed. It must succeed.
fn output_of(folder: &Folder, program: &str, arguments: &[&str]) -> Option<String> {
    let Ok(output) = Command::new(program).args(arguments).current_dir(folder.0.path()).output() else {
        println!("SKIPPED: a test of tdlab in the place of LLVM's programs, since {program} is absent");
        return None;
    };
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{program} {arguments:?}: {out}{err}");
    Some(out)
}

#[test]
fn flags_that_change_nothing_are_taken() {
    let (folder, text) = (Folder::new(), "class A<int unused>;");
    let flags = "-stats -omit-comments=1 -asmwriternum 1 --combiners=A,B --long-string-literals=0";
    let run =
        folder.pipe(&format!("{flags} --write-if-changed=1 -no-warn-on-unused-template-args=true"), text);
    assert_eq!((run.status, &*run.err, run.out), (0, "", folder.pipe("", text).out));
    assert!(folder.pipe("-no-warn-on-unused-template-args=0", text).err.contains("[unused-argument]"));
    assert!(folder.run("good.td -asmwriternum").err.contains("`--asmwriternum` needs a value"));
    assert_eq!(folder.run("check -omit-comments -I lib good.td").status, 1);
}

#[test]
fn every_flag_of_llvms_programs_is_known() {
    let folder = Folder::new();
    folder.write("a.td", "");
    for program in ["llvm-tblgen-22", "mlir-tblgen-22", "clang-tblgen-22"] {
        let Some(help) = output_of(&folder, program, &["--help-hidden"]) else { continue };
        // Actions are indented further.
        let flags = help.lines().filter(|line| line.starts_with("  -")).map(|line| {
            match line.split_whitespace().next().unwrap().split_once("=<") {
                Some(("--on-deprecated", _)) => "--on-deprecated warn".into(),
                Some((flag, _)) => format!("{flag} 1"),
                None if line[4..].starts_with(" <") => format!("{} lib", &line[2..4]),
                None if line.starts_with("  -debug-counter") => "-debug-counter a=1".into(),
                None => line.split_whitespace().next().unwrap().to_string(),
            }
        });
        let flags: Vec<_> = flags.filter(|flag| !["-o lib", "-d lib"].contains(&&**flag)).collect();
        assert!(flags.len() > 20, "{help}");
        for flag in flags {
            let run = folder.run(&format!("{flag} a.td"));
            assert_eq!(run.status, 0, "{program} {flag}: {run:?}");
        }
    }
}

#[test]
fn a_file_of_flags_is_read_as_llvm_reads_it() {
    let folder = Folder::new();
    folder.write("outer", "\u{feff}-I\r\n'lib' -print-enums @inner\r\n");
    folder.write("inner", "-class L\"am\"p\t-o the\\ '#1 list'");
    assert_eq!(folder.run("@outer good.td").status, 0);
    assert_eq!(folder.read("the #1 list"), "Desk10, \n");
    assert!(folder.run("@absent").err.contains("cannot read `@absent`"));
    folder.write("inner", "@outer");
    assert!(folder.run("@outer").err.contains("does it name itself?"));
}

#[test]
fn phases_are_timed_on_request() {
    let folder = Folder::new();
    let names = |text: &str| {
        text.lines().map(|line| line.split_once(" s  ").unwrap().1.into()).collect::<Vec<String>>()
    };
    assert_eq!(names(&folder.run("--time-phases").err), ["Parse, build records", "Backend overall", "Total"]);
    for _ in 0..2 {
        assert_eq!(folder.run("-time-phases -info-output-file times").err, "");
    }
    assert_eq!(names(&folder.read("times")).len(), 6);
}

#[test]
fn a_deprecated_def_can_be_forbidden() {
    let text = r#"include "tdlab/mlir.td"
        def Old { string odsDeprecated = "use New"; }
        class Holder<dag d> { dag D = d; }
        def User { list<Holder> Held = [Holder<(Old)>]; }
        def Friend { dag D = (User); }"#;
    let folder = Folder::new();
    for (action, status, findings) in [("none", 0, 0), ("warn", 0, 1), ("error", 1, 1)] {
        let run = folder.pipe(&format!("-gen-op-doc --on-deprecated={action}"), text);
        assert_eq!((run.status, run.err.matches("[deprecated]").count()), (status, findings), "{run:?}");
        assert_eq!(run.err.matches("`User` uses `Old`").count(), findings);
    }
}

/// A target whose names are too long for one literal of MSVC's.
const LARGE: &str = r#"def Toy : Target;
foreach i = 0...1999 in def : SDNode<"ToyISD::A_RATHER_LONG_NAME_FOR_A_NODE_" # i, SDTypeProfile<0, 0, []>>;
"#;

#[test]
fn a_long_table_can_be_written_as_characters() {
    let (folder, text) = (Folder::new(), format!("include \"tdlab/sdnode.td\"\n{LARGE}"));
    assert!(folder.pipe("-gen-sd-node-info", &text).out.contains("Storage[] =\n  \"\\0\"\n  \"ToyISD::"));
    let run = folder.pipe("-gen-sd-node-info --long-string-literals=0", &text);
    assert!(run.out.contains("Storage[] ={\n  '\\0',\n  'T', 'o', 'y', "));
}

const PROJECT: &str = r#"cmake_minimum_required(VERSION 3.20)
project(Toy NONE)
list(APPEND CMAKE_MODULE_PATH ${LLVM}/lib/cmake/llvm)
include(TableGen)
# So that the flags for MSVC are passed.
set(MSVC ON)
include_directories(${LLVM}/include lib)
set(LLVM_TARGET_DEFINITIONS Toy.td)
tablegen(LLVM Nodes.inc -gen-sd-node-info -omit-comments)
tablegen(LLVM Lamps.txt -print-enums -class=Lamp)
add_custom_target(tables ALL DEPENDS ${TABLEGEN_OUTPUT})
"#;

#[test]
fn llvms_cmake_builds_the_same_files_with_tdlab() {
    let folder = Folder::new();
    let tools = [("llvm-config-22", "--prefix"), ("cmake", "--version"), ("ninja", "--version")];
    let [Some(llvm), Some(_), Some(_)] = tools.map(|(tool, flag)| output_of(&folder, tool, &[flag])) else {
        return;
    };
    let llvm = llvm.trim();
    folder.write("CMakeLists.txt", PROJECT);
    folder.write("Toy.td", &format!("include \"llvm/Target/Target.td\"\ninclude \"good.td\"\n{LARGE}"));
    let build = |name: &str| output_of(&folder, "cmake", &["--build", name]).unwrap();
    for (name, program) in
        [("ours", env!("CARGO_BIN_EXE_tdlab")), ("theirs", &format!("{llvm}/bin/llvm-tblgen"))]
    {
        let settings = [format!("-DLLVM={llvm}"), format!("-DLLVM_TABLEGEN_EXE={program}")];
        output_of(&folder, "cmake", &["-GNinja", "-B", name, &settings[0], &settings[1]]);
        build(name);
    }
    for file in ["Nodes.inc", "Nodes.inc.d", "Lamps.txt"] {
        assert!(folder.read(&format!("ours/{file}")) == folder.read(&format!("theirs/{file}")), "{file}");
    }
    assert!(build("ours").contains("no work to do"));
    folder.write("lib/lamp.td", "class Lamp;\ndef Added : Lamp;\n");
    build("ours");
    assert_eq!(folder.read("ours/Lamps.txt"), "Added, Desk10, \n");
}
