//! The `check` program accepts what the solver proves, and takes nothing on trust.

use konane::{
    AnyBoard, Cell, Certificate, CertificateError, Content, Limits, Move, Player, Position,
};
use konane::{Plan, Solver, Table};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Ran, run};

const STORED: &[u8] = include_bytes!("../data/formats/certificate-1.proof");

/// The program's verdict, which the library must share.
fn check(file: &[u8]) -> Ran {
    let ran = check_with(file, &[]);
    let checked = Certificate::from_bytes(file).and_then(|mut read| read.check(Limits::new()));
    assert_eq!(checked.is_ok(), ran.status == Some(0), "{checked:?} and {ran:?}");
    let is_false = matches!(checked, Err(CertificateError::False { .. }));
    assert!(!is_false || ran.err.contains("is said to be lost, but is won"), "{ran:?}");
    ran
}

fn check_with(file: &[u8], options: &[&str]) -> Ran {
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, file).unwrap();
    run("check", &[&[saved.path().to_str().unwrap()], options].concat(), "")
}

fn assert_refused(file: &[u8], reason: &str) {
    let ran = check(file);
    assert!(ran.status == Some(1) && ran.out.is_empty() && ran.err.contains(reason), "{ran:?}");
}

/// With a checksum that is right, as a forger would give it.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body).to_be_bytes()].concat()
}

/// A certificate with a strategy in binary digits, among which spaces are ignored.
pub fn forged(position: &str, winner: &str, strategy: &str) -> Vec<u8> {
    forged_as(1, position, winner, strategy)
}

pub fn forged_as(version: u32, position: &str, winner: &str, strategy: &str) -> Vec<u8> {
    let digits = strategy.replace(' ', "");
    let byte = |digits| {
        u8::from_str_radix(&format!("{:0<8}", str::from_utf8(digits).unwrap()), 2).unwrap()
    };
    let mut body = format!("konane certificate {version}\n{position}\n{winner}\n").into_bytes();
    body.extend(digits.as_bytes().chunks(8).map(byte));
    sealed(&body)
}

fn solver() -> Solver<'static> {
    Solver::new(Table::new(1 << 20).unwrap())
}

/// An opening, a position from a game, or stones and blocked cells anywhere.
pub fn random_position(rng: &mut ChaCha8Rng) -> AnyBoard {
    let sizes =
        ["1x1", "2x1", "1x7", "2x2", "3x3", "4x3", "4x4", "5x5", "9x2", "64x1", "2x32", "8x8"];
    let mut position = AnyBoard::start(sizes.choose(rng).unwrap().parse().unwrap());
    let is_small = position.size().area() <= 25;
    if is_small && rng.random_bool(0.6) {
        for _ in 0..rng.random_range(0..5) {
            position.moves().choose(rng).inspect(|&played| position.play_unchecked(played));
        }
        return position;
    }
    let [black, white] = [Player::Black, Player::White].map(Content::Stone);
    let (changed, contents) =
        (rng.random_range(0.0..1.0), [black, white, Content::Empty, Content::Blocked]);
    for cell in position.size().cells() {
        if !is_small || rng.random_bool(changed) {
            position.set(cell, *contents.choose(rng).unwrap()).unwrap();
        }
    }
    position.set_turn(*[Player::Black, Player::White].choose(rng).unwrap());
    position
}

/// A clump of stones and blocked cells, which may straddle the words or the edges of a large board.
pub fn scattered(rng: &mut ChaCha8Rng) -> AnyBoard {
    let sizes = ["13x5", "255x1", "1x100", "16x16", "100x3", "24x24", "64x64", "255x16"];
    let mut position = AnyBoard::empty(sizes.choose(rng).unwrap().parse().unwrap());
    let (width, height) = (position.size().width(), position.size().height());
    let (left, bottom) = (rng.random_range(0..width), rng.random_range(0..height));
    let [black, white] = [Player::Black, Player::White].map(Content::Stone);
    for _ in 0..14 {
        let along = |first: u8, side, most: u16, rng: &mut ChaCha8Rng| {
            ((u16::from(first) + rng.random_range(0..most)) % u16::from(side)) as u8
        };
        let most = if width.min(height) == 1 { 16 } else { 4 };
        let cell = Cell::new(along(left, width, most, rng), along(bottom, height, most, rng));
        position
            .set(cell, *[black, white, black, white, Content::Blocked].choose(rng).unwrap())
            .unwrap();
    }
    position
}

#[test]
fn what_the_solver_certifies_is_accepted_and_the_other_winner_never_is() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..150 {
        let position = if round % 10 == 0 { scattered(rng) } else { random_position(rng) };
        let certificate = solver().certify(&position, Limits::new()).unwrap();
        let (file, winner) = (certificate.to_bytes(), certificate.winner());
        let ran = check(&file);
        assert!(ran.out.starts_with(&format!("{position}\t{winner}\t")), "{position}: {ran:?}");

        let version = if position.size().area() <= 64 { 1 } else { 2 };
        assert_eq!(file[19], b'0' + version);
        let head = format!("konane certificate {version}\n{position}\n{}\n", !winner).into_bytes();
        assert_refused(&sealed(&[&head, &file[head.len()..file.len() - 4]].concat()), "");
    }
}

#[test]
fn the_certificates_of_units_join_into_one_that_is_accepted() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let mut solver = solver();
    for round in 0..60 {
        let position = if round % 10 == 0 { scattered(rng) } else { random_position(rng) };
        let mut plan = Plan::new(&position);
        while plan.verdict().winner().is_none() {
            let unfinished = plan.certify(|end| solver.certify(end, Limits::new()));
            assert_eq!(unfinished.err(), Some(CertificateError::Stopped));
            // Some results go missing, so a later round splits the proof in another way.
            let table = Table::new(1 << 20).unwrap();
            for unit in plan.units(table, rng.random_range(1..40), Limits::new()) {
                let verdict = solver.solve(unit.end(), Limits::new());
                if rng.random_bool(0.8) {
                    plan.merge(&unit.result(verdict.winner().unwrap(), 0)).unwrap();
                }
            }
        }
        let joined = plan.certify(|end| solver.certify(end, Limits::new())).unwrap();
        let (ran, winner) = (check(&joined.to_bytes()), plan.verdict().winner().unwrap());
        assert!(ran.out.starts_with(&format!("{position}\t{winner}\t")), "{position}: {ran:?}");
    }
}

#[test]
fn the_search_accepts_just_the_replies_that_win() {
    let (rng, mut solver, mut met) = (&mut ChaCha8Rng::seed_from_u64(3), solver(), [0, 0]);
    for size in ["6x5", "6x6", "7x5", "9x4"].repeat(2) {
        let mut position = AnyBoard::start(size.parse().unwrap());
        for _ in 0..rng.random_range(8..12) {
            position.play(position.moves().choose(rng).unwrap()).unwrap();
        }
        let (mut replies, mover) = (solver.solve_each(&position, Limits::new()), position.turn());
        replies.sort_by_key(|&(reply, _)| reply);
        // Each strategy is one reply, and then a search.
        let bits = replies.len().next_power_of_two().ilog2() as usize + 1;
        for (number, (reply, verdict)) in replies.iter().enumerate() {
            let strategy = format!("{:0bits$b}", 2 * number);
            let ran = check(&forged(&position.to_string(), &mover.to_string(), &strategy));
            let wins = verdict.winner() == Some(mover);
            let found = (ran.status == Some(0), ran.err.contains("is said to be lost, but is won"));
            assert_eq!(found, (wins, !wins), "{reply} in {position}");
            met[usize::from(wins)] += 1;
        }
    }
    assert!(met.iter().all(|&count| count > 10), "{met:?}");
}

#[test]
fn a_false_search_in_a_middle_game_is_refused() {
    // The reply is c6-e6. A search for the claim alone is very slow to fail here.
    let file =
        forged("x..oxox/..ox.xo/xo.oxox/....oxo/..x.xox/oxoxoxo/xoxoxox w", "white", "110 0");
    assert_refused(
        &file,
        "x..oxox/....oxo/xo.oxox/....oxo/..x.xox/oxoxoxo/xoxoxox b is said to be lost",
    );
}

#[test]
fn a_false_search_is_found_by_just_one_shard() {
    let shards = |file: &[u8]| ["1/3", "2/3", "3/3"].map(|of| check_with(file, &["--shard", of]));
    let [_, second, _] = shards(STORED);
    assert!(second.out.ends_with("\tshard 2/3\n"), "{second:?}");

    // Changes near the end of the strategy, some of which leave it well made but false.
    let mut false_ones = 0;
    for bit in 0..48 {
        let mut body = STORED[..STORED.len() - 4].to_vec();
        body[STORED.len() - 5 - 30 * (bit / 8)] ^= 1 << (bit % 8);
        let file = sealed(&body);
        if Certificate::from_bytes(&file).is_ok() && false_ones < 2 {
            let is_false = check(&file).status == Some(1);
            let refusals = shards(&file).iter().filter(|ran| ran.status == Some(1)).count();
            assert_eq!(refusals, usize::from(is_false));
            false_ones += refusals;
        }
    }
    assert_eq!(false_ones, 2);
    for shard in ["0/3", "4/3", "1/0", "3", "a/b"] {
        assert_eq!(check_with(STORED, &["--shard", shard]).status, Some(2));
    }
}

#[test]
fn the_example_in_the_specification_is_accepted() {
    let ran = check(&forged("xo.o.. b", "black", "1 0"));
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), "xo.o.. b\tblack\t2\n"));
    assert_eq!(check(STORED).status, Some(0));
}

#[test]
fn a_flipped_winner_is_refused_even_with_a_strategy_to_match() {
    // White has a reply to the short jump, and none to the long one.
    assert_refused(
        &forged("xo.o.. b", "white", "0 0"),
        "in ....x. w, the reply is not a legal move",
    );
    assert_refused(&forged("xo.o.. b", "black", "0 0"), "..xo.. w is said to be lost, but is won");
}

#[test]
fn a_dropped_reply_is_refused() {
    let body = &STORED[..STORED.len() - 4];
    assert_refused(&sealed(&body[..body.len() - 2]), "ends before every move has a reply");
    assert_refused(&sealed(&[body, &[0]].concat()), "goes on after the strategy is complete");
    let middle = body.len() / 2;
    assert_refused(&sealed(&[&body[..middle], &body[middle + 1..]].concat()), "");
}

#[test]
fn an_illegal_move_is_refused() {
    assert_eq!(check(&forged("xo.o.o. b", "black", "10 0")).status, Some(0));
    assert_refused(&forged("xo.o.o. b", "black", "11 0"), "the reply is not a legal move");
}

#[test]
fn a_transposition_is_accepted_only_to_a_position_symmetric_to_a_followed_one() {
    // Both corners of 2×2 leave the same position but for a turn.
    assert_eq!(check(&forged("xo/ox b", "white", "0 10  1 11")).status, Some(0));
    assert_refused(&forged("xo/ox b", "white", "0 0  1 11"), "is said to be shared");
    assert_refused(&forged("xo/ox b", "white", "0 11  1 10"), "is said to be shared");
    assert_refused(&forged("xo.o.. b", "black", "0 11"), "is said to be shared");
    for refused in [forged("xo/ox b", "white", "0 0  1 11"), forged("xo.o.o. b", "black", "11 0")] {
        assert!(Certificate::from_bytes(&refused).is_err());
    }
}

#[test]
fn a_removal_cannot_be_left_to_the_search() {
    // The search knows only jumps, and would find White blocked.
    assert_refused(&forged("xo/ox b", "black", "0 0"), "leaves a removal to the search");
}

#[test]
fn no_change_to_a_strategy_passes_with_a_reply_that_loses() {
    let position = AnyBoard::start("5x5".parse().unwrap());
    let file = solver().certify(&position, Limits::new()).unwrap().to_bytes();
    let (head, mut refused) = (format!("konane certificate 1\n{position}\nblack\n").len(), 0);
    for bit in 8 * head..8 * (file.len() - 4) {
        let mut body = file[..file.len() - 4].to_vec();
        body[bit / 8] ^= 128 >> (bit % 8);
        let changed = sealed(&body);
        if check(&changed).status == Some(0) {
            let first: Option<Move> =
                Certificate::from_bytes(&changed).unwrap().winning_move(&position, Limits::new());
            let mut next = position.clone();
            next.play(first.unwrap()).unwrap();
            assert_eq!(solver().solve(&next, Limits::new()).winner(), Some(Player::Black));
        } else {
            refused += 1;
        }
    }
    assert!(refused > 4);
}

#[test]
fn a_file_that_is_cut_short_or_is_no_certificate_is_refused() {
    for len in [0, 10, 21, 40, 70, STORED.len() / 2, STORED.len() - 1] {
        assert_refused(&STORED[..len], if len < 19 { "not a certificate" } else { "cut short" });
    }
    for position in ["", " b", "xo/x b", "x?/xo b", &format!("{} b", ".".repeat(65))] {
        assert_refused(&forged(position, "black", ""), "line 2");
    }
    assert_refused(&forged("xo. b", "nobody", ""), "line 3");
    assert_eq!(run("check", &[], "").status, Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_verdict_that_cannot_be_written_is_a_failure() {
    let mut check = crate::support::example("check");
    check.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/data/formats/certificate-1.proof"));
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let ran: Ran = check.stdout(full).output().unwrap().into();
    assert!(ran.status == Some(2) && ran.err.contains("cannot write"), "{ran:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_checker_needs_little_memory_even_for_an_endless_file() {
    let limited = |file: &str| -> Ran {
        let mut shell = std::process::Command::new("taskset");
        shell.args(["--cpu-list", "0", "sh", "-c", r#"ulimit -d 150000 && exec "$0" "$1""#]);
        shell.arg(crate::support::example("check").get_program()).arg(file).output().unwrap().into()
    };
    assert!(limited("/dev/zero").err.contains("longer than 64 MiB"));
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/data/formats/certificate-1.proof");
    assert_eq!(limited(stored).status, Some(0));
}
