//! A backend: writes a C enum of the defs that derive from `Instruction`, in order of their `Opcode`.
//!
//! `cargo run --example opcodes -- FILE.td`

use std::process::ExitCode;

use tdlab_core::{Diagnostic, Files, Lookup, Options, Palette, Project};

/// The library does no I/O, so a program says where files come from.
struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Lookup {
        std::fs::read(path).map_or(Lookup::Missing, Lookup::Found)
    }
}

fn opcodes(project: &Project) -> Result<String, Box<Diagnostic>> {
    if let Some(error) = project.diagnostics().iter().find(|it| it.is_error()) {
        return Err(error.clone().into());
    }
    let mut rows = std::collections::BTreeMap::new();
    for def in project.records().defs_of("Instruction") {
        // A field that is absent, unset or of another type gives an error that points at the record.
        let opcode = def.int("Opcode")?;
        if let Some(other) = rows.insert(opcode, def) {
            let message = format!("`{}` has the opcode of `{}`", def.name(), other.name());
            let error = Diagnostic::error("same-opcode", def.span(), message);
            return Err(error.with_note(other.span(), "it is here").into());
        }
    }
    let lines: String = rows.iter().map(|(opcode, def)| format!("  {} = {opcode},\n", def.name())).collect();
    Ok(format!("enum Opcode {{\n{lines}}};\n"))
}

fn main() -> ExitCode {
    let Some(path) = std::env::args().nth(1) else {
        eprintln!("usage: opcodes FILE.td");
        return ExitCode::FAILURE;
    };
    let project = Project::evaluate(Options::new(path), &Disk);
    match opcodes(&project) {
        Ok(text) => {
            print!("{text}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprint!("{}", error.render(project.sources(), Palette::Plain));
            ExitCode::FAILURE
        }
    }
}
