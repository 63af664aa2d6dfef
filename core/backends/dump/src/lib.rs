//! All records as text and as JSON, in the bytes that `llvm-tblgen` gives.

mod detailed;
mod json;

use std::io::{self, Write};

use tdlab_backend::diagnostic::{Diagnostic, closest};
use tdlab_backend::order::{sort_by, sort_by_key};
use tdlab_backend::records::{Class, Def, Records, natural_order};
use tdlab_backend::source::{Sources, Span};
use tdlab_backend::{Backend, GenerateError, Input, Setting, SettingKind, Steers};

const CLASS: Setting = Setting {
    name: "class",
    label: "Class",
    help: "The class whose defs --print-enums lists",
    kind: SettingKind::Name,
    steers: Steers::Actions,
};

/// The actions that need no model.
#[derive(Default)]
pub struct Dump;

impl Backend for Dump {
    const NAME: &str = "dump";
    const SETTINGS: &[Setting] = &[CLASS];
    const ACTIONS: &[&str] =
        &["print-records", "print-detailed-records", "dump-json", "print-enums", "null-backend"];

    fn generate(
        &self,
        action: &str,
        input: Input<'_>,
        out: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>, GenerateError> {
        let mut output = Output { buffer: Vec::new(), out };
        match action {
            "print-records" => print_records(input.records, &mut output)?,
            "print-detailed-records" => detailed::print(input, input.globals(), &mut output)?,
            "dump-json" => json::print(input, &mut output)?,
            "print-enums" => print_enums(input, &mut output)?,
            "null-backend" => {}
            _ => return Err(GenerateError::UnknownAction),
        }
        output.out.write_all(&output.buffer)?;
        Ok(Vec::new())
    }
}

/// Text on its way out. A large target prints hundreds of megabytes, which are never held at once.
struct Output<'a> {
    buffer: Vec<u8>,
    out: &'a mut dyn Write,
}

impl Output<'_> {
    fn push(&mut self, text: impl AsRef<[u8]>) {
        self.buffer.extend_from_slice(text.as_ref());
    }

    /// Passes the text on if there is enough of it.
    fn drain(&mut self) -> io::Result<()> {
        if self.buffer.len() >= 1 << 16 {
            self.out.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(())
    }
}

fn sorted_classes(records: &Records) -> Vec<Class<'_>> {
    let mut classes: Vec<_> = records.classes().collect();
    sort_by_key(&mut classes, |class| records.names.bytes(records.class_data(class.id()).name));
    classes
}

fn sorted_defs(records: &Records) -> Vec<Def<'_>> {
    let mut defs: Vec<_> = records.defs().map(|def| (def.name_bytes(), def.id())).collect();
    sort_by_key(&mut defs, |&(name, _)| name);
    defs.into_iter().map(|(_, id)| records.def_at(id)).collect()
}

/// A def's own place, then those of the `defm`s that LLVM lists, outwards.
fn locations(def: Def<'_>) -> Vec<Span> {
    let mut spans: Vec<_> =
        def.records().origins.listed_defms(def.records().def_data(def.id()).origin).collect();
    spans.push(def.span());
    spans.reverse();
    spans
}

/// `File.td:12`, without the folder.
fn short_location(sources: &Sources, span: Span) -> String {
    let path = sources.path(span.source);
    format!("{}:{}", path.rsplit(['/', '\\']).next().unwrap_or(path), sources.llvm_line_number(span))
}

fn print_records(records: &Records, output: &mut Output) -> io::Result<()> {
    output.push("------------- Classes -----------------\n");
    for class in sorted_classes(records) {
        output.push("class ");
        records.write_class(&mut output.buffer, class.id());
        output.drain()?;
    }
    output.push("------------- Defs -----------------\n");
    for def in sorted_defs(records) {
        output.push("def ");
        records.write_def(&mut output.buffer, def.id());
        output.drain()?;
    }
    Ok(())
}

fn print_enums(Input { records, settings, .. }: Input<'_>, output: &mut Output) -> Result<(), GenerateError> {
    let Some(class) = settings.name(&CLASS) else {
        let message = "`--print-enums` needs `--class`, which names the class whose defs it lists";
        return Err(Diagnostic::error("unknown-class", Span::default(), message).into());
    };
    if records.class(class).is_none() {
        let meant =
            closest(class.as_bytes(), records.classes_by_name.keys().map(|&name| records.names.bytes(name)));
        let hint = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
        return Err(Diagnostic::error(
            "unknown-class",
            Span::default(),
            format!("`--class` names `{class}`, but there is no such class{hint}"),
        )
        .into());
    }
    let mut names: Vec<_> = records.defs_of(class).map(Def::name_bytes).collect();
    sort_by(&mut names, |left, right| natural_order(left, right));
    names.push(b"\n");
    output.push(names.join(&b", "[..]));
    Ok(())
}
