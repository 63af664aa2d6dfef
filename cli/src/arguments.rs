//! The command line, in which every flag may have one dash or two, as LLVM's tools allow.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use tdlab_core::Project;

use crate::stand_in::{idle_flag, response};
use crate::{
    Failure, Outcome, check, completions, diff, docs, explain, generate, inspect, machine_code, mve, opcodes,
    patterns, show, template,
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
    /// Write what a Jinja template makes of the records
    Generate(template::Command),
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
    /// Lay out files in LLVM's style
    Fmt(crate::fmt::Command),
    /// Serve an editor by the Language Server Protocol, on standard input and output
    Lsp(crate::lsp::Command),
    /// Evaluate the TableGen blocks of Markdown, reStructuredText and HTML files
    Test(docs::Command),
    /// Write a script that completes tdlab's flags in a shell
    Completions(completions::Command),
}

fn actions_help() -> String {
    let lines: String = Project::actions().iter().map(|action| format!("      --{action}\n")).collect();
    format!(
        "Actions (the default is --print-records):\n{lines}\nEvery flag may be written with one dash or two, and `@FILE` stands for the words in a file."
    )
}

pub fn parse(words: impl Iterator<Item = OsString>) -> Outcome<Arguments> {
    let mut words = response::expand(words.collect())?;
    // An editor that is set up for `tblgen-lsp-server` may have no way to add the command's name.
    let first = words.get(1).and_then(|word| word.to_str()?.strip_prefix("--"));
    if first.is_some_and(|flag| flag.starts_with(crate::lsp::DATABASE_FLAG)) {
        words.insert(1, "lsp".into());
    }
    // Building every subcommand takes as long as a small evaluation. None can follow a flag, so then they are
    // needed only for help and complaints.
    let parsed = if words.get(1).is_some_and(|word| word.as_encoded_bytes().starts_with(b"-")) {
        let words = normalise(words, generate::Command::command())?;
        let alone = generate::Command::try_parse_from(&words);
        alone
            .map(|generate| Arguments { command: None, generate })
            .or_else(|_| Arguments::try_parse_from(words))
    } else {
        Arguments::try_parse_from(normalise(words, Arguments::command())?)
    };
    parsed.map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        // LLVM's tools exit with 1 for a bad flag, where clap would give 2.
        let _ = error.print();
        Failure::Reported
    })
}

/// Respells flags as clap wants them, turns an action's flag into `--action=NAME`, and drops idle ones.
fn normalise(words: Vec<OsString>, mut root: clap::Command) -> Outcome<Vec<OsString>> {
    root.build();
    let subcommand = words.get(1).and_then(|name| root.find_subcommand(name));
    let (command, actions) = (subcommand.unwrap_or(&root), Project::actions());
    let mut words = words.into_iter();
    let mut normal = Vec::from_iter(words.next());
    while let Some(word) = words.next() {
        let flag = word.to_str().and_then(|text| text.strip_prefix("--").or(text.strip_prefix('-')));
        let Some(flag) = flag.filter(|flag| !flag.is_empty()) else {
            let is_last_flag = word == "--";
            normal.push(word);
            if is_last_flag {
                break;
            }
            continue;
        };
        let name = flag.split('=').next().unwrap_or(flag);
        let long = command.get_arguments().find(|argument| argument.get_long() == Some(name));
        let short = command
            .get_arguments()
            .find(|argument| argument.get_short().is_some_and(|letter| name.starts_with(letter)));
        // Only `-I` and `-D` may have their value joined on.
        let short = short.filter(|_| name.len() == 1 || name.starts_with(['I', 'D']));
        let is_value_next = !flag.contains('=')
            && long
                .or(short.filter(|_| name.len() == 1))
                .is_some_and(|it| it.get_action().takes_values() && !it.is_require_equals_set());
        if let Some(has_value) = idle_flag(flag).filter(|_| subcommand.is_none() && long.is_none()) {
            if has_value && words.next().is_none() {
                return Err(Failure::Message(format!("`--{name}` needs a value")));
            }
            continue;
        }
        let respelt = match (long, short) {
            _ if ["help-hidden", "help-list", "help-list-hidden"].contains(&flag) => "--help".into(),
            _ if actions.contains(&flag) => format!("--action={flag}"),
            (None, Some(_)) => format!("-{flag}"),
            (None, None) if ["gen-", "print-", "dump-"].iter().any(|prefix| name.starts_with(prefix)) => {
                return Err(Failure::Message(format!(
                    "tdlab does not have the action `-{name}`; `tdlab --help` lists those it has"
                )));
            }
            _ => format!("--{flag}"),
        };
        normal.push(respelt.into());
        normal.extend(words.by_ref().take(is_value_next.into()));
    }
    normal.extend(words);
    Ok(normal)
}
