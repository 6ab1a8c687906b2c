//! Plays the network against itself, and labels the positions with the chance of a win. On a large
//! board the label is the lead: the moves that the winner has left at the end.
//!
//! It has a small search of its own, so that tuning the engine's doesn't change the weights.

use konane::Size;
use konane::training::{Bits, ODDS_AREA, Scorer, Stones};
use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::boards;
use super::sample::Sample;

/// What the network is to learn.
#[derive(Clone, Copy)]
pub struct Subject {
    /// Turns an output into a label.
    pub link: fn(f32) -> f32,
    /// How much a sample counts, given the share of its cells that hold a stone, and the gain.
    pub weight: fn(f32, f32) -> f32,
}

/// An emptier board counts less: the search sees through an ending, and its labels are the noisiest.
const ODDS: Subject =
    Subject { link: chance, weight: |fullness, _| (2.56 * fullness * fullness).min(1.44) };
/// A label holds a lead of up to 32 moves. A larger board's is noisier, and so counts less.
const LEAD: Subject =
    Subject { link: |moves| 0.5 + moves / 64.0, weight: |_, gain| 12.0 / (gain * gain) };

/// How often a player makes a random move, and how often one who is well ahead does. That keeps the game
/// close, where there is most to learn.
const STRAYS_FOR_ODDS: [f64; 2] = [0.18, 0.4];
const STRAYS_FOR_LEAD: [f64; 2] = [0.1, 0.25];

/// How much of a label comes from the rest of the game, and not from the position's own search.
const LOOK_AHEAD: f32 = 0.8;

/// How much of a search's reach the likeliest move uses up. Others use more, the worse they look.
pub const PLY: i32 = 128;

const WIN: i32 = -Scorer::<u64>::LOST;

/// The score of a lead of one move.
const MOVE: i32 = 256;

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

pub fn subject(size: Size) -> Subject {
    if size.area() > ODDS_AREA { LEAD } else { ODDS }
}

pub fn game<B: Bits>(
    weights: &[u8],
    size: Size,
    reach: i32,
    rng: &mut ChaCha8Rng,
) -> Vec<Sample<B, 1>> {
    let (mut stones, mut memo) = (boards::opening(size, rng), [0; 8192]);
    let (scorer, is_for_lead) = (Scorer::new(size, weights, &mut memo), size.area() > ODDS_AREA);
    let mut player = Player { scorer, is_for_lead, stack: Vec::new() };
    let value = |score: i32| (subject(size).link)(score as f32 / 256.0);
    let strays = if is_for_lead { STRAYS_FOR_LEAD } else { STRAYS_FOR_ODDS };
    let mut turns = Vec::new();
    while let (score, Some(best)) = player.search(stones, reach, -WIN, WIN) {
        let is_ahead = chance(score as f32 / 256.0) > 0.9;
        let strays = rng.random_bool(strays[usize::from(is_ahead)]);
        let next = if strays { player.random(stones, rng).unwrap_or(best) } else { best };
        turns.push((stones, value(score), next != best || score.abs() == WIN));
        stones = next;
    }

    let mut label = value(player.defeat(stones));
    let samples = turns.into_iter().rev().map(|(stones, value, stands_alone)| {
        label = if stands_alone { value } else { value + LOOK_AHEAD * (1.0 - label - value) };
        Sample::new(size, stones, [label])
    });
    samples.collect()
}

struct Player<'a, B> {
    scorer: Scorer<'a, B>,
    is_for_lead: bool,
    /// The children of each position on the current line, each with its mover's score.
    stack: Vec<(i32, Stones<B>)>,
}

impl<B: Bits> Player<'_, B> {
    /// Alpha-beta: the mover's score, and the position to move to.
    fn search(
        &mut self,
        stones: Stones<B>,
        reach: i32,
        alpha: i32,
        beta: i32,
    ) -> (i32, Option<Stones<B>>) {
        let first = self.stack.len();
        self.scorer.children(stones, |child, guess| self.stack.push((guess, child)));
        self.stack[first..].sort_by_key(|&(guess, _)| guess);
        let mut best = (-WIN, self.stack.get(first).map(|&(_, child)| child));
        for place in first..self.stack.len() {
            let ((guess, child), alpha) = (self.stack[place], alpha.max(best.0));
            let doubt = (guess - self.stack[first].0) / 2 + (place - first) as i32 * PLY / 8;
            let reach = reach - PLY - doubt;
            let is_settled = -guess - beta > reach || alpha + guess > reach;
            let score = match reach <= 0 || is_settled {
                _ if guess == -WIN => -self.defeat(child),
                true => -guess,
                false => -self.search(child, reach, -beta, -alpha).0,
            };
            if score > best.0 {
                best = (score, Some(child));
            }
            if score >= beta {
                break;
            }
        }
        self.stack.truncate(first);
        best
    }

    /// The score of a mover who has no jump. For the lead, the winner plays on with the shortest jumps.
    fn defeat(&self, stones: Stones<B>) -> i32 {
        let shortest = |stones: &Stones<B>| {
            self.scorer.moves(stones.passed()).max_by_key(|after| after.all().len())
        };
        match self.is_for_lead {
            true => MOVE / 2 - MOVE * std::iter::successors(Some(stones), shortest).count() as i32,
            false => -WIN,
        }
    }

    fn random(&self, stones: Stones<B>, rng: &mut ChaCha8Rng) -> Option<Stones<B>> {
        self.scorer.moves(stones).choose(rng)
    }
}
