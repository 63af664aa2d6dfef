//! A dialect's own type or attribute, written by its format with as few parameters as that allows.

use std::rc::Rc;

use tdlab_backend::records::{Def, Records, ValueRef};

use super::attribute::{attribute, enum_case, is_built_in};
use super::expression::bare_cpp;
use super::predicate::Test;
use super::ty::{Other, Ty, candidates};
use crate::ods::format::parse::parse;
use crate::ods::format::tree::{Directive, Element, Kind};
use crate::ods::model::{Parameter, Parametric, elements, is_set};
use crate::ods::sample::line::{Greed, Line, Piece};
use crate::ods::sample::{hole, is_keyword};

/// Attributes inside one another that are written out.
pub const DEEPEST: usize = 3;
/// The parameters of one that are, since each may be another.
const MOST_PARAMETERS: usize = 16;

/// A type for each `TypeDef`, those without a doubt first.
pub fn dialect_types(records: &Records) -> Vec<Ty> {
    let defs = records.defs_of("TypeDef").filter(|&def| !is_built_in(def));
    let types = defs.filter_map(|def| Some(Ty::Other(Rc::new(written(def, 0)?))));
    let (sure, doubted): (Vec<_>, Vec<_>) = types.partition(|ty| ty.doubt().is_none());
    [sure, doubted].concat()
}

/// How it is written on its own, and any doubts of that.
pub fn parametric_line(def: Def<'_>) -> Option<(Vec<Piece>, Vec<String>)> {
    let line = named(def, body(def, 0)?)?;
    Some((line.pieces, line.doubts))
}

pub(super) fn written(def: Def<'_>, depth: usize) -> Option<Other> {
    let body = body(def, depth)?;
    let (text_of_body, line) = (body.text().trim_start().into(), named(def, body)?);
    let interfaces = elements(def, "traits").filter_map(|it| {
        let (interface, name) = (it.as_def()?, it.as_def()?.text("cppInterfaceName")?);
        Some(format!("{}::{name}", interface.text("cppNamespace").unwrap_or_default()))
    });
    let classes =
        [def.text("cppType")?.into()].into_iter().chain(interfaces).map(|it| bare_cpp(&it)).collect();
    Some(Other { classes, whole: line.text(), body: text_of_body, doubt: line.doubts.into_iter().next() })
}

/// Puts the names of the dialect and of the def around what the format gives.
fn named(def: Def<'_>, mut line: Line) -> Option<Line> {
    let (sigil, switch) = match def.is_a("TypeDef") {
        true => ('!', "useDefaultTypePrinterParser"),
        false => ('#', "useDefaultAttributePrinterParser"),
    };
    let (dialect, mnemonic, body) = (def.def("dialect").ok()?, def.text("mnemonic")?, line.text());
    let name = dialect.text("name")?;
    if !is_set(dialect, switch) {
        line.doubt(format!(
            "C++ reads `{sigil}{name}.{mnemonic}`, since its dialect does not set `{switch}`"
        ));
    }
    if body.is_empty() || body.starts_with('<') && body.ends_with('>') || body.starts_with('⟨') {
        line.pieces[0].text = format!("{sigil}{name}.{mnemonic}");
    } else {
        line.pieces[0].text = format!("{sigil}{name}<{mnemonic}");
        line.pieces.push(Piece { text: ">".into(), offset: None });
    }
    Some(line)
}

fn body(def: Def<'_>, depth: usize) -> Option<Line> {
    let parameters = Parametric::parameters_of(def)?;
    let mut writer = Writer { def, parameters: &parameters, depth, line: Line::new(String::new()) };
    if is_set(def, "hasCustomAssemblyFormat") {
        writer.line.pieces.extend((!parameters.is_empty()).then(|| Piece { text: hole("…"), offset: None }));
        writer.line.doubt(format!("the C++ `parse` of `{}` decides how it is written", def.name()));
    } else if let Some(format) = def.text("assemblyFormat") {
        writer.elements(&parse(&format).ok()?);
    }
    if is_set(def, "genVerifyDecl") && !parameters.is_empty() {
        writer.line.doubt(format!("the C++ `verify` of `{}` decides which parameters it takes", def.name()));
    }
    Some(writer.line)
}

struct Writer<'a, 'b> {
    def: Def<'a>,
    parameters: &'b [Parameter<'a>],
    depth: usize,
    line: Line,
}

impl<'a, 'b> Writer<'a, 'b> {
    fn elements(&mut self, elements: &[Element<'_>]) {
        for element in elements {
            match &element.bare().kind {
                Kind::Literal(text) => self.line.literal(text, element),
                Kind::Space => self.line.space(element),
                Kind::Group { then, otherwise } => {
                    let is_reversed = otherwise.iter().any(|it| it.is_anchor);
                    self.elements(if is_reversed { then } else { otherwise });
                }
                Kind::Variable(_) | Kind::Directive(Directive::Params, _) => {
                    self.list(self.named_by(element), false, element);
                }
                Kind::Directive(Directive::Struct, arguments)
                    if !arguments.iter().any(|it| it.is(Directive::Custom)) =>
                {
                    let mut all: Vec<_> = arguments.iter().flat_map(|it| self.named_by(it)).collect();
                    if all.iter().all(|it| it.is_optional()) {
                        all.truncate(1);
                    } else {
                        all.retain(|it| !it.is_optional());
                    }
                    self.list(all, true, element);
                }
                _ => {
                    self.line.value(&hole(element.custom_name().unwrap_or("…")), element);
                    self.line
                        .doubt(format!("a `custom` directive decides how `{}` is written", self.def.name()));
                }
            }
        }
    }

    fn named_by(&self, element: &Element<'_>) -> Vec<&'b Parameter<'a>> {
        let is_meant = |it: &&Parameter<'_>| match element.bare().kind {
            Kind::Variable(name) => it.name == name,
            _ => !it.is_self_type(),
        };
        self.parameters.iter().filter(is_meant).collect()
    }

    fn list(&mut self, parameters: Vec<&Parameter<'_>>, has_keys: bool, element: &Element<'_>) {
        for (at, parameter) in parameters.into_iter().enumerate() {
            if at > 0 {
                self.line.literal(",", element);
            }
            let value = self.value(parameter).unwrap_or_else(|| {
                let (name, whose) = (&parameter.name, self.def.name());
                self.line.doubt(format!("C++ decides how the parameter `${name}` of `{whose}` is written"));
                hole(name)
            });
            let key = if has_keys { format!("{} = ", parameter.name) } else { String::new() };
            self.line.value(&(key + &value), element);
            if parameter.cpp_type.contains("ArrayRef<") {
                self.line.beware(Greed::of(","));
            }
        }
    }

    fn value(&self, parameter: &Parameter<'_>) -> Option<String> {
        let class = bare_cpp(&parameter.cpp_type);
        match parameter.def {
            _ if self.parameters.len() > MOST_PARAMETERS => return None,
            Some(def) if def.is_a("Attr") && !def.is_a("EnumInfo") => {
                let constant = attribute(def, &parameter.name, None, self.depth + 1)?;
                return constant.generic.filter(|_| constant.doubt.is_none());
            }
            Some(def) if def.is_a("TypeConstraint") => {
                let test = Test::of(def);
                let mut types = candidates(&test.numbers(), &[]).into_iter();
                return types.find(|ty| test.admits(ty) == Some(true)).map(|ty| ty.to_string());
            }
            Some(def) if def.text("parser").is_some() && !def.is_a("EnumParameter") => return None,
            _ => {}
        }
        let inside = |wrapper| class.strip_prefix(wrapper)?.strip_suffix('>');
        let class = inside("ArrayRef<").or(inside("std::optional<")).unwrap_or(&class);
        let is_sized_integer = class.trim_start_matches('u').starts_with("int") && class.ends_with("_t");
        Some(match class {
            _ if is_sized_integer => "4".into(),
            "int" | "unsigned" | "unsignedint" | "size_t" => "4".into(),
            "float" | "double" => "1.0".into(),
            "bool" => "true".into(),
            "StringRef" | "std::string" | "StringAttr" => format!("\"{}\"", parameter.name),
            "Attribute" | "IntegerAttr" | "TypedAttr" => "4 : i32".into(),
            "SymbolRefAttr" | "FlatSymbolRefAttr" => format!("@{}", parameter.name),
            "Type" | "FloatType" => Ty::F32.to_string(),
            "IntegerType" => Ty::I32.to_string(),
            _ => self.case_of(class)?,
        })
    }

    /// A case of the enum that has a C++ class.
    fn case_of(&self, class: &str) -> Option<String> {
        let is_it = |&it: &Def<'_>| it.text("cppType").is_some_and(|cpp| bare_cpp(&cpp) == class);
        let own = self.def.get("enum").and_then(ValueRef::as_def);
        let enumeration = own.into_iter().chain(self.def.records().defs_of("EnumInfo")).find(is_it)?;
        enum_case(enumeration).map(|(word, _)| word).filter(|word| is_keyword(word))
    }
}
