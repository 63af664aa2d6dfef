//! A format as a tree, with the bytes of each part.

use std::ops::Range;

use tdlab_backend::intern::Set;

pub struct Element<'a> {
    pub kind: Kind<'a>,
    pub range: Range<usize>,
    /// Its text.
    pub text: &'a str,
    /// Whether `^` follows it in an optional group.
    pub is_anchor: bool,
}

pub enum Kind<'a> {
    /// A keyword or punctuation, without its backticks.
    Literal(&'a str),
    /// A literal that only steers the printer's spaces.
    Space,
    /// C++ in double quotes.
    Code,
    /// Without its `$`.
    Variable(&'a str),
    Directive(Directive, Vec<Element<'a>>),
    /// `(then) : (otherwise)?`
    Group {
        then: Vec<Element<'a>>,
        otherwise: Vec<Element<'a>>,
    },
    /// The clauses of an `oilist`, each of which starts with a literal.
    Clauses(Vec<Vec<Element<'a>>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    AttrDict,
    AttrDictWithKeyword,
    PropDict,
    Operands,
    Results,
    Regions,
    Successors,
    Params,
    Type,
    FunctionalType,
    Qualified,
    Ref,
    Custom,
    Struct,
    Oilist,
}

/// Each directive's name, and the least and the most arguments that it takes.
pub const DIRECTIVES: &[(&str, Directive, usize, usize)] = &[
    ("attr-dict", Directive::AttrDict, 0, 0),
    ("attr-dict-with-keyword", Directive::AttrDictWithKeyword, 0, 0),
    ("prop-dict", Directive::PropDict, 0, 0),
    ("operands", Directive::Operands, 0, 0),
    ("results", Directive::Results, 0, 0),
    ("regions", Directive::Regions, 0, 0),
    ("successors", Directive::Successors, 0, 0),
    ("params", Directive::Params, 0, 0),
    ("type", Directive::Type, 1, 1),
    ("functional-type", Directive::FunctionalType, 2, 2),
    ("qualified", Directive::Qualified, 1, 1),
    ("ref", Directive::Ref, 1, 1),
    ("custom", Directive::Custom, 1, usize::MAX),
    ("struct", Directive::Struct, 1, usize::MAX),
    ("oilist", Directive::Oilist, 1, usize::MAX),
];

impl<'a> Element<'a> {
    pub fn is(&self, wanted: Directive) -> bool {
        matches!(self.kind, Kind::Directive(directive, _) if directive == wanted)
    }

    pub fn literal(&self) -> Option<&'a str> {
        if let Kind::Literal(text) = self.kind { Some(text) } else { None }
    }

    pub fn is_space(&self) -> bool {
        matches!(self.kind, Kind::Space)
    }

    /// A directive's arguments.
    pub fn arguments(&self) -> &[Element<'a>] {
        if let Kind::Directive(_, arguments) = &self.kind { arguments } else { &[] }
    }

    /// What it is but for `qualified`, which changes only how that is printed.
    pub fn bare(&self) -> &Self {
        match self.arguments() {
            [inner] if self.is(Directive::Qualified) => inner.bare(),
            _ => self,
        }
    }

    /// The `Name` of a `custom<Name>(...)`.
    pub fn custom_name(&self) -> Option<&'a str> {
        self.text.split(['<', '>']).nth(1).filter(|_| self.is(Directive::Custom)).map(str::trim)
    }

    /// The elements in order, with each group and `oilist` replaced by what it holds.
    pub fn leaves(elements: &[Self]) -> Vec<&Self> {
        let mut leaves = Vec::new();
        for element in elements {
            match &element.kind {
                Kind::Group { then, otherwise } => {
                    leaves.extend([then, otherwise].into_iter().flat_map(|it| Self::leaves(it)));
                }
                Kind::Clauses(clauses) => leaves.extend(clauses.iter().flat_map(|it| Self::leaves(it))),
                _ => leaves.push(element),
            }
        }
        leaves
    }

    /// Of some names, those that this variable could take without repeating another element of its `format`.
    pub fn unused<'b>(&self, format: &[Element<'_>], names: impl Iterator<Item = &'b str>) -> Vec<&'b str> {
        let leaves = Element::leaves(format);
        let Some(own) = leaves.iter().find(|leaf| leaf.range.contains(&self.range.start)) else {
            return names.collect();
        };
        let [start, end] = [self.range.start, self.range.end].map(|at| at - own.range.start);
        let (before, after) = (&own.text[..start], &own.text[end..]);
        let taken = leaves.iter().filter_map(|it| it.text.strip_prefix(before)?.strip_suffix(after));
        let taken: Set<_> = taken.filter_map(|variable| variable.strip_prefix('$')).collect();
        names.filter(|name| !taken.contains(name)).collect()
    }

    /// Its name in a message: a variable whole, and a directive without its arguments.
    pub fn name(&self) -> String {
        match self.kind {
            Kind::Literal(_) | Kind::Space => "a literal".into(),
            Kind::Code => "a string".into(),
            Kind::Group { .. } => "an optional group".into(),
            _ => format!("`{}`", self.text.split(['(', '<']).next().unwrap_or_default().trim_end()),
        }
    }
}
