//! The SDNode flags, and tdlab's verdicts on LLVM's own targets beside those of llvm-tblgen.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const REFERENCE: &str = "llvm-tblgen-22";

fn run(program: &str, folder: &Path, arguments: &[&str]) -> Output {
    Command::new(program).current_dir(folder).args(arguments).output().unwrap()
}

fn tdlab(folder: &Path, arguments: &[&str]) -> Output {
    run(env!("CARGO_BIN_EXE_tdlab"), folder, arguments)
}

/// What `tdlab check` finds, each as the named keys joined by spaces.
fn check(folder: &Path, arguments: &[&str], keys: &[&str]) -> Vec<String> {
    let output = tdlab(folder, &[&["check", "--format", "json"], arguments].concat());
    let findings: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    findings
        .iter()
        .map(|finding| keys.iter().map(|&key| text(&finding[key])).collect::<Vec<_>>().join(" "))
        .collect()
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn present<T>(found: Option<T>, what: &str, lacking: &str) -> Option<T> {
    found.or_else(|| {
        println!("SKIPPED: {what}, since {lacking} is absent");
        None
    })
}

/// LLVM 21's `llvm` folder.
fn corpus(what: &str) -> Option<PathBuf> {
    let home = || Some(std::env::home_dir()?.join(".cache/tdlab-corpus"));
    let root = std::env::var_os("TDLAB_CORPUS").map(PathBuf::from).or_else(home);
    present(root.map(|root| root.join("llvm-21/llvm")).filter(|llvm| llvm.is_dir()), what, "the corpus")
}

/// LLVM 22's include folder.
fn headers(what: &str) -> Option<String> {
    let output = Command::new("llvm-config-22").arg("--includedir").output().ok();
    let folder = output.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_string());
    present(folder.filter(|folder| Path::new(folder).join("llvm/Target/Target.td").exists()), what, "LLVM 22")
}

const TOY: &str = r#"include "tdlab/sdnode.td"
def Toy : Target;
def Wide : HwMode;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def peek : SDNode<"TISD::PEEK", SDTypeProfile<1, 1, [SDTCisVT<0, Word>, SDTCisPtrTy<1>]>>;
"#;

#[test]
fn check_takes_a_dump_and_its_settings() {
    let dump = "\nt2: i64 = TISD::PEEK Constant:i32<0>\r\n";
    let folder = folder_with(&[("toy.td", TOY), ("isel.log", dump)]);
    let found = |flags: &[&str]| {
        let arguments = [&["toy.td", "--dag", "isel.log", "-sdnode-namespace=TISD"], flags].concat();
        check(folder.path(), &arguments, &["code", "file", "line"])
    };
    assert_eq!(found(&[]), [""; 0]);
    assert_eq!(found(&["--pointer-width", "32", "--hw-mode", "Wide"]), [""; 0]);
    assert_eq!(found(&["--pointer-width=64"]), ["built-type isel.log 2"]);
    assert_eq!(found(&["--hw-mode", "DefaultMode"]), ["built-type isel.log 2"]);
    assert_eq!(found(&["--hw-mode", "Wider"]), ["unknown-mode toy.td 1"]);
    assert_eq!(check(folder.path(), &["toy.td"], &["code", "record"]), ["empty-namespace Toy"]);

    let missing = tdlab(folder.path(), &["check", "toy.td", "--dag", "absent.log"]);
    assert_eq!(missing.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&missing.stderr).contains("cannot read `absent.log`"));
}

#[test]
fn a_dump_without_a_node_fails() {
    let generic = "t0: ch,glue = EntryToken\n";
    for (dump, status) in [("", 1), (" \n", 1), ("llc: Unknown command line argument\n", 1), (generic, 0)] {
        let folder = folder_with(&[("toy.td", TOY), ("isel.log", dump)]);
        let output = tdlab(folder.path(), &["check", "toy.td", "--dag", "isel.log"]);
        assert_eq!(output.status.code(), Some(status), "{dump:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("[unreadable-dump]"), "{dump:?}");
    }
}

#[test]
fn a_dump_may_have_colours_and_no_namespaces() {
    let found = |dump: &str| {
        let more = "def PEEK : Instruction;
            def vector : SDNode<\"TISD::BUILD_VECTOR\", SDTypeProfile<1, 9, []>>;";
        let folder = folder_with(&[("toy.td", &format!("{TOY}{more}")), ("isel.log", dump)]);
        let arguments = ["toy.td", "--dag", "isel.log", "-sdnode-namespace=TISD"];
        check(folder.path(), &arguments, &["code", "line", "column", "endColumn"])
    };
    let coloured =
        "\x1b[0;31mt1\x1b[0m: f32 = undef\n  \x1b[0;32mt2\x1b[0m: i64 = TISD::PEEK \x1b[0;31mt1\x1b[0m\n";
    assert_eq!(found(coloured), ["built-type 2 10 44"]);
    let bare = "t1: f32 = undef\nt2: i64 = PEEK t1\nt3: v1f32 = BUILD_VECTOR t1\n";
    assert_eq!(found(bare), ["built-type 2 1 18"]);
    // These are the instruction, which has the same name.
    let selected =
        format!("{bare}Selected selection DAG: %bb.0\nSelectionDAG has 1 nodes:\nt2: i64 = PEEK\n");
    assert_eq!(found(&selected), ["built-type 2 1 18"]);
    assert_eq!(found("t2: i64 = TISD::PEEK Constant:i64<0>\nt3: i64 = PEEK\n"), [""; 0]);
}

#[test]
fn equal_nodes_are_counted_once_however_often_the_log_lists_them() {
    let listing = "SelectionDAG has 2 nodes:\nt2: i64 = TISD::PEEK\nt3: i64 = TISD::PEEK\n";
    let block = format!("Initial selection DAG: %bb.0\n{listing}Optimized lowered selection DAG:\n{listing}");
    let folder = folder_with(&[("toy.td", TOY), ("isel.log", &block.repeat(3))]);
    assert_eq!(
        check(folder.path(), &["toy.td", "--dag", "isel.log", "-sdnode-namespace=TISD"], &["message"]),
        [
            "`TISD::PEEK` as built in `t2` (the first of 6 such nodes): 1 operand expected, 0 found (LLVM 22 aborts here)"
        ]
    );
}

/// A target that `-gen-dag-isel` accepts.
const SMALLEST: &str = r#"include "llvm/Target/Target.td"
def Set : InstrInfo;
def Toy : Target { let InstructionSet = Set; }
def R0 : Register<"r0">;
def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
defm : RemapAllTargetPseudoPointerOperands<GPR>;
def MOV : Instruction { let OutOperandList = (outs GPR:$d); let InOperandList = (ins GPR:$a); }
"#;

#[test]
fn a_mistake_is_an_error_just_when_llvm_comes_to_it() {
    let Some(headers) = headers("the comparison of severities with -gen-dag-isel") else { return };
    let cases = std::fs::read_to_string(repository().join("tests/sdnode/severities.txt")).unwrap();
    for case in cases.lines().filter(|line| !line.starts_with("//")) {
        let (expected, text) = case.split_once(": ").unwrap();
        let folder = folder_with(&[("root.td", &format!("{SMALLEST}{text}"))]);
        assert_eq!(
            check(folder.path(), &["-I", &headers, "root.td"], &["severity", "code"]),
            [expected],
            "{text}"
        );
        let theirs = run(REFERENCE, folder.path(), &["-gen-dag-isel", "-I", &headers, "root.td"]);
        assert_eq!(theirs.status.success(), expected.starts_with("warning"), "{text}");
    }
}

#[test]
fn the_generator_takes_llvms_flags() {
    let folder = folder_with(&[("toy.td", &format!("{TOY}def bare : SDNode<\"BARE\", SDTNone>;"))]);
    let generate = |flags: &[&str]| {
        let output = tdlab(folder.path(), &[&["-gen-sd-node-info"], flags, &["toy.td"]].concat());
        assert!(output.status.success());
        let says = |bytes: &[u8], text| String::from_utf8_lossy(bytes).contains(text);
        (
            says(&output.stdout, "// PEEK"),
            says(&output.stderr, "toy.td:6:5: warning: skipped node: invalid enum name"),
        )
    };
    assert_eq!(generate(&[]), (false, true));
    assert_eq!(generate(&["-sdnode-namespace", "TISD", "-warn-on-skipped-nodes"]), (true, true));
    assert_eq!(generate(&["--sdnode-namespace=TISD", "-warn-on-skipped-nodes=false"]), (true, false));
}

#[test]
fn the_expected_tables_are_those_of_llvm() {
    let Some(_) = headers("the comparison of -gen-sd-node-info") else { return };
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("tdlab")).unwrap();
    for (path, text) in tdlab_core::LIBRARIES {
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    let case = repository().join("tests/sdnode/tables.td");
    let output = run(REFERENCE, folder.path(), &["-gen-sd-node-info", case.to_str().unwrap()]);
    assert_eq!(output.stdout, std::fs::read(case.with_extension("inc")).unwrap());
}

#[test]
fn the_libraries_give_the_same_findings_after_llvms_target_td() {
    let Some(headers) = headers("the libraries beside Target.td") else { return };
    for case in ["examples/sdnode/03-stray-glue.td", "tests/legality/sides.td", "tests/legality/complete.td"]
    {
        let text = std::fs::read_to_string(repository().join(case)).unwrap();
        let beside = format!("include \"llvm/Target/Target.td\"\n{text}");
        let folder = folder_with(&[("alone.td", &text), ("beside.td", &beside)]);
        let found = |file| check(folder.path(), &["-I", &headers, file], &["message"]);
        assert_eq!(found("beside.td"), found("alone.td"));
    }
}

/// The flags and root file of a target, from within the `llvm` folder.
fn target(name: &str, headers: &str) -> Vec<String> {
    let folder = format!("lib/Target/{}", if name == "PPC" { "PowerPC" } else { name });
    vec![format!("-I{headers}"), format!("-I{folder}"), "-Ilib/Target".into(), format!("{folder}/{name}.td")]
}

fn with<'a>(first: &[&'a str], rest: &'a [String]) -> Vec<&'a str> {
    first.iter().copied().chain(rest.iter().map(String::as_str)).collect()
}

#[test]
fn the_known_mistakes_of_llvm_21_are_found_and_no_pattern_is_blamed() {
    let Some(llvm) = corpus("the checks of real targets") else { return };
    let duplicate = |record| format!("duplicate-constraint {record}");
    let cases = [
        (
            "ARM",
            vec![
                "constraint-out-of-range SDT_ARMBrcond".into(),
                duplicate("SDT_ARMCSel"),
                duplicate("SDTVecReduceLP"),
            ],
        ),
        ("SystemZ", ["SDT_ZBinaryWithCarry", "SDT_ZVecCompareCC", "SDT_ZVecBinaryCC"].map(duplicate).into()),
        ("PPC", vec![duplicate("PPCbuild_spe64")]),
        ("LoongArch", vec!["conflicting-shapes loongarch_vshuf4i_d".into()]),
        ("Sparc", vec!["empty-namespace Sparc".into()]),
    ];
    for (name, expected) in cases {
        let found = check(&llvm, &with(&[], &target(name, "include")), &["severity", "code", "record"]);
        for finding in expected.iter().map(|finding| format!("warning {finding}")) {
            assert_eq!(found.iter().filter(|&each| *each == finding).count(), 1, "{finding} in {found:?}");
        }
        assert!(!found.iter().any(|it| it.starts_with("error")), "{found:?}");
    }
}

#[test]
fn bpf_and_arm_as_built_get_their_known_verdicts() {
    let Some(llvm) = corpus("the verdicts on BPF and ARM") else { return };
    let verdicts = |name: &str, extra: &str, dump: &str| {
        let mut arguments = target(name, "include");
        let root = format!("include \"{}\"\n{extra}", arguments.pop().unwrap());
        let folder = folder_with(&[("root.td", &root), ("dump", dump)]);
        let [root, dump] = ["root.td", "dump"].map(|file| folder.path().join(file).display().to_string());
        let found = check(&llvm, &with(&[&root, "--dag", &dump], &arguments), &["message"]);
        found
            .iter()
            .filter_map(|message| Some(message.split_once(" as built in ")?.1.into()))
            .collect::<Vec<String>>()
    };
    let variants = r#"include "tdlab/sdnode.td"
        def branch : SDNode<"X::BR", SDT_BPFBrCC, [SDNPHasChain]>;
        def out : SDNode<"X::OUT", SDT_BPFMEMCPY, [SDNPHasChain, SDNPOutGlue]>;
        def only : SDNode<"X::ONLY", SDT_BPFMEMCPY, [SDNPHasChain]>;
        def A : BuiltNode<[ch], (branch ch, i64, i64, i64, OtherVT)>;
        def B : BuiltNode<[ch, glue], (out ch, i64, i64, i64, i64)>;
        def C : BuiltNode<[ch, glue], (only ch, i64, i64, i64, i64)>;
        def D : BuiltNode<[ch], (only ch, i64, i64, i64, i64)>;"#;
    let dump = "t2: i64,ch = CopyFromReg t0, Register:i64 %0
        t8: ch = BPFISD::BR_CC t2:1, t2, t2, Constant:i64<17>, BasicBlock:ch<exit 0x1>
        t9: ch,glue = BPFISD::MEMCPY t2:1, t2, t2, Constant:i64<27>, Constant:i64<8>";
    let expected = [
        "`C`: 1 result expected, 2 found (LLVM 22 aborts here)",
        "`t8`: 2 results expected, 1 found (LLVM 22 aborts here)",
        "`t8`: 6 operands expected, 5 found",
        "`t9`: 6 operands expected, 5 found (LLVM 22 aborts here)",
    ];
    assert_eq!(verdicts("BPF", variants, dump), expected);
    let dump = "t5: i32,i32,ch,glue = ARMISD::MEMCPY t0, t2, t4, Constant:i32<4>";
    assert_eq!(verdicts("ARM", "", dump), ["`t5`: 5 operands expected, 4 found (LLVM 22 aborts here)"]);
}

#[test]
fn planted_patterns_are_refused_just_when_llvm_refuses_them() {
    let what = "the comparison with -gen-dag-isel";
    let Some((llvm, headers)) = corpus(what).zip(headers(what)) else { return };
    let cases = [
        ("BPF", "(add GPR:$a, (sub GPR:$b, 1)), (ADD_rr GPR:$a, GPR:$b)", None),
        ("BPF", "(add GPR:$a, GPR32:$b), (ADD_rr GPR:$a, GPR:$a)", Some("pattern-types")),
        ("BPF", "(i32 (zext GPR:$a)), (MOV_rr_32 (EXTRACT_SUBREG GPR:$a, sub_32))", Some("pattern-types")),
        ("BPF", "(BPFWrapper GPR:$a, GPR:$b), (ADD_rr GPR:$a, GPR:$b)", Some("pattern-operand-count")),
        ("Lanai", "(fadd GPR:$a, GPR:$b), (ADD_R GPR:$a, GPR:$b)", Some("pattern-types")),
        ("Lanai", "(not GPR:$a, GPR:$b), (ADD_R GPR:$a, GPR:$b)", Some("pattern-operand-count")),
        ("MSP430", "(sext_inreg (not GR16:$a), i8), (SEXT16r GR16:$a)", None),
        ("MSP430", "(sext_inreg GR8:$a, i16), (MOV8rr GR8:$a)", Some("pattern-types")),
    ];
    for (name, pattern, expected) in cases {
        let mut arguments = target(name, &headers);
        let root = format!("include \"{}\"\ndef : Pat<{pattern}>;", arguments.pop().unwrap());
        let folder = folder_with(&[("root.td", &root)]);
        let root = folder.path().join("root.td").display().to_string();
        let mut found = check(&llvm, &with(&[&root], &arguments), &["code"]);
        found.retain(|code| code.starts_with("pattern-") && code != "pattern-shadowed");
        assert_eq!(found, expected.as_slice(), "{pattern}");
        let theirs = run(REFERENCE, &llvm, &with(&["-gen-dag-isel", &root], &arguments));
        assert_eq!(theirs.status.success(), expected.is_none(), "{pattern}");
    }
}
