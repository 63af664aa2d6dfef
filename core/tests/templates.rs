//! Templates: what they see of the records, what they write, their errors and their limits.

use std::collections::HashMap;

use tdlab_core::template::{self, Output, limits};
use tdlab_core::{Diagnostic, Options, Project, explanations};

const OPS: &str = r#"class Unit<string label> { string Label = label; }
def ALU : Unit<"a \"b\"??/\n">;
def outs;  def GPR;
class Op<bits<4> opcode, int size> {
  bits<4> Opcode = opcode;  int Size = size;  Unit Unit = ALU;  list<Unit> Units = [ALU];
  bits<3> rd;  bit z;  bits<10> Inst;
  let Inst{9...6} = opcode;  let Inst{5...4} = rd{2...1};  let Inst{3} = z;  let Inst{1} = rd{0};
  dag Outs = (outs:$o GPR:$rd, 5, $x);  int Unset;  bit Flag = true;
}
def Op10 : Op<10, 4>;
def Op9 : Op<9, 2>;
def Add : Op<1, 4> { int Extra = 7;  bits<132> Wide = -1; }
"#;

fn project_with(files: &[(&str, &[u8])]) -> (Project, Output) {
    let mut project = Project::evaluate(Options::new("a.td"), &[("a.td", OPS)]);
    assert_eq!(project.diagnostics(), []);
    let all: HashMap<_, _> = files.iter().map(|&(path, text)| (path.to_string(), text)).collect();
    let id = project.load_template(&all, files[0].0).unwrap();
    // A hundredth of the real limit, which is reached as surely.
    let output = template::render(project.input(), id, limits::STEPS / 100);
    (project, output)
}

fn written(text: &str) -> String {
    let (_, output) = project_with(&[("t.jinja", text.as_bytes())]);
    output.text.unwrap_or_else(|| panic!("{text}: {:?}", output.diagnostics))
}

/// Its code, the text that it underlines, and its message.
fn brief(project: &Project, finding: &Diagnostic) -> String {
    let underlined = String::from_utf8_lossy(project.sources().slice(finding.span));
    format!("{} <{underlined}> {}", finding.code, finding.message)
}

fn refusal(text: &str) -> String {
    let (project, output) = project_with(&[("t.jinja", text.as_bytes())]);
    assert_eq!(output.text, None, "{text}");
    brief(&project, output.diagnostics.last().unwrap())
}

#[test]
fn expressions_give_what_the_reference_says() {
    for (expression, expected) in [
        ("ops|join(' ')", "Add Op9 Op10"),
        ("defs('class:Op Size>2')", "[Add, Op10]"),
        ("add.NAME ~ add.Size ~ add.Unit ~ add.Flag", "Add4ALU1"),
        ("add.Unit.Label|c_escape", r#"a \"b\"?\?/\n"#),
        (
            "[add.Unit == 'ALU', add.Unit == def('ALU'), 'ALU' in add.Units, add in ops]",
            "[true, true, true, true]",
        ),
        ("[add.Opcode, add.Opcode + 1, add.Opcode == 1, {1: 'x'}[add.Opcode]]", "[1, 2, true, x]"),
        ("9 in ops|map(attribute='Opcode')", "true"),
        ("ops|sort(attribute='Opcode', reverse=true)|join", "Op10Op9Add"),
        ("ops|selectattr('Opcode', 'gt', 3)|sum(attribute='Opcode')", "19"),
        (
            "[add.Opcode|hex, add.Opcode|bin, 255|hex(4), -5|hex, 5|bin(prefix=false)]",
            "[0x1, 0b0001, 0x00ff, -0x5, 101]",
        ),
        (
            "[add.Inst.value|hex, add.Inst.mask|hex, add.Inst.pattern, add.Inst.width]",
            "[0x40, 0x3c0, 0001??????, 10]",
        ),
        ("add.Inst.ranges|map(attribute='operand')|join", "rdzrd"),
        ("add.Inst.ranges[0]|items|map('last')|join(' ')", "rd 5 4 2 2 1"),
        ("[add.Inst|bits(9, 6), add.Inst[6], add.Inst[0] is none, 0xabc|bits(7, 4)]", "[1, 1, true, 11]"),
        ("(add.Wide|bits(63, 0)).value", "18446744073709551615"),
        ("add.Wide|hex|length", "35"),
        (
            "[12|bitand(10), 12|bitor(10), 12|bitxor(10), 1|shl(64), -8|shr(1)]",
            "[8, 14, 6, 18446744073709551616, -4]",
        ),
        ("add.Outs", "(outs:$o GPR:$rd, 5, ?:$x)"),
        (
            "[add.Outs.operator, add.Outs.name, add.Outs.named.rd, add.Outs.args[1].value]",
            "[outs, o, GPR, 5]",
        ),
        ("add.Outs|map(attribute='name')|map('default', '-')|join", "rd-x"),
        (
            "[add is a('Op'), add is a('Unit'), 5 is a('Op'), add.Outs is dag, add.Outs is list]",
            "[true, false, false, true, false]",
        ),
        ("add|classes ~ (add|fields)[0].type", "[Op]bits<4>"),
        (
            "[ops[1].Extra is defined, 'Extra' in add, ops[1].Extra|default(0), add.Unset|default(0)]",
            "[false, true, 0, 0]",
        ),
        ("ops|selectattr('Extra', 'defined')|list + ops|map(attribute='Extra', default=0)", "[Add, 7, 0, 0]"),
        (
            "['JumpIfZero'|snake_case|upper, 'jump_if'|camel_case, 'jump_if'|pascal_case]",
            "[JUMP_IF_ZERO, jumpIf, JumpIf]",
        ),
        ("'%-4s|%02x'|format(add, add.Opcode)", "Add |01"),
        ("(ops + [1])[2:][1:] ~ 'abc'[1:] ~ (0 or 'x') ~ ('y' if false)", "[1]bcx"),
    ] {
        let text = format!("{{% set add, ops = def('Add'), defs('class:Op') %}}{{{{ {expression} }}}}");
        assert_eq!(written(&text), expected, "{expression}");
    }
}

#[test]
fn a_line_of_tags_alone_leaves_nothing_and_any_other_keeps_its_end() {
    let text = "{# a #}\n{% macro m() %} x {% endmacro %}\n  {% for i in [1, 2] %} {# b #} \n\
                {{ i }}{% if i == 1 %},{% endif %}\n  {{ warning('w') }}\n\n{% endfor %}\n{{ m() }}\n";
    assert_eq!(written(text), "1,\n\n2\n\n x \n");
    assert_eq!(written("{% for i in [1, 2] %}\n{{ i -}}\n{% endfor %}\n.\n"), "12.\n");
    assert_eq!(written("{% for i in [1, 2] %}\n{{ i }}\n{%- endfor %}\n.\n"), "12.\n");
}

#[test]
fn a_template_gives_the_same_however_it_was_saved() {
    let text = "{% for i in [1, 2] %}\né{{ i }}\n{% endfor %}\n";
    let crlf = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = crlf.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), crlf.as_bytes(), text.replace('\n', "\r").as_bytes(), &utf16] {
        assert_eq!(project_with(&[("t.jinja", bytes)]).1.text.unwrap(), "é1\né2\n");
    }
    let (_, latin) = project_with(&[("t.jinja", b"ab\xe9")]);
    assert_eq!((latin.diagnostics[0].code, latin.diagnostics[0].span.start), ("template-syntax", 2));
}

#[test]
fn a_misspelt_field_is_an_error_wherever_it_is_used() {
    for usage in [
        "{{ op.Szie }}",
        "{% if op.Szie %}{% endif %}",
        "{% for x in op.Szie %}{% endfor %}",
        "{{ op.Szie + 1 }}",
        "{{ op.Szie ~ '' }}",
        "{{ op.Szie|upper }}",
        "{{ op.Szie is none }}",
        "{{ op['Szie'] }}",
        "{{ [op.Szie]|join }}",
        "{{ [op.Szie]|length }}",
        "{{ [op]|map(attribute='Szie')|list }}",
        "{{ [op]|sort(attribute='Szie') }}",
        "{{ [op]|selectattr('Szie')|list }}",
        "{{ [op]|groupby('Szie')|length }}",
        "{{ [op]|join(attribute='Szie') }}",
        "{% set size = op.Szie %}{{ size }}",
    ] {
        let message = refusal(&format!("{{% set op = def('Add') %}}\n{usage}"));
        assert_eq!(
            message, "template-name <Szie> `Add` has no field `Szie`; did you mean `Size`?",
            "{usage}"
        );
    }
}

#[test]
fn other_mistakes_are_placed_and_named() {
    for (text, expected) in [
        (
            "{% set item = 1 %}\n{{ itme }}",
            "template-name <itme> there is no variable `itme`; did you mean `item`?",
        ),
        ("{{ 'a'|uper }}", "template-name <uper> there is no filter `uper`; did you mean `upper`?"),
        ("{{ dfes('') }}", "template-name <dfes> there is no function or macro `dfes`; did you mean `defs`?"),
        (
            "{{ defs('class:Opp') }}",
            "template-name <defs('class:Opp')> there is no class `Opp`; did you mean `Op`?",
        ),
        ("{{ def('Addd') }}", "template-name <def('Addd')> there is no def `Addd`; did you mean `Add`?"),
        (
            "{{ def('Add').Inst.msak }}",
            "template-name <msak> a `bits` value has no `msak`; did you mean `mask`?",
        ),
        ("{{ def('Add').Unset }}", "template-value <def('Add').Unset> `Add.Unset` is unset"),
        ("{{ def('Add').Inst }}", "template-value <def('Add').Inst> the bits `0001??????` are not all known"),
        ("{% include '/etc/passwd' %}", "template-syntax <'/etc/passwd'> name a `.jinja` file"),
        (
            "{% include 'a' ~ '.jinja' %}",
            "template-syntax <'a' ~ '.jinja'> the name of a template must be written out",
        ),
        ("{% for i in [1] %}{{ loop.cycle() }}{% endfor %}", "template-syntax"),
        ("{{ error('no ' ~ 1) }}", "generator <error('no ' ~ 1)> no 1"),
    ] {
        let message = refusal(text);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_suggestion_mends_the_template_as_it_was_saved() {
    let text = "{% if 1 + 1 %}\r\n  é{% do def('Add') %}{% endif %}\r\n{{ 1 + def('Add').Szie }}";
    let (project, _) = project_with(&[("t.jinja", text.as_bytes())]);
    let mended = project.findings()[0].fix.as_ref().unwrap().apply(text.as_bytes()).unwrap();
    assert_eq!(mended, text.replace("Szie", "Size").as_bytes());
}

#[test]
fn findings_are_at_the_records_with_a_note_at_the_call() {
    let text = "{% for op in defs('Size>2') %}\n{% do error(op ~ ' is long', op, 'Size') %}\n{% endfor %}\n\
                {{ warning('odd', def('ALU')) }}";
    let (project, output) = project_with(&[("t.jinja", text.as_bytes())]);
    let found: Vec<_> = output.diagnostics.iter().map(|it| brief(&project, it)).collect();
    assert_eq!(found, ["generator <4> Add is long", "generator <4> Op10 is long", "generator <ALU> odd"]);
    let call = output.diagnostics[0].notes.last().unwrap().span;
    assert_eq!(project.sources().slice(call), b"error(op ~ ' is long', op, 'Size')");
    assert_eq!((output.text, project.findings()), (None, output.diagnostics));
}

#[test]
fn a_line_leads_to_its_template_line_and_its_def() {
    let text = "{% import 'lib/m.jinja' as m %}\nhead {{ defs('class:Op')|sum(attribute='Size') }}\n\
                {% for op in defs('class:Op') if op.Size > 2 %}\n{{ op.Unit.NAME }}\n  plain\n\
                {{ m.row(op) -}}\n{% include 'lib/part.jinja' %}\n{% endfor %}\ntail\n";
    let macros = "{% macro row(op) %}\n{{ op.Size }}\n{% endmacro %}\n";
    let files = [("t.jinja", text), ("lib/m.jinja", macros), ("lib/part.jinja", "{# a #}\n{{ op }}\n")];
    let (project, output) = project_with(&files.map(|(path, text)| (path, text.as_bytes())));
    let (text, sources) = (output.text.unwrap(), project.sources());
    let lines = text.lines().zip(&output.origins).map(|(line, origin)| {
        let def = origin.def.map(|def| project.records().def_at(def).name()).unwrap_or_default();
        format!(
            "{line} {}:{} {def}",
            sources.path(origin.template.source),
            sources.position(origin.template).line
        )
    });
    let expected = "head 10 t.jinja:2 |ALU t.jinja:4 Add|  plain t.jinja:5 Add|4 t.jinja:6 Add|Add lib/part.jinja:2 Add|\
                    ALU t.jinja:4 Op10|  plain t.jinja:5 Op10|4 t.jinja:6 Op10|Op10 lib/part.jinja:2 Op10|tail t.jinja:9 ";
    assert_eq!(lines.collect::<Vec<_>>().join("|"), expected);
    // By itself the part would lack `op`.
    assert_eq!(project.findings(), []);
}

#[test]
fn findings_follow_edits_to_either_side() {
    let mut files = HashMap::from([("a.td".to_string(), "def A { int X = 1; }")]);
    let mut project = Project::evaluate(Options::new("a.td"), &files);
    let codes = |project: &Project| project.findings().iter().map(|it| it.code).collect::<Vec<_>>();
    project.set_template("t.jinja", Some(b"{{ def('A').Y }}".into()));
    assert_eq!(codes(&project), ["template-name"]);
    for (text, expected) in
        [("def A { int Y; }", &["template-value"][..]), ("def A {", &[]), ("def A;", &["template-name"])]
    {
        files.insert("a.td".into(), text);
        project.refresh(&files, "a.td");
        project.run(&files, u64::MAX);
        assert_eq!(codes(&project), expected, "{text}");
    }
    project.set_template("t.jinja", None);
    assert!(codes(&project).is_empty());
    project.set_template("a.jinja", Some(b"{% include 'b.jinja' %}".into()));
    project.set_template("b.jinja", Some(b"{% include './a.jinja' %}".into()));
    assert_eq!(codes(&project), ["template-limit"]);
}

#[test]
fn whatever_grows_without_end_is_stopped() {
    let repeated = |start: &str, step: &str| {
        format!(
            "{{% set n = namespace(x={start}) %}}{{% for i in range(100000) %}}{{% set n.x = {step} %}}{{% endfor %}}{{{{ n.x }}}}"
        )
    };
    let texts = [
        "{% for a in range(100000) %}{% for b in range(100000) %}{% endfor %}{% endfor %}".into(),
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}".into(),
        "{% include 't.jinja' %}".into(),
        "{{ 'x' * 99999999 }}".into(),
        "{{ ('x ' * 1000000)|split|length }}".into(),
        "{{ 'a\nb'|indent(2000000000) }}".into(),
        "{% for i in range(1000) %}{{ error('e') }}{% endfor %}".into(),
        format!("{{{{ a{} }}}}", " + a".repeat(100_000)),
        format!("{{{{ {}a }}}}", "not ".repeat(100_000)),
        format!("{{% if a %}}{}{{% endif %}}", "{% elif a %}".repeat(50_000)),
        "{% if a %}".repeat(50_000),
        " ".repeat(limits::TEMPLATE_SIZE + 1),
        repeated("'x'", "n.x ~ n.x"),
        repeated("[1]", "n.x + n.x"),
        repeated("[1]", "[n.x, n.x]"),
        repeated("[1]", "{'a': n.x}"),
        repeated("[1]", "n.x|zip(n.x)"),
        repeated("range(50000)", "n.x[0:]"),
        repeated("1", "n"),
        "{% for i in range(1000) %}{% set n = namespace() %}{% endfor %}".into(),
        repeated("1", "def('Add')|fields|length"),
    ];
    for text in texts {
        let message = refusal(&text);
        assert!(message.starts_with("template-limit"), "{:.200}: {message:.200}", text);
    }
    assert!(refusal("{{ [1] * 99999999 }}").contains("a list cannot be multiplied"));

    let (mut project, _) = project_with(&[("t.jinja", b"")]);
    project.set_template("t.jinja", Some(b"{% for i in range(65) %}{{ 'x' * 2 ** 20 }}{% endfor %}".into()));
    assert_eq!(project.findings()[0].message, "the output is over 64 MiB");
}

#[test]
fn each_example_gives_its_code() {
    let examples = explanations().filter_map(|(code, text)| Some((code, text.split_once("```jinja\n")?.1)));
    let examples: Vec<_> = examples.collect();
    assert_eq!(examples.len(), 5);
    for (code, text) in examples {
        assert!(refusal(text.split_once("```").unwrap().0).starts_with(&format!("{code} ")), "{code}");
    }
}

#[test]
fn a_chain_of_namespaces_is_freed_without_recursion() {
    let text = "{% set first = namespace() %}{% set at = namespace(last=first) %}
        {% for i in range(30000) %}
          {% set last, fresh = at.last, namespace() %}{% set last.next = [fresh] %}{% set at.last = fresh %}
        {% endfor %}{{ first.next|length }}";
    let run = move || {
        let mut project = Project::evaluate(Options::new("a.td"), &[("a.td", "")]);
        let id = project.set_template("t.jinja", Some(text.into()));
        let output = template::render(project.input(), id, limits::STEPS);
        output.text.unwrap_or_else(|| panic!("{:?}", output.diagnostics))
    };
    let written = std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
    assert_eq!(written.trim(), "1");
}
