//! The one list of the backends that every project has.

use tdlab_backend::{Backend, Registration};

/// Is shown the type of each built-in backend, for what a [`Registration`] cannot hold.
pub trait BackendVisitor {
    /// Takes the next.
    fn visit<B: Backend>(&mut self);
}

macro_rules! register {
    ($($(#[$condition:meta])* $backend:ty,)*) => {
        /// The built-in backends, in the order of their findings.
        pub const BACKENDS: &[Registration] = &[$($(#[$condition])* Registration::of::<$backend>()),*];

        /// Shows `visitor` each of [`BACKENDS`].
        #[allow(unused_variables)]
        pub fn visit_backends(visitor: &mut impl BackendVisitor) {
            $($(#[$condition])* visitor.visit::<$backend>();)*
        }
    };
}

register! {
    #[cfg(feature = "full")]
    tdlab_dump::Dump,
    #[cfg(feature = "full")]
    tdlab_llvm::registers::Registers,
    #[cfg(feature = "full")]
    tdlab_llvm::instr_info::InstrInfo,
    #[cfg(feature = "full")]
    tdlab_llvm::assembly::Assembly,
    #[cfg(feature = "full")]
    tdlab_llvm::sdnode::SdNodes,
    #[cfg(feature = "full")]
    tdlab_llvm::encodings::Encodings,
    #[cfg(feature = "full")]
    tdlab_llvm::scheduling::Scheduling,
    #[cfg(feature = "full")]
    tdlab_llvm::cards::Instructions,
    #[cfg(feature = "full")]
    tdlab_llvm::legality::Legality,
    #[cfg(feature = "full")]
    tdlab_clang::mve::Mve,
    #[cfg(feature = "full")]
    tdlab_mlir::ods::Mlir,
    #[cfg(feature = "full")]
    tdlab_llvm::predicates::Predicates,
    #[cfg(feature = "full")]
    tdlab_llvm::predicates::Overridden,
    #[cfg(feature = "full")]
    tdlab_template::Templates,
}
