//! What fixes a level's move, and how strong each level is.

use std::collections::BTreeSet;
use std::task::Poll;
use std::time::{Duration, Instant};

use konane::{AnyBoard, Board, Level, Move, Opponent, Player, Position};
use proptest::prelude::*;
use proptest::sample::select;

use crate::samples::{after, all_sizes, board, cases, effort, moves, played, positions};
use crate::samples::{random_game, random_mover, start};

/// The per cent of games that a level wins, half of them as each colour. `None` is a random mover.
fn win_percent(level: Level, other: Option<Level>, start: AnyBoard, games: u32) -> u32 {
    let (mut wins, mut times) = ([0, 0], Vec::new());
    for seed in 0..u64::from(games) {
        let colour = [Player::Black, Player::White][seed as usize % 2];
        let (mut position, mut computer) = (start.clone(), Opponent::new(level, seed));
        let (mut rival, mut random) = (other.map(|o| Opponent::new(o, !seed)), random_mover(seed));
        while position.winner().is_none() {
            let began = Instant::now();
            let next = match &mut rival {
                _ if position.turn() == colour => {
                    computer.choose(&position).inspect(|_| times.push(began.elapsed()))
                }
                Some(rival) => rival.choose(&position),
                None => random(&position),
            };
            position.play(next.unwrap()).unwrap();
        }
        wins[seed as usize % 2] += u32::from(position.winner() == Some(colour));
    }
    times.sort();
    println!(
        "{level} against {} on {}: won {} as Black and {} as White of {games} games; \
         a reply took {:.1?} on average, and 99 % took at most {:.1?}",
        other.map_or("a random mover".into(), |other| other.to_string()),
        start.size(),
        wins[0],
        wins[1],
        times.iter().sum::<Duration>() / times.len() as u32,
        times[times.len() * 99 / 100],
    );
    100 * (wins[0] + wins[1]) / games
}

#[test]
fn strength_easy_beats_a_random_mover_in_65_to_85_per_cent() {
    let percent = win_percent(Level::Easy, None, start(6, 6), 2000);
    assert!((65..85).contains(&percent), "{percent}");
}

#[test]
fn strength_medium_beats_easy_in_90_per_cent() {
    for side in [6, 8] {
        assert!(win_percent(Level::Medium, Some(Level::Easy), start(side, side), 200) >= 90);
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "too slow without --release")]
fn strength_hard_beats_medium_in_90_per_cent() {
    assert!(win_percent(Level::Hard, Some(Level::Medium), start(8, 8), 100) >= 90);
}

#[test]
fn the_seed_varies_the_play() {
    for &level in Level::ALL {
        let first = |seed| Opponent::new(level, seed).choose(&Board::<4>::start());
        assert!(BTreeSet::from_iter((0..16).map(first)).len() > 1, "{level}");
    }
}

#[test]
fn every_level_takes_a_win_at_once() {
    let position = board("xo.o../xo..../o..... b");
    for (&level, seed) in Level::ALL.iter().cycle().zip(0..30) {
        assert_eq!(Opponent::new(level, seed).choose(&position), Some(moves("a2-c2")[0]));
    }
}

#[test]
fn an_opponent_is_the_same_after_any_number_of_moves() {
    let mut veteran = Opponent::medium(5);
    for position in (0..60).flat_map(|seed| random_game(Board::<6>::start(), seed)) {
        assert_eq!(veteran.choose(&position), Opponent::medium(5).choose(&position));
    }
}

#[test]
fn every_level_plays_on_the_largest_boards_within_a_small_stack() {
    let run = || {
        for (width, height) in [(64, 64), (255, 16), (16, 255)] {
            for position in random_game(start(width, height), 1).step_by(8).take(2) {
                for &level in Level::ALL {
                    let chosen = Opponent::new(level, 0).choose(&position);
                    assert_eq!(position.check(chosen.unwrap()), Ok(()));
                }
            }
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

fn step_until_ready(computer: &mut Opponent, position: &impl Position) -> Option<Move> {
    let mut polls = std::iter::repeat_with(|| computer.step(position)).take(100);
    let Some(Poll::Ready(chosen)) = polls.find(Poll::is_ready) else { panic!("never ready") };
    chosen
}

proptest! {
    #![proptest_config(cases(effort(4, 100)))]

    #[test]
    fn only_the_level_the_seed_and_the_position_fix_the_move(
        any in played((8, 8)),
        other in played((6, 6)),
        level in select(Level::ALL),
        seed: u64,
    ) {
        let chosen = Opponent::new(level, seed).choose(&any);
        // On the other board, a step at a time, after dropping a thought halfway, and moved in memory.
        let (fixed, mut computer) = (Board::<8>::try_from(&any).unwrap(), Opponent::new(level, seed));
        for _ in 0..3 {
            let _ = computer.step(&other);
        }
        let _ = computer.step(&fixed);
        prop_assert_eq!(step_until_ready(&mut Box::new(computer.clone()), &fixed), chosen);
    }

    #[test]
    fn every_level_plays_a_legal_move_on_any_board(
        position in positions(all_sizes()),
        level in select(Level::ALL),
    ) {
        match Opponent::new(level, 0).choose(&position) {
            Some(chosen) => prop_assert_ne!(after(&position, chosen), position),
            None => prop_assert!(position.winner().is_some()),
        }
    }
}
