//! What Clang makes of one intrinsic, to show: its LLVM IR, and its lines in the generated files.

use serde::Serialize;
use tdlab_backend::diagnostic::cut;
use tdlab_backend::point::Step;
use tdlab_backend::records::Def;
use tdlab_backend::source::Span;
use ts_rs::TS;

use super::catalog::Catalog;
use super::emit::{self, Extension, OUTPUTS};
use super::model::Intrinsic;
use super::{check, ir, spelling};

/// The characters of a node that are quoted.
const LONGEST_NODE: usize = 60;

/// The LLVM IR of a function that calls an intrinsic, as it is after `mem2reg` and `sroa`.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MveIr")]
pub struct Ir {
    /// The call in C, with the constant that was chosen for each immediate.
    pub call: String,
    /// From `define` to the closing brace.
    pub lines: Vec<IrLine>,
    /// The start of a FileCheck test, which several functions can share.
    pub test_opening: String,
    /// The function in C, after the comments by which FileCheck expects this IR.
    pub test: String,
}

/// A line of IR.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "MveIrLine")]
pub struct IrLine {
    /// The line, with its indentation.
    pub text: String,
    /// The node of the `codegen` dag that made it, if one did.
    pub node: Option<DagNode>,
}

/// A dag, or an operand, within a `codegen` dag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "MveDagNode")]
pub struct DagNode {
    /// The operands that lead to it from the whole dag, each counted from 0.
    pub path: Vec<usize>,
    /// How it is written, shortened.
    pub text: String,
    /// Where.
    #[serde(rename = "place")]
    pub span: Span,
}

/// A run of the text of a `codegen` dag.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "MveDagText")]
pub struct DagText {
    /// The text.
    pub text: String,
    /// The path of the innermost node that it is in.
    pub path: Vec<usize>,
}

/// The lines of one generated file that concern one intrinsic.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "MveExcerpt")]
pub struct Excerpt {
    /// The file's name in Clang's build.
    pub file: &'static str,
    /// None where the file has nothing on it, or cannot be generated.
    pub lines: Vec<NumberedLine>,
}

/// A line of a generated file.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MveNumberedLine")]
pub struct NumberedLine {
    /// Counted from 1.
    pub number: usize,
    /// The line.
    pub text: String,
}

impl<'a> Catalog<'a> {
    /// The full name of each intrinsic that has a builtin of its own, with its IR or why there is none.
    pub fn all_ir(self) -> impl Iterator<Item = (&'a str, Result<Ir, String>)> {
        self.model.kept().filter_map(move |index| {
            let row = &self.model.rows[index];
            let intrinsic = row.outcome.as_ref().ok().filter(|it| !it.is_header_only)?;
            Some((&*row.name, self.ir(self.records.def_at(row.def), &row.name, intrinsic)))
        })
    }

    pub(super) fn ir(&self, def: Def<'_>, name: &str, intrinsic: &Intrinsic) -> Result<Ir, String> {
        let function = ir::Context::new(self.records, self.header).function(name, intrinsic)?;
        let plain = |text: &str| IrLine { text: text.into(), node: None };
        let mut lines = vec![plain(&function.head), plain("entry:")];
        for (text, path) in function.instructions {
            lines
                .push(IrLine { text: format!("  {text}"), node: path.and_then(|path| self.node(def, path)) });
        }
        lines.push(plain("}"));
        Ok(Ir {
            call: function.call,
            lines,
            test_opening: ir::test_opening(intrinsic.is_cde()),
            test: function.test,
        })
    }

    fn node(&self, def: Def<'_>, path: Vec<usize>) -> Option<DagNode> {
        let (mut value, mut name) = (def.get("codegen")?, None);
        for &position in &path {
            let operand = value.as_dag()?.arguments().nth(position)?;
            (value, name) = (operand.value, operand.name);
        }
        let text = match name.filter(|_| value.is_unset()) {
            Some(name) => format!("${name}"),
            None => spelling::of_value(value),
        };
        let steps: Vec<_> = path.iter().copied().map(Step::Operand).collect();
        let span = check::piece(def, self.sources, &steps)?.span;
        Some(DagNode { path, text: cut(&text, LONGEST_NODE), span })
    }

    /// The lines of each of the five files that concern the intrinsic of this full name. Where others have
    /// errors, the files are as they would be without those.
    pub fn excerpts(self, name: &str) -> Vec<Excerpt> {
        let Some((_, intrinsic)) = self.model.intrinsics().find(|(own, _)| *own == name) else {
            return Vec::new();
        };
        let extension = if self.is_cde() { Extension::Cde } else { Extension::Mve };
        let macros = super::read::macros(self.records).unwrap_or_default();
        let outputs = OUTPUTS.into_iter().filter(|output| output.extension == extension);
        let excerpts = outputs.map(|output| {
            let text =
                emit::write(output, self.model, &macros, self.settings, &mut |_| {}).unwrap_or_default();
            let lines = emit::excerpt(output, &text, name, intrinsic).into_iter();
            let lines = lines.map(|(number, text)| NumberedLine { number, text: text.into() });
            Excerpt { file: output.file_name, lines: lines.collect() }
        });
        excerpts.collect()
    }
}
