//! `tdlab mve`, which explains MVE and CDE intrinsics one at a time.

use clap::Args;
use tdlab_core::mve::{Catalog, Explanation, Lanes, Link, Mve, Slot, Statement};
use tdlab_core::{Diagnostic, Position, Sources};

use crate::{Failure, Outcome, output, report, source};

#[derive(Args)]
#[group(id = "mve")]
pub struct Command {
    /// The file that describes the intrinsics; `-` for standard input
    file: String,
    /// A full name, or a family or polymorphic name for all that share it [default: list every prototype]
    name: Option<String>,
    #[command(flatten)]
    source: source::Flags,
}

impl Command {
    pub fn run(self) -> Outcome {
        let project = self.source.evaluate(&self.file)?;
        report::print(project.diagnostics(), project.sources());
        if project.has_errors() {
            return Err(Failure::Reported);
        }
        let unbuilt = || Failure::Message("this build has no MVE backend".into());
        let (mve, input) = (project.backend::<Mve>().ok_or_else(unbuilt)?, project.input());
        let catalog = mve.catalog(input);
        if catalog.families().is_empty() {
            return Err(Failure::Message(format!("`{}` describes no MVE or CDE intrinsics", self.file)));
        }

        let (text, findings) = match &self.name {
            Some(name) => explain(catalog, name, input.sources)?,
            None => (catalog.prototypes().map(|prototype| prototype + ";\n").collect(), catalog.findings()),
        };
        report::print(catalog.assumption().as_slice(), input.sources);
        report::print(&findings, input.sources);
        // Names and prefixes come from the input, which must not send commands to the terminal.
        output::print(&text.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}"))?;
        if findings.iter().any(Diagnostic::is_error) { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// The text on the intrinsics that `name` stands for, and what is wrong with them.
fn explain(catalog: Catalog<'_>, name: &str, sources: &Sources) -> Outcome<(String, Vec<Diagnostic>)> {
    let intrinsics = catalog.explain(name);
    if intrinsics.is_empty() {
        let hint = match catalog.suggest(name) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "leave out the name to list them".into(),
        };
        return Err(Failure::Message(format!("there is no intrinsic `{name}`; {hint}")));
    }
    let mut findings = Vec::new();
    for finding in intrinsics.iter().flat_map(|intrinsic| &intrinsic.findings) {
        if !findings.contains(finding) {
            findings.push(finding.clone());
        }
    }
    let pages: Vec<_> = intrinsics.iter().map(|intrinsic| describe(intrinsic, sources)).collect();
    Ok((pages.join("\n"), findings))
}

/// Lays out one intrinsic.
fn describe(intrinsic: &Explanation, sources: &Sources) -> String {
    let mut page = match &intrinsic.function {
        Some(function) => format!("{};\n\n", function.prototype),
        None => format!("{} cannot be generated\n\n", intrinsic.name),
    };
    let mut fact = |label: &str, value: &str| {
        if !value.is_empty() {
            page += &format!("  {label:<18}{value}\n");
        }
    };
    fact("Full name", &intrinsic.name);
    fact("Parameter type", &intrinsic.parameter);
    if let Some(function) = &intrinsic.function {
        fact("Polymorphic name", function.polymorphic_name.as_deref().unwrap_or("none"));
        fact("Guard", function.guard);
        fact("Builtin", &function.builtin);
        fact("Siblings", &names(&function.siblings));
        fact("Overloads", &names(&function.overloads));
        function.remarks.iter().for_each(|remark| fact("Remark", remark));
    }
    for (level, Statement { text, span }) in intrinsic.statements.iter().enumerate() {
        let Position { line, column } = sources.position(*span);
        let place = format!("{text} at {}:{line}:{column}", sources.path(span.source));
        fact(if level == 0 { "Made by" } else { "" }, &place);
    }

    let Some(function) = &intrinsic.function else { return page };
    page += "\nTypes\n";
    for (index, slot) in function.arguments.iter().enumerate() {
        let label = slot.name.as_ref().map_or_else(|| format!("#{}", index + 1), |name| format!("${name}"));
        page += &describe_slot(&label, slot);
    }
    page += &describe_slot("result", &function.result);
    for (title, text) in [("Dag", Some(&function.dag)), ("Code generation", function.code.as_ref())] {
        page.extend(text.map(|text| format!("\n{title}\n  {}\n", text.replace('\n', "\n  "))));
    }
    page
}

/// Names, in lines that fit a terminal beside a label.
fn names(links: &[Link]) -> String {
    let longest = links.iter().map(|link| link.name.len()).max().unwrap_or(0);
    let lines = links.chunks((60 / (longest + 1)).max(1));
    let lines = lines.map(|line| line.iter().map(|link| link.name.as_str()).collect::<Vec<_>>().join(" "));
    lines.collect::<Vec<_>>().join(&format!("\n{:20}", ""))
}

fn describe_slot(label: &str, slot: &Slot) -> String {
    let lanes = slot.lanes.map(|lanes| format!("{} {lanes}", picture(lanes)));
    let immediate = slot.immediate.as_ref().map(|immediate| format!("takes {immediate}"));
    let details = lanes.iter().chain(&slot.derivation).chain(&immediate);
    let details: String = details.map(|line| format!("{:20}{line}\n", "")).collect();
    format!("  {label:<17} {}, from {}\n{details}", slot.c_type, slot.written)
}

/// One register's lanes, at four bits to a character.
fn picture(lanes: Lanes) -> String {
    let bits = if lanes.kind.is_some() { lanes.bits } else { 128 / lanes.count.max(1) };
    let lane = format!("{}|", "_".repeat((bits as usize / 4).clamp(2, 32) - 1));
    format!("|{}", lane.repeat(lanes.count.min(16) as usize))
}
