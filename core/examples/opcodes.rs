//! A whole backend: checks that no two instructions share an opcode, and writes a C enum of them.
//!
//! `cargo run --example opcodes -- FILE.td [FIELD]`

use std::collections::BTreeMap;
use std::io::Write;
use std::process::ExitCode;

use tdlab_core::backend::{Backend, PerDef, Setting, SettingKind, Sliced, Steers, Work};
use tdlab_core::{Diagnostic, Files, GenerateError, Input, Lookup, Options, Palette, Project, Span};

const FIELD: Setting = Setting {
    name: "opcode-field",
    label: "Opcode field",
    help: "The field that holds an instruction's opcode [default: Opcode]",
    kind: SettingKind::Name,
    steers: Steers::Both,
};

struct Instruction {
    name: String,
    opcode: i64,
    /// Where the opcode is set.
    span: Span,
}

/// After an edit, the table reads again only the defs that are new, or all of them if `FIELD` has changed.
#[derive(Default)]
pub struct Opcodes {
    instructions: PerDef<Result<Instruction, Diagnostic>>,
}

impl Opcodes {
    /// The instructions by opcode, and what is wrong with the others.
    fn by_opcode(&self) -> (BTreeMap<i64, &Instruction>, Vec<Diagnostic>) {
        let (mut table, mut errors) = (BTreeMap::new(), Vec::new());
        for instruction in self.instructions.iter() {
            match instruction {
                Err(error) => errors.push(error.clone()),
                Ok(instruction) => {
                    let first = *table.entry(instruction.opcode).or_insert(instruction);
                    if first.name != instruction.name {
                        errors.push(same_opcode(instruction, first));
                    }
                }
            }
        }
        (table, errors)
    }
}

fn same_opcode(instruction: &Instruction, first: &Instruction) -> Diagnostic {
    let message = format!("`{}` has the opcode of `{}`", instruction.name, first.name);
    Diagnostic::error("same-opcode", instruction.span, message)
        .with_record(&instruction.name)
        .with_note(first.span, format!("`{}` gets it here", first.name))
}

impl Backend for Opcodes {
    const NAME: &str = "opcodes";
    const SETTINGS: &[Setting] = &[FIELD];
    const ACTIONS: &[&str] = &["gen-opcodes"];

    fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        self.instructions.read_class(work, "Instruction", |def, reading| {
            let field = reading.setting(&FIELD).name(&FIELD).unwrap_or("Opcode");
            let span = def.field_span(field).unwrap_or(def.span());
            // A field that is absent, unset or of another type gives an error that points at the record.
            [def.int(field).map(|opcode| Instruction { name: def.name().into(), opcode, span })]
        })
    }

    fn findings(&self, _: Input<'_>, out: &mut Vec<Diagnostic>) {
        out.extend(self.by_opcode().1);
    }

    fn generate(&self, _: &str, _: Input<'_>, out: &mut dyn Write) -> Result<Vec<Diagnostic>, GenerateError> {
        let (table, errors) = self.by_opcode();
        if !errors.is_empty() {
            return Err(GenerateError::Refused(errors));
        }
        writeln!(out, "enum Opcode {{")?;
        for (opcode, instruction) in table {
            writeln!(out, "  {} = {opcode},", instruction.name)?;
        }
        writeln!(out, "}};")?;
        Ok(Vec::new())
    }
}

/// The library does no I/O, so a program says where files come from.
struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Lookup {
        std::fs::read(path).map_or(Lookup::Missing, Lookup::Found)
    }
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: opcodes FILE.td [FIELD]")?;
    let mut project = Project::evaluate(Options::new(path), &Disk);
    project.register::<Opcodes>();
    project.set(FIELD.name, &arguments.next().unwrap_or_default())?;
    match project.generate("gen-opcodes", &mut std::io::stdout()) {
        Ok(_) => Ok(ExitCode::SUCCESS),
        Err(GenerateError::Refused(errors)) => {
            errors.iter().for_each(|error| eprint!("{}", error.render(project.sources(), Palette::Plain)));
            Ok(ExitCode::FAILURE)
        }
        Err(error) => Err(format!("{error:?}").into()),
    }
}
