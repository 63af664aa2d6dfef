//! What builds pass to LLVM's three programs besides an input, an action and an output.

pub mod phases;
pub mod response;

/// The switches that steer only LLVM's own debugging, or an action that tdlab lacks.
const IDLE_SWITCHES: &str = "asmformat-error-is-fatal debug-counter-break-on-last disable-symbolication \
    gicombiner-debug-cxxpreds gicombiner-debug-typeinfer gicombiner-stop-after-parse \
    ignore-fully-defined-operands ignore-non-decodable-operands instr-info-expand-mi-operand-info \
    instrument-coverage instrument-gisel-coverage omit-comments optimize-match-table print-all-options \
    print-debug-counter print-debug-counter-queries print-options register-info-debug sort-timers \
    specialize-decoders-per-bitwidth stats stats-json track-memory use-fn-table-in-decode-to-mcinst \
    warn-on-skipped-patterns";
/// The same, with a value.
const IDLE_OPTIONS: &str = "asmparsernum asmwriternum attrdefs-dialect bind-dialect bytecode-dialect \
    clang-component combiners crash-diagnostics-dir debug-counter dialect-extension dialect-opclass-base \
    directives-dialect gisel-coverage-file intrinsic-prefix llvmir-intrinsics-access-group-regexp \
    llvmir-intrinsics-alias-analysis-regexp llvmir-intrinsics-filter match-prefix name op-shard-count prefix \
    rng-seed suppress-per-hwmode-duplicates typedefs-dialect";

/// If LLVM has this flag and it changes nothing that tdlab writes: whether the next word is its value.
pub fn idle_flag(flag: &str) -> Option<bool> {
    let name = flag.split('=').next()?;
    let is_in = |names: &str| names.split(' ').any(|each| each == name);
    let has_value = is_in(IDLE_OPTIONS);
    (has_value || is_in(IDLE_SWITCHES)).then_some(has_value && name == flag)
}
