//! `tdlab mve`, as a user runs it.

use std::process::Command;

/// Runs it on a gallery example, and gives its exit status, output and errors.
fn mve(example: &str, name: Option<&str>) -> (i32, String, String) {
    run(example, &[&["-I", "tests/mve/include"], name.as_slice()].concat())
}

/// The same with any arguments, and with no LLVM installed.
fn run(example: &str, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).env("TDLAB_LLVM_CONFIG", "").arg("mve");
    let output = command.arg(format!("examples/mve/{example}.td")).args(arguments).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

#[test]
fn a_polymorphic_name_gives_every_overload() {
    let (status, out, _) = mve("01-vector-add", Some("vaddq"));
    assert_eq!((status, out.matches("Full name").count()), (0, 14));
}

#[test]
fn without_a_name_it_lists_prototypes() {
    let (status, out, _) = mve("01-vector-add", None);
    assert_eq!((status, out.lines().count()), (0, 14));
    assert!(out.starts_with("float16x8_t vaddq_f16(float16x8_t a, float16x8_t b);\n"));
}

#[test]
fn only_its_own_mistakes_count_against_an_intrinsic() {
    let (status, out, errors) = mve("05-mistakes", Some("vnarrowq_s16"));
    assert_eq!((status, errors.as_str()), (0, ""));
    assert!(out.starts_with("int8x16_t vnarrowq_s16(int16x8_t a);"));

    let (status, out, errors) = mve("05-mistakes", Some("vnarrowq_s8"));
    assert_eq!((status, errors.matches("error:").count()), (1, 1));
    assert!(out.starts_with("vnarrowq_s8 cannot be generated"));
    assert!(errors.starts_with("examples/mve/05-mistakes.td:16:28: error: in `vnarrowq` for s8, u8:"));

    let (status, _, errors) = mve("05-mistakes", Some("vaddq_f16"));
    assert_eq!((status, errors.matches("warning:").count()), (0, 1));
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    let message = "tdlab: error: there is no intrinsic `vadq_f32`; did you mean `vaddq_f32`?\n";
    assert_eq!(mve("01-vector-add", Some("vadq_f32")), (1, String::new(), message.into()));
}

#[test]
fn each_line_of_ir_follows_the_node_that_made_it() {
    let (status, out, errors) = run("03-widening", &["vmullbq_int_u8", "--ir", "-I", "tests/mve/include"]);
    assert_eq!((status, errors.as_str()), (0, ""));
    let call =
        "  %0 = call <8 x i16> @llvm.arm.mve.vmull.v8i16.v16i8(<16 x i8> %a, <16 x i8> %b, i32 1, i32 0)";
    assert!(out.contains(&format!(" at examples/mve/03-widening.td:22:7\n{call}\n")), "{out}");
}

#[test]
fn it_says_when_llvms_intrinsics_are_not_at_hand() {
    let (status, out, errors) = run("03-widening", &["vmullbq_int_u8", "--ir"]);
    assert_eq!(status, 0);
    assert!(out.starts_with("; There is no IR for vmullbq_int_u8: it calls `@llvm.arm.mve.vmull`"), "{out}");
    assert!(errors.contains("note: calls of LLVM's intrinsics are not checked"), "{errors}");
    let (status, out, errors) = run("03-widening", &["vmullbq_int_u8", "--test"]);
    assert_eq!((status, out.as_str()), (1, ""));
    assert!(errors.contains("no test can be written"), "{errors}");
}

#[test]
fn it_finds_the_intrinsics_of_the_installed_llvm() {
    if Command::new("llvm-config-22").arg("--version").output().is_err() {
        return println!("SKIPPED: finding the installed Intrinsics.td, since llvm-config-22 is absent");
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).env_remove("TDLAB_LLVM_CONFIG");
    let output = command.args(["check", "examples/mve/05-mistakes.td"]).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("did you mean `vabd`?"));
}

#[test]
fn one_test_holds_a_whole_family() {
    let (status, out, _) = run("01-vector-add", &["vaddq_n", "--test"]);
    assert_eq!((status, out.matches("#include").count(), out.matches("CHECK-LABEL").count()), (0, 1, 6));
}
