//! `tdlab test`, on documents in each markup.

use crate::Folder;

/// The summary, and the heading of each failure and diagnostic.
fn test(name: &str, text: &str, flags: &str) -> (i32, String, Vec<String>) {
    let folder = Folder::new();
    folder.write(name, text);
    let run = folder.run(&format!("test {name} {flags}"));
    let headings = run.err.lines().filter(|line| line.contains(" error: ")).map(String::from);
    (run.status, run.out.trim().into(), headings.collect())
}

fn passes(name: &str, text: &str, summary: &str) {
    assert_eq!(test(name, text, ""), (0, summary.into(), vec![]));
}

const MARKDOWN: &str = r#"# Lamps

```tablegen name=shade.td hidden
class Shade<int n> { int N = n; }
```

- In a list:

  ~~~tablegen title="Red, in full" records="name:Red N=1"
  include "shade.td"
  def Red : Shade<1>;
  ~~~

> ```tablegen,continue,error=unknown-field
> def Bad : Shade<2> { let M = 1; }
> ```

```{code-block} tablegen
:linenos:

// tdlab: continue
assert !eq(Red.N, 1), "the failing block is passed over";
```

=== "A tab"

    ``` { .tablegen }
    class Hidden;
    // ---cut---
    def Shown : Hidden;
    ```

```tablegen
{{#include lib/lamp.td}}
```

```tablegen skip
def NAME : ...
```

````markdown
```tablegen
quoted
```
<tdlab-playground>quoted</tdlab-playground>
````

`<tdlab-playground>` is quoted too. <!-- <tdlab-playground>so is this</tdlab-playground> -->

<tdlab-playground continue="shade.td" setup="defvar n = 3;">
<pre>def Blue : Shade&lt;n>;</pre>
</tdlab-playground>

<tdlab-playground error>

```tablegen
def Wrapped : Absent;
```

</tdlab-playground>
"#;

const RST: &str = r#"Lamps
=====

.. code-block:: tablegen
   :linenos:

   class Shade<int n> { int N = n; }

   def Red : Shade<1>;

.. note::

   #. .. code:: tablegen

         // tdlab: continue error=unknown-field
         def Bad : Shade<2> { let M = 1; }

Not TableGen::

   make all

.. highlight:: tablegen

Now it is::

   // tdlab: continue, records=Blue
   def Blue : Shade<2>;

..
   .. code-block:: tablegen

      commented out

.. literalinclude:: lib/lamp.td

.. literalinclude:: bad.td
   :lines: 2

.. code-block:: text

   def Plain : Absent;

.. raw:: html

   <tdlab-playground src="good.td" files="lamp.td" skip></tdlab-playground>
   <tdlab-playground files="lib/lamp.td"><script type="text/tablegen">
     include "lib/lamp.td"
     def Desk : Lamp<1> { string S = "&lt;"; assert !eq(!size(S), 4), "a script has no entities"; }
   </script></tdlab-playground>
"#;

#[test]
fn markdown_is_read_in_every_dialect_and_with_any_line_ends() {
    for text in [MARKDOWN.into(), format!("\u{feff}{}", MARKDOWN.replace('\n', "\r\n"))] {
        passes("a.md", &text, "8 passed, 0 failed, 1 skipped");
    }
}

#[test]
fn restructured_text_is_read_as_sphinx_reads_it() {
    passes("a.rst", RST, "5 passed, 0 failed, 2 skipped");
    let (status, summary, headings) = test("a.rst", RST, "--blocks text");
    assert_eq!((status, &*summary), (1, "1 passed, 1 failed, 1 skipped"));
    assert!(headings[1].starts_with("a.rst:41:16: error: "), "{headings:?}");
    assert_eq!(test("a.rst", RST, "--blocks text --options optional").1, "1 passed, 0 failed, 2 skipped");
}

#[test]
fn a_failure_is_placed_in_the_document() {
    let text = "Text\n\n1. ```tablegen\n   // tdlab: readonly\n   class A;\n   // ---cut---\n   def B : A { let C = 1; }\n   ```\n";
    let (status, summary, headings) = test("a.md", text, "");
    assert_eq!((status, &*summary), (1, "0 passed, 1 failed, 0 skipped"));
    assert!(headings[0].starts_with("a.md:3:1: error: this block gives `unknown-field`"), "{headings:?}");
    assert!(headings[1].starts_with("a.md:7:20: error: `B` has no field `C`"), "{headings:?}");
}

const HTML: &str = r#"<!doctype html>
<title><tdlab-playground>a title</tdlab-playground></title>
<script>document.write("<tdlab-playground>a script</tdlab-playground>");</script>
<p title="<tdlab-playground>">An attribute, and <!-- <tdlab-playground> --> a comment.</p>
<TDLAB-Playground NAME = 'a.td' records = "name:A N>1" >
  <div class="highlight"><pre data-note="a > b"><code><b>def</b> A { int N = !size(&quot;&lt;>&quot;); }
  </code></pre><button>Copy</button></div>
</TDLAB-Playground >
<tdlab-playground><pre><code class="language-tablegen error=syntax">def</code></pre></tdlab-playground>
<tdlab-playground
    continue=a.td>
  <pre>
    def B {
      int M = A.Absent;
    }</pre>
</tdlab-playground>
"#;

#[test]
fn html_is_read_as_a_browser_reads_it() {
    let (status, summary, headings) = test("a.html", HTML, "");
    assert_eq!((status, &*summary), (1, "2 passed, 1 failed, 0 skipped"));
    assert!(headings[0].starts_with("a.html:10:1: error: this block gives"), "{headings:?}");
    assert!(headings[1].starts_with("a.html:14:17: error: "), "{headings:?}");
}

#[test]
fn the_fences_of_nested_tabs_are_read_as_commonmark() {
    let text = r#"!!! note

    ````markdown
    ```tablegen
    quoted
    ```
    ````

    === "A tab"

        ~~~tablegen
        def A : Absent;
        ~~~
"#;
    let (_, summary, headings) = test("a.md", text, "");
    assert_eq!(summary, "0 passed, 1 failed, 0 skipped");
    assert!(headings[1].starts_with("a.md:12:17: error: "), "{headings:?}");
}

const EXTENSIONS: &str = r#"::::{note}
:class: wide

- :::{code-block} tablegen
  ---
  linenos: true
  ---
  def A : Absent;
  :::
::::

````{tip} A title
```{eval-rst}
.. code-block:: tablegen

   def B : Absent;
```
````

> {{< highlight tablegen "linenos=table" >}}
> def C : Absent;
> {{< /highlight >}}

`{{< highlight tablegen >}}quoted{{< /highlight >}}` and <code class="language-tablegen">a word</code>

<pre><code class="language-tablegen"><span class="ln">1</span>// A line<br>def D : Absent;</code></pre>

:::{literalinclude} bad.td
:language: tablegen
:::

````markdown
:::{code-block} tablegen
quoted
:::
````
"#;

#[test]
fn a_failure_is_placed_in_a_directive_a_shortcode_or_html() {
    let (_, summary, headings) = test("a.md", EXTENSIONS, "");
    let places: Vec<_> = headings.iter().map(|line| line.split(": ").next().unwrap()).collect();
    assert_eq!(summary, "0 passed, 5 failed, 0 skipped");
    assert_eq!(
        places[..7],
        ["a.md:4:1", "a.md:8:11", "a.md:14:1", "a.md:16:12", "a.md:20:1", "a.md:21:11", "a.md:26:1"]
    );
    assert_eq!(places[8..], ["a.md:28:1", "bad.td:3:7"]);
}

#[test]
fn an_element_may_have_settings_and_includes_with_dots() {
    let page = |settings: &str| {
        format!(
            r#"<tdlab-playground hidden name="lib.td">include "tdlab/sdnode.td"</tdlab-playground>
            <tdlab-playground settings='{settings}'>include "./sub/../lib.td"</tdlab-playground>"#
        )
    };
    passes("a.html", &page(r#"{"records.kind": "class"}"#), "2 passed, 0 failed, 0 skipped");
    assert!(test("a.html", &page(r#"{"hw-mode": "Wide"}"#), "").2[0].contains("`unknown-mode`"));
    assert!(test("a.html", &page("[]"), "").2[0].contains("`settings` must be"));
}

#[test]
fn src_gives_the_text_and_its_hidden_lines() {
    let folder = Folder::new();
    folder.write("text.td", "class B : A;\n// ---cut---\ndef C : B { let N = 1; }\n");
    folder.write("a.html", r#"<tdlab-playground src="text.td" setup="class A;">unused</tdlab-playground>"#);
    let run = folder.run("test a.html");
    assert!(run.err.contains("text.td:3:17: error: `C` has no field `N`"), "{}", run.err);
}

#[test]
fn each_unexpected_result_fails() {
    for (options, body, reason) in [
        ("error", "def A;", "should give an error"),
        ("error=syntax", "def A : B;", "should give `syntax`"),
        ("error=unknown-field", "def A { let X = 1; }\ndef B { int X = 1 }", "gives `syntax`"),
        ("records=class:Lmp", "class Lamp;", "did you mean `Lamp`?"),
        ("continue", "", "no earlier block"),
        ("continue=x.td", "", "the name `x.td`"),
        ("view=recs", "", "`view` cannot be `recs`"),
        ("files=absent.td", "", "cannot read `absent.td`"),
        ("", "// tdlab: contniue", "no option `contniue`"),
        ("", "assert !eq(1, 2), \"no\";", "gives `assert"),
    ] {
        let (status, _, headings) = test("a.md", &format!("```tablegen {options}\n{body}\n```"), "");
        assert!(status == 1 && headings[0].contains(reason), "{options} {body}: {headings:?}");
    }
}

#[test]
fn warnings_fail_only_if_denied_and_not_expected() {
    let block = |options| format!("```tablegen {options}\nclass A<int unused>;\n```");
    assert_eq!(test("a.md", &block(""), "").0, 0);
    assert_eq!(test("a.md", &block(""), "--deny-warnings").0, 1);
    assert_eq!(test("a.md", &block("error=unused-argument"), "--deny-warnings").0, 0);
}

#[test]
fn no_block_and_an_unknown_kind_of_file_are_errors() {
    assert!(test("a.md", "```text\n```", "").2[0].contains("no block is marked `tablegen`"));
    assert!(test("a.txt", "", "").2[0].contains("does not end in .md"));
}

#[test]
fn a_document_may_end_anywhere() {
    for (name, text) in
        [("a.md", MARKDOWN), ("a.rst", RST), ("a.html", MARKDOWN), ("b.html", HTML), ("b.md", EXTENSIONS)]
    {
        let folder = Folder::new();
        let cuts = (0..text.len()).step_by(7).map(|end| {
            folder.write(&format!("{end}{name}"), &format!("{}é", &text[..end]));
            format!(" {end}{name}")
        });
        let run = folder.run(&format!("test{}", cuts.collect::<String>()));
        assert!(run.status == 1 && run.out.ends_with("skipped\n"), "{}", run.err);
    }
}

#[test]
fn completions_know_commands_flags_and_actions() {
    let run = Folder::new().run("completions bash");
    for word in ["explain", "--deny-warnings", "--gen-sd-node-info"] {
        assert!(run.out.contains(word), "{word}");
    }
}

#[test]
fn colour_can_be_forced_on_a_pipe() {
    let folder = Folder::new();
    assert!(folder.run("check --color bad.td").err.contains("\x1b[1;31m"));
    assert!(!folder.run("check --color=0 bad.td").err.contains('\x1b'));
}

#[test]
fn a_block_keeps_nothing_of_the_last_but_what_it_continues() {
    let text = r#"```tablegen name=base.td
class C;
```
```tablegen continue=base.td error
include "late.td"
```
```tablegen name=late.td
def Late;
```
```tablegen continue=base.td records=name:Late
include "late.td"
```
```jinja error
{# tdlab: continue=base.td #}
{{ error("only here") }}
```
```tablegen continue=base.td
def Late : C;
```
```tablegen continue=base.td language=trunk
defvar sorted = !sort(it, [2, 1], it);
```
```tablegen continue=base.td error
defvar sorted = !sort(it, [2, 1], it);
```
"#;
    passes("a.md", text, "8 passed, 0 failed, 0 skipped");
}
