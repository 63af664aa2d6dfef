//! Rewords errors of evaluation by what the rest of the text shows, which the evaluator had not read or does not know.

mod defined_elsewhere;
mod mlir;

use tdlab_backend::Input;
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::source::Span;

pub(crate) fn reword(input: Input<'_>, error: &mut Diagnostic) {
    if error.unknown.is_some() {
        defined_elsewhere::reword(input, error);
    } else if error.code == "type-mismatch" {
        mlir::reword(input, error);
    } else if is_semicolon_after_brace(input, error) {
        // The `}` may be a stray one, or the `;` may have been put on its wrong side.
        error.fix = None;
        error.help = Some("a `;` ends each item, before the `}` of the body; none follows that".into());
    }
}

/// Whether the `;` that an error misses stands just after the next `}`.
fn is_semicolon_after_brace(Input { sources, .. }: Input<'_>, error: &Diagnostic) -> bool {
    error.fix.as_ref().filter(|fix| error.code == "syntax" && fix.replacement == ";").is_some_and(|fix| {
        let rest = sources.slice(Span { end: sources.line(fix.span).end, ..fix.span });
        rest.trim_ascii_start().starts_with(b"};")
    })
}
