//! A seeded generator of programs that use classes as functions, for which the evaluator makes plans.
//!
//! Values and names come from small sets, so that most calls have been made before and unfinished ones coincide.

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Int,
    Bit,
    String,
    Ints,
    Part,
    Parts,
}

use Type::{Bit, Int, Ints, Part, Parts, String as Text};

/// With the commoner ones twice.
const TYPES: [Type; 9] = [Int, Int, Int, Ints, Ints, Bit, Text, Part, Parts];

const PRELUDE: &str = r#"class Part<int n, list<int> l> { int N = n; list<int> L = l; int U = ?; }
class Fine<int n> : Part<n, [n, 0]> { let U = 1; }
def plain : Part<0, []>;
def fine : Fine<1>;
"#;

/// In a form, `%` and a letter stand for a value: `T` of the wanted type, or else as in [`Type::of`]. `$` is the name
/// of a loop's variable and `&` that of its sum, and `@` with a letter brings the variable into scope.
const ANY: &[&str] = &[
    "!if(%b, %T, %T)",
    "!if(%i, %T, %T)",
    "!cond(%b: %T, true: %T)",
    "!cond(%i: %T, %b: %T, !ge(%i, 0): %T)",
    "[%T, %T][!and(%i, 1)]",
];

impl Type {
    fn of(letter: char) -> Self {
        [Int, Bit, Text, Ints, Part, Parts]["ibsIpP".find(letter).unwrap()]
    }

    fn name(self) -> &'static str {
        ["int", "bit", "string", "list<int>", "Part", "list<Part>"][self as usize]
    }

    fn literals(self) -> &'static [&'static str] {
        match self {
            Int => &["0", "1", "1", "2"],
            Bit => &["!eq(0, 0)", "!eq(0, 1)"],
            Text => &["\"a\"", "\"ab\"", "[{b}]", "\"\""],
            Ints => &["[0, 1]", "[1]", "[1, 2, 0]", "[]<int>"],
            Part => &["plain", "fine"],
            Parts => &["[plain, fine]", "[fine]<Part>", "[]<Part>"],
        }
    }

    fn forms(self) -> &'static [&'static str] {
        match self {
            Int => &[
                "!add(%i, %i)",
                "!and(%i, %i)",
                "!or(%b, %i)",
                "!div(%i, %i)",
                "!shl(%i, 1)",
                "!shl(1, !sub(2, %i))",
                "!size(%I)",
                "!not(%i)",
                "!head(!listconcat(%I, [1]))",
                "!find(%s, %s)",
                "!if(%i, %b, %i)",
                "!cond(%i: %b, true: %i)",
                "!isa<Fine>(%p)",
                "!empty(%P)",
                "!listconcat(%I, [1, 0])[!and(%i, 1)]",
                "!foldl(0, %I, &, $, !add(&, @i%i))",
                "!if(!isa<Fine>(%p), 1, %p.U)",
                "%p.N",
                "!listconcat(%P, [plain, plain])[!and(%i, 1)].N",
            ],
            Bit => &["!eq(%i, %i)", "!lt(%i, %i)", "!ne(%s, %s)", "!eq(%p, %p)", "!cast<bit>(!not(%i))"],
            Text => &[
                "!strconcat(%s, %s, %s)",
                "!cast<string>(%i)",
                "!cast<string>(%p)",
                "!subst(\"a\", %s, %s)",
                "!substr(%s, !and(%i, 1))",
                "!toupper(%s)",
                "!interleave(%I, %s)",
            ],
            Ints => &[
                "[%i, %i]",
                "[%b, %i]<int>",
                "!listconcat(%I, %I)",
                "!range(!and(%i, 3))",
                "!range(%P)",
                "!listsplat(1, !and(%i, 1))",
                "!foreach($, %I, @i%i)",
                "!foreach($, %I, @i%i)",
                "!foreach($, %P, @p%i)",
                "!filter($, %I, @i%i)",
                "!listflatten(!foreach($, %I, @i%I))",
                "!listflatten(!listconcat([%I], !foreach($, %P, @p!listconcat(%I, %I))))",
                "%p.L",
            ],
            Part => &["Part<%i, %I>", "!cast<Part>(Fine<%i>)"],
            Parts => {
                &["[%p, %p]<Part>", "!listconcat(%P, %P)", "!filter($, %P, @p%i)", "!foreach($, %I, @i%p)"]
            }
        }
    }
}

struct Function {
    parameters: Vec<Type>,
    fields: Vec<Type>,
}

struct Generator {
    random: fastrand::Rng,
    /// Each is named `F` and its index.
    functions: Vec<Function>,
    scope: Vec<(String, Type)>,
    loops: usize,
}

/// The program for a seed. Each field and each call is on a line of its own.
pub fn program(seed: u64) -> String {
    let (mut generator, mut text) = (Generator::new(seed), PRELUDE.to_owned());
    for _ in 0..generator.random.usize(2..5) {
        text += &generator.class();
        for _ in 0..generator.random.usize(2..9) {
            let last = generator.functions.len() - 1;
            let index = if generator.random.bool() { last } else { generator.random.usize(..=last) };
            text += &format!("def {{ F{index} r = {}; }}\n", generator.call(index, 0));
        }
    }
    text
}

/// A program whose loops are long enough to get plans of their own, once their lists and bodies are known.
pub fn program_of_long_loops(seed: u64) -> String {
    const LOOPS: [(Type, &str); 7] = [
        (Ints, "!foreach($, numbers, @i%i)"),
        (Ints, "!foreach($, parts, @p%i)"),
        (Ints, "!filter($, numbers, @i%i)"),
        (Ints, "!foldl([1], numbers, &, $, !listconcat(&, @i%I))"),
        (Int, "!foldl(0, parts, &, $, !add(&, @p%i))"),
        (Parts, "!filter($, parts, @p%b)"),
        (Text, "!interleave(!foreach($, parts, @p%s), %s)"),
    ];
    let (mut generator, mut text) = (Generator::new(seed), PRELUDE.to_owned());
    text += &generator.class();
    for at in 0..generator.random.usize(1..4) {
        let [numbers, parts] =
            [Int, Part].map(|ty| (0..16).map(|_| generator.value(ty, 0)).collect::<Vec<_>>().join(", "));
        let (ty, form) = generator.pick(&LOOPS);
        generator.scope = vec![("n".into(), Int), ("part".into(), Part), ("Late".into(), Int)];
        let (depth, kind) = (generator.random.usize(1..4), generator.pick(&["defvar", "list<int>"]));
        let field = format!("{} f = {};", ty.name(), generator.fill(form, ty, depth));
        generator.scope.clear();
        text += &format!("class L{at}<int n, Part part, list<Part> parts = [{parts}]> {{\n");
        text += &format!("  int Late = n;\n  {kind} numbers = [{numbers}];\n  {field}\n}}\n");
        text += &format!("def : L{at}<{}, {}>;\n", generator.value(Int, 0), generator.value(Part, 0));
    }
    text
}

impl Generator {
    fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), functions: Vec::new(), scope: Vec::new(), loops: 0 }
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    fn types(&mut self, most: usize) -> Vec<Type> {
        (0..self.random.usize(1..=most)).map(|_| self.pick(&TYPES)).collect()
    }

    fn class(&mut self) -> String {
        let (index, parameters, fields) = (self.functions.len(), self.types(3), self.types(5));
        self.scope = parameters.iter().enumerate().map(|(at, &ty)| (format!("a{at}"), ty)).collect();
        let declared: Vec<_> = self.scope.iter().map(|(name, ty)| format!("{} {name}", ty.name())).collect();
        let mut text = format!("class F{index}<{}> {{\n", declared.join(", "));
        for (at, &ty) in fields.iter().enumerate() {
            let depth = self.random.usize(..4);
            let value = if self.random.u8(..40) == 0 { "?".into() } else { self.value(ty, depth) };
            text += &format!("  {} f{at} = {value};\n", ty.name());
            self.scope.push((format!("f{at}"), ty));
        }
        // The first field may then read the later ones.
        if self.random.u8(..5) == 0 {
            self.scope.remove(parameters.len());
            text += &format!("  let f0 = {};\n", self.value(fields[0], 2));
        }
        self.scope.clear();
        self.functions.push(Function { parameters, fields });
        text + "}\n"
    }

    fn call(&mut self, index: usize, depth: usize) -> String {
        let parameters = self.functions[index].parameters.clone();
        let arguments: Vec<_> = parameters.into_iter().map(|ty| self.value(ty, depth)).collect();
        format!("F{index}<{}>", arguments.join(", "))
    }

    fn value(&mut self, ty: Type, depth: usize) -> String {
        if depth == 0 || self.random.u8(..5) == 0 {
            let names: Vec<_> = self.scope.iter().filter(|(_, own)| *own == ty).collect();
            // The innermost is the likeliest.
            let at = self.random.usize(..names.len() + 3);
            return match names.get(at).or(names.last().filter(|_| at > names.len())) {
                Some((name, _)) => name.clone(),
                None => self.pick(ty.literals()).into(),
            };
        }
        let fields = self.functions.iter().enumerate().flat_map(|(index, function)| {
            function.fields.iter().enumerate().filter(|(_, own)| **own == ty).map(move |(at, _)| (index, at))
        });
        let fields: Vec<_> = fields.collect();
        let form = match self.random.u8(..10) {
            0..3 if !fields.is_empty() => {
                let ((index, at), depth) = (self.pick(&fields), self.random.usize(..depth));
                return format!("{}.f{at}", self.call(index, depth));
            }
            3 | 4 => self.pick(ANY),
            _ => self.pick(ty.forms()),
        };
        // The cast folds away, and keeps the expected type from the operands.
        format!("!cast<{}>({})", ty.name(), self.fill(form, ty, depth - 1))
    }

    fn fill(&mut self, form: &str, ty: Type, depth: usize) -> String {
        let (mut text, mut characters, outer) = (String::new(), form.chars(), (self.scope.len(), self.loops));
        let variable = format!("x{}", self.loops);
        while let Some(character) = characters.next() {
            match character {
                '%' => {
                    let letter = characters.next().unwrap();
                    text += &self.value(if letter == 'T' { ty } else { Type::of(letter) }, depth);
                }
                '@' => {
                    self.scope.push((variable.clone(), Type::of(characters.next().unwrap())));
                    self.loops += 1;
                }
                '$' => text += &variable,
                '&' => text += &format!("{variable}sum"),
                other => text.push(other),
            }
        }
        self.scope.truncate(outer.0);
        self.loops = outer.1;
        text
    }
}
