//! The small `.td` libraries that are built in, so that examples run with no LLVM installed.

/// Each library's path, as an `include` names it, and its text.
pub const LIBRARIES: &[(&str, &str)] = &[
    ("tdlab/assembly.td", include_str!("../library/assembly.td")),
    ("tdlab/isel.td", include_str!("../library/isel.td")),
    ("tdlab/legality.td", include_str!("../library/legality.td")),
    ("tdlab/machine.td", include_str!("../library/machine.td")),
    ("tdlab/mlir.td", include_str!("../library/mlir.td")),
    ("tdlab/mve.td", include_str!("../library/mve.td")),
    ("tdlab/processors.td", include_str!("../library/processors.td")),
    ("tdlab/registers.td", include_str!("../library/registers.td")),
    ("tdlab/sdnode.td", include_str!("../library/sdnode.td")),
    ("tdlab/target.td", include_str!("../library/target.td")),
];

pub fn find(path: &str) -> Option<&'static str> {
    LIBRARIES.iter().find(|(name, _)| *name == path).map(|(_, text)| *text)
}
