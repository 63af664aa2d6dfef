//! Text in the making, spaced as MLIR's printers space it, and watched for what its parsers would misread.

use serde::Serialize;
use ts_rs::TS;

use crate::ods::format::tree::Element;

/// A part of a sample.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MlirPiece")]
pub struct Piece {
    pub text: String,
    /// The byte of the format at which the element that prints it starts.
    pub offset: Option<usize>,
}

/// What a parser takes if it comes next, whether or not it was meant for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Greed {
    Literal(String),
    Value,
    Type,
    Attribute,
}

impl Greed {
    pub fn of(literal: &str) -> Self {
        Self::Literal(literal.into())
    }

    fn takes(&self, text: &str, is_type: bool) -> bool {
        match self {
            Self::Literal(it) if it.starts_with(char::is_alphabetic) => text == it,
            Self::Literal(it) => text.starts_with(it),
            Self::Value => text.starts_with('%'),
            Self::Type => is_type || text.starts_with('('),
            Self::Attribute => {
                is_type || text.starts_with(|c: char| c.is_ascii_digit() || "([{\"@#-".contains(c))
            }
        }
    }
}

pub struct Line {
    pub pieces: Vec<Piece>,
    pub doubts: Vec<String>,
    wants_space: bool,
    is_after_punctuation: bool,
    greeds: Vec<Greed>,
}

impl Line {
    pub fn new(start: String) -> Self {
        Self {
            pieces: vec![Piece { text: start, offset: None }],
            doubts: Vec::new(),
            wants_space: true,
            is_after_punctuation: false,
            greeds: Vec::new(),
        }
    }

    pub fn text(&self) -> String {
        self.pieces.iter().map(|piece| &*piece.text).collect()
    }

    pub fn doubt(&mut self, doubt: impl Into<String>) {
        let doubt = doubt.into();
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    pub fn beware(&mut self, greed: Greed) {
        self.greeds.push(greed);
    }

    pub fn literal(&mut self, text: &str, element: &Element<'_>) {
        let hugging = if self.is_after_punctuation { ">)}]," } else { "<>(){}[]," };
        let is_among = |marks: &str| text.len() == 1 && marks.contains(text);
        self.push(self.wants_space && !is_among(hugging), text, false, element);
        self.wants_space = !is_among("<({[");
        self.is_after_punctuation = !text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    }

    /// One of the three literals that steer spaces.
    pub fn space(&mut self, element: &Element<'_>) {
        let text = match element.text {
            "` `" => " ",
            "``" => "",
            _ => "\n",
        };
        self.pieces.extend((!text.is_empty()).then(|| Piece { text: text.into(), offset: None }));
        (self.wants_space, self.is_after_punctuation) = (false, true);
    }

    pub fn value(&mut self, text: &str, element: &Element<'_>) {
        self.word(text, false, element);
    }

    pub fn types(&mut self, text: &str, element: &Element<'_>) {
        self.word(text, true, element);
    }

    /// What has a space before it, whatever precedes it.
    pub fn spaced(&mut self, text: &str, element: &Element<'_>) {
        self.wants_space = true;
        self.value(text, element);
    }

    fn word(&mut self, text: &str, is_type: bool, element: &Element<'_>) {
        if !text.is_empty() {
            self.push(self.wants_space || !self.is_after_punctuation, text, is_type, element);
            (self.wants_space, self.is_after_punctuation) = (true, false);
        }
    }

    fn push(&mut self, is_spaced: bool, text: &str, is_type: bool, element: &Element<'_>) {
        if std::mem::take(&mut self.greeds).iter().any(|greed| greed.takes(text, is_type)) {
            self.doubt(format!("the parser would take `{text}` for a part of what comes before it"));
        }
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let would_join = text.starts_with(|c| is_word(c) || c == '-')
            && self.pieces.last().is_some_and(|last| last.text.ends_with(is_word));
        if is_spaced || would_join {
            self.pieces.push(Piece { text: " ".into(), offset: None });
        }
        self.pieces.push(Piece { text: text.into(), offset: Some(element.range.start) });
    }
}
