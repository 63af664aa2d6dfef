//! Reads a file or standard input, up to the size that core accepts.

use std::fs::File;
use std::io::{self, Read};

use tdlab_core::{Options, limits};

use crate::{Failure, Outcome};

/// Reads one byte more than core accepts at the most, so that an endless file is refused, not read.
fn read_bounded(input: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let most = limits::FILE_SIZE as u64 + 1;
    let mut bytes = Vec::with_capacity(expected.min(most) as usize);
    input.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_file(path: &str) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_bounded(&file, file.metadata()?.len())
}

/// The name and the bytes of `file`, which is standard input if it is `-`.
pub fn read_input(file: &str) -> Outcome<(&str, Vec<u8>)> {
    let (name, text) = match file {
        "-" => (Options::STANDARD_INPUT, read_bounded(io::stdin(), 0)),
        _ => (file, read_file(file)),
    };
    Ok((name, text.map_err(|error| Failure::Message(format!("cannot read `{name}`: {error}")))?))
}
