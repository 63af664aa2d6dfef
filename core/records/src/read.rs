//! Classes, defs and fields as a backend reads them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use super::{
    ClassId, ClassList, Dag, DefData, DefId, DefKind, Elements, Field, FrameKind, Layout, Origin, Records,
    Step, Value, ValueRef,
};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::intern::Set;
use tdlab_base::source::Span;

/// A class.
#[derive(Clone, Copy)]
pub struct Class<'a> {
    records: &'a Records,
    id: ClassId,
}

/// A finished record.
#[derive(Clone, Copy)]
pub struct Def<'a> {
    records: &'a Records,
    id: DefId,
}

/// A field of a class or a def, or a template argument with its default.
#[derive(Clone, Copy)]
pub struct FieldRef<'a> {
    records: &'a Records,
    field: Field,
    value: Value,
}

impl Records {
    /// The class of this name.
    pub fn class(&self, name: &str) -> Option<Class<'_>> {
        Some(self.class_at(self.class_named(self.names.find(name.as_bytes())?)?))
    }

    /// The def of this name.
    pub fn def(&self, name: &str) -> Option<Def<'_>> {
        Some(self.def_at(self.def_named(self.names.find(name.as_bytes())?)?))
    }

    /// The class with an id that these records gave out since they were last edited.
    pub fn class_at(&self, id: ClassId) -> Class<'_> {
        Class { records: self, id }
    }

    /// The def with an id that these records gave out since they were last edited.
    pub fn def_at(&self, id: DefId) -> Def<'_> {
        Def { records: self, id }
    }

    /// Every class, in order of declaration.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Class<'_>> + DoubleEndedIterator {
        (0..self.classes.len() as u32).map(|id| self.class_at(ClassId(id)))
    }

    /// Every def, in order of creation.
    pub fn defs(&self) -> impl DoubleEndedIterator<Item = Def<'_>> {
        self.defs_from(0)
    }

    /// The defs whose [`DefId::index`] is `start` or more, in order of creation.
    pub fn defs_from(&self, start: usize) -> impl DoubleEndedIterator<Item = Def<'_>> {
        (start..self.defs.len()).map(|id| self.def_at(DefId(id as u32))).filter(|def| def.data().is_listed)
    }

    /// The defs that derive from the named class, in order of creation; none if there is no such class.
    /// LLVM's backends see them sorted by [`natural_order`].
    pub fn defs_of(&self, class: &str) -> impl Iterator<Item = Def<'_>> + use<'_> {
        self.class(class).into_iter().flat_map(|class| self.defs().filter(move |def| def.derives_from(class)))
    }

    /// How many defs there are.
    pub fn def_count(&self) -> usize {
        self.listed_defs
    }

    /// The [`DefId::index`] that the next def will get.
    pub fn next_def_index(&self) -> usize {
        self.defs.len()
    }

    fn superclasses(&self, parents: ClassList) -> Vec<Class<'_>> {
        let mut classes = Vec::new();
        self.each_superclass(parents, &mut |class| classes.push(self.class_at(class)));
        classes
    }

    fn fields<'a>(
        &'a self,
        layout: Layout,
        values: &'a [Value],
    ) -> impl ExactSizeIterator<Item = FieldRef<'a>> {
        let fields = self.layouts.fields(layout).iter().zip(values);
        fields.map(|(&field, &value)| FieldRef { records: self, field, value })
    }

    fn field_span(&self, origin: Origin, name: &str) -> Option<Span> {
        Some(self.last_assignment(origin, self.names.find(name.as_bytes())?)?.0.value_span)
    }

    /// Whether the record with this history assigns a field, or gives its parent an argument that the field reads.
    fn sets_field(&self, origin: Origin, field: FieldRef<'_>) -> bool {
        let Some((_, path)) = self.last_assignment(origin, field.field.name) else { return false };
        let Some(parent) = path.first() else { return true };
        let parameters = &self.class_data(parent.class).parameters;
        let is_given = |variable| {
            let mut arguments = self.origins.arguments(&parent.arguments).iter();
            let default = parameters.iter().find(|it| it.variable == variable).map(|it| it.default);
            arguments.any(|&(bound, value)| bound == variable && default.is_some_and(|it| it != value))
        };
        let inherited = self.class_at(parent.class).fields().find(|it| it.field.name == field.field.name);
        let (mut pending, mut seen) = (Vec::from_iter(inherited.map(|it| it.value)), Set::default());
        while let Some(value) = pending.pop() {
            if self.as_variable(value).is_some_and(is_given) {
                return true;
            }
            if value.is_pending() && seen.insert(value) {
                pending.extend(self.parts(self.node(value)));
            }
        }
        false
    }
}

impl<'a> Class<'a> {
    /// Its number.
    pub fn id(self) -> ClassId {
        self.id
    }

    /// Its name.
    pub fn name(self) -> Cow<'a, str> {
        self.records.names.text(self.records.class_data(self.id).name)
    }

    /// Its name in its definition.
    pub fn span(self) -> Span {
        self.records.class_data(self.id).span
    }

    /// Its template arguments, under their qualified names (`Class:x`), with their defaults.
    pub fn parameters(self) -> impl ExactSizeIterator<Item = FieldRef<'a>> {
        self.records.class_data(self.id).parameters.iter().map(move |parameter| FieldRef {
            records: self.records,
            field: Field { name: parameter.variable.name(), ty: parameter.ty, is_marked: false },
            value: parameter.default,
        })
    }

    /// Its fields, in order of declaration.
    pub fn fields(self) -> impl ExactSizeIterator<Item = FieldRef<'a>> {
        let body = &self.records.class_data(self.id).body;
        self.records.fields(body.layout, &body.values)
    }

    /// The fields that it sets itself, as for [`Def::own_fields`].
    pub fn own_fields(self) -> impl Iterator<Item = FieldRef<'a>> {
        let origin = self.records.class_data(self.id).body.origin;
        self.fields().filter(move |&field| self.records.sets_field(origin, field))
    }

    /// The expression of the last assignment to a field.
    pub fn field_span(self, name: &str) -> Option<Span> {
        self.records.field_span(self.records.class_data(self.id).body.origin, name)
    }

    /// Its direct parents, as written.
    pub fn parents(self) -> impl ExactSizeIterator<Item = Class<'a>> + DoubleEndedIterator {
        let parents = self.records.classes_in(self.records.class_data(self.id).body.parents);
        parents.iter().map(move |&class| self.records.class_at(class))
    }

    /// Its superclasses, as `--print-records` lists them.
    pub fn superclasses(self) -> Vec<Class<'a>> {
        self.records.superclasses(self.records.class_data(self.id).body.parents)
    }
}

impl<'a> Def<'a> {
    fn data(self) -> &'a DefData {
        self.records.def_data(self.id)
    }

    /// Its number.
    pub fn id(self) -> DefId {
        self.id
    }

    /// The records that it is one of.
    pub fn records(self) -> &'a Records {
        self.records
    }

    /// Its name, with broken UTF-8 replaced.
    pub fn name(self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.name_bytes())
    }

    /// Its name, exactly.
    pub fn name_bytes(self) -> &'a [u8] {
        self.records.as_bytes(self.data().name).unwrap_or_default()
    }

    /// Whether it was named by TableGen, as `anonymous_N`.
    pub fn is_anonymous(self) -> bool {
        self.data().kind != DefKind::Named
    }

    /// Whether it was made by a class call, `Class<...>`, rather than by `def`.
    pub fn is_class_call(self) -> bool {
        self.data().kind == DefKind::Call
    }

    /// Its name in the `def`, or the first class call that made it.
    pub fn span(self) -> Span {
        self.data().span
    }

    /// The `defm`s that made it, from the one nearest its `def` outwards.
    pub fn defm_spans(self) -> Vec<Span> {
        let frames = self.records.origins.expansions(self.data().origin).into_iter();
        frames.filter(|frame| matches!(frame.kind, FrameKind::Defm(_))).map(|frame| frame.span).collect()
    }

    /// Whether it derives from a class, directly or not.
    pub fn derives_from(self, class: Class<'_>) -> bool {
        self.records.includes_class(self.data().parents, class.id)
    }

    /// Whether it derives from the class of this name.
    pub fn is_a(self, class: &str) -> bool {
        self.records.class(class).is_some_and(|class| self.derives_from(class))
    }

    /// Its direct parents, as written.
    pub fn parents(self) -> impl ExactSizeIterator<Item = Class<'a>> + DoubleEndedIterator {
        self.records.classes_in(self.data().parents).iter().map(move |&class| self.records.class_at(class))
    }

    /// Its superclasses, as `--print-records` lists them.
    pub fn superclasses(self) -> Vec<Class<'a>> {
        self.records.superclasses(self.data().parents)
    }

    /// Its direct parents, each with the values of its template arguments in order, defaults included.
    /// They are as they stood at the `def`, so inside a multiclass or a loop they may be unresolved.
    pub fn parents_with_arguments(self) -> Vec<(Class<'a>, Vec<ValueRef<'a>>)> {
        let (records, origins) = (self.records, &self.records.origins);
        let inherited = origins.steps(self.data().origin).filter_map(|step| {
            let Step::Inherit(id) = step else { return None };
            let (class, arguments) = (origins.inheritance(id).class, &origins.inheritance(id).arguments);
            let declared =
                origins.arguments(arguments).iter().take(records.class_data(class).parameters.len());
            Some((
                records.class_at(class),
                declared.map(|&(_, value)| ValueRef::new(records, value)).collect(),
            ))
        });
        let mut parents: Vec<_> = inherited.collect();
        parents.reverse();
        parents
    }

    /// Its fields, in order of declaration.
    pub fn fields(self) -> impl ExactSizeIterator<Item = FieldRef<'a>> {
        self.records.fields(self.data().layout, self.records.values_of_def(self.id))
    }

    /// The value of a field, if it has one of that name.
    pub fn get(self, field: &str) -> Option<ValueRef<'a>> {
        let value = self.records.field_of_def(self.id, self.records.names.find(field.as_bytes())?)?;
        Some(ValueRef::new(self.records, value))
    }

    /// The fields that it sets itself: in its body, by a `let` around it, or by an argument to a parent.
    pub fn own_fields(self) -> impl Iterator<Item = FieldRef<'a>> {
        self.fields().filter(move |&field| self.records.sets_field(self.data().origin, field))
    }

    /// The text of a string field, unless it is absent or empty.
    pub fn text(self, field: &str) -> Option<Cow<'a, str>> {
        self.get(field)?.as_string().filter(|text| !text.is_empty())
    }

    /// The expression of the last assignment to a field, which may lie in a class.
    pub fn field_span(self, field: &str) -> Option<Span> {
        self.records.field_span(self.data().origin, field)
    }

    /// Reads a field with `convert`. If it is absent or `convert` gives nothing, the error says that
    /// it should be `wanted` (such as "a list of defs") and points at this def.
    #[expect(clippy::result_large_err, reason = "errors are rare, and callers add to them")]
    pub fn read<T>(
        self,
        field: &str,
        wanted: &str,
        convert: impl FnOnce(ValueRef<'a>) -> Option<T>,
    ) -> Result<T, Diagnostic> {
        self.get(field).and_then(convert).ok_or_else(|| self.wrong_shape(field, wanted))
    }

    #[cold]
    fn wrong_shape(self, field: &str, wanted: &str) -> Diagnostic {
        let name = self.name();
        let message = match self.get(field) {
            None => format!("`{name}` has no field `{field}`, which should be {wanted}"),
            Some(value) => {
                format!("`{name}.{field}` should be {wanted}, but is `{}`", self.records.brief(value.raw()))
            }
        };
        let mut error = Diagnostic::error("wrong-shape", self.span(), message).with_record(name);
        if let Some(span) = self.field_span(field) {
            error = error.with_note(span, format!("`{field}` gets its value here"));
        }
        error
    }
}

#[expect(clippy::result_large_err, reason = "errors are rare, and callers add to them")]
impl<'a> Def<'a> {
    /// A field that is an `int`, a `bit`, or `bits` that are all known.
    pub fn int(self, field: &str) -> Result<i64, Diagnostic> {
        self.read(field, "a number", ValueRef::as_int)
    }

    /// A field that is a number, as whether it is not zero.
    pub fn bit(self, field: &str) -> Result<bool, Diagnostic> {
        self.read(field, "0 or 1", ValueRef::as_int).map(|number| number != 0)
    }

    /// A field that is a string or a code block.
    pub fn string(self, field: &str) -> Result<Cow<'a, str>, Diagnostic> {
        self.read(field, "a string", ValueRef::as_string)
    }

    /// A field that refers to a def.
    pub fn def(self, field: &str) -> Result<Def<'a>, Diagnostic> {
        self.read(field, "a def", ValueRef::as_def)
    }

    /// A field that is a list.
    pub fn list(self, field: &str) -> Result<Elements<'a>, Diagnostic> {
        self.read(field, "a list", ValueRef::as_list)
    }

    /// A field that is a list of defs.
    pub fn defs(self, field: &str) -> Result<Vec<Def<'a>>, Diagnostic> {
        self.read(field, "a list of defs", |value| value.as_list()?.map(ValueRef::as_def).collect())
    }

    /// A field that is a dag.
    pub fn dag(self, field: &str) -> Result<Dag<'a>, Diagnostic> {
        self.read(field, "a dag", ValueRef::as_dag)
    }
}

impl<'a> FieldRef<'a> {
    /// Its name.
    pub fn name(self) -> Cow<'a, str> {
        self.records.names.text(self.field.name)
    }

    /// Its type as `--print-records` shows it.
    pub fn type_name(self) -> String {
        if self.value.is_code() { "code".into() } else { self.records.type_text(self.field.ty) }
    }

    /// Whether it was declared with the `field` keyword.
    pub fn has_field_keyword(self) -> bool {
        self.field.is_marked
    }

    /// Its value.
    pub fn value(self) -> ValueRef<'a> {
        ValueRef::new(self.records, self.value)
    }
}

impl PartialEq for Def<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.records, other.records)
    }
}

impl Eq for Def<'_> {}

impl fmt::Debug for Def<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

/// The def as `--print-records` shows it.
impl fmt::Display for Def<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = b"def ".to_vec();
        self.records.write_def(&mut out, self.id);
        f.write_str(&String::from_utf8_lossy(&out))
    }
}

/// The class as `--print-records` shows it.
impl fmt::Display for Class<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = b"class ".to_vec();
        self.records.write_class(&mut out, self.id);
        f.write_str(&String::from_utf8_lossy(&out))
    }
}

/// The order in which LLVM hands defs to a backend: by name, with a longer run of digits after a shorter.
pub fn natural_order(mut left: &[u8], mut right: &[u8]) -> Ordering {
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let shared = left.iter().zip(right).take_while(|(ours, theirs)| ours == theirs).count();
    let skipped = left[..shared].iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1);
    (left, right) = (&left[skipped..], &right[skipped..]);
    while !left.is_empty() && !right.is_empty() {
        let (ours, theirs) = (digits(left), digits(right));
        let (ours, theirs) = if ours > 0 && theirs > 0 { (ours, theirs) } else { (1, 1) };
        match ours.cmp(&theirs).then_with(|| left[..ours].iter().cmp(&right[..theirs])) {
            Ordering::Equal => (left, right) = (&left[ours..], &right[theirs..]),
            order => return order,
        }
    }
    left.len().cmp(&right.len())
}
