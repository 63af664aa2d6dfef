//! All there is to say of one intrinsic, as plain text that a page or a terminal lays out.

use std::fmt;

use super::catalog::Catalog;
use super::emit::{self, Listing};
use super::generated::{DagText, Ir};
use super::model::{Formula, Immediate, Intrinsic, LaneKind, Row, Shape, Type, Typed, Vector};
use super::spelling;
use serde::{Serialize, Serializer};
use tdlab_backend::diagnostic::{Diagnostic, count};
use tdlab_backend::point;
use tdlab_backend::records::Def;
use tdlab_backend::source::Span;
use ts_rs::TS;

/// Overloads or predicated forms that are listed for one intrinsic.
const MOST_RELATIVES: usize = 200;

/// One record's intrinsic for one parameter type.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "MveExplanation")]
pub struct Explanation {
    /// Its full name.
    pub name: String,
    /// Its entry of `params`, such as `s16` or `Void`; empty if an error hides it.
    pub parameter: String,
    /// The `def` that made it, and then each `defm` that led to that, from the nearest outwards.
    pub statements: Vec<Statement>,
    /// What is wrong with it.
    #[serde(rename = "problems")]
    pub findings: Vec<Diagnostic>,
    /// The function, unless an error prevents it.
    pub function: Option<Function>,
}

/// A `def` or a `defm`.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MveStatement")]
pub struct Statement {
    /// Such as `def vaddq_m` or `defm vaddq : IntrinsicMX`.
    pub text: String,
    /// Where it is.
    #[serde(rename = "place")]
    pub span: Span,
}

/// An intrinsic as C and Clang see it.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MveFunction")]
pub struct Function {
    /// The name that it shares with its overloads.
    pub polymorphic_name: Option<String>,
    /// Its C declaration, with the names of its arguments.
    pub prototype: String,
    /// The preprocessor condition under which the header declares it.
    pub guard: &'static str,
    /// The builtin that it stands for.
    pub builtin: String,
    /// Sentences on what is unusual about it.
    pub remarks: Vec<&'static str>,
    /// The same operation with and without a predicate: `_m`, `_x`, `_p` and `_z`.
    pub siblings: Vec<Link>,
    /// The others of the same polymorphic name.
    pub overloads: Vec<Link>,
    /// What it returns.
    pub result: Slot,
    /// What it takes.
    pub arguments: Vec<Slot>,
    /// Its `codegen` dag.
    pub dag: String,
    /// The same text, cut where each node starts and ends.
    pub dag_runs: Vec<DagText>,
    /// The LLVM IR of a function that calls it.
    pub ir: Option<Ir>,
    /// Why there is no `ir`, as a clause.
    pub no_ir: Option<String>,
    /// The C++ that Clang runs for it alone; none if it has no code of its own.
    pub code: Option<String>,
}

/// A reference to an intrinsic.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MveLink")]
pub struct Link {
    /// Its full name.
    pub name: String,
    /// The name of its family.
    pub family: String,
}

/// An argument or the result.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MveSlot")]
pub struct Slot {
    /// The argument's name, without the `$`.
    pub name: Option<String>,
    /// The type as the record has it.
    pub written: String,
    /// The type in C.
    pub c_type: String,
    /// How its bits are divided; none for `void`.
    #[serde(serialize_with = "with_caption")]
    #[ts(as = "Option<MveLanes>")]
    pub lanes: Option<Lanes>,
    /// How the type follows from the parameter, a sentence a step, with code in backquotes.
    pub derivation: Vec<String>,
    /// What it may be, if it must be a constant.
    #[ts(as = "Option<String>")]
    pub immediate: Option<Immediate>,
}

/// The shape of a value, or of what a pointer points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "MveShape")]
pub struct Lanes {
    /// Vectors in a tuple, and otherwise 1.
    pub registers: u32,
    /// Lanes in each; 1 for a number.
    pub count: u32,
    /// Bits in a lane. A predicate's 16 are shared among its lanes.
    pub bits: u32,
    /// What a lane holds; none for a predicate.
    pub kind: Option<LaneKind>,
}

#[derive(Serialize, TS)]
struct MveLanes {
    #[serde(flatten)]
    lanes: Lanes,
    /// The same in words.
    caption: String,
}

fn with_caption<S: Serializer>(lanes: &Option<Lanes>, serializer: S) -> Result<S::Ok, S::Error> {
    lanes.map(|lanes| MveLanes { lanes, caption: lanes.to_string() }).serialize(serializer)
}

impl Serialize for Immediate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Link {
    pub(super) fn of(row: &Row) -> Self {
        Self { name: row.name.clone(), family: row.family.to_string() }
    }
}

impl Lanes {
    fn of(ty: &Type) -> Option<Self> {
        let vectors = |registers, Vector { kind, bits, lanes }| Self {
            registers,
            count: lanes,
            bits,
            kind: Some(kind),
        };
        match *ty.target() {
            Type::Void | Type::Pointer { .. } => None,
            Type::Scalar(ref scalar) => Some(vectors(1, Vector { lanes: 1, ..scalar.vector() })),
            Type::Vector(vector) => Some(vectors(1, vector)),
            Type::Tuple(vector, count) => Some(vectors(count, vector)),
            Type::Predicate { lanes } => {
                Some(Self { registers: 1, count: lanes, bits: 16 / lanes.max(1), kind: None })
            }
        }
    }
}

/// "8 × 16-bit signed"
impl fmt::Display for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(kind) = self.kind else {
            return write!(f, "{} on or off", count(self.count as usize, "lane"));
        };
        for factor in [self.registers, self.count].into_iter().filter(|&factor| factor != 1) {
            write!(f, "{factor} × ")?;
        }
        write!(f, "{}-bit {}", self.bits, kind.name())
    }
}

/// The characters of a `defm` that are quoted.
const LONGEST_HEAD: usize = 240;

impl Catalog<'_> {
    pub(super) fn explain_row(&self, index: usize) -> Explanation {
        let row = &self.model.rows[index];
        let def = self.records.def_at(row.def);
        let findings = self.findings.iter().filter(|finding| finding.rows.contains(&index));
        let statement = |(level, span)| {
            let written = point::excerpt(self.sources, span, LONGEST_HEAD);
            let head = written.split('<').next().unwrap_or_default().trim_end();
            Statement { text: if level == 0 { format!("def {}", def.name()) } else { head.into() }, span }
        };
        let is_unknown = row.outcome.is_err() && row.parameter == Type::Void;
        Explanation {
            name: row.name.clone(),
            parameter: if is_unknown { String::new() } else { row.parameter.short_name() },
            statements: point::statements(def).into_iter().enumerate().map(statement).collect(),
            findings: findings.map(|finding| finding.diagnostic.clone()).collect(),
            function: row.outcome.as_ref().ok().map(|intrinsic| self.function(def, row, intrinsic)),
        }
    }

    fn function(&self, def: Def<'_>, row: &Row, intrinsic: &Intrinsic) -> Function {
        let written = def.dag("args").into_iter().flat_map(|arguments| arguments.arguments());
        let arguments = intrinsic.arguments.iter().zip(written).map(|(argument, written)| Slot {
            name: argument.name.as_deref().map(String::from),
            immediate: argument.immediate.as_deref().cloned(),
            ..self.slot(&argument.typed, spelling::of_value(written.value), row)
        });
        let is_overload =
            |other: &Row| other.polymorphic_name().is_some_and(|name| row.polymorphic_name() == Some(name));
        let remarks = [
            (intrinsic.is_polymorphic_only, "Only the polymorphic name is declared."),
            (intrinsic.is_non_evaluating, "Its arguments choose an overload and are not evaluated."),
            (intrinsic.is_header_only, "It is only declared here; another file defines its builtin."),
        ];
        let listing = Listing::of(intrinsic).ok().filter(|_| !intrinsic.is_header_only);
        let runs = def.dag("codegen").map(spelling::of_dag).unwrap_or_default();
        let ir = self.ir(def, &row.name, intrinsic);
        Function {
            prototype: prototype(&row.name, intrinsic),
            guard: emit::guard(intrinsic),
            builtin: format!("__builtin_arm_{}_{}", intrinsic.extension, row.name),
            remarks: remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect(),
            siblings: self.relatives(row, &|other| unpredicated(&other.name).eq(unpredicated(&row.name))),
            overloads: self.relatives(row, &is_overload),
            result: self.slot(
                &intrinsic.result,
                def.get("ret").map(spelling::of_value).unwrap_or_default(),
                row,
            ),
            arguments: arguments.collect(),
            dag: runs.iter().map(|(text, _)| text.as_str()).collect(),
            dag_runs: runs.into_iter().map(|(text, path)| DagText { text, path }).collect(),
            no_ir: ir.as_ref().err().cloned(),
            ir: ir.ok(),
            code: listing.map(|listing| unindent(&listing.fill(&[]))),
            polymorphic_name: intrinsic.polymorphic_name.clone(),
        }
    }

    fn relatives(&self, row: &Row, is_related: &dyn Fn(&Row) -> bool) -> Vec<Link> {
        let others = self.model.kept().map(|index| &self.model.rows[index]);
        let related = others.filter(|other| other.name != row.name && is_related(other)).take(MOST_RELATIVES);
        related.map(Link::of).collect()
    }

    fn slot(&self, typed: &Typed, written: String, row: &Row) -> Slot {
        let mut derivation = Vec::new();
        self.derive(&typed.formula, &row.parameter, &mut derivation);
        let (c_type, lanes) = (typed.c_name.clone(), Lanes::of(&typed.ty));
        Slot { name: None, written, c_type, lanes, derivation, immediate: None }
    }

    /// Adds a sentence for each record in a formula, inner ones first.
    fn derive(&self, formula: &Formula, parameter: &Type, sentences: &mut Vec<String>) {
        // The parameter needs no sentence of its own where another says "of `s16`".
        for operand in formula.operands.iter().filter(|operand| !matches!(operand.shape, Shape::Parameter)) {
            self.derive(operand, parameter, sentences);
        }
        let value = |formula: &Formula| match formula.resolve(parameter, &self.model.primitives) {
            Ok(Type::Predicate { lanes }) => format!("a predicate of {lanes} lanes"),
            resolved => format!("`{}`", resolved.map(|ty| ty.short_name()).unwrap_or_default()),
        };
        let Some(def) = formula.def.map(|id| self.records.def_at(id)) else { return };
        let sentence = match formula.shape {
            Shape::Fixed(_) => return,
            Shape::Parameter => format!("`{}` is {}", spelling::of_def(def), value(formula)),
            _ => {
                let name = if def.is_class_call() { String::new() } else { format!("{} = ", def.name()) };
                let varying =
                    formula.operands.iter().filter(|operand| !matches!(operand.shape, Shape::Fixed(_)));
                let inputs: Vec<_> = varying.map(|operand| value(operand)).collect();
                let of = if inputs.is_empty() { "" } else { " of " };
                format!(
                    "`{name}{}`{of}{} is {}",
                    spelling::of_parent(def),
                    inputs.join(" and "),
                    value(formula)
                )
            }
        };
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
}

/// The parts of a name, less those that mark a predicated form.
fn unpredicated(name: &str) -> impl Iterator<Item = &str> {
    name.split('_').filter(|part| !matches!(*part, "m" | "x" | "p" | "z"))
}

fn unindent(code: &str) -> String {
    code.lines().map(|line| line.strip_prefix("  ").unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// The declaration that a caller uses: `int8x16_t vaddq_s8(int8x16_t a, int8x16_t b)`.
pub(super) fn prototype(full_name: &str, intrinsic: &Intrinsic) -> String {
    let mut text = String::new();
    intrinsic.result.ty.push_declarator(&mut text);
    let name = intrinsic.declared_names(full_name).next().map_or(full_name, |(name, _)| name);
    text.extend([if intrinsic.is_cde() { "__arm_" } else { "" }, name, "("]);
    for (index, argument) in intrinsic.arguments.iter().enumerate() {
        text += if index == 0 { "" } else { ", " };
        match &argument.name {
            Some(name) => {
                argument.typed.ty.push_declarator(&mut text);
                text += name;
            }
            None => argument.typed.ty.push_c_name(&mut text),
        }
    }
    text + ")"
}
