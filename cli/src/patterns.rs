//! `tdlab patterns`, which lists selection patterns with their inferred types.

use clap::{Args, ValueEnum};
use tdlab_core::patterns::{Candidate, Selection, Style};
use tdlab_core::sdnode::SdNodes;
use tdlab_core::{Diagnostic, Sources};

use crate::{Failure, Outcome, output, report, source};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Each pattern under its name and place
    Text,
    /// The `Src:` and `Dst:` comments of `-gen-dag-isel`
    Llvm,
}

#[derive(Args)]
#[group(id = "patterns")]
pub struct Command {
    /// The target's root file; `-` for standard input
    file: String,
    /// A pattern, or an instruction, node or other def that patterns name [default: list them all]
    query: Option<String>,
    /// Find the patterns that could select this, such as '(add i32:$a, (shl i32:$b, 2))'
    #[arg(long = "match", value_name = "DAG", conflicts_with_all = ["query", "format"])]
    dag: Option<String>,
    /// How to print them
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    source: source::Flags,
}

impl Command {
    pub fn run(self) -> Outcome {
        let project = self.source.evaluate(&self.file)?;
        let sources = project.sources();
        report::print(project.diagnostics(), sources);
        if project.has_errors() {
            return Err(Failure::Reported);
        }
        let unbuilt = || Failure::Message("this build has no SelectionDAG backend".into());
        let nodes = project.backend::<SdNodes>().ok_or_else(unbuilt)?;
        let selector = nodes.selector(project.input());
        if !selector.is_whole() {
            let needs = "a `Target` with an `InstructionSet`, and a register class";
            return Err(Failure::Message(format!(
                "`{}` has no patterns to list: they need {needs}",
                self.file
            )));
        }
        let mut errors = project.findings();
        errors.retain(Diagnostic::is_error);
        if let Some(dag) = &self.dag {
            report::print(&errors, sources);
            let candidates = selector
                .candidates(dag)
                .map_err(|problem| Failure::Message(format!("in `--match`, {problem}")))?;
            if candidates.is_empty() {
                return Err(Failure::Message("no pattern could select this".into()));
            }
            print(
                &candidates
                    .iter()
                    .enumerate()
                    .map(|(at, it)| verdict(it, at == 0, sources))
                    .collect::<Vec<_>>()
                    .join("\n"),
            )?;
            return if errors.is_empty() { Ok(()) } else { Err(Failure::Reported) };
        }
        let style = if self.format == Format::Llvm { Style::Llvm } else { Style::Plain };
        let listed = selector.list(self.query.as_deref(), style).unwrap_or_else(|error| {
            errors.push(*error);
            Vec::new()
        });
        let describe =
            |it: &Selection| if style == Style::Llvm { comments(it) } else { describe(it, sources) };
        print(&listed.iter().map(describe).collect::<Vec<_>>().join("\n"))?;
        report::print(&errors, sources);
        match self.query {
            _ if !errors.is_empty() => Err(Failure::Reported),
            Some(query) if listed.is_empty() => Err(Failure::Message(format!("no pattern names `{query}`"))),
            _ => Ok(()),
        }
    }
}

/// Names come from the input, which must not send commands to the terminal.
fn print(text: &str) -> Outcome {
    output::print(&text.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}"))
}

fn comments(selection: &Selection) -> String {
    format!(
        "// Src: {} - Complexity = {}\n// Dst: {}\n",
        selection.source, selection.complexity, selection.result
    )
}

fn verdict(candidate: &Candidate, is_first: bool, sources: &Sources) -> String {
    let verdict = match &candidate.conditions[..] {
        _ if candidate.is_beaten => "loses to one above".into(),
        [] if is_first => "wins".into(),
        [] => "wins otherwise".into(),
        conditions => format!("wins if {}", conditions.join(", and ")),
    };
    format!("{}  {verdict}\n", describe(&candidate.selection, sources))
}

fn describe(selection: &Selection, sources: &Sources) -> String {
    let Selection { record, place, source, result, .. } = selection;
    let name = if selection.is_anonymous { String::new() } else { format!(" {record},") };
    let place = format!("{}:{}", sources.path(place.source), sources.line_number(*place));
    let mut text = format!("{place}:{name} complexity {}", selection.complexity);
    if selection.is_variant {
        text += ", commuted or regrouped";
    }
    for (word, names) in [("in", &selection.modes), ("needs", &selection.predicates)] {
        if !names.is_empty() {
            text += &format!(", {word} {}", names.join(" and "));
        }
    }
    format!("{text}\n     {source}\n  -> {result}\n")
}
