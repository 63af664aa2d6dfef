//! The one list of the backends that every project has.

use tdlab_backend::Registration;

/// The built-in backends, in the order of their findings.
pub const BACKENDS: &[Registration] = &[
    Registration::of::<tdlab_dump::Dump>(),
    #[cfg(feature = "full")]
    Registration::of::<tdlab_llvm::sdnode::SdNodes>(),
    #[cfg(feature = "full")]
    Registration::of::<tdlab_llvm::legality::Legality>(),
    #[cfg(feature = "full")]
    Registration::of::<tdlab_clang::mve::Mve>(),
    #[cfg(feature = "full")]
    Registration::of::<tdlab_mlir::ods::Mlir>(),
    #[cfg(feature = "full")]
    Registration::of::<tdlab_llvm::predicates::Predicates>(),
    #[cfg(feature = "full")]
    Registration::of::<tdlab_llvm::predicates::Overridden>(),
];
