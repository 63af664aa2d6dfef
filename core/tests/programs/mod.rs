//! A seeded generator of TableGen programs that are well typed, or nearly always so.
//!
//! Values are built for a wanted type from whatever is in scope, so most programs evaluate. The rest
//! fail in ways worth comparing too: a division by zero, an index out of range, a field left unresolved.

mod statement;
mod value;

#[derive(Clone, Debug, PartialEq)]
enum Type {
    Bit,
    Int,
    Bits(usize),
    String,
    Dag,
    List(Box<Type>),
    /// A def of the class at this index.
    Record(usize),
}

type Typed = (String, Type);

#[derive(Clone, Default)]
struct Template {
    name: String,
    /// Each with whether it has a default.
    parameters: Vec<(Typed, bool)>,
    fields: Vec<Typed>,
    /// Itself and its ancestors, for a class; the classes that all its defs have, for a multiclass.
    lineage: Vec<usize>,
}

struct Generator {
    random: fastrand::Rng,
    classes: Vec<Template>,
    multiclasses: Vec<Template>,
    defs: Vec<Template>,
    /// Variables, template arguments and fields, innermost last.
    scope: Vec<Typed>,
    /// The variables that a def's name must hold in order to differ on each turn.
    loops: Vec<String>,
    is_in_multiclass: bool,
    /// How many loops, branches and multiclasses are open.
    deferrals: usize,
    /// How many dags are open. One can hold a call that needs dags in turn, without end.
    dags: usize,
    serial: usize,
}

/// The program for a seed. Each top-level statement is on lines of its own.
pub fn program(seed: u64) -> String {
    let base = Template {
        name: "Base".into(),
        fields: vec![("id".into(), Type::Int)],
        lineage: vec![0],
        ..Template::default()
    };
    let defs = ["op", "alt"].map(|name| Template { name: name.into(), ..base.clone() }).to_vec();
    let mut generator = Generator {
        random: fastrand::Rng::with_seed(seed),
        classes: vec![base],
        multiclasses: Vec::new(),
        defs,
        scope: Vec::new(),
        loops: Vec::new(),
        is_in_multiclass: false,
        deferrals: 0,
        dags: 0,
        serial: 0,
    };
    let mut text =
        String::from("class Base { int id = 1; }\ndef op : Base;\ndef alt : Base { let id = 2; }\n");
    for _ in 0..generator.random.usize(3..10) {
        text += &generator.top_level();
    }
    text
}

impl Generator {
    fn chance(&mut self, percent: usize) -> bool {
        self.random.usize(..100) < percent
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        self.random.choice(items).cloned()
    }

    fn word(&mut self, words: &[&'static str]) -> &'static str {
        words[self.random.usize(..words.len())]
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.serial += 1;
        format!("{prefix}{}", self.serial)
    }

    fn several(
        &mut self,
        count: std::ops::Range<usize>,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..self.random.usize(count)).map(|_| item(self)).collect::<Vec<_>>().join(separator)
    }

    /// Runs `inner` with further names in scope.
    fn with<T>(&mut self, names: &[Typed], inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        self.scope.extend_from_slice(names);
        let result = inner(self);
        self.scope.truncate(outer);
        result
    }

    fn any_type(&mut self) -> Type {
        match self.random.usize(..12) {
            0 => Type::Bit,
            1..=3 => Type::Int,
            4 | 5 => Type::Bits(self.random.usize(1..5)),
            6 | 7 => Type::String,
            8 => Type::Dag,
            9 => Type::Record(self.random.usize(..self.classes.len())),
            _ => Type::List(Box::new(self.any_type())),
        }
    }

    fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Bit => "bit".into(),
            Type::Int => "int".into(),
            Type::Bits(width) => format!("bits<{width}>"),
            Type::String => "string".into(),
            Type::Dag => "dag".into(),
            Type::List(element) => format!("list<{}>", self.spell(element)),
            Type::Record(class) => self.classes[*class].name.clone(),
        }
    }
}
