//! Statements: classes, multiclasses that nest and inherit, defs, loops, branches and outer `let`s.

use super::{Generator, Template, Type, Typed};

/// How deeply expressions and statements nest.
const DEPTH: usize = 2;

impl Generator {
    pub(super) fn top_level(&mut self) -> String {
        match self.random.usize(..12) {
            0..=3 => self.class(),
            4 | 5 => self.multiclass(),
            6 if self.chance(40) => {
                let (name, body) = (self.fresh("Set"), self.block(DEPTH));
                self.scope.push((name.clone(), Type::List(Box::new(Type::Record(0)))));
                format!("defset list<Base> {name} = {body}")
            }
            _ => self.statement(DEPTH),
        }
    }

    fn block(&mut self, depth: usize) -> String {
        self.with(&[], |it| format!("{{\n{}}}\n", it.several(1..4, "", |it| it.statement(depth - 1))))
    }

    fn deferred_block(&mut self, depth: usize) -> String {
        self.deferrals += 1;
        let block = self.block(depth);
        self.deferrals -= 1;
        block
    }

    fn statement(&mut self, depth: usize) -> String {
        match self.random.usize(if depth == 0 { 0..7 } else { 0..12 }) {
            0 => self.defvar(),
            1 if self.chance(30) => self.check(),
            1..=3 if !self.multiclasses.is_empty() => self.defm(),
            7 | 8 => {
                let variable = self.fresh("i");
                let over = match self.random.usize(..3) {
                    0 => self.word(&["0...1", "{2-1, 5}", "3"]).into(),
                    _ => format!("!range(!and({}, 3))", self.value(&Type::Int, 1)),
                };
                self.loops.push(variable.clone());
                let body = self.with(&[(variable.clone(), Type::Int)], |it| it.deferred_block(depth));
                self.loops.pop();
                format!("foreach {variable} = {over} in {body}")
            }
            9 => {
                let then =
                    format!("if {} then {}", self.value(&Type::Int, DEPTH), self.deferred_block(depth));
                if self.chance(50) { then } else { format!("{then}else {}", self.deferred_block(depth)) }
            }
            10 => format!("let id = {} in {}", self.value(&Type::Int, DEPTH), self.block(depth)),
            _ => self.def(),
        }
    }

    fn defvar(&mut self) -> String {
        let (name, ty) = (self.fresh("v"), self.any_type());
        let value = self.value(&ty, DEPTH);
        self.scope.push((name.clone(), ty));
        format!("defvar {name} = {value};\n")
    }

    fn check(&mut self) -> String {
        let message = self.value(&Type::String, 1);
        if self.chance(50) {
            format!("dump {message};\n")
        } else {
            format!("assert !ne({}, 7), {message};\n", self.value(&Type::Int, DEPTH))
        }
    }

    /// Declares template arguments, and leaves them in scope.
    fn parameters(&mut self, template: &mut Template) -> String {
        let declarations = self.several(0..4, ", ", |it| {
            let (name, ty) = (it.fresh("p"), it.any_type());
            let default = it.chance(35).then(|| format!(" = {}", it.value(&ty, 1)));
            template.parameters.push(((name.clone(), ty.clone()), default.is_some()));
            it.scope.push((name.clone(), ty.clone()));
            format!("{} {name}{}", it.spell(&ty), default.unwrap_or_default())
        });
        if declarations.is_empty() { declarations } else { format!("<{declarations}>") }
    }

    /// A parent that `template` does not derive from yet, which is added to it.
    fn parent(&mut self, template: &mut Template) -> Option<String> {
        let class = self.random.usize(..self.classes.len());
        let parent = Some(self.classes[class].clone()).filter(|_| !template.lineage.contains(&class))?;
        let arguments = self.arguments(&parent, DEPTH);
        template.lineage.extend(&parent.lineage);
        template.fields.extend(parent.fields);
        Some(format!("{}<{arguments}>", parent.name))
    }

    fn parents(&mut self, template: &mut Template) -> String {
        let parents: Vec<_> = (0..self.random.usize(1..3)).filter_map(|_| self.parent(template)).collect();
        parents.join(", ")
    }

    /// A `let` whose value reads only the fields before its own, so that there is no cycle.
    fn binding(&mut self, fields: &[Typed], brackets: [char; 2]) -> String {
        let (name, ty) = fields[self.random.usize(..fields.len())].clone();
        let earlier: Vec<_> =
            fields.iter().take_while(|(other, _)| *other != name && brackets[0] == '{').cloned().collect();
        self.with(&earlier, |it| match ty {
            Type::Bits(limit) if it.chance(60) => {
                let width = it.random.usize(1..=limit);
                format!(
                    "{name}{}{}{} = {}",
                    brackets[0],
                    it.positions(width, limit),
                    brackets[1],
                    it.loose(&Type::Bits(width), DEPTH)
                )
            }
            _ => format!("{name} = {}", it.loose(&ty, DEPTH)),
        })
    }

    fn body(&mut self, template: &mut Template) -> String {
        let items = self.with(&[], |it| {
            it.several(0..5, "  ", |it| match it.random.usize(..10) {
                0 => it.defvar(),
                1 if it.chance(40) => it.with(&template.fields.clone(), Self::check),
                1..=4 => format!("let {};\n", it.binding(&template.fields.clone(), ['{', '}'])),
                _ => {
                    let (name, ty) = (it.fresh("f"), it.any_type());
                    let is_unset = it.chance(if matches!(ty, Type::Bits(_)) { 20 } else { 2 });
                    let value = if is_unset {
                        String::new()
                    } else {
                        format!(" = {}", it.with(&template.fields.clone(), |it| it.loose(&ty, DEPTH + 1)))
                    };
                    template.fields.push((name.clone(), ty.clone()));
                    format!("{}{} {name}{value};\n", it.word(&["", "", "", "field "]), it.spell(&ty))
                }
            })
        });
        if items.is_empty() { ";\n".into() } else { format!(" {{\n  {items}}}\n") }
    }

    fn class(&mut self) -> String {
        let mut class = Template { name: self.fresh("C"), ..Template::default() };
        let own_name: Vec<_> = self.chance(15).then(|| ("NAME".into(), Type::String)).into_iter().collect();
        let text = self.with(&own_name, |it| {
            let (parameters, parents) = (it.parameters(&mut class), it.parents(&mut class));
            format!("class {}{parameters} : {parents}{}", class.name.clone(), it.body(&mut class))
        });
        class.lineage.push(self.classes.len());
        self.classes.push(class);
        text
    }

    /// A name that differs on each turn of the loops around it; now and then none.
    fn record_name(&mut self, prefix: &str) -> String {
        let name = self.fresh(prefix)
            + &self.loops.iter().map(|variable| format!("#_#{variable}")).collect::<String>();
        match self.random.usize(..8) {
            0 | 1 => String::new(),
            2 if self.is_in_multiclass => format!("{name}#NAME"),
            _ => name,
        }
    }

    fn def(&mut self) -> String {
        let mut def = Template { name: self.record_name("D"), ..Template::default() };
        let parents = self.parents(&mut def);
        let outer = if self.chance(25) {
            format!("let {} in\n", self.binding(&def.fields.clone(), ['<', '>']))
        } else {
            String::new()
        };
        let text = format!("{outer}def {} : {parents}{}", def.name.clone(), self.body(&mut def));
        if self.deferrals == 0 && !def.name.is_empty() {
            self.defs.push(def);
        }
        text
    }

    fn multiclass_reference(&mut self) -> String {
        let multiclass = self.multiclasses[self.random.usize(..self.multiclasses.len())].clone();
        format!("{}<{}>", multiclass.name, self.arguments(&multiclass, DEPTH))
    }

    fn defm(&mut self) -> String {
        let (name, reference) = (self.record_name("X"), self.multiclass_reference());
        let mixin = self
            .chance(15)
            .then(|| self.parent(&mut Template { lineage: vec![0], ..Template::default() }))
            .flatten();
        format!("defm {name} : {reference}{};\n", mixin.map(|class| format!(", {class}")).unwrap_or_default())
    }

    fn multiclass(&mut self) -> String {
        let mut multiclass = Template { name: self.fresh("M"), ..Template::default() };
        self.is_in_multiclass = true;
        let text = self.with(&[("NAME".into(), Type::String)], |it| {
            let parameters = it.parameters(&mut multiclass);
            let parent = (!it.multiclasses.is_empty() && it.chance(30))
                .then(|| format!(" : {}", it.multiclass_reference()));
            format!(
                "multiclass {}{parameters}{} {}",
                multiclass.name,
                parent.unwrap_or_default(),
                it.deferred_block(DEPTH + 1)
            )
        });
        self.is_in_multiclass = false;
        self.multiclasses.push(multiclass);
        let call = self.multiclass_reference();
        format!("{text}defm {} : {call};\n", self.fresh("X"))
    }
}
