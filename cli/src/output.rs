//! Where output goes. A file is written in place, and only once the result is whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use crate::{Failure, Outcome};

pub fn failure(path: &str, error: &io::Error) -> Failure {
    // A reader such as `head` has had enough, and wants no complaint.
    if error.kind() == io::ErrorKind::BrokenPipe {
        return Failure::Reported;
    }
    let what = if path == "-" { "standard output".into() } else { format!("`{path}`") };
    Failure::Message(format!("cannot write {what}: {error}"))
}

/// Prints text to standard output.
pub fn print(text: &str) -> Outcome {
    io::stdout().write_all(text.as_bytes()).map_err(|error| failure("-", &error))
}

/// Runs `produce` with a writer for `path`, which is standard output if it is `-`.
pub fn write<T>(
    path: &str,
    only_if_changed: bool,
    produce: impl FnOnce(&mut dyn Write) -> Outcome<T>,
) -> Outcome<T> {
    let failed = |error: io::Error| failure(path, &error);
    if path == "-" {
        let mut stdout = io::stdout().lock();
        let result = produce(&mut stdout)?;
        return stdout.flush().map(|()| result).map_err(failed);
    }
    let target = Path::new(path);
    if fs::metadata(target).is_ok_and(|existing| !existing.is_file()) {
        return produce(&mut File::options().write(true).open(target).map_err(failed)?);
    }
    // A sandboxed build may have no temporary folder.
    let beside = |_| tempfile::tempfile_in(Path::new(".").join(target).parent().unwrap_or(target));
    let mut draft = tempfile::tempfile().or_else(beside).map_err(failed)?;
    let result = produce(&mut draft)?;
    if !(only_if_changed && is_same(&mut draft, target).unwrap_or(false)) {
        publish(&mut draft, target).map_err(failed)?;
    }
    Ok(result)
}

/// Copies the draft into the file that `path` leads to. Renaming it there would replace a link, split
/// a hard link, and lose the file's owner and attributes.
fn publish(draft: &mut File, path: &Path) -> io::Result<()> {
    let is_new = !path.exists();
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    let old = file.metadata()?;
    let length = draft.metadata()?.len();
    let overlap = length.min(old.len());
    // What needs more room goes first, so that a full disk is met while the old text is whole.
    if let Err(error) = copy_range(draft, &mut file, overlap..length) {
        if is_new {
            fs::remove_file(fs::canonicalize(path)?)?;
        } else {
            file.set_len(old.len())?;
            file.set_modified(old.modified()?)?;
        }
        return Err(error);
    }
    copy_range(draft, &mut file, 0..overlap)?;
    file.set_len(length)
}

fn copy_range(from: &mut File, to: &mut File, range: Range<u64>) -> io::Result<()> {
    from.seek(SeekFrom::Start(range.start))?;
    to.seek(SeekFrom::Start(range.start))?;
    io::copy(&mut from.take(range.end - range.start), to).map(drop)
}

fn is_same(draft: &mut File, path: &Path) -> io::Result<bool> {
    draft.rewind()?;
    let (mut new, mut old) = (BufReader::new(draft), BufReader::new(File::open(path)?));
    loop {
        let (ours, theirs) = (new.fill_buf()?, old.fill_buf()?);
        let length = ours.len().min(theirs.len());
        if length == 0 || ours[..length] != theirs[..length] {
            return Ok(ours.is_empty() && theirs.is_empty());
        }
        new.consume(length);
        old.consume(length);
    }
}
