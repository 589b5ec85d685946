//! The manual is true to the code: its links, programs, settings and formats.

use std::path::{Path, PathBuf};

use symra::{Settings, Ticket};

use crate::built::{built, symra};
use crate::harness::run;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// As GitHub makes them of the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_listed() {
    let files = path("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = Vec::from_iter(files.filter(|file| file.extension().is_some_and(|ending| ending == "md")));
    let (readme, mut faults) = (read("README.md"), Vec::new());
    for page in pages.iter().chain([&path("README.md")]) {
        let (name, text) = (page.file_name().unwrap().display(), prose(page));
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || anchors(&target).contains(&anchor.into())) {
                faults.push(format!("{name} links to {link}"));
            }
        }
        if pages.contains(page) && !readme.contains(&format!("](docs/{name})")) {
            faults.push(format!("the README does not list {name}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_first_programs_are_the_examples() {
    let page = read("docs/first-programs.md");
    for (language, file) in [("rust", "gather.rs"), ("c", "ring.c"), ("python", "gather.py"), ("cuda", "gather.cu")] {
        let source = read(&format!("examples/{file}"));
        let after_the_comment = ["\nuse ", "\n#include ", "\nimport "].iter().find_map(|start| source.find(start));
        let block = format!("```{language}{}```", &source[after_the_comment.unwrap()..]);
        assert!(page.contains(&block), "docs/first-programs.md should have:\n{block}");
    }
}

#[test]
fn the_first_programs_print_what_it_says() {
    let folder = tempfile::tempdir().unwrap();
    assert!(run(symra("cc -Wall -Werror -o ring").arg(path("examples/ring.c")).current_dir(&folder)).status.success());
    for (program, line) in [
        (built("examples/gather"), "PE 0 has [10, 11, 12, 13], whose sum is 46\n"),
        (folder.path().join("ring"), "the token came back as 6\n"),
    ] {
        let output = run(symra("run -n 4").arg(program));
        assert!(output.status.success() && output.stdout.contains(line), "{output}");
        assert!(read("docs/first-programs.md").contains(line), "{line}");
    }
}

#[test]
fn the_page_of_settings_is_made_from_their_table() {
    let page = read("docs/settings.md");
    let (head, table) = page.split_once("|---|\n").unwrap();
    let rows = Settings::VARIABLES.iter().map(|it| format!("| `{}` | {} | {} |\n", it.name, it.expected, it.meaning));
    let current = format!("{head}|---|\n{}\n{}", String::from_iter(rows), table.split_once("\n\n").unwrap().1);
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(path("docs/settings.md"), current).unwrap();
    } else {
        assert!(page == current, "docs/settings.md is out of date: run this test with UPDATE_MANUAL=1");
    }
}

/// A ticket has no version, so its form must never change.
#[test]
fn a_ticket_has_the_format_of_the_manual() {
    let start = ["11".repeat(16), "22".repeat(32), "00".into()].concat();
    let ips = ["01007f000001", "0101", &"00".repeat(15), "01", &"00".repeat(10)].concat();
    for text in [format!("{start}{}00", "00".repeat(12)), format!("{start}{ips}d836")] {
        assert_eq!(text.parse::<Ticket>().unwrap().to_string(), text);
    }
}

#[test]
fn the_fields_of_printed_json_are_in_the_manual() {
    fn names(value: &serde_json::Value) -> Vec<&String> {
        match value {
            serde_json::Value::Object(fields) => fields.keys().chain(fields.values().flat_map(names)).collect(),
            serde_json::Value::Array(items) => items.iter().flat_map(names).collect(),
            _ => Vec::new(),
        }
    }
    let page = read("docs/formats.md");
    for (command, arguments) in [("doctor", "--register-up-to 64K"), ("bench ops", "--sizes 8 --only barrier")] {
        let output = run(&mut symra(&format!("{command} {arguments} --json")));
        let printed = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output}"));
        let row = page.lines().find(|line| line.starts_with(&format!("| `symra {command}`"))).unwrap();
        let mut printed = names(&printed);
        let mut promised = Vec::from_iter(row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2));
        printed.sort();
        printed.dedup();
        promised.sort();
        assert_eq!(printed, promised, "{command}");
    }
}
