//! Encodings: the findings on the cases in tests/encodings, the way between words and assembly, and the views.

#[path = "../findings/mod.rs"]
mod findings;
#[path = "../llvm/mod.rs"]
mod llvm;
#[path = "../trials/mod.rs"]
mod trials;

mod checks;
mod codec;
mod real;
mod views;

fn small_machine() -> String {
    findings::read("examples/instructions/01-a-small-machine.td")
}
