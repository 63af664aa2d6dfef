//! `--print-detailed-records`, without the statistics of LLVM's allocator that end it there.

use std::io;

use super::{Output, locations, short_location, sorted_classes, sorted_defs};
use tdlab_backend::Input;
use tdlab_backend::names::Symbol;
use tdlab_backend::order::sort_by_key;
use tdlab_backend::records::{ClassList, Layout, Origin, Value};
use tdlab_backend::source::Span;

pub(super) fn print(
    input: Input<'_>,
    mut globals: Vec<(Symbol, Value)>,
    output: &mut Output,
) -> io::Result<()> {
    let records = input.records;
    output.push(format!("DETAILED RECORDS for file {}\n", input.options.root_as_given()));
    heading(output, "Global Variables", globals.len());
    output.push("\n");
    sort_by_key(&mut globals, |&(name, _)| records.names.bytes(name));
    for (name, value) in globals {
        output.push(records.names.bytes(name));
        output.push(" = ");
        records.write_value(&mut output.buffer, value);
        output.push("\n");
        output.drain()?;
    }

    heading(output, "Classes", records.classes().len());
    for class in sorted_classes(records) {
        let data = records.class_data(class.id());
        output.push(format!("\n{}", class.name()));
        end_line(input, output, data.span);
        output.push(if data.parameters.is_empty() {
            "  Template args: (none)\n"
        } else {
            "  Template args:\n"
        });
        for parameter in data.parameters.iter() {
            output.push("    ");
            records.write_parameter(&mut output.buffer, parameter);
            end_line(input, output, parameter.span);
        }
        superclasses(input, output, data.body.parents);
        output.push(if data.parameters.is_empty() && data.body.values.is_empty() {
            "  Fields: (none)\n"
        } else {
            "  Fields:\n"
        });
        fields(input, output, data.body.layout, &data.body.values, data.body.origin)?;
    }

    heading(output, "Records", records.def_count());
    for def in sorted_defs(records) {
        let (data, values) = (records.def_data(def.id()), records.values_of_def(def.id()));
        output.push("\n");
        output.push(if def.name_bytes().is_empty() { b"\"\"" } else { def.name_bytes() });
        end_line(input, output, data.span);
        if let spans @ [_, _, ..] = &locations(def)[..] {
            output.push("  Defm sequence:");
            spans
                .iter()
                .rev()
                .for_each(|&span| output.push(format!(" |{}|", short_location(input.sources, span))));
            output.push("\n");
        }
        superclasses(input, output, data.parents);
        output.push(if values.is_empty() { "  Fields: (none)\n" } else { "  Fields:\n" });
        fields(input, output, data.layout, values, data.origin)?;
    }
    Ok(())
}

fn heading(output: &mut Output, title: &str, count: usize) {
    output.push(format!("\n{0} {title} ({count}) {0}\n", "-".repeat(20)));
}

fn end_line(input: Input<'_>, output: &mut Output, span: Span) {
    output.push(format!("  |{}|\n", short_location(input.sources, span)));
}

/// Those that are not direct parents stand in parentheses.
fn superclasses(Input { records, .. }: Input<'_>, output: &mut Output, parents: ClassList) {
    output.push(if parents == ClassList::default() { "  Superclasses: (none)" } else { "  Superclasses:" });
    records.each_superclass(parents, &mut |class| {
        let name = records.class_at(class).name();
        output.push(if records.classes_in(parents).contains(&class) {
            format!(" {name}")
        } else {
            format!(" ({name})")
        });
    });
    output.push("\n");
}

fn fields(
    input: Input<'_>,
    output: &mut Output,
    layout: Layout,
    values: &[Value],
    origin: Origin,
) -> io::Result<()> {
    for (&field, &value) in input.records.layouts.fields(layout).iter().zip(values) {
        output.push("    ");
        input.records.write_field(&mut output.buffer, field, value);
        end_line(
            input,
            output,
            input.records.declaration(origin, field.name, true).map(|(span, _)| span).unwrap_or_default(),
        );
    }
    output.drain()
}
