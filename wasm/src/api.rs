//! The questions of the JavaScript API. Its answers are whole, where a view's are cut to fit a page.

use serde::Serialize;
use tdlab_core::inspect::Query;
use tdlab_core::{DagArgument, Diagnostic, GenerateError, Project, ValueKind, ValueRef};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Array;

use crate::Engine;
use crate::place::Place;
use crate::problem::Problem;

/// Beyond this, a JavaScript number skips integers.
const SAFE_INTEGER: u64 = (1 << 53) - 1;

#[derive(Serialize, Tsify)]
pub struct Report {
    pub text: Option<String>,
    pub problems: Vec<Problem>,
}

fn array(items: &mut dyn Iterator<Item = JsValue>) -> JsValue {
    items.collect::<Array>().into()
}

/// A primitive, or an array that begins with its kind. `web/src/api/values.ts` gives it its public shape.
fn encode(value: ValueRef) -> JsValue {
    let tagged = |kind: &str, rest: &mut dyn Iterator<Item = JsValue>| {
        array(&mut [kind.into()].into_iter().chain(rest))
    };
    match value.kind() {
        ValueKind::Unset => JsValue::NULL,
        ValueKind::Bit(bit) => u8::from(bit).into(),
        ValueKind::Int(int) if int.unsigned_abs() <= SAFE_INTEGER => (int as f64).into(),
        ValueKind::Int(int) => int.into(),
        ValueKind::String(bytes) => (*String::from_utf8_lossy(bytes)).into(),
        ValueKind::Bits(elements) | ValueKind::List(elements) => tagged("list", &mut elements.map(encode)),
        ValueKind::Def(def) => tagged("def", &mut [(*def.name()).into()].into_iter()),
        ValueKind::Dag(dag) => {
            let pair = |it: DagArgument| Array::of2(&encode(it.value), &it.name.as_deref().into()).into();
            tagged("dag", &mut [dag.operator()].into_iter().chain(dag.arguments()).map(pair))
        }
        ValueKind::Unresolved => tagged("unresolved", &mut [value.to_string().into()].into_iter()),
    }
}

#[wasm_bindgen]
impl Engine {
    /// All that evaluation reported, or all that the checks find.
    #[wasm_bindgen(js_name = apiProblems)]
    pub fn api_problems(&mut self, of_checks: bool) -> Result<Ts<Report>, JsError> {
        let diagnostics =
            if of_checks { self.project.findings() } else { self.project.diagnostics().to_vec() };
        self.report(None, &diagnostics)
    }

    /// The names of the defs that match a query.
    #[wasm_bindgen(js_name = apiNames, unchecked_return_type = "string[]")]
    pub fn api_names(&self, query: &str) -> Result<JsValue, JsError> {
        let query = Query::parse(query).map_err(|error| JsError::new(&error.message))?;
        // A program has nowhere to show a warning, and would take the list for an answer.
        if let Some(doubt) = query.doubt(&self.project) {
            return Err(JsError::new(&doubt));
        }
        let defs = query.defs(&self.project);
        Ok(array(&mut defs.into_iter().map(|def| (*def.name()).into())))
    }

    /// A def's place, superclasses and fields.
    #[wasm_bindgen(
        js_name = apiDef,
        unchecked_return_type = "[Place | undefined, string[], [string, unknown][]] | undefined"
    )]
    pub fn api_def(&self, name: &str) -> Result<JsValue, JsError> {
        let Some(def) = self.project.records().def(name) else { return Ok(JsValue::UNDEFINED) };
        let place = self.place(def.span()).as_ref().map(Ts::<Place>::from_rust).transpose()?;
        let classes = array(&mut def.superclasses().into_iter().map(|class| (*class.name()).into()));
        let mut fields = def.fields().map(|it| Array::of2(&(*it.name()).into(), &encode(it.value())).into());
        Ok(Array::of3(&place.map_or(JsValue::UNDEFINED, Into::into), &classes, &array(&mut fields)).into())
    }

    /// The output of an action with its warnings, or the errors for which it refuses.
    #[wasm_bindgen(js_name = apiGenerate)]
    pub fn api_generate(&mut self, action: &str) -> Result<Ts<Report>, JsError> {
        let (mut out, actions) = (Vec::new(), Project::actions());
        match actions.contains(&action).then(|| self.project.generate(action, &mut out)) {
            Some(Ok(warnings)) => self.report(Some(String::from_utf8_lossy(&out).into_owned()), &warnings),
            Some(Err(GenerateError::Refused(errors))) => self.report(None, &errors),
            _ => {
                Err(JsError::new(&format!("there is no action `{action}`; there are {}", actions.join(", "))))
            }
        }
    }
}

impl Engine {
    fn report(&self, text: Option<String>, diagnostics: &[Diagnostic]) -> Result<Ts<Report>, JsError> {
        Ok(Report { text, problems: diagnostics.iter().map(|it| self.problem(it)).collect() }.into_ts()?)
    }
}
