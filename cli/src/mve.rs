//! `tdlab mve`, which explains MVE and CDE intrinsics one at a time.

use clap::Args;
use tdlab_core::mve::{Catalog, Explanation, Ir, Lanes, Link, Mve, Slot, Statement};
use tdlab_core::{Diagnostic, Position, Sources, Span};

use crate::{Failure, Outcome, output, report, source};

#[derive(Args)]
#[group(id = "mve")]
pub struct Command {
    /// The file that describes the intrinsics; `-` for standard input
    file: String,
    /// A full name, or a family or polymorphic name for all that share it [default: list every prototype]
    name: Option<String>,
    /// Print only the LLVM IR of a function that calls each [default name: all]
    #[arg(long, group = "part")]
    ir: bool,
    /// Print a FileCheck test of that IR, in the form of Clang's own [default name: all]
    #[arg(long, group = "part")]
    test: bool,
    /// Print the lines of the five generated files that concern each
    #[arg(long, group = "part", requires = "name")]
    only_mine: bool,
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

        let (intrinsics, findings) = match &self.name {
            Some(name) => find(catalog, name)?,
            None => (Vec::new(), catalog.findings()),
        };
        let each = |lay_out: &dyn Fn(&Explanation) -> String| {
            intrinsics.iter().map(lay_out).collect::<Vec<_>>().join("\n")
        };
        let all_ir = || match self.name {
            Some(_) => intrinsics.iter().map(ir_of).collect(),
            None => catalog.all_ir().collect::<Vec<_>>(),
        };
        let text = if self.ir {
            all_ir().iter().map(|ir| annotated_ir(ir, input.sources)).collect::<Vec<_>>().join("\n")
        } else if self.test {
            test(&all_ir())?
        } else if self.only_mine {
            each(&|intrinsic| excerpts(catalog, &intrinsic.name))
        } else if self.name.is_some() {
            each(&|intrinsic| describe(intrinsic, input.sources))
        } else {
            catalog.prototypes().map(|prototype| prototype + ";\n").collect()
        };
        report::print(catalog.assumption().as_slice(), input.sources);
        report::print(catalog.unchecked().as_slice(), input.sources);
        report::print(&findings, input.sources);
        // Names and prefixes come from the input, which must not send commands to the terminal.
        output::print(&text.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}"))?;
        if findings.iter().any(Diagnostic::is_error) { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// The intrinsics that `name` stands for, and what is wrong with them.
fn find(catalog: Catalog<'_>, name: &str) -> Outcome<(Vec<Explanation>, Vec<Diagnostic>)> {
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
    Ok((intrinsics, findings))
}

fn place(span: Span, sources: &Sources) -> String {
    let Position { line, column } = sources.position(span);
    format!("{}:{line}:{column}", sources.path(span.source))
}

/// An intrinsic's full name, with its IR or why there is none.
type NamedIr<'a> = (&'a str, Result<Ir, String>);

fn ir_of(intrinsic: &Explanation) -> NamedIr<'_> {
    let ir = match &intrinsic.function {
        Some(function) => function.ir.clone().ok_or_else(|| function.no_ir.clone().unwrap_or_default()),
        None => Err("it cannot be generated".into()),
    };
    (&intrinsic.name, ir)
}

/// The IR, with a comment before the lines that each node of the dag makes.
fn annotated_ir((name, ir): &NamedIr<'_>, sources: &Sources) -> String {
    let ir = match ir {
        Ok(ir) => ir,
        Err(reason) => return format!("; There is no IR for {name}: {reason}.\n"),
    };
    let mut text = format!("; {}\n", ir.call);
    for lines in ir.lines.chunk_by(|left, right| left.node == right.node) {
        if let Some(node) = &lines[0].node {
            text += &format!("  ; {} at {}\n", node.text, place(node.span, sources));
        }
        text.extend(lines.iter().flat_map(|line| [&line.text, "\n"]));
    }
    text
}

/// One test of all that have IR, with a comment on each of the others.
fn test(all: &[NamedIr<'_>]) -> Outcome<String> {
    let Some(first) = all.iter().find_map(|(_, ir)| ir.as_ref().ok()) else {
        let reason =
            all.iter().find_map(|(_, ir)| ir.as_ref().err()).map_or("no builtin is defined", |it| it);
        return Err(Failure::Message(format!("no test can be written: {reason}")));
    };
    let functions = all.iter().map(|(name, ir)| match ir {
        Ok(ir) => format!("\n{}", ir.test),
        Err(reason) => format!("\n// There is no IR for {name}: {reason}.\n"),
    });
    Ok(first.test_opening.clone() + &functions.collect::<String>())
}

fn excerpts(catalog: Catalog<'_>, name: &str) -> String {
    let mut text = String::new();
    for excerpt in catalog.excerpts(name) {
        text += &format!("{}{}\n", excerpt.file, if excerpt.lines.is_empty() { ": nothing" } else { "" });
        text.extend(excerpt.lines.iter().map(|line| format!("{:>6}  {}\n", line.number, line.text)));
    }
    if text.is_empty() { format!("{name} cannot be generated\n") } else { text }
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
        fact(if level == 0 { "Made by" } else { "" }, &format!("{text} at {}", place(*span, sources)));
    }

    let Some(function) = &intrinsic.function else { return page };
    page += "\nTypes\n";
    for (index, slot) in function.arguments.iter().enumerate() {
        let label = slot.name.as_ref().map_or_else(|| format!("#{}", index + 1), |name| format!("${name}"));
        page += &describe_slot(&label, slot);
    }
    page += &describe_slot("result", &function.result);
    let ir = annotated_ir(&ir_of(intrinsic), sources);
    let parts = [
        ("Dag", Some(&*function.dag)),
        ("LLVM IR", Some(ir.trim_end())),
        ("Code generation", function.code.as_deref()),
    ];
    for (title, text) in parts {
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
