//! Expressions of a wanted type, between them using every operator.

use super::{Generator, Template, Type};

fn list(element: &Type) -> Type {
    Type::List(Box::new(element.clone()))
}

impl Generator {
    pub(super) fn value(&mut self, ty: &Type, depth: usize) -> String {
        if depth == 0 || self.chance(25) {
            return self.variable(ty).filter(|_| self.chance(75)).unwrap_or_else(|| self.literal(ty, 0));
        }
        let depth = depth - 1;
        match self.random.usize(..10) {
            0 => self.literal(ty, depth),
            1..=4 => self.generic(ty, depth),
            _ => match ty {
                Type::Bit => self.bit(depth),
                Type::Int => self.int(depth),
                Type::Bits(width) => self.bits(*width, depth),
                Type::String => self.string(depth),
                Type::Dag => self.dag(depth),
                Type::List(element) => self.list(element, depth),
                Type::Record(class) => self.record(*class, depth),
            },
        }
    }

    /// A value that converts to `ty`, and now and then `?`.
    pub(super) fn loose(&mut self, ty: &Type, depth: usize) -> String {
        match ty {
            _ if self.chance(2) => "?".into(),
            Type::Int | Type::Bits(1) if self.chance(15) => self.value(&Type::Bit, depth),
            Type::Int if self.chance(15) => self.value(&Type::Bits(3), depth),
            Type::Bit if self.chance(15) => self.value(&Type::Bits(1), depth),
            Type::Bit | Type::Bits(_) if self.chance(25) => {
                format!("!and({}, 1)", self.value(&Type::Int, depth))
            }
            _ => self.value(ty, depth),
        }
    }

    /// The operator of this name on values of these types.
    fn call(&mut self, name: &str, operands: &[&Type], depth: usize) -> String {
        format!("!{name}({})", operands.iter().map(|ty| self.value(ty, depth)).collect::<Vec<_>>().join(", "))
    }

    fn fits(&self, have: &Type, want: &Type) -> bool {
        matches!((have, want), (Type::Record(have), Type::Record(want)) if self.classes[*have].lineage.contains(want))
            || have == want
    }

    fn variable(&mut self, ty: &Type) -> Option<String> {
        let names: Vec<_> =
            self.scope.iter().filter(|(_, own)| self.fits(own, ty)).map(|(name, _)| name.clone()).collect();
        self.pick(&names)
    }

    fn def_of(&mut self, class: usize) -> Option<String> {
        let names: Vec<_> =
            self.defs.iter().filter(|def| def.lineage.contains(&class)).map(|def| def.name.clone()).collect();
        self.pick(&names)
    }

    fn literal(&mut self, ty: &Type, depth: usize) -> String {
        match ty {
            Type::Bit => self.word(&["!eq(0, 0)", "!lt(1, 0)"]).into(),
            Type::Int => self
                .word(&["0", "1", "2", "3", "7", "-1", "true", "false", "0x1f", "4294967298", "-300000000"])
                .into(),
            Type::Bits(width) if depth == 0 => {
                format!("0b{}", self.several(*width..width + 1, "", |it| it.word(&["0", "1"]).into()))
            }
            Type::Bits(width) => {
                format!("{{{}}}", self.several(*width..width + 1, ", ", |it| it.loose(&Type::Bit, depth)))
            }
            Type::String => self
                .word(&["\"\"", "\"a\"", "\"op\"", "\"Ab1\"", "[{c}]", "\"x\" \"\\\"y\"", "\"alt\""])
                .into(),
            Type::Dag => {
                let (operator, name) = (self.word(&["op", "op", "op", "?"]), self.word(&["", "", ":$o"]));
                let first = self.word(&["1:$a", "$a", "\"s\":$a"]);
                self.dags += 1;
                let rest = self.several(if self.dags < 12 { 0..3 } else { 0..1 }, "", |it| {
                    let ty = it.any_type();
                    format!(", {}{}", it.value(&ty, depth), it.word(&["", ":$b"]))
                });
                self.dags -= 1;
                format!("({operator}{name} {first}{rest})")
            }
            Type::List(element) if self.chance(8) => format!("[]<{}>", self.spell(element)),
            Type::List(element) => {
                let elements = self.several(1..4, ", ", |it| it.value(element, depth));
                if self.chance(50) {
                    format!("[ {elements}]")
                } else {
                    format!("[ {elements}]<{}>", self.spell(element))
                }
            }
            Type::Record(class) => self
                .def_of(*class)
                .filter(|_| self.chance(70))
                .unwrap_or_else(|| self.instance(*class, depth)),
        }
    }

    fn instance(&mut self, class: usize, depth: usize) -> String {
        let template = self.classes[class].clone();
        format!("{}<{}>", template.name, self.arguments(&template, depth))
    }

    pub(super) fn arguments(&mut self, template: &Template, depth: usize) -> String {
        let (mut arguments, mut is_named) = (Vec::new(), false);
        for ((name, ty), has_default) in &template.parameters {
            is_named |= self.chance(15);
            if *has_default && self.chance(50) {
                is_named = true;
            } else if is_named {
                arguments.push(format!("{name} = {}", self.value(ty, depth)));
            } else {
                arguments.push(self.loose(ty, depth));
            }
        }
        arguments.join(", ")
    }

    /// A list that is not empty, and that can stand where any type is expected.
    fn full_list(&mut self, element: &Type, depth: usize) -> String {
        format!("!listconcat([ {}], {})", self.value(element, depth), self.value(&list(element), depth))
    }

    fn test(&mut self, depth: usize) -> String {
        let ty = self.pick(&[Type::Bit, Type::Bit, Type::Int, Type::Bits(2)]).unwrap_or(Type::Bit);
        self.value(&ty, depth)
    }

    /// The operators that can give any type.
    fn generic(&mut self, ty: &Type, depth: usize) -> String {
        match self.random.usize(..9) {
            0 | 1 => {
                format!("!if({}, {}, {})", self.test(depth), self.value(ty, depth), self.value(ty, depth))
            }
            2 => {
                let arms =
                    self.several(0..3, "", |it| format!("{} : {}, ", it.test(depth), it.value(ty, depth)));
                format!("!cond({arms}true : {})", self.value(ty, depth))
            }
            3 => format!("!head({})", self.full_list(ty, depth)),
            4 => match self.variable(&list(ty)) {
                Some(name) => format!("{name}[0]"),
                None => format!(
                    "!getdagarg<{}>((op 0, {}:$k), {})",
                    self.spell(ty),
                    self.value(ty, depth),
                    self.word(&["1", "\"k\""])
                ),
            },
            5 if !matches!(ty, Type::Record(_) | Type::List(_)) || self.chance(20) => {
                let (element, sum, item) = (self.any_type(), self.fresh("s"), self.fresh("e"));
                let (start, over) = (self.value(ty, depth), self.value(&list(&element), depth));
                let body = self.with(&[(sum.clone(), ty.clone()), (item.clone(), element)], |it| {
                    it.value(ty, depth + 1)
                });
                format!("!foldl({start}, {over}, {sum}, {item}, {body})")
            }
            _ => {
                let owners = self
                    .classes
                    .iter()
                    .enumerate()
                    .flat_map(|(index, class)| class.fields.iter().map(move |field| (index, field)));
                let fields: Vec<_> = owners
                    .filter(|(_, (_, own))| self.fits(own, ty))
                    .map(|(index, (name, _))| (index, name.clone()))
                    .collect();
                let Some((class, field)) = self.pick(&fields) else { return self.value(ty, depth) };
                let base = self.variable(&Type::Record(class)).filter(|_| self.chance(50));
                format!("{}.{field}", base.unwrap_or_else(|| self.literal(&Type::Record(class), depth)))
            }
        }
    }

    fn bit(&mut self, depth: usize) -> String {
        match self.random.usize(..5) {
            0 => {
                let pattern = self.word(&["^a", "[A-Z]b|c$", "(o)?p+", "^$", "(.)\\\\1", "[[:digit:]]{1,2}"]);
                format!("!match({}, \"{pattern}\")", self.value(&Type::String, depth))
            }
            1 => format!(
                "!{}({}, {})",
                self.word(&["eq", "ne"]),
                self.literal(&Type::Record(0), 0),
                self.word(&["op", "alt"])
            ),
            _ => {
                let name = self.word(&["eq", "ne", "lt", "le", "gt", "ge"]);
                let ty = self
                    .pick(&[Type::Int, Type::Int, Type::String, Type::Bit, Type::Bits(2)])
                    .unwrap_or(Type::Int);
                self.call(name, &[&ty, &ty], depth)
            }
        }
    }

    fn int(&mut self, depth: usize) -> String {
        let (ty, class) = (self.any_type(), self.random.usize(..self.classes.len()));
        let (asked, int) = (self.classes[class].name.clone(), &Type::Int);
        match self.random.usize(..14) {
            0..=3 => format!(
                "!{}({})",
                self.word(&["add", "mul", "and", "or", "xor"]),
                self.several(2..4, ", ", |it| it.number(depth))
            ),
            4 => self.call("sub", &[int, int], depth),
            5 => format!("!div({}, !or({}, 1))", self.number(depth), self.number(depth)),
            6 => format!(
                "!{}({}, !and({}, 63))",
                self.word(&["shl", "sra", "srl"]),
                self.number(depth),
                self.number(depth)
            ),
            7 if self.chance(50) => format!("!not({})", self.number(depth)),
            7 => format!("!logtwo(!add(!and({}, 255), 1))", self.number(depth)),
            8 => {
                let (name, sized) = (
                    self.word(&["size", "empty"]),
                    self.pick(&[Type::String, Type::Dag, list(&ty)]).unwrap_or(Type::Dag),
                );
                self.call(name, &[&sized], depth)
            }
            9 => self.call("find", &[&Type::String, &Type::String], depth),
            10 if self.chance(70) => self.call(&format!("isa<{asked}>"), &[&Type::Record(0)], depth),
            10 => self.call(&format!("isa<{}>", self.spell(&ty)), &[&Type::Bits(1)], depth),
            11 if self.chance(50) => self.call(&format!("exists<{asked}>"), &[&Type::String], depth),
            11 => format!(
                "!exists<{asked}>(\"D{}\")",
                self.serial + self.random.usize(..4) - self.serial.min(2)
            ),
            12 => format!("!initialized({})", self.loose(&ty, depth)),
            _ => self.call("cast<int>", &[&Type::Bits(3)], depth),
        }
    }

    fn number(&mut self, depth: usize) -> String {
        let ty = self.pick(&[Type::Int, Type::Int, Type::Int, Type::Bit, Type::Bits(2)]).unwrap_or(Type::Int);
        self.value(&ty, depth)
    }

    /// `width` positions below `limit`, as ranges of either direction or one by one.
    pub(super) fn positions(&mut self, width: usize, limit: usize) -> String {
        let low = self.random.usize(..=limit - width);
        match self.random.usize(..3) {
            0 => format!("{}...{low}", low + width - 1),
            1 => format!("{low}-{}", low + width - 1),
            _ => (low..low + width).map(|position| position.to_string()).collect::<Vec<_>>().join(", "),
        }
    }

    fn bits(&mut self, width: usize, depth: usize) -> String {
        let limit = self.random.usize(width..width + 3);
        match self.variable(&Type::Bits(limit)) {
            Some(name) if self.chance(60) => format!("{name}{{{}}}", self.positions(width, limit)),
            Some(name) if limit == width => format!("{{{name}}}"),
            _ if self.chance(50) => format!(
                "!cast<bits<{limit}>>(!and({}, 1)){{{}}}",
                self.number(depth),
                self.positions(width, limit)
            ),
            _ => self.literal(&Type::Bits(width), depth + 1),
        }
    }

    fn string(&mut self, depth: usize) -> String {
        let string = &Type::String;
        match self.random.usize(..11) {
            0 => format!("!strconcat({})", self.several(2..4, ", ", |it| it.value(string, depth))),
            1..=3 => {
                let piece = |it: &mut Self| {
                    it.variable(&Type::Int).or_else(|| it.variable(string)).filter(|_| it.chance(70))
                };
                let rest = self.several(1..3, " # ", |it| {
                    piece(it).unwrap_or_else(|| it.word(&["\"_\"", "op", "7", "[{z}]"]).into())
                });
                format!("{} # {rest}", self.value(string, depth))
            }
            4 => {
                let element = self.pick(&[Type::String, Type::Int, Type::Bits(2)]).unwrap_or(Type::Int);
                self.call("interleave", &[&list(&element), string], depth)
            }
            5 => format!(
                "!substr(!strconcat({}, \"uv\"), {})",
                self.value(string, depth),
                self.word(&["0", "1", "2, 1", "1, 9"])
            ),
            6 => format!(
                "!subst({}, {}, {})",
                self.word(&["\"a\"", "\"op\""]),
                self.value(string, depth),
                self.value(string, depth)
            ),
            7 => format!("!{}({})", self.word(&["tolower", "toupper"]), self.value(string, depth)),
            8 => {
                let ty = self.any_type();
                self.call("repr", &[&ty], depth)
            }
            9 if self.chance(50) => format!("!getdagname({}, 0)", self.value(&Type::Dag, depth)),
            9 => format!(
                "!getdagopname(!setdagopname({}, {}))",
                self.value(&Type::Dag, depth),
                self.value(string, depth)
            ),
            _ => {
                let ty =
                    self.pick(&[Type::Int, Type::Record(0), Type::Bits(2), Type::Bit]).unwrap_or(Type::Int);
                self.call("cast<string>", &[&ty], depth)
            }
        }
    }

    fn dag(&mut self, depth: usize) -> String {
        let (dag, ty) = (self.value(&Type::Dag, depth), self.any_type());
        match self.random.usize(..7) {
            0 | 1 => format!("!con(!setdagop({dag}, op), {})", self.literal(&Type::Dag, depth)),
            2 => format!("!dag(op, {}, ?)", self.full_list(&ty, depth)),
            3 => format!("!dag(op, [ {}], [ {}])", self.value(&ty, depth), self.value(&Type::String, depth)),
            4 => format!("!setdagarg({dag}, 0, {})", self.loose(&ty, depth)),
            5 => format!("!setdagname({dag}, 0, {})", self.loose(&Type::String, depth)),
            _ => {
                let item = self.fresh("e");
                format!(
                    "!foreach({item}, (op alt:$a, (alt op)), !subst(alt, {}, {item}))",
                    self.value(&Type::Record(0), depth)
                )
            }
        }
    }

    fn list(&mut self, element: &Type, depth: usize) -> String {
        let (own, item) = (list(element), self.fresh("e"));
        match (self.random.usize(..11), element) {
            (0, _) => self.call("listconcat", &[&own, &own], depth),
            (1, _) => format!("{} # {}", self.value(&own, depth), self.value(&own, depth)),
            (2, _) => format!("!listsplat({}, !and({}, 3))", self.value(element, depth), self.number(depth)),
            (3, _) => self.call("listremove", &[&own, &own], depth),
            (4, _) => format!("!tail({})", self.full_list(element, depth)),
            (5, _) => format!("!listflatten({})", self.full_list(&own, depth)),
            (6, _) => {
                let over = self.value(&own, depth);
                format!(
                    "!filter({item}, {over}, {})",
                    self.with(&[(item.clone(), element.clone())], |it| it.test(depth))
                )
            }
            (7, Type::Int) => format!(
                "!range({}!and({}, 3){})",
                self.word(&["", "1, "]),
                self.number(depth),
                self.word(&["", "", "", ", 2"])
            ),
            (7, Type::Record(class)) => {
                format!("!instances<{}>({})", self.classes[*class].name.clone(), self.word(&["", "\"^D\""]))
            }
            (7, _) => format!(
                "{}[{}]",
                self.full_list(element, depth),
                self.word(&["0,", "0...0", "0, 0", "!range(1)"])
            ),
            _ => {
                let from = self.any_type();
                let over = self.value(&list(&from), depth);
                format!(
                    "!foreach({item}, {over}, {})",
                    self.with(&[(item.clone(), from)], |it| it.value(element, depth + 1))
                )
            }
        }
    }

    fn record(&mut self, class: usize, depth: usize) -> String {
        let name = self.classes[class].name.clone();
        match (self.random.usize(..6), self.def_of(class)) {
            (0, Some(def)) => format!("!cast<{name}>(!if({}, \"{def}\", \"{def}\"))", self.test(depth)),
            (1, Some(def)) => {
                format!("!getdagop<{name}>(!setdagop({}, {def}))", self.value(&Type::Dag, depth))
            }
            _ => self.instance(class, depth),
        }
    }
}
