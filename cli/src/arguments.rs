//! The command line, in which every flag may have one dash or two, as LLVM's tools allow.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use tdlab_core::Project;

use crate::{
    Failure, Outcome, check, completions, diff, docs, explain, generate, inspect, machine_code, mve, opcodes,
    patterns, show,
};

/// Evaluates TableGen as LLVM 22 does, and checks what it describes.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, args_override_self = true, after_help = actions_help())]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub generate: generate::Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run every check that applies to a file
    Check(check::Command),
    #[command(flatten)]
    Inspect(inspect::Command),
    #[command(flatten)]
    Diff(diff::Command),
    /// Explain a diagnostic's code, or list the codes
    Explain(explain::Command),
    /// Show the card of an instruction, a register, a register class or an MLIR definition
    Show(show::Command),
    /// Show one Arm MVE or CDE intrinsic
    Mve(mve::Command),
    /// List selection patterns with their inferred types, or find those that match a DAG
    Patterns(patterns::Command),
    #[command(flatten)]
    MachineCode(machine_code::Command),
    /// Tell which values of some bits of an instruction are taken, and which are free
    Opcodes(opcodes::Command),
    /// Evaluate the TableGen blocks of Markdown, reStructuredText and HTML files
    Test(docs::Command),
    /// Write a script that completes tdlab's flags in a shell
    Completions(completions::Command),
}

fn actions_help() -> String {
    let lines: String = Project::actions().iter().map(|action| format!("      --{action}\n")).collect();
    format!(
        "Actions (the default is --print-records):\n{lines}\nEvery flag may be written with one dash or two."
    )
}

pub fn parse(words: impl Iterator<Item = OsString>) -> Outcome<Arguments> {
    let words = normalise(words.collect())?;
    Arguments::try_parse_from(words).map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        // LLVM's tools exit with 1 for a bad flag, where clap would give 2.
        let _ = error.print();
        Failure::Reported
    })
}

/// Respells flags as clap wants them, and turns an action's flag into `--action=NAME`.
fn normalise(mut words: Vec<OsString>) -> Outcome<Vec<OsString>> {
    let mut root = Arguments::command();
    root.build();
    let command = words.get(1).and_then(|name| root.find_subcommand(name)).unwrap_or(&root);
    let (actions, mut is_value) = (Project::actions(), false);
    for word in words.iter_mut().skip(1).take_while(|word| *word != "--") {
        let flag =
            word.to_str().filter(|_| !std::mem::take(&mut is_value)).and_then(|text| text.strip_prefix('-'));
        let Some(flag) =
            flag.map(|flag| flag.strip_prefix('-').unwrap_or(flag)).filter(|flag| !flag.is_empty())
        else {
            continue;
        };
        let name = flag.split('=').next().unwrap_or(flag);
        let long = command.get_arguments().find(|argument| argument.get_long() == Some(name));
        let short = command
            .get_arguments()
            .find(|argument| argument.get_short().is_some_and(|letter| name.starts_with(letter)));
        // Only `-I` and `-D` may have their value joined on.
        let short = short.filter(|_| name.len() == 1 || name.starts_with(['I', 'D']));
        is_value = !flag.contains('=')
            && long
                .or(short.filter(|_| name.len() == 1))
                .is_some_and(|it| it.get_action().takes_values() && !it.is_require_equals_set());
        *word = match (long, short) {
            _ if actions.contains(&flag) => format!("--action={flag}"),
            (None, Some(_)) => format!("-{flag}"),
            (None, None) if ["gen-", "print-", "dump-"].iter().any(|prefix| name.starts_with(prefix)) => {
                return Err(Failure::Message(format!(
                    "tdlab does not have the action `-{name}`; `tdlab --help` lists those it has"
                )));
            }
            _ => format!("--{flag}"),
        }
        .into();
    }
    Ok(words)
}
