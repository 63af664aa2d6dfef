//! The entry point of a target.

/// Under `cargo fuzz`, hands `$check` to libFuzzer. In a plain build, runs it on the files named.
#[macro_export]
macro_rules! target {
    ($check:path) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|data: &[u8]| $check(data));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(|data| $check(&data)))
        }
    };
}
