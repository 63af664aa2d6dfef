//! `--on-deprecated`, with which a build of MLIR forbids the defs that are marked `Deprecated`.

use tdlab_backend::diagnostic::{Diagnostic, Severity};
use tdlab_backend::intern::Set;
use tdlab_backend::records::{Def, ValueKind, ValueRef};
use tdlab_backend::source::Span;
use tdlab_backend::{Input, Setting, SettingKind, Steers};

pub const POLICY: Setting = Setting {
    name: "on-deprecated",
    label: "Uses of deprecated defs",
    help: "What a use of one of MLIR's deprecated defs gives: none, warn or error [default: none]",
    kind: SettingKind::Name,
    steers: Steers::Both,
};

/// One for each named def and each deprecated def that it uses.
pub fn uses(Input { records, settings, .. }: Input<'_>) -> Vec<Diagnostic> {
    let severity = match settings.name(&POLICY) {
        None | Some("none") => return Vec::new(),
        Some("warn") => Severity::Warning,
        Some("error") => Severity::Error,
        Some(other) => {
            let message = format!("`on-deprecated` takes `none`, `warn` or `error`, not `{other}`");
            return vec![Diagnostic::error("deprecated", Span::default(), message)];
        }
    };
    let mut found = Vec::new();
    for user in records.defs().filter(|def| !def.is_anonymous()) {
        for used in used_by(user) {
            let Some(reason) = used.get("odsDeprecated").and_then(ValueRef::as_string) else { continue };
            let message = format!("`{}` uses `{}`, which is deprecated", user.name(), used.name());
            let finding = Diagnostic::new(severity, "deprecated", user.span(), message);
            found.push(finding.with_record(user.name()).with_note(used.span(), reason));
        }
    }
    found
}

/// The defs in its fields, and in those of the anonymous ones among them.
fn used_by(user: Def<'_>) -> Vec<Def<'_>> {
    let (mut used, mut seen) = (Vec::new(), Set::default());
    let mut pending: Vec<_> = user.fields().map(|field| field.value()).collect();
    while let Some(value) = pending.pop() {
        match value.kind() {
            _ if !seen.insert(value.raw()) => {}
            ValueKind::Def(def) => {
                used.push(def);
                pending.extend(def.fields().filter(|_| def.is_anonymous()).map(|field| field.value()));
            }
            ValueKind::List(elements) => pending.extend(elements),
            ValueKind::Dag(dag) => pending.extend(dag.arguments().chain([dag.operator()]).map(|it| it.value)),
            _ => {}
        }
    }
    used
}
