//! Where output goes. A file is replaced only by a whole, successful result.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, Write};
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
    // Through a link, its target is replaced and not the link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return produce(&mut File::options().write(true).open(path).map_err(failed)?);
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |draft: &Path| File::options().read(true).write(true).create_new(true).open(draft);
    let mut draft = tempfile::Builder::new().prefix(".tdlab-").make_in(folder, create).map_err(failed)?;
    let result = produce(draft.as_file_mut())?;
    if let Some(existing) = existing {
        if only_if_changed && is_same(draft.as_file_mut(), &target).unwrap_or(false) {
            return Ok(result);
        }
        draft.as_file().set_permissions(existing.permissions()).map_err(failed)?;
    }
    draft.persist(&target).map_err(|error| failed(error.error))?;
    Ok(result)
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
