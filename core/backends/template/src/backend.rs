//! Keeps the output and the findings of each of a project's templates up to date.

use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::source::{SourceId, Sources, Span};
use tdlab_backend::{Answer, Asked, Backend, Input, Requests, Sliced, Work, order};
use ts_rs::TS;

use crate::codes;
use crate::{Output, is_template, limits, output_name, parts_of, render};

/// A view shows so many bytes of an output.
const LONGEST_SHOWN: usize = 4 << 20;

/// The templates that are attached to the sources. Each is run, unless another includes or imports it.
#[derive(Default)]
pub struct Templates {
    /// In order of their paths.
    generators: Vec<SourceId>,
    /// Of as many of them as have been run.
    outputs: Vec<Output>,
}

#[derive(Serialize, TS)]
struct Outputs {
    /// None if there is no generator.
    chosen: Option<TemplateOutput>,
}

/// What a template has written, as far as a view shows it.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct TemplateOutput {
    /// The paths of all the generators.
    templates: Vec<String>,
    /// That of this one.
    template: String,
    /// What its output would be saved as.
    file_name: String,
    /// None if the template or the TableGen has an error.
    text: Option<String>,
    /// Whether there is more, which `outputText` gives.
    is_cut: bool,
    problems: Vec<Diagnostic>,
}

#[derive(Serialize, TS)]
struct LineOrigin {
    /// The line of a template.
    template: Span,
    def: Option<LineDef>,
}

#[derive(Serialize, TS)]
struct LineDef {
    name: String,
    /// The outermost `defm` that made it, or else its `def`.
    place: Span,
}

impl Backend for Templates {
    const NAME: &str = "output";
    const CODES: &str = include_str!("codes.md");

    fn requests<'a>(list: &mut impl Requests<Asked<'a, Self>>) {
        list.add("outputs", ["template"], |asked: &Asked<Self>, template: String| {
            Ok(Outputs { chosen: chosen(asked, &template) })
        });
        list.add("outputText", ["template"], |asked: &Asked<Self>, template: String| {
            Ok(output_of(asked, &template).and_then(|output| output.text.clone()))
        });
        list.add("outputLine", ["template", "line"], line);
    }

    fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        *self = Self { generators: generators(work.input.sources), outputs: Vec::new() };
        Ok(())
    }

    /// A template cannot pause, so an editor gets its turn between two.
    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        // After an error some records are missing, of which a template would only complain.
        if work.input.has_errors() || !work.input.is_complete() {
            return Ok(());
        }
        while let Some(&template) = self.generators.get(self.outputs.len()) {
            work.take_rest()?;
            let output = self.run(work.input, template);
            self.outputs.push(output);
        }
        Ok(())
    }

    fn findings(&self, _: Input<'_>, out: &mut Vec<Diagnostic>) {
        let start = out.len();
        for output in &self.outputs {
            // A mistake in a part is met by every generator that uses it.
            let new: Vec<_> =
                output.diagnostics.iter().filter(|it| !is_among(it, &out[start..])).cloned().collect();
            out.extend(new);
        }
    }
}

/// The templates that no other names, in order of their paths. Of those that only name one another, the
/// first is one too, so that the circle is reported.
fn generators(sources: &Sources) -> Vec<SourceId> {
    let all = sources.attachments().filter(|&source| is_template(sources.path(source)));
    let all = order::sorted(all, |&left, &right| sources.path(left).cmp(sources.path(right)));
    let mut parts = Map::<SourceId, Vec<SourceId>>::default();
    for &template in all.iter().take(limits::TEMPLATES) {
        let named = parts_of(sources, template).into_iter().filter_map(|path| sources.attached(&path));
        parts.insert(template, named.filter(|&part| part != template).collect());
    }
    let named: Set<_> = parts.values().flatten().copied().collect();
    let (mut reached, mut chosen) = (Set::default(), Set::default());
    for &template in all.iter().filter(|it| !named.contains(*it)).chain(&all) {
        let mut pending = Vec::from_iter(reached.insert(template).then_some(template));
        chosen.extend(pending.iter().copied());
        while let Some(next) = pending.pop() {
            pending.extend(parts.get(&next).into_iter().flatten().filter(|&&part| reached.insert(part)));
        }
    }
    all.into_iter().filter(|template| chosen.contains(template)).collect()
}

fn is_among(finding: &Diagnostic, known: &[Diagnostic]) -> bool {
    finding.is_error() && known.iter().any(|it| it.span == finding.span && it.message == finding.message)
}

impl Templates {
    fn run(&self, input: Input<'_>, template: SourceId) -> Output {
        let refused = |message| {
            Output::failed(Diagnostic::error(
                codes::LIMIT,
                Span { source: template, start: 0, end: 0 },
                message,
            ))
        };
        if self.outputs.len() >= limits::TEMPLATES {
            return refused(format!("this template is not run, since {} others are", limits::TEMPLATES));
        }
        let output = render(input, template, limits::STEPS);
        let size: usize = self.outputs.iter().chain([&output]).flat_map(|it| &it.text).map(String::len).sum();
        if size > limits::OUTPUT_SIZE {
            return refused(format!(
                "the templates' outputs are over {} MiB together",
                limits::OUTPUT_SIZE >> 20
            ));
        }
        output
    }
}

fn output_of<'a>(asked: &'a Asked<Templates>, path: &str) -> Option<&'a Output> {
    asked.outputs.get(asked.generators.iter().position(|&it| asked.input.sources.path(it) == path)?)
}

/// Of the generator at that path, or else of the first.
fn chosen(asked: &Asked<Templates>, path: &str) -> Option<TemplateOutput> {
    let templates: Vec<String> =
        asked.generators.iter().map(|&it| asked.input.sources.path(it).into()).collect();
    let template = templates.iter().find(|&it| it == path).or(templates.first())?.clone();
    let output = output_of(asked, &template);
    let whole = output.and_then(|output| output.text.as_deref());
    let text = whole.map(shown);
    Some(TemplateOutput {
        file_name: output_name(&template).into(),
        is_cut: text.map(str::len) != whole.map(str::len),
        text: text.map(String::from),
        problems: output.map(|output| output.diagnostics.clone()).unwrap_or_default(),
        templates,
        template,
    })
}

fn shown(text: &str) -> &str {
    let traced: usize = text.split_inclusive('\n').take(limits::TRACED_LINES).map(str::len).sum();
    let end = (0..=traced.min(LONGEST_SHOWN)).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// What made a line of the output, counted from 0.
fn line(asked: &Asked<Templates>, template: String, line: usize) -> Answer<Option<LineOrigin>> {
    let Input { records, sources, .. } = asked.input;
    Ok(output_of(asked, &template).and_then(|output| output.origins.get(line)).map(|origin| LineOrigin {
        template: sources.line(origin.template),
        def: origin.def.map(|def| records.def_at(def)).map(|def| LineDef {
            name: def.name().into(),
            place: def.defm_spans().last().copied().unwrap_or(def.span()),
        }),
    }))
}
