//! The trait that a backend implements.

use std::io::{self, Write};

use tdlab_base::diagnostic::Diagnostic;
use tdlab_records::Def;

use crate::{Asked, Companion, Input, Requests, Setting, Sliced, Thread, Work};

/// Reads records into a model, checks it, and writes it out.
///
/// A project calls [`read`](Self::read) and then [`check`](Self::check) when something is first asked
/// after a change. Either is called again for as long as it pauses, so it should do its slow work through
/// [`PerDef`](crate::PerDef) or [`Cursor`](crate::Cursor), which go on where they stopped.
pub trait Backend: Default + 'static {
    /// One word for it, which is also the id of its view if it has one.
    const NAME: &'static str;
    /// What it cannot read from the records. The command's flags and the API's options derive from these.
    const SETTINGS: &'static [Setting] = &[];
    /// Markdown that explains each code of its findings, under a heading `## code`.
    const CODES: &'static str = "";
    /// What it can write, as `llvm-tblgen` would spell the flags but without the dash.
    const ACTIONS: &'static [&'static str] = &[];
    /// Names of classes or fields, of which a program has at least one if it has any finding but a hint.
    /// An embedded block that has none of them does not fetch the backends.
    const CUES: &'static [&'static str] = &[];
    /// [`Thread::ANY`] lets a backend that is `Send` be checked beside the others, on another core.
    const THREAD: Thread<Self> = Thread::CALLER;

    /// Lists the questions that its view, an editor or a script can put to it.
    fn requests<'a>(_list: &mut impl Requests<Asked<'a, Self>>) {}

    /// Names a header that its checks need evaluated apart from the project; [`Input::companion`] then has it.
    fn companion(_input: Input<'_>) -> Option<Companion> {
        None
    }

    /// Brings up to date what its actions need.
    fn read(&mut self, _work: &mut Work<'_>) -> Sliced {
        Ok(())
    }

    /// Brings up to date what only its findings and views need, which a build does not pay for.
    fn check(&mut self, _work: &mut Work<'_>) -> Sliced {
        Ok(())
    }

    /// Adds its findings. An error is what LLVM's own tools would refuse or abort on; what they build,
    /// but is wrong, is a warning.
    fn findings(&self, _input: Input<'_>, _out: &mut Vec<Diagnostic>) {}

    /// Adds what it can tell of a few defs that an edit has made, while those after them are still to be evaluated.
    /// It is as its last check left it, and may take the rest of the project to be as it was then.
    fn early_findings(&self, _input: Input<'_>, _defs: &[Def<'_>], _out: &mut Vec<Diagnostic>) {}

    /// Carries out one of its actions and gives any warnings. If it refuses, it has written nothing.
    fn generate(
        &self,
        _action: &str,
        _input: Input<'_>,
        _out: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>, GenerateError> {
        Err(GenerateError::UnknownAction)
    }
}

/// Why an action gave no output.
#[derive(Debug)]
#[non_exhaustive]
pub enum GenerateError {
    /// There is no action of that name.
    UnknownAction,
    /// The input has errors, or is not what the action needs.
    Refused(Vec<Diagnostic>),
    /// The output could not be written.
    Io(io::Error),
}

impl From<io::Error> for GenerateError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Diagnostic> for GenerateError {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(vec![error])
    }
}
