//! Plays the network against itself, and labels the positions.

use konane::training::{self, Weights};
use konane::{AnyBoard, Limits, Position, Score, Size, Table};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::model::chance;
use crate::sample::Sample;

/// How much of a label comes from the rest of the game, and not from the position's own search.
const LOOK_AHEAD: f32 = 0.6;

/// The sides of the smaller boards, each as often as it should be played.
const SIDES: [usize; 12] = [4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8];

pub fn game(weights: &Weights, nodes: u64, rng: &mut ChaCha8Rng) -> Vec<Sample> {
    let full_size = rng.random_bool(0.6);
    let mut side = || SIDES.choose(rng).copied().filter(|_| !full_size).unwrap_or(8);
    let mut position = AnyBoard::start(Size::new(side(), side()).expect("a side is 4 to 8"));
    for _ in 0..rng.random_range(2..9) {
        if let Some(random) = position.moves().choose(rng) {
            position.play_unchecked(random);
        }
    }

    let mut memory = [0; 16384];
    let mut search = training::search(Table::lend(&mut memory), weights);
    let mut turns = Vec::new();
    let mut is_decided = false;
    loop {
        // Once the result is known, a much shorter search will find it again.
        let limits = Limits::new().nodes(if is_decided { nodes / 4 } else { nodes });
        let Some(report) = search.run(&position, limits) else { break };
        let value = match report.score() {
            Score::Win { .. } => 1.0,
            Score::Loss { .. } => 0.0,
            Score::Estimate(estimate) => chance(f32::from(estimate) / 256.0),
        };
        // The leader strays more often, which keeps the game close, where there is most to learn.
        let strays = rng.random_bool(if value > 0.9 { 0.4 } else { 0.06 });
        let played = position.moves().choose(rng).filter(|_| strays).unwrap_or(report.best());
        is_decided = report.score().is_proved() && !strays;
        turns.push((
            position.clone(),
            value,
            played != report.best() || report.score().is_proved(),
        ));
        position.play_unchecked(played);
    }

    let mut label = 0.0;
    let samples = turns.iter().rev().map(|(position, value, stands_alone)| {
        label = if *stands_alone { *value } else { value + LOOK_AHEAD * (1.0 - label - value) };
        Sample::new(position, label)
    });
    samples.collect()
}
