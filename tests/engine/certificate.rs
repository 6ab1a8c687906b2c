//! Certificates and estimates, in the library. `tests/programs/check.rs` has the checker's side.

use std::collections::HashMap;

use konane::{
    AnyBoard, Certificate, CertificateError, Checkpoint, Limits, Plan, Player, Position, Solver,
    Symmetry, Table,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::samples::*;

const STORED: &[u8] = include_bytes!("../data/formats/certificate-1.proof");

fn solver(bytes: usize) -> Solver<'static> {
    Solver::new(Table::new(bytes).unwrap())
}

/// Plays the certificate's winner against a random mover, and returns who won.
fn play_out(certificate: &Certificate, seed: u64) -> Option<Player> {
    let (mut position, mut random) = (certificate.position().clone(), random_mover(seed));
    while position.winner().is_none() {
        let perfect = certificate.winning_move(&position, Limits::new());
        assert_eq!(perfect.is_some(), position.turn() == certificate.winner(), "{position}");
        position.play(perfect.or_else(|| random(&position)).unwrap()).unwrap();
    }
    position.winner()
}

proptest! {
    #![proptest_config(cases(effort(60, 1000)))]

    #[test]
    fn a_certificate_reads_back_and_its_winner_wins_every_game(
        position in positions(select(&[(1, 1), (2, 1), (3, 3), (5, 4), (5, 5), (9, 2), (12, 1), (70, 1), (35, 2)][..])),
        bytes in select(&[1 << 12, 1 << 20][..]),
        seed: u64,
    ) {
        let file = solver(bytes).certify(&position, Limits::new()).unwrap().to_bytes();
        let mut certificate = Certificate::from_bytes(&file).unwrap();
        prop_assert_eq!(certificate.check(Limits::new()), Ok(certificate.winner()));
        prop_assert_eq!((certificate.position(), certificate.to_bytes()), (&position, file));
        prop_assert_eq!(Some(certificate.winner()), solver(1 << 16).solve(&position, Limits::new()).winner());
        prop_assert_eq!(play_out(&certificate, seed), Some(certificate.winner()));
    }
}

#[test]
fn a_certificate_of_version_1_opens_unchanged_and_plays_perfectly() {
    let certificate = Certificate::from_bytes(STORED).unwrap();
    assert_eq!((certificate.position(), certificate.winner()), (&start(6, 6), Player::White));
    assert_eq!(certificate.to_bytes(), STORED);
    assert!((0..20).all(|seed| play_out(&certificate, seed) == Some(Player::White)));
    assert_eq!(certificate.winning_move(&after(&start(8, 8), moves("d5")[0]), Limits::new()), None);
}

#[test]
fn a_certificate_is_checked_only_once_a_check_has_come_to_its_end() {
    let mut certificate = Certificate::from_bytes(STORED).unwrap();
    for limits in [Limits::new().nodes(5000), Limits::new().stop_when(&|| true)] {
        assert_eq!(certificate.check(limits), Err(CertificateError::Stopped));
        assert!(!certificate.is_checked());
    }
    assert_eq!(certificate.check(Limits::new()), Ok(Player::White));
    assert!(certificate.is_checked());
}

#[test]
fn a_certificate_that_is_cut_short_or_changed_anywhere_is_refused() {
    for at in 0..STORED.len() {
        assert!(Certificate::from_bytes(&STORED[..at]).is_err(), "cut at {at}");
        let mut bytes = STORED.to_vec();
        bytes[at] ^= 1;
        assert!(Certificate::from_bytes(&bytes).is_err(), "changed at {at}");
    }
    let later = [b"konane certificate 3", &STORED[20..]].concat();
    assert_eq!(Certificate::from_bytes(&later).err(), Some(CertificateError::Version(3)));
    let huge = vec![0; Certificate::MAX_BYTES + 1];
    assert_eq!(Certificate::from_bytes(&huge).err(), Some(CertificateError::TooLarge));
}

#[test]
fn a_house_rule_has_no_certificate_and_a_large_board_needs_version_2() {
    let sealed = |version, position: &AnyBoard, claim| {
        let mut file =
            format!("konane certificate {version}\n{position}\n{claim}\n\0").into_bytes();
        file.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&file).to_be_bytes());
        Certificate::from_bytes(&file).err()
    };
    let position = board("xoxo/oxox/xoxo/oxox b any");
    assert_eq!(
        solver(1 << 16).certify(&position, Limits::new()).err(),
        Some(CertificateError::Unsuitable)
    );
    assert_eq!(sealed(1, &position, "white"), Some(CertificateError::Unsuitable));
    assert_eq!(sealed(1, &start(13, 5), "white"), Some(CertificateError::BadLine(2)));
    assert_eq!(sealed(2, &start(3, 3), "1/2"), Some(CertificateError::OfAValue));

    let stored = include_bytes!("../data/formats/certificate-2.proof");
    let mut certificate = Certificate::from_bytes(stored).unwrap();
    assert_eq!((certificate.position(), &certificate.to_bytes()[..]), (&start(22, 3), &stored[..]));
    assert_eq!(certificate.check(Limits::new()), Ok(Player::White));
    assert_eq!(play_out(&certificate, 1), Some(Player::White));
}

/// It follows the lines as a reader would, against every way to play.
#[test]
fn a_strategy_in_words_answers_every_move_and_wins() {
    for root in [start(4, 4), start(5, 5), start(30, 3), board("xo.o.. b")] {
        let text = solver(1 << 20).strategy(&root, Limits::new()).unwrap();
        // The position after each line, and those that the lines in hand lead to, with their moves so far.
        let (mut reached, mut path) = (vec![root.clone()], vec![(root.clone(), 0)]);
        let finish = |(position, answered): (AnyBoard, u32)| {
            assert_eq!(answered, position.count_moves(), "{text}")
        };
        for line in text.lines().skip(1) {
            let words = Vec::from_iter(
                line[6..].split([' ', ',', ':', '.']).filter(|word| !word.is_empty()),
            );
            let depth = (line.len() - 6 - line[6..].trim_start().len()) / 2;
            path.drain(depth + 1..).for_each(finish);
            let (played, replies) = if words[0] == "If" {
                (vec![words[1], words[3]], 1)
            } else {
                (vec![words[1]], root.count_moves())
            };
            path[depth].1 += replies;
            let next = played.iter().fold(path[depth].0.clone(), |position, word| {
                position.after(word.parse().unwrap()).unwrap()
            });
            match words.iter().position(|&word| word == "line") {
                _ if line.ends_with(':') => path.push((next.clone(), 0)),
                None => assert_eq!(next.count_moves(), 0, "{line}"),
                Some(at) => {
                    let earlier = &reached[words[at + 1].parse::<usize>().unwrap()];
                    assert!(
                        Symmetry::all(root.size())
                            .any(|way| next.transformed(way).as_ref() == Some(earlier))
                    );
                    assert_eq!(next == *earlier, !line.contains("turned"));
                }
            }
            reached.push(next);
        }
        path.into_iter().for_each(finish);
    }
    assert_eq!(
        solver(16 << 20).strategy(&start(6, 6), Limits::new()),
        Err(CertificateError::TooLarge)
    );
}

#[test]
fn a_certificate_is_finished_by_solvers_that_share_only_checkpoints() {
    let (position, mut first, mut drafts) = (start(6, 6), solver(1 << 20), 0);
    first.solve(&position, Limits::new());
    // A checkpoint keeps only costly results, so too few nodes would never get further.
    let (mut text, mut nodes) = (first.checkpoint().unwrap().to_string(), 0);
    let certificate = loop {
        nodes += 200;
        let mut solver = solver(1 << 20);
        solver.resume(&text.parse::<Checkpoint>().unwrap());
        match solver.certify(&position, Limits::new().nodes(nodes)) {
            Ok(certificate) => break certificate,
            Err(error) => assert_eq!(error, CertificateError::Stopped),
        }
        text = solver.checkpoint().unwrap().to_string();
        drafts += u32::from(text.contains("\nstrategy\t"));
    };
    assert!(drafts > 0);
    let certificate = Certificate::from_bytes(&certificate.to_bytes()).unwrap();
    assert_eq!(play_out(&certificate, 1), Some(Player::White));
}

#[test]
fn a_certificate_adds_under_a_tenth_to_its_proof() {
    // The solver turns these boards round, so its table has most positions another way up.
    for position in [start(7, 6), start(8, 5)] {
        let mut solver = solver(16 << 20);
        let proof = solver.solve(&position, Limits::new()).nodes();
        assert!(solver.certify(&position, Limits::new().nodes(proof / 10)).is_ok(), "{position}");
    }
}

#[test]
fn parts_from_solvers_that_share_only_parts_join_into_a_true_certificate() {
    let late = board("xo..xox/o...oxo/x.x..ox/...xoxo/x..oxox/oxoxoxo/xoxoxox w");
    for (position, nodes) in
        [(start(4, 4), 1), (start(7, 5), 100), (start(6, 6), 2000), (late, 300)]
    {
        let (mut plan, mut parts) = (Plan::new(&position), HashMap::<AnyBoard, Certificate>::new());
        let mut limit = 2000;
        while plan.verdict().winner().is_none() {
            let mut solver = solver(4 << 20);
            plan.resume(&mut solver, |end| Ok::<_, CertificateError>(parts[end].clone())).unwrap();
            solver.solve(&position, Limits::new().nodes(limit));
            while let Some((result, part)) =
                plan.take_part(&mut solver, nodes, Limits::new()).unwrap()
            {
                parts.insert(result.unit().end().clone(), part);
            }
            limit += limit / 2;
        }
        let mut whole = plan.certify(|end| Ok::<_, CertificateError>(parts[end].clone())).unwrap();
        assert_eq!(
            whole.check(Limits::new()).ok(),
            solver(4 << 20).solve(&position, Limits::new()).winner()
        );
        let other = solver(1 << 16).certify(&start(3, 3), Limits::new());
        assert_eq!(
            plan.resume(&mut solver(1 << 16), |_| other.clone()),
            Err(CertificateError::OtherClaim)
        );
    }
}

#[test]
fn a_proof_that_is_often_stopped_gives_its_first_large_part_early() {
    let (position, mut solver) = (start(8, 6), solver(16 << 20));
    let (mut plan, mut spent, mut first) = (Plan::new(&position), 0, None);
    loop {
        let verdict = solver.solve(&position, Limits::new().nodes(1 << 20));
        spent += verdict.nodes();
        if verdict.winner().is_some() {
            break;
        }
        if plan.take_part(&mut solver, 1 << 20, Limits::new()).unwrap().is_some() {
            first = first.or(Some(spent));
        }
    }
    assert!(first.is_some_and(|first| first < spent / 2), "{first:?} of {spent}");
}

#[test]
fn an_estimate_names_the_winner_and_brackets_the_nodes() {
    let late: AnyBoard = board("xo..xox/o...oxo/x.x..ox/...xoxo/x..oxox/oxoxoxo/xoxoxox w");
    for position in [start(4, 4), start(6, 6), late] {
        let verdict = solver(16 << 20).solve(&position, Limits::new());
        let estimate = solver(16 << 20).estimate(&position, Limits::new()).unwrap();
        assert_eq!(Some(estimate.likely_winner()), verdict.winner());
        assert!(estimate.interval().contains(&verdict.nodes()), "{estimate:?} for {verdict:?}");
    }
    assert_eq!(solver(1 << 20).estimate(&start(8, 8), Limits::new().nodes(1000)), None);
}
