//! Holds `src` to the layout of `docs/architecture.md`.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use imports::Crate;

/// The entries of `src`. Each uses only those in the rows below it.
const ROWS: [&[&str]; 9] = [
    &["lib.rs", "manual.rs"],
    &["tolerant", "interop", "ranking"],
    &["play"],
    &["analysis"],
    &["solver", "drawing"],
    &["values"],
    &["engine", "certificate_file.rs"],
    &["rules"],
    &["cpu", "errors.rs", "limits.rs", "threads.rs"],
];

/// Every way in which a crate departs from the layout.
fn faults(source: &Crate) -> Vec<String> {
    let entry = |name: &str| name.split('/').next().unwrap().to_owned();
    let row = |name: &str| ROWS.iter().position(|row| row.contains(&&*entry(name)));
    let (mut imports, mut faults) = (source.imports(), Vec::new());
    for file in source.files() {
        let name = &*file.name;
        if row(name).is_none() {
            faults.push(format!("{name} is in no row"));
        }
        // A name that ends at `lib.rs` is a visibility, `pub(crate)`, or a crate outside.
        for &other in imports[name].iter().filter(|&&other| other != "lib.rs") {
            if entry(other) != entry(name) && row(other) <= row(name) {
                faults.push(format!("{name} uses {other}, which is not below it"));
            }
        }
        let is_list = name.ends_with("/mod.rs");
        if is_list && file.has_code {
            faults.push(format!("{name} holds more than `mod` and `use` lines"));
        }
        if is_list || name == "lib.rs" {
            imports.insert(name, BTreeSet::new());
        }
    }
    let circles = imports.keys().filter_map(|&name| circle(&imports, name));
    faults.extend(circles.map(|names| format!("a circle: {}", names.join(" → "))));
    faults
}

/// A shortest way from a file back to itself, through files whose names sort later.
fn circle<'a>(
    imports: &BTreeMap<&'a str, BTreeSet<&'a str>>,
    start: &'a str,
) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen, mut next) = (vec![vec![start]], BTreeSet::new(), 0);
    while let Some(way) = ways.get(next).cloned() {
        for &name in imports[way[way.len() - 1]].range(start..) {
            let longer = [&way[..], &[name]].concat();
            if name == start {
                return Some(longer);
            }
            ways.extend(seen.insert(name).then_some(longer));
        }
        next += 1;
    }
    None
}

fn gather(folder: &Path, prefix: &str, sources: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            gather(&entry.path(), &format!("{name}/"), sources);
        } else if name.ends_with(".rs") {
            sources.push((name, fs::read_to_string(entry.path()).unwrap()));
        }
    }
}

#[test]
fn the_source_keeps_to_its_rows_and_has_no_circle_of_imports() {
    let mut sources = Vec::new();
    gather(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../src"), "", &mut sources);
    let source = Crate::read(sources.iter().map(|(name, text)| (&**name, &**text)));
    assert!(source.imports()["play/daily.rs"].contains("rules/board.rs"));
    let faults = faults(&source);
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn each_kind_of_fault_is_found_however_it_is_written() {
    let sound = [
        ("lib.rs", "mod play; mod rules; pub use play::Level; pub use rules::Board as Grid;"),
        ("play/mod.rs", "mod level; pub use level::Level;"),
        ("play/level.rs", "pub struct Level(crate::Grid);"),
        ("rules/mod.rs", "mod board; mod cell; pub use {board::Board, cell::Cell};"),
        ("rules/board.rs", "use super::Cell; pub struct Board(Cell);"),
        ("rules/cell.rs", "pub struct Cell; #[cfg(test)] mod tests { use crate::Level; }"),
    ];
    let with = |changed| faults(&Crate::read(sound.into_iter().chain([changed])));
    assert_eq!(with(sound[0]), [""; 0]);
    for text in [
        "use super::Board;",
        "use crate::{rules::{self as here}}; fn f() { here::Board::new(); }",
        "fn f() { use crate::Grid; }",
        "fn f() { assert!(super::board::is_fine()); }",
        "macro_rules! m { () => { $crate::Grid } }",
        "mod inner { use super::super::board::*; }",
    ] {
        let circle = "a circle: rules/board.rs → rules/cell.rs → rules/board.rs";
        assert_eq!(with(("rules/cell.rs", text)), [circle], "{text}");
    }
    let upwards = with(("rules/size.rs", "fn f(_: Vec<crate::Level>) {}"));
    assert_eq!(upwards, ["rules/size.rs uses play/level.rs, which is not below it"]);
    assert_eq!(with(("extra.rs", "")), ["extra.rs is in no row"]);
    let stuffed = with(("play/mod.rs", "fn f() {}"));
    assert_eq!(stuffed, ["play/mod.rs holds more than `mod` and `use` lines"]);
}
