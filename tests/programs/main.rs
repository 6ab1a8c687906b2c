//! The programs, run as their users run them.

mod analyse;
mod census;
mod check;
mod check_values;
mod cluster;
mod daily;
mod find;
mod leaderboard;
mod lines;
#[cfg(unix)]
mod outputs;
mod puzzle;
#[cfg(unix)]
mod screen;
mod show;
mod solve;
mod support;
#[cfg(unix)]
mod terminal;
mod ugi;
mod value;

use std::process::Stdio;

use konane::{AnyBoard, Game, Move, Opponent, Player, Position};

/// A whole game in which Black always plays the first legal move.
fn whole_game(size: &str, mut white: Opponent) -> Game<AnyBoard> {
    let mut game = Game::new(AnyBoard::start(size.parse().unwrap()));
    while let Some(first) = game.position().moves().next() {
        let next = match game.position().turn() {
            Player::Black => first,
            Player::White => white.choose(game.position()).unwrap(),
        };
        game.play(next).unwrap();
    }
    game
}

/// The largest board, with so many holes that each player has about a thousand moves.
fn riddled() -> AnyBoard {
    let mut board = AnyBoard::start("64x64".parse().unwrap());
    for cell in board.size().cells() {
        let (row, column) = (u32::from(63 - cell.row()), u32::from(cell.column()));
        if (row * row + column * column + column) % 7 < 2 {
            board.set(cell, konane::Content::Empty).unwrap();
        }
    }
    board
}

/// Black's moves among both players', one a line.
fn blacks(moves: &[Move]) -> String {
    moves.iter().step_by(2).map(|played| format!("{played}\n")).collect()
}

#[test]
fn each_program_has_help() {
    for name in ["analyse", "census", "daily", "find", "play", "puzzle", "ugi", "value"] {
        let ran = support::run(name, &["--help"], "");
        assert_eq!(ran.status, Some(0));
        assert!(ran.out.contains(&format!("Usage: {name}")), "{ran:?}");
    }
}

#[test]
fn the_binary_runs_each_program_as_its_example_does() {
    let proof = concat!(env!("CARGO_MANIFEST_DIR"), "/data/formats/certificate-1.proof");
    let calls: [&[&str]; 13] = [
        &["analyse", "--nodes", "500", "--seconds", "99.5", "4x4"],
        &["census", "2x2"],
        &["check", "--shard", "1/2", proof],
        &["daily", "2027-01-01", "d5"],
        &["find", "--seconds", "99.5", "--", "-1"],
        &[
            "leaderboard",
            concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/leaderboard/sample.csv"),
        ],
        &["perft", "4x4", "2"],
        &["play", "--seed", "1"],
        &["puzzle", "2027-01-04"],
        &["show", concat!(env!("CARGO_MANIFEST_DIR"), "/data/spellings/plain.txt")],
        &["solve", "--threads", "1", "--seconds", "99.5", "4x4"],
        &["ugi", "--nonsense"],
        &["value", "--seconds", "99.5", "xo.. b"],
    ];
    for call in calls {
        let (example, binary) = (support::run(call[0], &call[1..], ""), support::konane(call));
        // The checker's nodes depend on how its threads share the work.
        let steady =
            |out: &str| out.replace(|c: char| call[0] == "check" && c.is_ascii_digit(), "");
        assert_eq!(binary.status, example.status, "{call:?}");
        assert_eq!(steady(&binary.out), steady(&example.out), "{call:?}");
        assert_eq!(binary.out.is_empty(), call[0] == "ugi", "{call:?}");
    }
}

#[test]
fn the_binary_completes_its_commands_in_a_shell() {
    for shell in ["bash", "fish", "powershell", "zsh"] {
        let script = support::konane(&["completions", shell]).out;
        assert!(script.contains("leaderboard") && script.contains("checkpoint"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_a_program_quietly() {
    let calls: [&[&str]; 15] = [
        &["analyse", "4x4"],
        &["census", "2x2"],
        &["check", "--help"],
        &["find", "0"],
        &["mcts"],
        &["perft", "4x4", "2"],
        &["quickstart"],
        &["show", concat!(env!("CARGO_MANIFEST_DIR"), "/data/spellings/plain.txt")],
        &["solve", "xo.. b"],
        &["value", "xo.. b"],
        &["daily", "2027-01-01"],
        &["daily", "2027-01-01", "--solve", "--width", "1"],
        &["play"],
        &["puzzle", "2027-01-04"],
        &["ugi"],
    ];
    for call in calls {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = support::example(call[0]);
        command.args(&call[1..]).stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let _ = std::io::Write::write_all(child.stdin.as_mut().unwrap(), b"go infinite\n");
        let output = child.wait_with_output().unwrap();
        // `find` tells of each position as it meets it.
        let said = String::from_utf8(output.stderr).unwrap();
        let is_quiet = said.lines().all(|line| call[0] == "find" && line.contains(" stones: "));
        assert!(output.status.success() && is_quiet, "{call:?}: {said}");
    }
}

#[test]
fn the_quickstart_plays_a_whole_game_and_survives_bad_moves() {
    let game = whole_game("6x6", Opponent::easy(7));
    let ran = support::run("quickstart", &[], format!("what\nb6\n{}", blacks(game.moves())));
    assert!(ran.out.contains("b6 is not your stone"), "{ran:?}");
    assert!(ran.out.ends_with(&format!("You score {}\n", game.score(Player::Black).unwrap())));
}

#[test]
fn perft_follows_an_opening() {
    for (opening, count) in
        [("traditional", 12), ("Middle", 8), ("corner", 4), ("any", 112), ("corner,black-on-a1", 4)]
    {
        assert_eq!(
            support::run("perft", &["--opening", opening, "8x8", "2"], "").out,
            format!("{count}\n")
        );
    }
    let ran = support::run("perft", &["--opening", "corner", "xoxo/ox.x/xoxo/oxox b", "1"], "");
    assert!(ran.status == Some(1) && ran.err.contains("c3 held a white one"), "{ran:?}");
}

#[test]
fn the_tree_search_example_plays_a_whole_legal_game() {
    let ran = support::run("mcts", &[], "");
    let mut game = Game::new(konane::Board::<6>::start());
    for (_, played) in ran.out.lines().filter_map(|line| line.split_once(" plays ")) {
        game.play(played.parse().unwrap()).unwrap();
    }
    assert!(ran.out.contains(&format!("{} wins", game.winner().unwrap())), "{ran:?}");
}
