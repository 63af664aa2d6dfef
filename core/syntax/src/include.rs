//! Finding, entering and leaving files.

use super::lexer::Lexer;
use super::reader::Place;
use super::stream::{Interruption, Stream};
use super::token::{Token, Word};
use tdlab_base::diagnostic::{Diagnostic, abridge, has_too_many_errors, too_many_errors};
use tdlab_base::names::Names;
use tdlab_base::source::{Contents, Encoding, File, FileId, Span};
use tdlab_base::{library, limits};

/// The `include`s that are read ahead of one that waits for its file.
const MOST_AHEAD: usize = 64;

impl Stream<'_> {
    /// The file at `path`, which may not exist; none if that is not known yet.
    fn load(&mut self, path: &str) -> Option<FileId> {
        let file =
            self.sources.known(path).or_else(|| Some(self.sources.store(File::read(self.files, path)?)));
        if file.is_none() {
            self.interruption = Some(Interruption::Needs { path: path.into(), ahead: self.includes_ahead() });
        }
        file
    }

    /// The names in the `include`s that come next, with nothing between that might skip them.
    #[cold]
    fn includes_ahead(&mut self) -> Vec<String> {
        let (Place { source, offset, .. }, ignored) = (self.reader.cursor.place, &mut Vec::new());
        let mut lexer = Lexer::new(&self.text, source, offset as usize, ignored);
        let mut next = |names: &mut Names| {
            lexer.skip_trivia(true);
            if lexer.is_at_end() { Token::End } else { lexer.token(names) }
        };
        let mut ahead = Vec::new();
        while ahead.len() < MOST_AHEAD
            && next(self.names) == Token::Keyword(Word::Include)
            && let Token::String(name) = next(self.names)
        {
            ahead.push(self.names.text(name).into_owned());
        }
        ahead
    }

    #[inline(never)]
    pub(super) fn open_root(&mut self) {
        let Some(file) = self.load(&self.options.root) else { return };
        self.enter(file, None, false);
        if !self.sources.file(file).exists {
            self.stop(Diagnostic::error(
                "missing-file",
                Span::default(),
                format!("there is no file `{}`", self.options.root),
            ));
        }
    }

    #[inline(never)]
    pub(super) fn include(&mut self, keyword: Span) {
        let (token, span) = self.lex();
        let Token::String(name) = token else {
            if token != Token::Invalid {
                let error =
                    Diagnostic::error("syntax", span, "expected a file's name in quotes after `include`");
                self.diagnostics
                    .push(error.with_note(keyword, "`include` is a keyword, and cannot be a name"));
            }
            return self.leave_gap(span);
        };
        let name = self.names.text(name).into_owned();
        // A built-in library comes first, so that a page never waits on a request for one.
        if let Some(text) = library::find(&name) {
            let file = self.sources.known(&name).filter(|&file| self.sources.file(file).exists);
            let file = file.unwrap_or_else(|| self.sources.store(File::new(&name, Some(text.into()))));
            return self.enter(file, Some(span), true);
        }
        for path in self.options.paths_of(&name) {
            let Some(file) = self.load(&path) else { return };
            if self.sources.file(file).exists {
                return self.enter(file, Some(span), false);
            }
            self.reader.misses.push(file);
        }
        let error = Diagnostic::error("missing-file", span, format!("cannot find `{}`", abridge(&name)));
        self.diagnostics.push(error.with_help(match &self.options.include_dirs[..] {
            [] => "an include is sought in the working folder and the include folders (`-I`), not beside this file".into(),
            folders => format!("it was sought in the working folder and in {}", abridge(&folders.join(", "))),
        }));
        self.leave_gap(span);
    }

    fn leave_gap(&mut self, span: Span) {
        self.reader.cursor.has_gap = true;
        if has_too_many_errors(self.diagnostics) {
            self.stop(too_many_errors(span));
        }
    }

    fn enter(&mut self, file: FileId, directive: Option<Span>, is_built_in: bool) {
        let includer = self.reader.cursor.place;
        let include_depth = directive.map_or(0, |_| includer.include_depth + 1);
        let source = self.sources.begin_reading(file, directive);
        self.reader.resumptions.push(directive.map(|_| includer));
        self.reader.cursor.place = Place { source, include_depth, is_built_in, ..Place::default() };
        self.text = Contents::default();

        let start = Span { source, start: 0, end: 0 };
        if let Some(encoding) = self.sources.file(file).encoding {
            let what =
                if encoding == Encoding::Utf16 { "is UTF-16" } else { "begins with a byte-order mark" };
            let warning = Diagnostic::warning(
                "encoding",
                start,
                format!("this file {what}, which llvm-tblgen would refuse"),
            );
            self.diagnostics.push(warning.with_help("save it as UTF-8 without a byte-order mark"));
        }
        if let Some(message) = self.excess(file, include_depth) {
            self.stop(Diagnostic::error("limit", directive.unwrap_or(start), message));
        }
    }

    /// The limit that entering `file` has passed.
    fn excess(&self, file: FileId, depth: u32) -> Option<String> {
        Some(if depth > limits::INCLUDE_DEPTH {
            let outer = |span: &Span| self.sources.included_at(span.source);
            let mut includers =
                std::iter::successors(self.sources.included_at(self.reader.cursor.place.source), outer);
            let is_cycle = includers.any(|span| self.sources.file_of(span.source) == file);
            let cause = if is_cycle { "this file includes itself, and " } else { "" };
            format!("{cause}includes may nest at most {} deep", limits::INCLUDE_DEPTH)
        } else if self.sources.file(file).is_too_large() {
            format!("a file may have at most {} MiB", limits::FILE_SIZE >> 20)
        } else if self.reader.resumptions.len() > limits::INCLUDES {
            format!("at most {} includes are followed", limits::INCLUDES)
        } else if self.reader.cursor.finished_bytes > limits::INCLUDED_SIZE {
            format!("included files may have at most {} MiB in all", limits::INCLUDED_SIZE >> 20)
        } else {
            return None;
        })
    }

    /// At the end of a file, returns to its includer if it has one.
    #[inline(never)]
    pub(super) fn leave_file(&mut self) -> bool {
        let Place { source, offset, .. } = self.reader.cursor.place;
        if let Some(error) = self.reader.unclosed_condition() {
            let span = error.span;
            self.diagnostics
                .push(error.with_note(Span { source, start: offset, end: offset }, "the file ends here"));
            self.leave_gap(span);
        }
        let Some(includer) = self.reader.resumptions[source.0 as usize] else { return false };
        self.reader.cursor.finished_bytes += offset as usize;
        self.reader.cursor.place = includer;
        self.text = Contents::default();
        true
    }
}
