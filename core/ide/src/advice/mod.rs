//! Rewords errors of evaluation by what the rest of the text shows, which the evaluator had not read or does not know.

mod defined_elsewhere;
mod mlir;

use tdlab_backend::Input;
use tdlab_base::diagnostic::Diagnostic;

pub(crate) fn reword(input: Input<'_>, error: &mut Diagnostic) {
    if error.unknown.is_some() {
        defined_elsewhere::reword(input, error);
    } else if error.code == "type-mismatch" {
        mlir::reword(input, error);
    }
}
