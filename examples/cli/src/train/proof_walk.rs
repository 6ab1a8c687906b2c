//! Walks down a proof, and labels positions with the odds that their mover loses, and the size of the
//! proof of that.
//!
//! Every move of the loser's must be answered, each by the winner's cheapest reply. The network's own
//! guesses stand in two plies down, and along the line that is walked they are corrected as in TD(λ).

use konane::training::Guesser;
use libm::{expf, log1pf, logf};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::boards;
use super::self_play::chance;

type Sample = super::sample::Sample<u64, 2>;
type Stones = konane::training::Stones<u64>;

/// What the network's outputs are multiplied by, after 2 is added to the first.
pub const SCALES: [f32; 2] = [4.0, 3.0];
/// A label holds a size of up to this.
pub const MOST_SIZE: f32 = 48.0;
/// The odds of what is proved.
const SURE: f32 = 30.0;

/// A reply costs this much more for each factor of e that it is short of being sure.
const DOUBT: f32 = 3.0;
/// A reply is passed over if it leaves this many more moves than another.
const MOST_EXTRA_MOVES: u32 = 4;
/// The proofs after different moves share positions. So their sizes add up as a norm of this order.
const NORM: f32 = 1.15;
/// How much of the walked line's labels stands in for the network's guesses.
const LAMBDA: f32 = 0.7;

/// The walk takes a move as often as this power of the nodes behind it.
const GREED: f32 = 0.7;
/// The narrow network is asked mostly about small proofs, so this share of its walks starts at one of
/// this size.
const SMALL_SHARE: f64 = 0.75;
const SMALL: f32 = 9.0;

/// Of the claim that the mover loses, as natural logarithms.
#[derive(Clone, Copy)]
pub struct Guess {
    /// Of the winner's positions in its proof.
    pub size: f32,
    pub odds: f32,
}

impl Guess {
    pub fn new(outputs: [f32; 2]) -> Self {
        Self { size: SCALES[0] * (outputs[0] + 2.0), odds: SCALES[1] * outputs[1] }
    }
}

/// The logarithm of 1 plus a number, from that of the number.
fn softplus(log: f32) -> f32 {
    log.max(0.0) + log1pf(expf(-log.abs()))
}

pub fn game<const BANKS: usize>(weights: &[u8], rng: &mut ChaCha8Rng) -> Vec<Sample> {
    let walker = Walker::<BANKS>(Guesser::new(boards::solvable(rng), weights));
    let (mut stones, mut samples, mut line) = (walker.start(rng), Vec::new(), Vec::new());
    while let Some(turn) = walker.turn(stones) {
        let weight = |answer: &Answer| {
            let doubt = softplus(-answer.guess.odds).min(3.0);
            expf(GREED * (answer.guess.size + doubt - turn.guess.size))
        };
        let Ok(answer) = turn.answers.choose_weighted(rng, weight) else { break };
        // The solver also asks about the replies that it won't choose.
        let aside = answer.likely(1, 4.0, rng).filter(|_| rng.random_bool(0.5));
        let aside = aside.and_then(|reply| walker.turn(reply.stones));
        samples.extend(aside.map(|turn| walker.sample(turn.stones, turn.guess)));

        let next = answer.next(rng);
        let followed = answer.replies.first().filter(|best| Some(best.stones) == next);
        let others = turn.answers.iter().filter(|other| other.after != answer.after);
        line.push(Stop {
            stones,
            guess: turn.guess,
            followed: followed.map(|best| best.guess),
            others: others.map(|other| other.guess.odds).fold(SURE, f32::min),
        });
        let Some(next) = next else { break };
        stones = next;
    }
    let mut label = Guess { size: 0.0, odds: SURE };
    for stop in line.iter().rev() {
        label = stop.label(label);
        samples.push(walker.sample(stop.stones, label));
    }
    samples
}

/// A position of the walk.
struct Stop {
    stones: Stones,
    guess: Guess,
    /// The network's guess after the best reply, if the walk went on from there.
    followed: Option<Guess>,
    /// The least odds after the moves that the walk didn't take.
    others: f32,
}

impl Stop {
    fn label(&self, next: Guess) -> Guess {
        let Some(followed) = self.followed else { return self.guess };
        let size = self.guess.size + LAMBDA * (next.size - followed.size) * chance(followed.size);
        let lost = chance(followed.odds) + LAMBDA * (chance(next.odds) - chance(followed.odds));
        let odds = match followed.odds == self.guess.odds {
            true => logf(lost / (1.0 - lost + 1e-9)).min(self.others),
            false => self.guess.odds,
        };
        Guess { size, odds }
    }
}

/// A position whose mover is supposed to lose.
struct Turn {
    stones: Stones,
    guess: Guess,
    answers: Vec<Answer>,
}

/// The position after one of the loser's moves.
struct Answer {
    after: Stones,
    guess: Guess,
    /// The cheapest first. There are none if the winner is known without a search.
    replies: Vec<Reply>,
}

struct Reply {
    stones: Stones,
    guess: Guess,
    cost: f32,
}

impl Answer {
    /// A random one of the replies from a place on. The lower the heat, the more often a cheap one.
    fn likely(&self, first: usize, heat: f32, rng: &mut ChaCha8Rng) -> Option<&Reply> {
        let best = self.replies.first()?;
        let heat = heat * (0.5 + best.guess.size / 20.0);
        let weight = |reply: &Reply| expf((best.cost - reply.cost) / heat) + 1e-9;
        self.replies[first..].choose_weighted(rng, weight).ok()
    }

    /// Where a walk goes on. If the winner seems to have lost, the players mostly change parts.
    fn next(&self, rng: &mut ChaCha8Rng) -> Option<Stones> {
        let best = self.replies.first()?;
        if self.guess.odds < -1.0 && rng.random_bool(0.6) {
            return Some(self.after);
        }
        Some(if rng.random_bool(0.5) { best } else { self.likely(0, 1.0, rng)? }.stones)
    }
}

struct Walker<'a, const BANKS: usize>(Guesser<'a, BANKS>);

impl<const BANKS: usize> Walker<'_, BANKS> {
    fn start(&self, rng: &mut ChaCha8Rng) -> Stones {
        let mut stones = boards::opening(self.0.size(), rng);
        for _ in 0..if rng.random_bool(0.2) { rng.random_range(0..20) } else { 1 } {
            stones = self.0.moves(stones).choose(rng).unwrap_or(stones);
        }
        let is_small = BANKS == 1 && rng.random_bool(SMALL_SHARE);
        while is_small
            && self.guess(stones).size > SMALL
            && let Some(after) = self.0.moves(stones).choose(rng)
            && let Some(next) = self.answer(after).next(rng)
        {
            stones = next;
        }
        stones
    }

    fn sample(&self, stones: Stones, Guess { size, odds }: Guess) -> Sample {
        Sample::new(self.0.size(), stones, [size / MOST_SIZE, chance(odds)])
    }

    fn guess(&self, stones: Stones) -> Guess {
        let guess = Guess::new(self.0.outputs(stones).map(|output| output as f32 / 256.0));
        Guess { size: guess.size.clamp(0.0, MOST_SIZE), ..guess }
    }

    /// `None` if the mover has no move.
    fn turn(&self, stones: Stones) -> Option<Turn> {
        let answers: Vec<Answer> = self.0.moves(stones).map(|after| self.answer(after)).collect();
        let nodes: f32 = answers.iter().map(|answer| expf(NORM * answer.guess.size)).sum();
        let odds = answers.iter().map(|answer| answer.guess.odds).reduce(f32::min)?;
        Some(Turn { stones, guess: Guess { size: logf(nodes) / NORM, odds }, answers })
    }

    fn answer(&self, after: Stones) -> Answer {
        let mut replies = Vec::with_capacity(16);
        let is_won = self.0.replies(after, MOST_EXTRA_MOVES, |stones| {
            let guess = self.guess(stones);
            // Nearly the softplus of the odds against, and far quicker.
            let near_even = (3.0 - guess.odds.abs()).max(0.0);
            let doubt = (-guess.odds).max(0.0) + 0.026 * near_even * near_even * near_even;
            replies.push(Reply { stones, guess, cost: guess.size + DOUBT * doubt });
        });
        replies.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let Some(Reply { guess: best, .. }) = replies.first() else {
            let guess = Guess { size: 0.0, odds: if is_won { SURE } else { -SURE } };
            return Answer { after, guess, replies };
        };
        // The cheapest reply fails more often than the surest, and then its work is lost.
        let odds = replies.iter().map(|reply| reply.guess.odds).fold(best.odds, f32::max);
        let size = softplus(best.size + softplus(-best.odds) - softplus(-odds));
        Answer { after, guess: Guess { size, odds }, replies }
    }
}
