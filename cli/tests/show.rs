//! `tdlab show`, as a user runs it.

use std::process::Command;

use serde_json::{Value, json};

/// Its exit status, output and errors.
fn show(arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let output = command.arg("show").args(arguments.split(' ')).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

#[test]
fn json_has_a_module_or_null_and_places_from_one() {
    let card =
        |arguments| serde_json::from_str::<Value>(&show(&format!("--format json {arguments}")).1).unwrap();
    let file = "examples/mlir/01-a-small-dialect.td";
    let add = card(format!("{file} Calc_AddOp"));
    assert_eq!((&add["kind"], &add["name"]), (&json!("op"), &json!("calc.add")));
    assert_eq!(add["place"], json!({ "file": file, "line": 30, "column": 5 }));
    assert!(add["sample"].as_str().unwrap().contains("    %sum = calc.add exact %lhs, %rhs : f32\n"));
    assert_eq!(card("examples/mlir/02-mistakes.td Post_SendOp".into()).get("sample"), Some(&Value::Null));
}

#[test]
fn what_cannot_be_shown_fails_with_a_reason() {
    for (record, reason) in [("F32", "nor an op"), ("RoundNegated", "[rewrite-argument-count]")] {
        let (status, out, errors) = show(&format!("examples/mlir/03-rewrites.td {record}"));
        assert!(status == 1 && out.is_empty() && errors.contains(reason), "{errors}");
    }
}
