//! What Clang's backends read: the intrinsics of Arm MVE and CDE.

pub mod mve;
