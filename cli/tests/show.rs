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
    let file = "examples/mlir/01-a-small-dialect.td";
    let add = card(&format!("{file} Calc_AddOp"));
    assert_eq!((&add["kind"], &add["name"]), (&json!("op"), &json!("calc.add")));
    assert_eq!(add["place"], json!({ "file": file, "line": 30, "column": 5 }));
    assert!(add["sample"].as_str().unwrap().contains("    %sum = calc.add exact %lhs, %rhs : f32\n"));
    assert_eq!(card("examples/mlir/02-mistakes.td Post_SendOp").get("sample"), Some(&Value::Null));
}

#[test]
fn what_cannot_be_shown_fails_with_a_reason() {
    for (record, reason) in [("F32", "nor an op"), ("RoundNegated", "[rewrite-argument-count]")] {
        let (status, out, errors) = show(&format!("examples/mlir/03-rewrites.td {record}"));
        assert!(status == 1 && out.is_empty() && errors.contains(reason), "{errors}");
    }
}

const MACHINE: &str = "examples/instructions/01-a-small-machine.td";

fn card(arguments: &str) -> Value {
    serde_json::from_str(&show(&format!("--format json {arguments}")).1).unwrap()
}

#[test]
fn an_instructions_card_has_its_ranges_processors_and_patterns() {
    let load = card(&format!("{MACHINE} LD"));
    assert_eq!(load["kind"], "instruction");
    assert_eq!(load["operands"][2]["facts"], json!(["6 bits", "0 to 126 in steps of 2"]));
    assert_eq!(load["flags"][0]["name"], "mayLoad");
    assert_eq!(load["patternCount"], 1);
    assert!(load["patterns"][0]["result"].as_str().unwrap().starts_with("(LD:i16 "));

    let multiply = card(&format!("{MACHINE} MUL"))["availability"].take();
    assert_eq!(
        (&multiply["processors"][0]["name"], &multiply["processorCount"]),
        (&json!("finch2"), &json!(2))
    );
}

#[test]
fn a_register_is_laid_out_among_those_that_it_meets() {
    let pair = card("examples/instructions/03-sub-registers-and-tuples.td W1_W2");
    let bars = pair["rows"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    let bars: Vec<_> = bars
        .map(|bar| format!("{} {}+{}", bar["name"].as_str().unwrap(), bar["start"], bar["size"]))
        .collect();
    let parts = ["W1_W2 0+32", "W1 0+16", "W2 16+16", "L1 0+8", "H1 8+8", "L2 16+8", "H2 24+8"];
    assert_eq!(bars, [&parts[..], &["W0_W1 -16+32", "W2_W3 16+32"]].concat());
    assert!(pair["numberPlace"]["line"].is_u64());
}

#[test]
fn a_test_for_llvm_mc_has_the_features_and_the_order_of_bytes() {
    let (_, test, _) = show(&format!("{MACHINE} MUL --format llvm-mc --triple finch-none --endian big"));
    assert!(test.starts_with("# RUN: llvm-mc -triple=finch-none -mattr=+mul -show-encoding"), "{test}");
    assert!(test.ends_with("# CHECK: encoding: [0x02,0x9c]\nmul r1, r2, r3\n"), "{test}");

    for (arguments, reason) in
        [("MUL --triple a;b", "cannot be given to `-triple`"), ("R0", "only an instruction")]
    {
        let (status, out, errors) = show(&format!("{MACHINE} --format llvm-mc {arguments}"));
        assert!(status == 1 && out.is_empty() && errors.contains(reason), "{errors}");
    }
}
