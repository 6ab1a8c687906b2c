//! The `value` program: its lines, its JSON, its explanations and its drawings.

use serde_json::json;

use crate::support::run;

const TWO_REGIONS: &str = "xo.....xo....o";
const OPENING: &str = "xoxoxo/oxoxox/xo..xo/oxoxox/xoxoxo/oxoxox";

fn value(arguments: &[&str]) -> String {
    let ran = run("value", arguments, "");
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
    ran.out
}

#[test]
fn the_table_of_values_is_printed_line_for_line() {
    let (_, table) = include_str!("../data/values.tsv").split_once('\n').unwrap();
    let positions: Vec<&str> = table.lines().map(|row| row.split('\t').next().unwrap()).collect();
    assert_eq!(run("value", &[], positions.join("\n")).out, table);
}

#[test]
fn a_bad_line_is_reported_and_the_others_are_answered() {
    let ran = run("value", &["--nodes", "1000"], format!("xo.  w\nxo./x\n\n{OPENING}\n4x4\n"));
    assert_eq!(ran.out, "xo. w\t1\t-1\t1\t1\t1\n4x4\t0\t-1\t0\t0\t0\n");
    assert_eq!(ran.status, Some(1));
    assert!(ran.err.contains("\nline 2: "), "{ran:?}");
    assert!(ran.err.contains("line 4: no answer within the limit of --nodes"), "{ran:?}");
}

#[test]
fn where_a_removal_is_due_the_value_is_not_passed_off_as_the_winner() {
    for (position, remover) in [("5x5", "Black"), ("xox/o.o/xox w", "White")] {
        let note = format!("{remover} is to remove a stone, and a value counts jumps only");
        assert!(run("value", &[position], "").err.contains(&note));
        assert!(value(&["--json", position]).contains(&note));
        let explained = value(&["--explain", position]);
        assert!(explained.contains(&note) && !explained.contains("whoever"), "{explained}");
    }
    assert!(value(&["--explain", "xox/o.o/xox b"]).contains("whoever"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (arguments, cause) in [
        (&["--memory", "1", "-e", "*3000 + {1|0}"][..], "--memory is 1 MiB"),
        (&["--seconds", "0", OPENING], "--seconds"),
        (&["-e", "{1|0"], "column 5: expected '}'"),
        (&["xo.", "--board", "board.png"], "must end in .svg, .tex or .tikz"),
        (&["xo.", "ox.", "--board", "board.svg"], "exactly one argument"),
        (&["xo.", "--board", "no-such-folder/board.svg"], "cannot write no-such-folder"),
    ] {
        let ran = run("value", arguments, "");
        assert!(matches!(ran.status, Some(1 | 2)) && ran.err.contains(cause), "{ran:?}");
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_value_too_long_to_write_is_an_error_that_gives_its_mean() {
    let switches: Vec<String> = (1..=24).map(|stake| format!("+-{stake}")).collect();
    let ran = run("value", &["-e", &format!("7 {}", switches.join(" "))], "");
    assert!(ran.status == Some(1) && ran.err.contains("and its mean 7"), "{ran:?}");
}

#[test]
fn expressions_are_read_and_latex_is_written() {
    let line = value(&["-e", "--latex", "--", "-1/2 + ↑"]);
    assert_eq!(line, "-1/2 + ↑\t-\\frac{1}{2}{\\uparrow}\t0\t-1/2\t-1/2\t-1/2\n");
}

#[test]
fn an_explanation_shows_the_regions_and_their_sum() {
    let text = value(&["--explain", TWO_REGIONS]);
    for line in [
        "   1 x o . . . . . x o . . . . o    A A A . . . B B B B . . . .",
        "  sum            1 + * = 1*",
        "  Black's best   h1-j1",
    ] {
        assert!(text.lines().any(|found| found == line), "{text}");
    }
    let object = value(&["--explain", "--json", TWO_REGIONS]);
    let expected = json!({
        "position": TWO_REGIONS, "value": "1*", "temperature": "0", "mean": "1",
        "left_stop": "1", "right_stop": "1", "outcome": "left", "kind": "number-up-star",
        "birthday": "2", "reduced": "1", "atomic_weight": null,
        "best_moves": { "black": ["h1-j1"], "white": ["i1-g1"] },
        "regions": [
            { "position": "xo............ b", "value": "1", "cells": ["a1", "b1", "c1"] },
            { "position": ".......xo..... b", "value": "*", "cells": ["g1", "h1", "i1", "j1"] },
        ],
    });
    assert_eq!(serde_json::from_str::<serde_json::Value>(&object).unwrap(), expected);
}

#[test]
fn the_open_board_has_no_edges() {
    assert_eq!(value(&["--open", "xo", "xox"]), "xo\t*\t0\t0\t0\t0\nxox\t-1\t-1\t-1\t-1\t-1\n");
    let object: serde_json::Value =
        value(&["--open", "--explain", "--json", "xo"]).parse().unwrap();
    assert_eq!(object["best_moves"], json!({ "black": ["e5-g5"], "white": ["f5-d5"] }));
    assert_eq!(object["open_board"].as_str().unwrap().split('/').nth(4), Some("....xo...."));
    let ran = run("value", &["--open", "60x60"], "");
    assert!(ran.status == Some(1) && ran.err.contains("no room for four cells"), "{ran:?}");
}

#[test]
fn an_explanation_that_meets_a_limit_keeps_the_value() {
    let position = "xoxox/oxoxo/x..ox/oxoxo/xoxox";
    let mut cache = konane::values::Cache::new();
    let mut calculator = cache.calculator(konane::Limits::new());
    calculator.value(&format!("{position} b").parse::<konane::AnyBoard>().unwrap()).unwrap();
    let nodes = (calculator.nodes() + 200).to_string();

    let ran = run("value", &["--explain", "--nodes", &nodes, position], "");
    assert!(
        ran.out.starts_with(&value(&[position])) && ran.out.contains("best   unknown"),
        "{ran:?}"
    );
    assert!(ran.status == Some(1) && ran.err.contains("no full explanation"), "{ran:?}");
    let ran = run("value", &["--explain", "--json", "--nodes", &nodes, position], "");
    let object: serde_json::Value = ran.out.parse().unwrap();
    assert_eq!([&object["value"], &object["regions"][0]["value"]], ["1", "1"]);
    assert!(object["best_moves"]["white"].is_null() && object["error"].is_string(), "{object}");
}

#[test]
fn in_json_every_input_gets_its_line() {
    let input = [b"xo./x\n\xff\n", OPENING.as_bytes(), b"\nxo.\n"].concat();
    let ran = run("value", &["--json", "--nodes", "1000"], input);
    let objects: Vec<serde_json::Value> =
        ran.out.lines().map(|line| line.parse().unwrap()).collect();
    let field = |name| objects.iter().map(|object| object[name].as_str()).collect::<Vec<_>>();
    assert_eq!(field("position"), [Some("xo./x"), Some("ÿ"), Some(OPENING), Some("xo.")]);
    assert_eq!(field("value"), [None, None, None, Some("1")]);
    for (error, cause) in field("error").into_iter().zip(["this row has 1", "found 'ÿ'", "--nodes"])
    {
        assert!(error.unwrap().contains(cause), "{error:?}");
    }
    assert_eq!((field("error")[3], ran.status), (None, Some(1)));
}

#[test]
fn drawings_show_every_stone_and_both_walls() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |input: &[&str], flag: &str, name: &str| {
        let path = folder.path().join(name);
        value(&[input, &[flag, path.to_str().unwrap()]].concat());
        std::fs::read_to_string(path).unwrap()
    };
    let svg = draw(&[TWO_REGIONS], "--board", "board.svg");
    assert!(svg.matches("<circle").count() == 5 && svg.contains(">B = *<"), "{svg}");
    let tikz = draw(&[TWO_REGIONS], "--board", "board.tex");
    assert!(tikz.matches(" circle ").count() == 5 && tikz.contains(r"{B} = {\ast}$"), "{tikz}");

    // The walls of {3|1} rise at 45° from its stops, and meet halfway between them.
    let tikz = draw(&["-e", "{3|1}"], "--thermograph", "graph.tikz");
    for wall in ["(1.770,1.650) -- (4.770,4.650);", "(7.770,1.650) -- (4.770,4.650);"] {
        assert!(tikz.contains(wall), "{tikz}");
    }
}

#[test]
fn drawings_take_their_options() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("figure.svg");
    let count = |arguments: &[&str], element: &str| {
        value(&[arguments, &[path.to_str().unwrap()]].concat());
        std::fs::read_to_string(&path).unwrap().matches(element).count()
    };
    assert_eq!(count(&["--open", "xo", "--crop", "0", "--board"], "<rect x"), 4 + 1);
    assert_eq!(count(&[".xo.", "--arrows", "--board"], "<polyline"), 2 * 2);
    assert_eq!(count(&["-e", "{3|1}", "+-2", "--thermograph"], ">G"), 2);
    assert_eq!(count(&[".xo.", "--tree"], "<circle"), 2 + 1 + 1);
    assert_eq!(count(&["-e", "*2", "--depth", "1", "--tree"], "<text"), 5);
}
