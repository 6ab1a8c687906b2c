//! Searches for Black's best score in a daily game.
//!
//! White's replies are fixed, so this is a puzzle for one player. A beam search suits it: play
//! every line one move further, keep the most promising, and repeat.

use std::cmp::Reverse;
use std::collections::HashSet;

use konane::{Board, Daily, Evaluation, Move, Player, Position, Score};

pub const TOP_SCORE: u32 = 150;

/// What one more move than White is worth, on the scale of an estimate.
const MOVE: i32 = 60;

/// The best finished game that was found from `start` on. The beam is widened up to `max_width`,
/// unless the top score comes first.
pub fn best_game(start: &Daily, max_width: usize) -> Daily {
    let (mut best, mut width) = (start.clone(), max_width.min(8));
    loop {
        sweep(start, width, &mut best);
        if best.score() == Some(TOP_SCORE) || width == max_width {
            return best;
        }
        width = max_width.min(2 * width);
    }
}

/// Plays a beam to the end of the game, and improves on `best` where it can.
fn sweep(start: &Daily, width: usize, best: &mut Daily) {
    let mut beam = vec![start.clone()];
    while !beam.is_empty() && best.score() != Some(TOP_SCORE) {
        let mut games = Vec::new();
        for (game, next) in candidates(&beam, 2 * width) {
            let mut game = game.clone();
            if game.play(next).is_ok() && game.score().is_none() {
                games.push(game);
            } else if game.score() > best.score() {
                *best = game;
            }
        }
        games.sort_by_cached_key(|game| Reverse(promise(game.position())));
        let mut seen = HashSet::new();
        beam = games.into_iter().filter(|game| seen.insert(*game.position())).take(width).collect();
    }
}

/// The most promising of Black's moves. A reply costs far more than a guess, so the others get none.
fn candidates(beam: &[Daily], most: usize) -> Vec<(&Daily, Move)> {
    let (mut ranked, mut seen) = (Vec::new(), HashSet::new());
    for game in beam {
        for next in game.position().moves() {
            let mut after = *game.position();
            after.play_unchecked(next);
            if seen.insert(after) {
                ranked.push((promise(&after), game, next));
            }
        }
    }
    ranked.sort_by_key(|&(promise, ..)| Reverse(promise));
    ranked.into_iter().take(most).map(|(_, game, next)| (game, next)).collect()
}

/// How near Black looks to the top score, which takes a win with ten moves left.
fn promise(position: &Board<8>) -> i32 {
    let moves = |player| {
        let mut position = *position;
        position.set_turn(player);
        position.count_moves() as i32
    };
    let for_mover = match Evaluation::Trained.score(position) {
        Score::Estimate(estimate) => estimate.into(),
        Score::Win { .. } => 1 << 20,
        Score::Loss { .. } => -(1 << 20),
    };
    let for_black = if position.turn() == Player::Black { for_mover } else { -for_mover };
    for_black + MOVE * (moves(Player::Black) - moves(Player::White))
}
