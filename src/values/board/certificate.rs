//! Writes the proof that a position `P` has a value `G`: whoever starts `P - G` loses.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::search::{Search, search};
use crate::certificate_file::{MAX_BYTES, Reason, Replies, may_follow, seal};
use crate::engine::prover::difficulty_of;
use crate::rules::{AnyBoard, Player, Position};
use crate::values::Error;
use crate::values::algebra::Algebra;
use crate::values::side::Side;
use crate::values::store::Id;

/// A position is left to the checker below this `difficulty`, or this much below the root's.
const LEAST_FOLLOWED: u32 = 8;
const MOST_DOUBLINGS: u32 = 14;

/// Some stones, less a game.
type Difference = (AnyBoard, Id);

pub fn certificate(
    algebra: &mut Algebra<'_>,
    position: &AnyBoard,
    game: Id,
) -> Result<Vec<u8>, Error> {
    let (value, least) =
        (algebra.export(game), difficulty_of(position).saturating_sub(MOST_DOUBLINGS));
    let room = (MAX_BYTES as u64 / 2).checked_sub(value.text_len()).ok_or(Error::TooLarge)?;
    let mut writer = Writer { least: least.max(LEAST_FOLLOWED), ..Writer::default() };
    let written = search(algebra, position, |search| {
        // The replies to Black's first moves come first, and so are added last.
        for starter in [Player::White, Player::Black] {
            let mut root = position.clone();
            root.set_turn(starter);
            writer.follow(search.algebra, (root, game))?;
        }
        while let Some(next) = writer.pending.pop() {
            writer.reply(search, &next)?;
            if writer.bits.bytes.len() as u64 > room {
                return Err(Error::TooLarge);
            }
        }
        Ok(())
    });
    algebra.store.memory.release(writer.bytes);
    written.map(|()| seal(2, position, value, &writer.bits))
}

#[derive(Default)]
struct Writer {
    /// The least difficulty that is followed.
    least: u32,
    bits: Replies,
    followed: HashSet<Difference>,
    /// The positions that still need a reply, the next one last.
    pending: Vec<Difference>,
    /// The memory that is counted for those that are followed.
    bytes: usize,
}

impl Writer {
    fn follow(&mut self, algebra: &mut Algebra<'_>, lost: Difference) -> Result<(), Error> {
        if !may_follow(lost.0.size(), self.followed.len(), self.pending.len()) {
            return Err(Error::TooLarge);
        }
        let bytes = 3 * size_of::<Difference>() + lost.0.size().area();
        algebra.store.memory.take(bytes)?;
        self.bytes += bytes;
        self.pending.extend(moves(algebra, &lost)?.into_iter().rev());
        self.followed.insert(lost);
        Ok(())
    }

    fn reply(&mut self, search: &mut Search<'_, '_>, position: &Difference) -> Result<(), Error> {
        let mut replies = moves(search.algebra, position)?;
        if let Some(number) = replies.iter().position(|next| self.followed.contains(next)) {
            self.bits.push(number, replies.len(), Reason::Shared);
            return Ok(());
        }
        let number = winning_move(search, position, &replies)?;
        let is_hard = difficulty_of(&replies[number].0) >= self.least;
        self.bits.push(
            number,
            replies.len(),
            if is_hard { Reason::Follow } else { Reason::Search },
        );
        if is_hard { self.follow(search.algebra, replies.swap_remove(number)) } else { Ok(()) }
    }
}

/// The number of a reply that wins. It tries them in the search's own order, whose results are in the table.
fn winning_move(
    search: &mut Search<'_, '_>,
    (position, game): &Difference,
    replies: &[Difference],
) -> Result<usize, Error> {
    // The game as the other player will have it.
    let handicap = |search: &mut Search<'_, '_>, game| match position.turn() {
        Player::Black => Ok(game),
        Player::White => search.algebra.negative(game),
    };
    let jumps = position.jumps();
    let in_game = |search: &mut Search<'_, '_>| {
        for (number, (next, option)) in replies.iter().enumerate().skip(jumps.len()) {
            let option = handicap(search, *option)?;
            if search.loses(next, option)? {
                return Ok(Some(number));
            }
        }
        Ok(None)
    };
    let on_board = |search: &mut Search<'_, '_>| {
        let game = handicap(search, *game)?;
        let place = search.winning_jump(position, game)?;
        Ok(place.map(|place| jumps.iter().filter(|&&jump| jump < jumps[place]).count()))
    };
    let found = match search.algebra.store.is_integer(*game) {
        true => on_board(search).transpose().or_else(|| in_game(search).transpose()),
        false => in_game(search).transpose().or_else(|| on_board(search).transpose()),
    };
    found.expect("every move in a position that is worth 0 has a reply that wins")
}

/// The jumps in order, and then the moves in the game.
fn moves(
    algebra: &mut Algebra<'_>,
    (position, game): &Difference,
) -> Result<Vec<Difference>, Error> {
    let mut jumps = position.jumps();
    jumps.sort_unstable();
    let mut moves =
        Vec::from_iter(jumps.into_iter().map(|jump| (position.after_unchecked(jump), *game)));
    let side = if position.turn() == Player::Black { Side::Right } else { Side::Left };
    let options = match algebra.store.node(*game).name {
        None => algebra.store.listed(*game, side).to_vec(),
        Some(name) => name
            .moves_in_terms(side)
            .map(|name| algebra.store.named(name))
            .collect::<Result<_, _>>()?,
    };
    let mut passed = position.clone();
    passed.set_turn(!position.turn());
    moves.extend(options.into_iter().map(|option| (passed.clone(), option)));
    algebra.count(moves.len()).map(|()| moves)
}
