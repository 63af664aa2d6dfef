//! A value for an attribute or a property.

use std::rc::Rc;

use tdlab_backend::records::{Def, ValueRef};

use super::expression::{Facts, Value, bare_cpp};
use super::parametric::{DEEPEST, written};
use super::predicate::Test;
use super::ty::{Ty, candidates};
use crate::ods::model::{elements, spelt};
use crate::ods::sample::{hole, is_keyword};

const LONGEST_ARRAY: i64 = 16;

#[derive(Clone, Debug, Default)]
pub struct Constant {
    /// As it stands in a dictionary; none if C++ decides that.
    pub generic: Option<String>,
    /// As a format has it where any attribute could stand, and where only its own class can.
    pub whole: String,
    pub short: String,
    pub doubt: Option<String>,
    /// Whether its constraint is known to admit it, which MLIR checks while it reads a dictionary.
    pub is_admitted: bool,
    facts: Option<Value>,
}

impl Constant {
    pub fn plain(text: &str) -> Self {
        Self::spelt(text.into(), text.into())
    }

    fn spelt(generic: String, in_format: String) -> Self {
        let (whole, short) = (in_format.clone(), in_format);
        Self { generic: Some(generic), whole, short, is_admitted: true, ..Self::default() }
    }

    fn unknown(constraint: Def<'_>) -> Self {
        let name = spelt(constraint);
        Self { doubt: Some(format!("C++ decides how a `{name}` is written")), ..Self::plain(&hole(&name)) }
    }

    pub fn is_unit(&self) -> bool {
        self.whole == "unit"
    }
}

/// A value of the constraint, and of the type `linked` if a trait ties it to one.
pub fn constant(constraint: Def<'_>, name: &str, linked: Option<&Ty>) -> Constant {
    let found = match constraint.is_a("Property") {
        true => property(innermost(constraint, "baseProperty"), constraint, name),
        false => attribute(constraint, name, linked, 0),
    };
    found.unwrap_or_else(|| Constant::unknown(constraint))
}

fn innermost<'a>(def: Def<'a>, field: &str) -> Def<'a> {
    let wrapped = std::iter::successors(Some(def), |def| def.get(field)?.as_def());
    wrapped.take(DEEPEST + 2).last().unwrap_or(def)
}

/// The word and the number of a case. Zero is often the default, which is not printed.
pub fn enum_case(enumeration: Def<'_>) -> Option<(String, i64)> {
    let cases: Vec<_> = elements(enumeration, "enumerants").filter_map(ValueRef::as_def).collect();
    let cases =
        cases.iter().filter_map(|&case| Some((case.text("str")?.into_owned(), case.int("value").ok()?)));
    cases.min_by_key(|(word, number)| (!is_keyword(word), *number == 0))
}

fn property(base: Def<'_>, constraint: Def<'_>, name: &str) -> Option<Constant> {
    if ["OptionalProp", "ArrayProp", "ConfinedProp"].iter().any(|class| constraint.is_a(class)) {
        return None;
    }
    if base.is_a("EnumProp") && base.get("mnemonic").is_none() {
        let (word, _) = enum_case(base.def("enum").ok()?).filter(|(word, _)| is_keyword(word))?;
        return Some(Constant { generic: None, ..Constant::plain(&word) });
    }
    Some(match base.name_bytes() {
        b"I32Prop" => Constant::spelt("1 : i32".into(), "1".into()),
        b"I64Prop" => Constant::spelt("1 : i64".into(), "1".into()),
        b"BoolProp" => Constant::plain("true"),
        b"UnitProp" => Constant::plain("unit"),
        b"StringProp" => Constant::plain(&format!("\"{name}\"")),
        _ => return None,
    })
}

pub(super) fn attribute(
    constraint: Def<'_>,
    name: &str,
    linked: Option<&Ty>,
    depth: usize,
) -> Option<Constant> {
    let base = innermost(constraint, "baseAttr");
    if depth > DEEPEST {
        return None;
    }
    if base.is_a("AttrDef") && !is_built_in(base) {
        let it = written(base, depth + 1).filter(|_| linked.is_none())?;
        let short = if it.body.is_empty() { it.whole.clone() } else { it.body };
        return Some(Constant { short, doubt: it.doubt, ..Constant::plain(&it.whole) });
    }
    if base.is_a("EnumAttrInfo") {
        let (word, number) = enum_case(base)?;
        let word = if is_keyword(&word) { word } else { format!("{word:?}") };
        return Some(Constant::spelt(format!("{number} : i{}", base.int("bitwidth").ok()?), word));
    }
    if let Some(first) = elements(base, "allowedAttributes").find_map(ValueRef::as_def) {
        let first = attribute(first, name, linked, depth + 1)?;
        let whole = first.generic.clone()?;
        return Some(Constant { short: whole.clone(), whole, ..first });
    }
    let class = bare_cpp(&base.text("storageType").unwrap_or("Attribute".into()));
    let (test, maker) = (Test::of(constraint), Maker { base, class: &class, name, depth });
    let numbers = test.numbers();
    let own_type = base.get("valueType").and_then(ValueRef::as_def).map(Test::of);
    let types = match (linked, &own_type) {
        (Some(ty), _) => vec![ty.clone()],
        (_, Some(own)) if matches!(&*class, "IntegerAttr" | "FloatAttr") => {
            vec![candidates(&own.numbers(), &[]).into_iter().find(|ty| own.admits(ty) == Some(true))?]
        }
        _ if class == "TypeAttr" || class.ends_with("ElementsAttr") => candidates(&numbers, &[]),
        _ => vec![if class == "FloatAttr" { Ty::F32 } else { Ty::I32 }],
    };
    let numbers = if types.len() == 1 { [vec![1], numbers].concat() } else { vec![1] };
    let made = types.iter().flat_map(|ty| numbers.iter().filter_map(|&number| maker.make(ty, number)));
    let mut fallback = None;
    for constant in made {
        match constant.facts.as_ref().and_then(|facts| test.holds(facts)) {
            Some(true) => return Some(constant),
            Some(false) => {}
            None => fallback = fallback.or(Some(Constant { is_admitted: false, ..constant })),
        }
    }
    // Where any attribute can be stored, only the predicate tells which are meant.
    fallback.filter(|_| class != "Attribute")
}

pub(super) fn is_built_in(def: Def<'_>) -> bool {
    def.def("dialect").is_ok_and(|dialect| dialect.text("name").is_some_and(|name| name == "builtin"))
}

/// Makes attributes of one of MLIR's own classes.
struct Maker<'a> {
    base: Def<'a>,
    class: &'a str,
    name: &'a str,
    depth: usize,
}

impl Maker<'_> {
    /// `number` is the value of an integer, or the length of an array.
    fn make(&self, ty: &Ty, number: i64) -> Option<Constant> {
        let (name, mut element) = (self.name, None);
        let constant = match self.class {
            "IntegerAttr" | "FloatAttr" | "TypedAttr" | "Attribute" => self.number(ty, number)?,
            "BoolAttr" => Constant::plain("true"),
            "UnitAttr" => Constant::plain("unit"),
            "StringAttr" if self.base.name() == "SymbolNameAttr" => {
                Constant::spelt(format!("\"{name}\""), format!("@{name}"))
            }
            "StringAttr" => Constant::plain(&format!("\"{name}\"")),
            "SymbolRefAttr" | "FlatSymbolRefAttr" => Constant::plain(&format!("@{name}")),
            "TypeAttr" => Constant::plain(&ty.to_string()),
            "DictionaryAttr" => Constant::plain("{key = 1 : i32}"),
            "AffineMapAttr" => Constant::plain("affine_map<(d0) -> (d0)>"),
            "IntegerSetAttr" => Constant::plain("affine_set<(d0) : (d0 >= 0)>"),
            "ArrayAttr" => {
                let each = match self.base.get("elementAttr").and_then(ValueRef::as_def) {
                    Some(each) => attribute(each, name, None, self.depth + 1)?,
                    None => Constant::plain("1"),
                };
                element = each.facts;
                let list = repeated(each.generic?.trim_end_matches(" : i64"), number)?;
                Constant { doubt: each.doubt, ..Constant::plain(&format!("[{list}]")) }
            }
            "ElementsAttr" | "DenseElementsAttr" | "DenseIntElementsAttr" | "DenseFPElementsAttr" => {
                let is_float = matches!(ty.element()?, Ty::Float(_));
                let unsuited = if is_float { "DenseIntElementsAttr" } else { "DenseFPElementsAttr" };
                self.number(ty, number).filter(|_| ty.shape().is_some() && self.class != unsuited)?
            }
            class => dense_array(class, number)?,
        };
        let facts = Facts { class: self.class.into(), number, ty: Some(ty.clone()), element };
        Some(Constant { facts: Some(Value::Attribute(Rc::new(facts))), ..constant })
    }

    fn number(&self, ty: &Ty, number: i64) -> Option<Constant> {
        let is_shaped = ty.shape().is_some() && ty.is_a("MemRefType") == Some(false);
        let scalar = match if is_shaped { ty.element()? } else { ty } {
            Ty::Integer(..) | Ty::Index if self.class != "FloatAttr" => number.to_string(),
            Ty::Float(_) if self.class != "IntegerAttr" => format!("{number}.0"),
            _ => return None,
        };
        let value = if is_shaped { format!("dense<{scalar}>") } else { scalar };
        let typed = format!("{value} : {ty}");
        let own_type = self.base.get("valueType").and_then(ValueRef::as_def);
        let is_implied = own_type.is_some_and(|it| it.text("builderCall").is_some());
        Some(Constant::spelt(typed.clone(), if is_implied { value } else { typed }))
    }
}

fn repeated(element: &str, count: i64) -> Option<String> {
    (count <= LONGEST_ARRAY).then(|| vec![element; count as usize].join(", "))
}

fn dense_array(class: &str, length: i64) -> Option<Constant> {
    let (ty, element) = match class.strip_prefix("Dense")?.strip_suffix("ArrayAttr")? {
        "Bool" => ("I1", "true"),
        ty @ ("F32" | "F64") => (ty, "1.0"),
        ty @ ("I8" | "I16" | "I32" | "I64") => (ty, "1"),
        _ => return None,
    };
    let list = repeated(element, length).filter(|_| length > 0)?;
    let whole = format!("array<{}: {list}>", ty.to_lowercase());
    Some(Constant { short: format!("[{list}]"), ..Constant::plain(&whole) })
}
