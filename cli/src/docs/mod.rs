//! `tdlab test`, which evaluates the TableGen blocks of documents as the embedded playground would.

mod block;
mod directive;
mod extension;
mod html;
mod markdown;
mod page;
mod projects;
mod rst;
mod verdict;

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use clap::Args;
use tdlab_core::blocks::{TEMPLATE_COMMENT, check_options};

use crate::report::to_stderr;
use crate::{Failure, Outcome, output, source};
use block::{Found, Languages};
use page::Page;
use projects::Projects;
use verdict::Verdict;

#[derive(Args)]
pub struct Command {
    /// Markdown (.md), reStructuredText (.rst) or HTML (.html) files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    #[command(flatten)]
    source: source::Flags,
    /// Test the blocks that are marked with this language; may be repeated
    #[arg(long, value_name = "NAME", default_value = "tablegen")]
    blocks: Vec<String>,
    /// Options that every block has, such as `optional language=trunk`
    #[arg(long, value_name = "WORDS")]
    options: Option<String>,
    /// Fail on a warning that a block does not expect
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    skipped: usize,
}

impl Command {
    pub fn run(self) -> Outcome {
        let defaults = self.options.as_deref().unwrap_or("");
        check_options(defaults).map_err(Failure::Message)?;
        let mut tally = Tally::default();
        for path in &self.files {
            let (mut page, mut projects) = (Page::new(path), Projects::default());
            for mut block in self.read(path)? {
                let line = block.line;
                if block.markup.defaults.is_empty() {
                    block.markup.defaults = defaults.into();
                }
                let verdict = page.add(block).map_err(Into::into).and_then(|example| match example {
                    Some(example) => {
                        verdict::judge(&page, &example, &mut projects, &self.source, self.deny_warnings)
                    }
                    None => Ok(Verdict::Skipped),
                });
                match verdict {
                    Ok(Verdict::Passed) => tally.passed += 1,
                    Ok(Verdict::Skipped) => tally.skipped += 1,
                    Err(failure) => {
                        to_stderr(&failure.render(path, line));
                        tally.failed += 1;
                    }
                }
            }
        }
        let Tally { passed, failed, skipped } = tally;
        output::print(&format!("{passed} passed, {failed} failed, {skipped} skipped\n"))?;
        match (failed, passed + skipped) {
            (0, 0) => Err(Failure::Message(format!(
                "no block is marked `{}`; `--blocks NAME` tests those of another language",
                self.blocks.join("` or `")
            ))),
            (0, _) => Ok(()),
            _ => Err(Failure::Reported),
        }
    }

    fn read(&self, path: &str) -> Outcome<Vec<Found>> {
        let unread = |reason: String| Failure::Message(format!("cannot read `{path}`: {reason}"));
        let bytes = fs::read(path).map_err(|error| unread(error.to_string()))?;
        let text = block::text_of(bytes);
        let extension = Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
        let find = match extension.to_str() {
            Some("md" | "markdown" | "mdx") => markdown::blocks,
            Some("rst" | "rest") => rst::blocks,
            Some("html" | "htm") => |text: &str, languages: &mut Languages<'_>| html::blocks(text, languages),
            _ => return Err(unread("its name does not end in .md, .rst or .html".into())),
        };
        let marked = |wanted: &[String]| find(&text, &mut Languages { wanted, default: String::new() });
        let lines: HashSet<_> = marked(&self.blocks).iter().map(|found| found.line).collect();
        // A document may well show Jinja that has nothing to do with TableGen.
        let mut blocks = marked(&[&self.blocks[..], &["jinja".into()]].concat());
        blocks.retain(|it| {
            lines.contains(&it.line) || it.markup.text.trim_start().starts_with(TEMPLATE_COMMENT)
        });
        Ok(blocks)
    }
}
