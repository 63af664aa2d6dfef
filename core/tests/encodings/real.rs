//! The bytes of real targets' instructions, held against `llvm-mc` wherever no hook has a say in them.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tdlab_core::encodings::{Choice, Encodings};
use tdlab_core::{Files, Lookup, Options, Project};

const ASSEMBLER: &str = "llvm-mc-22";

struct Corpus(PathBuf);

impl Files for Corpus {
    fn read(&self, path: &str) -> Lookup {
        fs::read(self.0.join(path)).map_or(Lookup::Missing, Lookup::Found)
    }
}

/// The bytes of each line; none for one that the assembler refuses, or makes several instructions of.
fn assemble(lines: &[&str], triple: &str, cpu: &str) -> Vec<Option<Vec<u8>>> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{triple}.s"));
    fs::write(
        &path,
        lines.iter().enumerate().map(|(at, line)| format!("line_{at}:\n{line}\n")).collect::<String>(),
    )
    .unwrap();
    let mut command = Command::new(ASSEMBLER);
    command.args(["--show-encoding", "--triple", triple, "--mcpu", cpu]).arg(path);
    let output = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let bytes = |text: &str| {
        let [_, only] = text.split("encoding: [").collect::<Vec<_>>()[..] else { return None };
        only.split(']')
            .next()?
            .split(',')
            .map(|byte| u8::from_str_radix(byte.strip_prefix("0x")?, 16).ok())
            .collect()
    };
    output.split("line_").skip(1).map(bytes).collect()
}

/// At least `least` instructions must have been compared.
fn hold(target: &str, triple: &str, cpu: &str, big_endian: bool, least: usize) {
    let home = || PathBuf::from(env::var_os("HOME").unwrap_or_default()).join(".cache/tdlab-corpus");
    let corpus = Corpus(env::var_os("TDLAB_CORPUS").map_or_else(home, PathBuf::from).join("llvm-21/llvm"));
    if !corpus.0.is_dir() || Command::new(ASSEMBLER).arg("--version").output().is_err() {
        let _ = writeln!(
            std::io::stderr(),
            "SKIPPED: the bytes of {target}, since the corpus or {ASSEMBLER} is absent"
        );
        return;
    }
    let mut options = Options::new(format!("lib/Target/{target}/{target}.td"));
    options.include_dirs = vec!["include".into(), format!("lib/Target/{target}")];
    let project = Project::evaluate(options, &corpus);
    let backend = project.backend::<Encodings>().unwrap();
    let choice = Choice { cpu: Some(cpu.into()), big_endian: Some(big_endian), ..Choice::default() };
    let codec = backend.codec(project.input(), &choice).unwrap();
    let samples = project.records().defs_of("Instruction").filter_map(|def| codec.sample(def).ok());
    let encoded = samples.filter(|it| !it.text.contains('<')).map(|sample| codec.encode(&sample.text));
    let encoded: Vec<_> = encoded.filter(|it| it.bytes.is_some()).collect();
    let theirs = assemble(&encoded.iter().map(|it| &*it.text).collect::<Vec<_>>(), triple, cpu);
    assert_eq!(theirs.len(), encoded.len());
    // It compresses some instructions of its own accord, which no hook of theirs says.
    let is_comparable = |ours: &Option<Vec<u8>>, theirs: &Option<Vec<u8>>| {
        ours.as_ref().map(Vec::len) == theirs.as_ref().map(Vec::len)
    };
    let compared: Vec<_> =
        encoded.iter().zip(&theirs).filter(|(ours, theirs)| is_comparable(&ours.bytes, theirs)).collect();
    let differing = compared.iter().filter(|(ours, theirs)| ours.bytes != **theirs);
    let differing: Vec<_> = differing
        .map(|(ours, theirs)| format!("{}: {:02x?}, not {theirs:02x?}", ours.text, ours.bytes))
        .collect();
    assert_eq!(differing, [""; 0]);
    assert!(compared.len() >= least, "only {} of {} were compared", compared.len(), encoded.len());
}

#[test]
fn loongarch() {
    hold("LoongArch", "loongarch64", "la464", false, 1900);
}

#[test]
fn sparc() {
    hold("Sparc", "sparcv9", "niagara4", true, 280);
}

#[test]
fn riscv() {
    hold("RISCV", "riscv64", "sifive-p670", false, 160);
}

#[test]
fn aarch64() {
    hold("AArch64", "aarch64", "neoverse-v2", false, 700);
}
