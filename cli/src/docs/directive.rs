//! Sphinx's directives, which reStructuredText and MyST write differently but read alike.

use tdlab_core::blocks::Markup;

use super::block::{Found, Languages};
use super::html;

/// The options with which an inclusion shows less than its file.
const SELECTIONS: [&str; 7] =
    ["lines", "start-after", "start-at", "start-line", "end-before", "end-at", "end-line"];

pub struct Directive<'a> {
    pub name: &'a str,
    pub argument: &'a str,
    pub options: Vec<(&'a str, &'a str)>,
    /// The lines after the options.
    pub content: &'a [&'a str],
    /// How many lines the options take.
    pub option_lines: usize,
}

impl<'a> Directive<'a> {
    /// `body` is the lines after the first, which start with any `:name: value`.
    pub fn new(name: &'a str, argument: &'a str, body: &'a [&'a str]) -> Self {
        let option =
            |line: &&'a str| line.trim().strip_prefix(':')?.split_once(':').filter(|it| !it.0.is_empty());
        let options: Vec<_> = body.iter().map_while(option).collect();
        let option_lines = options.len();
        Self { name, argument: argument.trim(), options, content: &body[option_lines..], option_lines }
    }

    fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|option| option.0 == name).map(|option| option.1.trim())
    }

    /// Its content as a block, where the directive is in line 1.
    pub fn code(&self) -> Found {
        let markup = Markup { text: self.content.join("\n"), ..Markup::default() };
        Found { line: 1, markup, text_line: 2 + self.option_lines, ..Found::default() }
    }

    /// Its blocks, where it is in line 1. None if its content is more of the document.
    pub fn blocks(&self, languages: &mut Languages<'_>) -> Option<Vec<Found>> {
        let file = |language: Option<&str>| {
            let is_part = SELECTIONS.into_iter().any(|name| self.option(name).is_some());
            language.filter(|it| languages.wants(it)).map(|_| self.code().including(self.argument, is_part))
        };
        Some(match self.name {
            "code-block" | "code" | "sourcecode" | "code-cell" => {
                Vec::from_iter(languages.wants(self.argument).then(|| self.code()))
            }
            "literalinclude" => Vec::from_iter(file(self.option("language").or(Some("")))),
            "include" => Vec::from_iter(file(self.option("code"))),
            "highlight" => {
                languages.default = self.argument.into();
                Vec::new()
            }
            "raw" if self.argument == "html" => {
                let found = html::blocks(&self.content.join("\n"), languages);
                found.into_iter().map(|it| it.moved(1 + self.option_lines, 0)).collect()
            }
            "raw" | "parsed-literal" => Vec::new(),
            _ => return None,
        })
    }
}
