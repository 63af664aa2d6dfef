//! The bounds on a template. As with evaluation, none is measured with a clock.

/// Steps in one run, unless the command is given more. A step is one instruction, or 64 bytes that are made.
pub const STEPS: u64 = 10_000_000;
/// Bytes of output from one template, and from all of a project's together.
pub const OUTPUT_SIZE: usize = 64 << 20;
/// Bytes in one template.
pub const TEMPLATE_SIZE: usize = 1 << 20;
/// Templates in one project.
pub const TEMPLATES: usize = 50;
/// Operators in one tag, and `elif`s open at once. minijinja recurses once for each.
pub const CHAIN: usize = 200;
/// Blocks open at once, where a macro counts as 6 and an include as 10. A worker's stack must hold them all.
pub const RECURSION: usize = 200;
/// Lists and maps in one another.
pub const VALUE_DEPTH: usize = 50;
/// What a `namespace` costs. Each is kept until the run ends.
pub const NAMESPACE_STEPS: u64 = 100;
/// Errors that a template reports before it is stopped.
pub const ERRORS: usize = 100;
/// Warnings of a template that are kept. The rest are counted.
pub const WARNINGS: usize = 1_000;
/// Lines of output whose origins are kept.
pub const TRACED_LINES: usize = 100_000;
