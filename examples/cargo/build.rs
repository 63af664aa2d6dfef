use std::process::Command;
use std::{env, fs};

fn main() {
    let out = env::var("OUT_DIR").unwrap();
    let (code, rule) = (format!("{out}/opcodes.rs"), format!("{out}/opcodes.d"));
    let status = Command::new("tdlab")
        .args(["generate", "opcodes.rs.jinja", "opcodes.td", "-o", &code, "-d", &rule])
        .status()
        .expect("tdlab should be on PATH");
    assert!(status.success(), "tdlab has reported errors");

    // The rule lists every .td file and template that was read. In it, a path's own spaces are escaped.
    let rule = fs::read_to_string(rule).unwrap().replace("\\ ", "\0");
    for input in rule.split_whitespace().skip(1) {
        println!("cargo::rerun-if-changed={}", input.replace('\0', " "));
    }
}
