//! The manual's commands run and print what it shows, and its links lead somewhere.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use tempfile::TempDir;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn pages() -> Vec<PathBuf> {
    let folders = ["", "core", "cli", "docs/guides", "docs/reference", "docs/internals"];
    let files = folders.iter().flat_map(|folder| repository().join(folder).read_dir().unwrap());
    files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .collect()
}

/// Each fenced block's words after the fence, its text, and where that starts.
fn blocks(page: &str) -> Vec<(String, String, usize)> {
    let (mut blocks, mut is_open) = (Vec::new(), false);
    for (event, range) in Parser::new(page).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let start = range.start + page[range].find('\n').unwrap() + 1;
                blocks.push((info.to_string(), String::new(), start));
                is_open = true;
            }
            Event::Text(text) if is_open => blocks.last_mut().unwrap().1 += &text,
            _ => is_open = false,
        }
    }
    blocks
}

/// Whether a line of the shell succeeds, and all that it prints.
fn run(line: &str, folder: &Path) -> (bool, String) {
    let ours = Path::new(env!("CARGO_BIN_EXE_tdlab")).parent().unwrap().to_path_buf();
    let path =
        env::join_paths([ours].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", &format!("exec 2>&1; {line}")])
        .current_dir(folder)
        .env("PATH", path)
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

/// A `console` block with what its commands print now. Output that ends in `…` is cut as short as it was.
fn replayed(block: &str, folder: &Path) -> String {
    let mut replayed = String::new();
    for step in format!("\n{}", block.trim_end()).split("\n$ ").skip(1) {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let mut printed = run(line, folder).1;
        if let Some(start) = shown.strip_suffix('…') {
            printed = printed.split_inclusive('\n').take(start.lines().count()).collect::<String>() + "…\n";
        }
        replayed += &format!("$ {line}\n{printed}");
    }
    replayed
}

fn run_script(block: &str, folder: &Path) {
    let is_placeholder = |word: &str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    for line in block.replace("\\\n", "").lines().filter(|line| line.starts_with("tdlab ")) {
        if line.split(' ').any(is_placeholder) {
            continue;
        }
        if ["llvm/", "clang/"].iter().any(|&tree| line.contains(tree) && !folder.join(tree).exists()) {
            println!("SKIPPED: the manual's commands on LLVM's own files, since the corpus is absent");
            continue;
        }
        let (is_ok, printed) = run(line, folder);
        assert!(is_ok || line.contains("mistakes") && printed.contains(" checked: "), "{line}\n{printed}");
    }
}

/// A folder in which `examples`, `llvm` and `clang` are what a reader would have.
fn scratch() -> TempDir {
    let folder = TempDir::new().unwrap();
    let corpus = env::var_os("TDLAB_CORPUS").map(PathBuf::from);
    let corpus =
        corpus.unwrap_or_else(|| env::home_dir().unwrap().join(".cache/tdlab-corpus")).join("llvm-21");
    for target in [repository().join("examples"), corpus.join("llvm"), corpus.join("clang")] {
        std::os::unix::fs::symlink(&target, folder.path().join(target.file_name().unwrap())).unwrap();
    }
    folder
}

#[test]
fn commands_print_what_is_shown() {
    let (mut count, mut stale) = (0, Vec::new());
    for path in pages() {
        let (page, folder) = (fs::read_to_string(&path).unwrap(), scratch());
        let (mut renewed, mut end) = (String::new(), 0);
        for (info, text, start) in blocks(&page) {
            if let Some(name) = info.split(' ').find_map(|word| word.strip_prefix("name=")) {
                fs::write(folder.path().join(name), &text).unwrap();
            } else if info == "sh" {
                run_script(&text, folder.path());
            } else if info == "console" {
                renewed += &(page[end..start].to_string() + &replayed(&text, folder.path()));
                (end, count) = (start + text.len(), count + 1);
            }
        }
        renewed += &page[end..];
        if renewed != page && env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            fs::write(&path, renewed).unwrap();
        } else if renewed != page {
            stale.push(path);
        }
    }
    assert!(count >= 10, "only {count} blocks of commands were found");
    assert!(stale.is_empty(), "{stale:?} show other output; INSTA_UPDATE=always renews them");
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), None::<String>);
    for event in Parser::new(page) {
        match (event, &mut heading) {
            (Event::Start(Tag::Heading { .. }), _) => heading = Some(String::new()),
            (Event::Text(text) | Event::Code(text), Some(heading)) => {
                *heading += &text.to_lowercase().replace(' ', "-")
            }
            (Event::End(TagEnd::Heading(_)), _) => anchors.extend(heading.take()),
            _ => {}
        }
    }
    anchors.iter().map(|it| it.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")).collect()
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for path in pages() {
        for event in Parser::new_ext(&fs::read_to_string(&path).unwrap(), Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                continue;
            };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|it| it == anchor);
            if !(file.contains(':') || target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {dest_url}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
