//! `analyse`.

use konane::{AnyBoard, Opponent, Position, Record};
use serde_json::{Value, json};

use crate::support::run;
use crate::whole_game;

/// Black stops a jump short, and loses.
const THROWN: &str = "[Konane \"1\"]\n[Size \"6x1\"]\n[Position \"xo.o.. b\"]\n\n1. a1-c1 d1-b1\n";

#[test]
fn a_position_gets_every_move_with_the_best_first() {
    let ran = run("analyse", &["xo.o.. b"], "");
    let rows: Vec<String> = ran
        .out
        .lines()
        .skip(5)
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows.len(), 2, "{ran:?}");
    assert!(rows[0].starts_with("a1-e1 win in 1 100 % "), "{ran:?}");
    assert!(rows[1].starts_with("a1-c1 loss in 2 0 % ") && rows[1].ends_with(" a1-c1 d1-b1"));
}

#[test]
fn each_line_is_legal_on_any_size() {
    for size in ["8x8", "13x20"] {
        let found: Value =
            serde_json::from_str(&run("analyse", &[size, "--depth", "5", "--json"], "").out)
                .unwrap();
        let start = AnyBoard::start(size.parse().unwrap());
        assert_eq!(found["moves"].as_array().unwrap().len(), start.moves().len());
        for report in found["moves"].as_array().unwrap() {
            assert_eq!((&report["move"], &report["depth"]), (&report["line"][0], &json!(5)));
            let mut board = start.clone();
            for next in report["line"].as_array().unwrap() {
                board.play(next.as_str().unwrap().parse().unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn a_record_gets_a_review_that_names_the_blunder() {
    let ran = run("analyse", &["-"], THROWN);
    let blunder = "1. Black lost the game with a1-c1 (loss in 2); better was a1-e1 (win in 1). a1-c1 is punished";
    assert!(ran.out.contains(blunder) && ran.out.contains("White wins"), "{ran:?}");

    let found: Value = serde_json::from_str(&run("analyse", &["-", "--json"], THROWN).out).unwrap();
    let review = &found["review"];
    assert_eq!((&review[0]["blunder"], &review[1]["blunder"]), (&json!(true), &json!(false)));
    assert_eq!(
        (&review[0]["grade"], &found["accuracy"]),
        (&json!("blunder"), &json!({ "black": 0, "white": 100 }))
    );
    assert_eq!((&review[0]["ply"], &review[1]["ply"]), (&json!(1), &json!(2)));
    assert_eq!((&found["decisive"], &review[1]["reasons"]), (&json!(1), &json!([])));
    let reasons = &review[0]["reasons"];
    assert_eq!(
        (&reasons[0]["reply"], &reasons[1]["kind"]),
        (&json!("d1-b1"), &json!("undershoots"))
    );
    assert_eq!(review[0]["better"]["score"], json!({ "win": 1 }));
    assert_eq!((&found["winner"], &found["moves"]), (&json!("white"), &json!([])));
}

#[test]
fn analyse_and_play_give_one_review() {
    let game = whole_game("5x5", Opponent::easy(1));
    let (folder, record) = (tempfile::tempdir().unwrap(), Record::new(game).to_string());
    let file = folder.path().join("game");
    std::fs::write(&file, &record).unwrap();
    let analysed = run("analyse", &["-"], record).out;
    let review = &analysed[..analysed.rfind("accuracy").unwrap()];
    assert!(run("play", &["--load", file.to_str().unwrap()], "review").out.contains(review));
}

#[test]
fn a_loser_who_never_had_a_win_is_told_so() {
    let record = "[Konane \"1\"]\n[Size \"8x1\"]\n[Position \"xo....xo b\"]\n\n1. a1-c1 h1-f1\n";
    assert!(run("analyse", &["-"], record).out.contains("Black never had a win."));
    let found: Value = serde_json::from_str(&run("analyse", &["-", "--json"], record).out).unwrap();
    assert_eq!((&found["decisive"], &found["review"][0]["lost"]), (&Value::Null, &json!(true)));
}

#[test]
fn a_blunder_that_the_other_player_resigned_to_is_named_but_did_not_lose() {
    let record = "[Konane \"2\"]\n[Size \"6x1\"]\n[Position \"xo.o.. b\"]\n\
        [Opening \"traditional\"]\n[Resigned \"white\"]\n\n1. a1-c1\n";
    let ran = run("analyse", &["-"], record);
    assert!(ran.out.contains("1. Black threw the game away with a1-c1"), "{ran:?}");
    let found: Value = serde_json::from_str(&run("analyse", &["-", "--json"], record).out).unwrap();
    assert_eq!((&found["decisive"], &found["winner"]), (&Value::Null, &json!("black")));
}

#[cfg(unix)]
#[test]
fn a_review_shows_its_progress_on_a_terminal() {
    use std::io::Read;

    let (mut screen, terminal) = pty_process::blocking::open().unwrap();
    screen.resize(pty_process::Size::new(24, 100)).unwrap();
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/data/spellings/record.txt");
    let mut child =
        pty_process::blocking::Command::new(crate::support::example("analyse").get_program())
            .args([game, "--depth", "1"])
            .env("TERM", "xterm")
            .spawn(terminal)
            .unwrap();
    let mut shown = Vec::new();
    // On Linux, the end of a terminal is an error.
    let _ = screen.read_to_end(&mut shown);
    let shown = String::from_utf8(shown).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(shown.contains("reviewed 1 %") && shown.contains("13.  "), "{shown}");
}

#[test]
fn a_missing_file_is_not_taken_for_a_position() {
    let ran = run("analyse", &["no-such-game.txt"], "");
    assert!(ran.status == Some(1) && ran.err.contains("neither a file nor a position"), "{ran:?}");
}
