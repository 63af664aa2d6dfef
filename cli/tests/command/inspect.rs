//! `tdlab why` and `tdlab query`, on the file that their manual uses.

use serde_json::{Value, json};

use crate::Folder;

fn manual() -> String {
    std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/guides/why.md")).unwrap()
}

fn folder() -> Folder {
    let (folder, manual) = (Folder::new(), manual());
    folder.write(
        "mac.td",
        manual.split("```tablegen name=mac.td\n").nth(1).unwrap().split("```").next().unwrap(),
    );
    folder
}

#[test]
fn an_explanation_is_json_too() {
    let parse = |command| serde_json::from_str::<Value>(&folder().run(command).out).unwrap();
    let step = &parse("why mac.td MAC_new.Needs --format json")["steps"][1];
    assert_eq!(
        (&step["value"], &step["fate"], &step["line"]),
        (&json!("HasDot"), &json!("overridden"), &json!(10))
    );
    assert_eq!(step["reads"], json!([{ "record": "MAC", "field": "Needs", "value": "HasDot" }]));
    let record = parse("why mac.td HasDot --format json");
    assert_eq!(record["referrers"], json!([{ "record": "MAC", "field": "Needs" }]));
}

#[test]
fn a_query_has_each_format() {
    let out = |arguments: &str| folder().run(&format!("query mac.td {arguments}")).out;
    assert_eq!(out("class:Inst !Needs=HasDot"), "MAC_new\n");
    assert_eq!(out("--classes has:rd"), "Real\n");
    assert_eq!(out("--format count"), "5\n");
    assert_eq!(out("name:MAC --format records"), "def MAC {\t// Inst\n  Feature Needs = HasDot;\n}\n");
    assert_eq!(
        out("mac --fields Needs,Word{3-0}"),
        "NAME     Needs   Word{3-0}\nMAC      HasDot\nMAC_new  IsNew   0b1001 (9)\n"
    );
    assert_eq!(out("_new --fields Needs --format csv"), "\"NAME\",\"Needs\"\r\n\"MAC_new\",\"IsNew\"\r\n");
    assert_eq!(serde_json::from_str::<Value>(&out("nothing --format json")).unwrap(), json!([]));
}

#[test]
fn mistakes_are_reported() {
    let folder = folder();
    for (command, status, message) in [
        ("why mac.td MAC Need", 1, "`MAC` has no field `Need`; did you mean `Needs`?"),
        ("why mac.td MAC_nwe", 1, "there is no record `MAC_nwe`; did you mean `MAC_new`?"),
        ("query mac.td mac Needs=", 1, "`Needs=` needs a value after it\n  mac Needs=\n      ^\n"),
        ("query mac.td --fields a/b", 1, "`a/b` is not a field"),
        ("query mac.td --fields Neds --format csv", 1, "no record has a field `Neds`; did you mean `Needs`?"),
        ("query mac.td class:Ints", 0, "warning: there is no class `Ints`; did you mean `Inst`?"),
    ] {
        let run = folder.run(command);
        assert!(run.status == status && run.out.is_empty() && run.err.contains(message), "{run:?}");
    }
    let run = folder.pipe("query -", "def Good; def Bad : Missing;");
    assert!(run.status == 1 && run.out == "Good\n" && run.err.contains("no class `Missing`"), "{run:?}");
}

#[test]
fn a_value_cannot_command_the_terminal() {
    for command in ["why - A S --color=always", "query - --fields S"] {
        let out = folder().pipe(command, "def A { code S = [{\x1b]0;title\x07}]; }").out;
        assert!(out.contains(r"\u{1b}]0;title\u{7}") && !out.contains("\x1b]"), "{out}");
    }
}

#[test]
fn people_are_shown_a_class_call_as_written_and_tools_its_name() {
    let folder = Folder::new();
    folder.write("a.td", "class Size<int n> { int N = n; }\ndef A { list<Size> Sizes = [Size<4>]; }\n");
    for command in ["why a.td A Sizes", "query a.td has:Sizes --fields Sizes"] {
        let (text, json) = (folder.run(command).out, folder.run(&format!("{command} --format json")).out);
        assert!(text.contains("[Size<4>]") && !text.contains("anonymous"), "{text}");
        assert!(json.contains("anonymous_0"), "{json}");
    }
    assert!(folder.run("a.td").out.contains("Sizes = [anonymous_0];"));
}
