//! `tdlab mve`, as a user runs it.

use std::process::Command;

/// Runs it on a gallery example, and gives its exit status, output and errors.
fn mve(example: &str, name: Option<&str>) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).arg("mve");
    let output = command.arg(format!("examples/mve/{example}.td")).args(name).output().unwrap();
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
