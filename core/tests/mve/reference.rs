//! Holds tdlab against Clang 22, where that is installed.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use tdlab_core::mve::OUTPUTS;

use crate::explain::function;
use crate::{INCLUDE, cases, evaluate, generate, in_checkout, seeded};

const TBLGEN: &str = "clang-tblgen-22";
pub const CLANG: &str = "clang-22";
const FOR_MVE: [&str; 5] = [
    "--target=thumbv8.1m.main-none-eabi",
    "-march=armv8.1-m.main+mve.fp",
    "-mfloat-abi=hard",
    "-ffreestanding",
    "-Werror",
];

pub fn lacks(program: &str, test: &str) -> bool {
    let is_absent = Command::new(program).arg("--version").output().is_err();
    if is_absent {
        println!("SKIPPED: {test}, since {program} is absent");
    }
    is_absent
}

pub fn run(command: &mut Command, input: &str) -> Output {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

/// Asserts that both give the same bytes or both refuse, and says whether they gave bytes.
fn agree(text: &str, action: &str) -> bool {
    let whole = text.replace(INCLUDE, include_str!("../../base/library/mve.td"));
    let theirs = run(Command::new(TBLGEN).arg(format!("-gen-arm-{action}")), &whole);
    let theirs = theirs.status.success().then(|| String::from_utf8(theirs.stdout).unwrap());
    assert_eq!(generate(&mut evaluate(text), action).ok(), theirs, "-gen-arm-{action} of\n{text}");
    theirs.is_some()
}

#[test]
fn our_own_files_give_the_same_bytes() {
    if lacks(TBLGEN, "comparing MVE output") {
        return;
    }
    let warnings = cases("tests/mve/mistakes")
        .into_iter()
        .filter(|(name, _)| ["warnings", "operands", "calls"].contains(&&**name));
    for (name, text) in cases("examples/mve").into_iter().chain(cases("tests/mve/generate")).chain(warnings) {
        for output in OUTPUTS {
            let is_accepted = agree(&text, output.action.strip_prefix("gen-arm-").unwrap());
            assert_eq!(is_accepted, !name.ends_with("mistakes"), "{name}");
        }
    }
}

/// A dag of any kind of node, over the arguments that `invented` declares.
fn dag() -> impl Strategy<Value = String> {
    let leaves = [
        "$a",
        "$b",
        "$n",
        "$x",
        "$on",
        "$p",
        "0",
        "7",
        "UVector",
        "(bitsize Scalar)",
        "(unsignedflag Scalar)",
    ];
    let operand = select(leaves.to_vec()).prop_map(String::from).prop_recursive(3, 12, 2, |inner| {
        let forms = vec![
            "(add @, #)",
            "(xval @, #)",
            "(immshr @, $n, #)",
            "(UScalar @)",
            "(sint @)",
            "(load (address (CPtr<Vector> @), 2))",
            "(seq (not @):$a, (id #))",
            "(seq (id @), (seq (not #):$b, (u8 $b)))",
            "(IRInt<\"one\", [Vector]> @, #)",
            "(IRInt<\"two\", [Predicate, UVector], true> @)",
            "(strictFPAlt<fsub, IRInt<\"one\", [Vector]>> @, #)",
        ];
        (select(forms), inner.clone(), inner)
            .prop_map(|(form, first, second)| form.replace('@', &first).replace('#', &second))
    });
    operand.prop_map(|operand| if operand.starts_with('(') { operand } else { format!("(id {operand})") })
}

fn invented() -> impl Strategy<Value = String> {
    let immediates = vec!["imm_1toN", "imm_lane", "imm_1248", "Immediate<UScalar, IB_UEltValue>"];
    let record = (
        dag(),
        select(vec!["T.Int", "T.Float", "[s8]", "[u64, s16]"]),
        select(immediates),
        select(vec!["Scalar", "unpromoted<Scalar>"]),
    );
    prop::collection::vec(record, 30).prop_map(|records| {
        let defs = records.iter().enumerate().map(|(index, (dag, params, immediate, scalar))| {
            let arguments =
                format!("Vector:$a, UVector:$b, {immediate}:$n, {scalar}:$x, Predicate:$on, Ptr<Scalar>:$p");
            format!("let params = {params} in def v{index} : Intrinsic<Vector, (args {arguments}), {dag}>;\n")
        });
        INCLUDE.to_owned() + &defs.collect::<String>()
    })
}

#[test]
fn invented_intrinsics_give_the_same_bytes() {
    if lacks(TBLGEN, "comparing invented MVE intrinsics") {
        return;
    }
    let compare = |text: String| {
        prop_assert!(agree(&text, "mve-builtin-codegen") && agree(&text, "mve-builtin-sema"));
        Ok(())
    };
    TestRunner::new(ProptestConfig { max_shrink_iters: 300, ..seeded(25) })
        .run(&invented(), compare)
        .unwrap();
}

/// The folder of Clang's own files in LLVM 21.
pub fn corpus(test: &str) -> Option<PathBuf> {
    let home = || env::home_dir().unwrap_or_default().join(".cache/tdlab-corpus");
    let folder = env::var_os("TDLAB_CORPUS")
        .map_or_else(home, PathBuf::from)
        .join("llvm-21/clang/include/clang/Basic");
    if !folder.exists() {
        println!("SKIPPED: {test}, since the corpus is absent");
    }
    folder.exists().then_some(folder)
}

#[test]
fn c_compiles_against_the_gallerys_header() {
    if lacks(CLANG, "compiling C against a generated arm_mve.h") {
        return;
    }
    // The first two examples both have a record `vaddq`, so one of them takes another name.
    let examples = cases("examples/mve").into_iter().filter(|(name, _)| !name.ends_with("mistakes"));
    let text = examples.map(|(_, text)| text).collect::<String>().replacen(
        "def vaddq :",
        "def first : NameOverride<\"vaddq\">,",
        1,
    );
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mve");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("generated.h"), generate(&mut evaluate(&text), "mve-header").unwrap()).unwrap();

    let mut clang = Command::new(CLANG);
    clang.args(FOR_MVE).args(["-O1", "-S", "-o", "-", "-I"]).arg(folder).arg(in_checkout("tests/mve/acle.c"));
    let compiled = clang.output().unwrap();
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    let assembly = String::from_utf8(compiled.stdout).unwrap();
    for instruction in ["vadd.f32", "vmult.i16", "vmovlb.u16", "vmullt.u16", "vshl.i8", "vidup.u8"] {
        assert!(assembly.contains(instruction), "no {instruction} in\n{assembly}");
    }
}

#[test]
fn clang_refuses_the_immediates_that_we_refuse() {
    if lacks(CLANG, "comparing verdicts on MVE immediates") {
        return;
    }
    let calls = [
        ("vshrq_n_u16(h, @)", "u16", "imm_1toN"),
        ("vidupq_n_u16(0, @)", "u16", "imm_1248"),
        (
            "vldrwq_gather_base_u32(w, @)",
            "u32",
            "Immediate<sint, IB_ConstRange<-508, 508>, \"Multiple\", \"4\">",
        ),
        ("vorrq_n_u32(w, @)", "u32", "Immediate<Scalar, IB_UEltValue, \"ShiftedByte\", \"!lanesize\">"),
        ("vmvnq_n_u32(@)", "u32", "Immediate<Scalar, IB_UEltValue, \"ShiftedByteOrXXFF\", \"!lanesize\">"),
    ];
    let literals =
        ["-512", "-4", "0", "1", "3", "8", "16", "17", "0x1FC", "0x12FF", "0xAB0000", "0x12FFFF", "0xFF00FF"];
    let (mut program, mut expected) =
        (String::from("#include <arm_mve.h>\nvoid f(uint16x8_t h, uint32x4_t w) {\n"), vec![]);
    for (call, parameter, immediate) in calls {
        let record =
            format!("let params = [{parameter}] in def f : Intrinsic<Void, (args {immediate}), (seq)>;");
        let immediate = function(&record, "f").arguments.remove(0).immediate.unwrap();
        for literal in literals {
            program += &format!("{};\n", call.replace('@', literal));
            expected.extend(immediate.admits(literal).is_err().then(|| program.lines().count()));
        }
    }
    let arguments = ["-fsyntax-only", "-ferror-limit=0", "-xc", "-"];
    let errors =
        String::from_utf8(run(Command::new(CLANG).args(FOR_MVE).args(arguments), &(program + "}")).stderr)
            .unwrap();
    let lines = errors.lines().filter(|line| line.contains(": error:"));
    assert_eq!(
        lines.map(|line| line.split(':').nth(1).unwrap().parse().unwrap()).collect::<Vec<usize>>(),
        expected
    );
}
