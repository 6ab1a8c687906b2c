//! Records, as people and programs keep them.

use konane::tolerant::read_record;
use konane::{AnyBoard, Game, Level, Position, Record};

use crate::{all_mean, assumed, each_fails, each_means};

const OPENING: &str = "e4 e5 g4-e4 g5-e5";
const AFTER: &str = "xoxoxoxo/oxoxoxox/xoxoxoxo/oxoxo..x/xoxox..o/oxoxoxox/xoxoxoxo/oxoxoxox b";
/// Black wins with a double jump.
const PUZZLE: &str = "xo.o./..... b";

#[test]
fn moves_may_follow_a_size_on_its_line() {
    all_mean(
        "..xox/oxoxo/xoxox b",
        &["5x3 a3 b3", "5x3 moves a3 b3", "5×3 1. a3 b3", "5x3\na3 b3"],
    );
}

#[test]
fn moves_may_be_joined_numbered_and_annotated_in_many_ways() {
    for joint in [
        "-", "–", "—", "−", "--", " - ", "->", " -> ", "=>", "→", " ➔ ", ">", "x", "X", "×", " x ",
        ":", "", " to ", " ",
    ] {
        all_mean(AFTER, &[&OPENING.replace('-', joint)]);
    }
    all_mean(
        AFTER,
        &[
            "1.e4 e5 2.g4-e4 g5-e5",
            "1. e4 1... e5 2. g4-e4 2… g5-e5 *",
            "1) e4\n2) e5\n3) g4-e4\n4) g5-e5",
            "1 e4 e5\n2 g4e4 g5e5",
            "e4;e5;g4-e4;g5-e5",
            "e4/e5/g4-e4/g5-e5",
            r#"["e4", "e5", "g4-e4", "g5-e5"]"#,
            "Moves: e4 e5 g4-e4 g5-e5.",
            "Move,Black,White\n1,e4,e5\n2,g4-e4,g5-e5",
            "ply;player;from;to\n1;B;e4;\n2;W;e5;\n3;B;g4;e4\n4;W;g5;e5",
            "| # | Black | White |\n|---|---|---|\n| 1 | e4 | e5 |\n| 2 | g4-e4 | g5-e5 |",
            "- e4\n- e5\n- g4-e4\n- g5-e5",
            "Black: e4\nWhite: e5\nBlack: g4-e4\nWhite: g5-e5",
            "Black removes e4\nWhite removes e5\nBlack moves from g4 to e4\nWhite jumps g5 to e5",
            "e4 (Black) e5 (White) g4-e4 (Black) g5-e5 (White)",
            "xe4 xe5 g4xe4 g5xe5",
            "e4-e4 e5-e5 g4-e4 g5-e5",
            "e4! e5?! {the usual;\nnot d4} g4-e4 $1 g5-e5 ; so far so good",
            "# not a1-a3\ne4 e5 // the opening\ng4-e4 g5-e5 (forced)",
            "Club night, 2027-03-04\n\ne4 e5\ng4-e4 g5-e5\n\nBlack to move",
            "position startpos moves e4 e5 g4-e4 g5-e5",
            "[Event \"Club\"] [Black \"Kai\"]\n[Result \"*\"]\n\n1. e4 e5 2. g4-e4 g5-e5 *",
            "8x8\ne4 e5 g4-e4 g5-e5",
            "E-4\nE-5\nG-4 to E-4 (Single)\nG-5 to E-5",
            "(1) e4 (2) e5 (3) g4-e4 (4) g5-e5",
            "(Black) e4\n(White) e5\n(Black) g4-e4\n(White) g5-e5",
            "1. e4 e5; 2. g4-e4 g5-e5",
            "1;e4;e5;the usual\n2;g4-e4;g5-e5;",
        ],
    );
}

#[test]
fn a_record_without_a_size_is_8x8_in_the_colouring_of_its_first_removal() {
    assert_eq!(assumed(OPENING), ["assumed that the board is 8x8"]);
    assert_eq!(assumed("a1")[1], "assumed a white stone at the top left, from the first removal");
    all_mean(
        "xoxo/o..x/xoxo/oxox b",
        &[
            "4x4\nb3 c3",
            "Size: 4\nb3 c3",
            "[size 4x4]\nb3 c3",
            "A 4x4 game\nb3 c3",
            "4x4 moves b3 c3",
        ],
    );
    each_means(&[("4x4\na1 a2", "oxox/xoxo/.xox/.oxo b")]);
    each_fails(&[
        (
            "c4 c3",
            "ply 1: c4 is illegal: c4 is neither in the middle nor in a corner; a record is 8x8 unless",
        ),
        ("a10", "a10 is not on the board"),
        ("[Konane \"1\"]\n[Size \"4x4\"]\na1", "not your stone"),
    ]);
}

#[test]
fn every_landing_may_be_listed_if_the_line_is_straight() {
    for jump in ["a2-e2", "a2-c2-e2", "a2c2e2", "A2xC2xE2", "a2 c2 e2", "a2 → c2 → e2"] {
        all_mean("....x/..... w", &[&format!("{PUZZLE}\n{jump}")]);
    }
    for jump in ["a2-c2-c4", "a2-b2-c2", "a2-e2-c2", "a2-c2-a2", "a2-c2-c2", "a2-c1-e2"] {
        each_fails(&[(
            format!("{PUZZLE}\n{jump}"),
            "line 2, column 1: ply 1: a jump goes on in one straight line",
        )]);
    }
}

#[test]
fn a_result_must_agree_with_the_game() {
    for result in [
        "1-0",
        "1–0",
        "1 - 0",
        "1:0",
        "Black wins",
        "Black has won!",
        "Winner: black",
        "Result: 1-0",
        "White resigns",
        "- Black wins",
    ] {
        all_mean(
            "....x/..... w",
            &[
                &format!("{PUZZLE}\na2-e2 {result}"),
                &format!("{PUZZLE}\na2-e2\n{result}"),
                &format!("{result}\n{PUZZLE}\na2-e2"),
            ],
        );
    }
    for result in ["0-1", "White wins", "Winner: W", "Black loses", "[Result \"0-1\"]"] {
        each_fails(&[(format!("{PUZZLE}\na2-e2\n{result}"), "the other player won")]);
    }
    assert_eq!(assumed("8x8\ne4 e5 0-1"), ["assumed that black resigned, as the game is not over"]);
    each_fails(&[
        ("e4 e5 1/2-1/2", "draw"),
        ("e4 e5 1-0\nd5 d4", "line 2, column 1: a move follows the result"),
        ("e4 e5 1-0 d5", "column 11"),
    ]);
}

#[test]
fn a_board_is_where_the_moves_start_or_where_they_lead() {
    all_mean(
        "xoxo/o..x/xoxo/oxox b",
        &[
            "xoxo/o.ox/xoxo/oxox\nc3",
            "position fen xoxo/o.ox/xoxo/oxox w moves c3",
            "b3 c3\nxoxo/o..x/xoxo/oxox b",
            "xoxo\no..x\nxoxo\noxox\nMoves: b3 c3",
        ],
    );
    each_means(&[("ox../....\na2-c2", "..o./.... b")]);
    each_fails(&[
        ("b3 a3\nxoxo/o..x/xoxo/oxox b", "line 2, column 1: the moves don't lead to this board"),
        ("1 xo.\n2 ...\n  abc\na1-c1", "could follow the board's labels"),
    ]);
}

#[test]
fn a_damaged_move_is_never_passed_over() {
    each_fails(&[
        ("e4 e5\ng4-e4 g4-e4", "line 2, column 7: ply 4: g4-e4 is illegal"),
        ("e4 e5 g4-e", "column 10: expected a cell"),
        ("e4 e5\ng4-", "line 2, column 4"),
        ("e4 e5\ngg-e4", "line 2"),
        ("e4 e5 pass", "column 7: expected a move"),
        ("e4 e5 g4", "ply 3"),
        ("e4; e5; gg-e4", "column 9"),
        ("e4 e5\nKai: g4-e4", "line 2, column 1"),
        ("e4 e5 {g4-e4", "column 7"),
        ("e4 e5 (g4-e4", "never closed"),
        ("e4 e5 g4-e4\nundo", "line 2"),
        ("e4 e5\nKai: 4,7 to 4,5", "bare numbers"),
        ("xo.o./..... b\n1 0 1 2", "bare numbers"),
        ("xo.o./..... b\nThen Kai played a2-e2", "line 2"),
        ("e4 e5\n4 7 4 5", "line 2, column 1: ambiguous: bare numbers"),
        ("e4 e5 (4,7) (4,5)", "bare numbers"),
        ("(3,3)\n(3,4)\n(3,5) -> (3,3)", "bare numbers"),
        ("33 34 35-33", "bare numbers"),
        ("Black: e4\nBlack: e5", "the other player's"),
        ("e4 e5\nWhite to move", "the other player"),
        ("2. e4 e5\n1. g4-e4", "numbers go backwards"),
        ("4x4\n6x6\nb3", "another size"),
    ]);
}

#[test]
fn our_own_record_may_be_edited_by_hand_and_loses_nothing() {
    let mut game = Game::new(AnyBoard::start("6x6".parse().unwrap()));
    while let Some(first) = game.position().moves().next() {
        game.play(first).unwrap();
    }
    game.undo();
    let ours = Record::new(game).with_level(Level::Hard).with_seed(u64::MAX).to_string();
    let ours = ours.replace("\n\n", "\n[Event \"Club\"]\n\n");
    for edited in [
        ours.replace('-', "x"),
        ours.replace('"', "”"),
        ours.replace("Level \"hard", "level \"HARD"),
        format!("Saved game\n{ours}"),
    ] {
        assert_eq!(read_record(&edited).unwrap().value().to_string(), ours);
    }
}

#[test]
fn our_own_record_is_held_to_its_tags() {
    each_fails(&[
        (
            "[Konane \"4\"]\n<anything>",
            "line 1, column 10: the record has version 4, and this release reads versions 1 to 3",
        ),
        ("title\n[konane '4']\n[Size \"8x8\"]\ne4", "version 4"),
        (
            "[Konane \"1\"]\n[Size \"8x8\"]\n[Winner \"black\"]\ne4 e5",
            "the Winner tag doesn't agree",
        ),
        ("[Konane \"1\"]\n[Size \"8x8\"]\n[Undone \"3\"]\ne4 e5", "the Undone tag doesn't agree"),
        ("[Konane \"1\"]\n[Size \"8x8\"]\n[Seed \"-1\"]", "line 3, column 8"),
        ("[Konane \"1\"]\n[Size \"8x", "line 2"),
        ("[Konane \"1\"]\n[Size \"8x8\"]\n[Seed \"1\"]\n[seed 2]", "stands twice"),
        ("[Konane \"1\"]\n", "expected a position"),
    ]);
}
