//! The blocks of TableGen in a page of documentation: their options, hidden lines and order.
//!
//! The element and `tdlab test` each find the blocks in their own markup, and leave the rest to this
//! module, so that a page which passes works when it is live. `docs/reference/element.md` gives the rules.

mod excerpt;
mod options;

pub use excerpt::Excerpt;
pub use options::{Settings, TEMPLATE_COMMENT, Theme, check_options};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use options::Options;

/// A block as its page has it. Each source of options overrides those above it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(rename = "BlockMarkup")]
pub struct Markup {
    /// The options that the page gives to all its blocks.
    pub defaults: String,
    /// The words of its fence, among which may be those of other tools.
    pub fence: String,
    /// The names and values of its element's attributes.
    pub attributes: Vec<(String, String)>,
    /// Its content, with any lines of options at the top.
    pub text: String,
}

/// What a block's markup comes to.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
#[ts(rename = "BlockOutcome")]
pub enum Outcome {
    /// It is a fragment, which stays as it is.
    Skipped,
    /// It has an option that does not exist. Later blocks pass over it.
    Unreadable(String),
    /// It is part of the page's programs.
    Block(Box<Block>),
}

/// A block that can be evaluated, continued or included.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Block {
    /// The name of the file that holds `shown`.
    pub name: String,
    /// Whether the author gave that name, so that later blocks may include it.
    pub is_named: bool,
    /// Whether `shown` is a template, which is run on the records of the blocks that it continues.
    pub is_template: bool,
    /// The name of the file that holds `setup`.
    pub setup_name: String,
    /// The index of the block from which it goes on.
    pub continues: Option<usize>,
    /// The address of its text, if that is not in the page.
    pub src: Option<String>,
    /// The addresses of the files that it and later blocks may include.
    pub files: Vec<String>,
    /// The hidden lines that are evaluated first. There may be none.
    pub setup: Excerpt,
    /// The lines that a reader sees.
    pub shown: Excerpt,
    /// Whether it only serves other blocks.
    pub is_hidden: bool,
    /// How it is evaluated and shown, or the mistake that keeps it from being live.
    pub settings: Result<Settings, String>,
    #[serde(skip)]
    setup_option: Option<String>,
}

impl Block {
    /// Takes the text that was fetched from `src`, in place of the page's. It has no lines of options.
    pub fn use_fetched(&mut self, text: &str) {
        self.set_text(Excerpt::whole(text));
    }

    fn set_text(&mut self, text: Excerpt) {
        (self.setup, self.shown) = text.cut();
        if let Some(first) = &self.setup_option {
            self.setup = Excerpt { text: format!("{first}\n{}", self.setup.text), line: None, indent: 0 };
        }
    }
}

/// Reads the blocks of one page, in their order.
#[derive(Debug, Default)]
pub struct Reader {
    /// How many blocks have been given, of any outcome.
    count: usize,
    earlier: Vec<Earlier>,
}

/// A block that others may continue.
#[derive(Debug)]
struct Earlier {
    index: usize,
    name: String,
    /// Whether it is meant to fail, or is a template.
    is_passed_over: bool,
}

impl Reader {
    /// Reads the page's next block.
    pub fn read(&mut self, markup: &Markup) -> Outcome {
        let index = self.count;
        self.count += 1;
        let mut text = Excerpt::dedented(&markup.text);
        let options = match Options::read(markup, &mut text) {
            Ok(options) if options.has("skip") => return Outcome::Skipped,
            Ok(options) => options,
            Err(mistake) => return Outcome::Unreadable(mistake),
        };
        let given_name = options.filled("name");
        let name = given_name.map_or_else(|| format!("example-{}.td", self.earlier.len() + 1), String::from);
        let is_template = name.ends_with(".jinja");
        let has_records =
            !is_template || options.filled("setup").is_some() || text.clone().cut().0.line.is_some();
        let continued = options.get("continue").or((!has_records).then_some(""));
        let continues = continued.map(|name| self.continued(name)).transpose();
        self.earlier.push(Earlier {
            index,
            name: name.clone(),
            is_passed_over: is_template || options.has("error"),
        });

        let mut block = Block {
            setup_name: format!("setup-{name}{}", if is_template { ".td" } else { "" }),
            is_template,
            name,
            is_named: given_name.is_some(),
            continues: continues.clone().unwrap_or(None),
            src: options.filled("src").map(String::from),
            files: options.list("files").unwrap_or_default(),
            setup: Excerpt::default(),
            shown: Excerpt::default(),
            is_hidden: options.has("hidden"),
            settings: continues.and_then(|_| options.settings()),
            setup_option: options.filled("setup").map(String::from),
        };
        block.set_text(text);
        Outcome::Block(Box::new(block))
    }

    /// The index of the last block of this name or, if it is empty, the last of TableGen that is meant to work.
    fn continued(&self, name: &str) -> Result<usize, String> {
        let mut earlier = self.earlier.iter();
        let found = if name.is_empty() {
            earlier.rfind(|it| !it.is_passed_over).ok_or("there is no earlier block to continue from")?
        } else {
            earlier.rfind(|it| it.name == name).ok_or(format!("no earlier block has the name `{name}`"))?
        };
        Ok(found.index)
    }
}
