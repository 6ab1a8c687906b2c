//! Checks a certificate of who wins a position of Kōnane, or of its value: `check FILE [--shard I/N]`.
//!
//! `docs/certificates.md` specifies the file. This program shares nothing with the library that wrote
//! it, and `rustc -O --edition 2024 check.rs` builds it. It prints the position, the claim and the
//! number of positions that it looked at, or else a reason with exit status 1. A shard makes only its
//! share of the searches, and the certificate is true if all N shards pass.
//!
//! The argument. Call a position *lost* if the player to move can't win it. It is lost just when each
//! of its moves has a reply that leads to a lost position. The certificate gives those replies, and
//! says of the position after each one why it is lost:
//!
//! - **follow**: the certificate goes on with a reply to each of its moves;
//! - **shared**: it has been followed elsewhere, perhaps turned or reflected;
//! - **search**: a search will show it.
//!
//! Every move takes a stone, or simplifies a game. So by induction, if every search comes out as claimed
//! then every followed position is lost, and no sharing can go in a circle. A position `P` has the value
//! `G` just when `P - G` is lost whoever starts, so a position here has a game beside its stones.
//!
//! Sections 1 and 2 are the rules, 3 is the search, 4 reads the file, and 5 is the argument above.

#![forbid(unsafe_code)]

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Write};
use std::ops::Range;
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, OnceLock};

// A certificate past these limits is refused.
const MOST_BYTES: u64 = 64 << 20;
const MOST_CELLS: usize = 4096;
/// On a board of up to 64 cells, and on a larger one.
const MOST_FOLLOWED: [usize; 2] = [14_000_000, 250_000];
/// Of all the games, and of one player in one of them.
const MOST_OPTIONS: [usize; 2] = [1 << 18, 1 << 12];
const MOST_NESTING: u32 = 200;
/// The turns of each player that a search looks ahead, and the bytes of the positions that are in hand.
const MOST_TURNS: u32 = 400;
const MOST_HELD: usize = 64 << 20;

type Checked<T> = Result<T, String>;

fn require(holds: bool, reason: &str) -> Checked<()> {
    if holds { Ok(()) } else { Err(reason.into()) }
}

// 1. Games

/// A number in units of `1 / ONE`, plus some ups or downs, plus a nimber. Or else Left's options and
/// Right's, by their places in the list of all games.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Game {
    Sum(i128, i128, u64),
    Braces([Vec<u32>; 2]),
}

const ONE: i128 = 1 << 62;

#[derive(Default)]
struct Games {
    all: Vec<Game>,
    places: HashMap<Game, u32>,
}

impl Games {
    fn place(&mut self, game: Game) -> u32 {
        *self.places.entry(game).or_insert_with_key(|game| {
            self.all.push(game.clone());
            self.all.len() as u32 - 1
        })
    }

    /// Takes a game from the front of a text, and gives its place.
    fn read(&mut self, text: &mut &str, nesting: u32) -> Option<u32> {
        (self.all.len() <= MOST_OPTIONS[0]).then_some(())?;
        if nesting < MOST_NESTING && take(text, "{") {
            let mut sides = [Vec::new(), Vec::new()];
            for (options, end) in sides.iter_mut().zip(["|", "}"]) {
                while !take(text, end) {
                    (options.is_empty() || take(text, ", ")).then_some(())?;
                    options.push(self.read(text, nesting + 1)?);
                }
            }
            return Some(self.place(Game::Braces(sides)));
        }
        let (length, sign) = (text.len(), if take(text, "-") { -1 } else { 1 });
        let numerator = digits(text);
        let denominator = if numerator.is_some() && take(text, "/") { digits(text)? } else { 1 };
        let numerator = numerator.or((sign == 1).then_some(0))?;
        let unit = ONE
            .checked_div(denominator.into())
            .filter(|unit| unit * i128::from(denominator) == ONE)?;
        let mut count = |mark| take(text, mark).then(|| digits(text).unwrap_or(1));
        let ups = count("^").map(i128::from).or_else(|| count("v").map(|downs| -i128::from(downs)));
        let (ups, nimber) = (ups.unwrap_or(0), count("*").unwrap_or(0));
        let sum = Game::Sum(sign * i128::from(numerator) * unit, ups, nimber);
        (text.len() < length).then(|| self.place(sum))
    }

    /// Left's options in a game if `sign` is 1, and Right's if it is -1.
    fn options(&mut self, game: usize, sign: i128) -> Vec<u32> {
        let (number, ups, nimber) = match &self.all[game] {
            Game::Braces(sides) => return sides[usize::from(sign < 0)].clone(),
            &Game::Sum(number, ups, nimber) => (number, ups, nimber),
        };
        let mut sums = Vec::new();
        // 3 = {2|} and 3/8 = {1/4|1/2}. The other player has no move in an integer.
        let step = (1 << number.trailing_zeros().min(62)) * sign;
        if step.abs() < ONE || number.signum() == step.signum() {
            sums.push(Game::Sum(number - step, ups, nimber));
        }
        // ^ = {0|*} and v = {*|0}, and a nimber plus * differs from it in the lowest bit.
        if ups != 0 {
            sums.push(Game::Sum(number, ups - ups.signum(), nimber ^ u64::from(ups * sign < 0)));
        }
        sums.extend((0..nimber).take(MOST_OPTIONS[1] + 1).map(|less| Game::Sum(number, ups, less)));
        sums.into_iter().map(|sum| self.place(sum)).collect()
    }

    /// For each `Turn`, those that follow a move in its game. The game is subtracted, so Black has Right's.
    fn moves(mut self) -> Option<Vec<Vec<Turn>>> {
        let (mut moves, mut count) = (Vec::new(), 0);
        while moves.len() < 2 * self.all.len() {
            let is_black = is_black(moves.len() as Turn);
            let options = self.options(moves.len() / 2, if is_black { -1 } else { 1 });
            count += options.len();
            (count <= MOST_OPTIONS[0] && options.len() <= MOST_OPTIONS[1]).then_some(())?;
            moves.push(options.iter().map(|game| 2 * game + Turn::from(is_black)).collect());
        }
        Some(moves)
    }
}

/// Twice a game's place, plus 1 if White is to move.
type Turn = u32;

fn is_black(turn: Turn) -> bool {
    turn.is_multiple_of(2)
}

/// Takes some marks from the front of a text, if they are there.
fn take(text: &mut &str, marks: &str) -> bool {
    text.strip_prefix(marks).map(|rest| *text = rest).is_some()
}

/// The same for a number below 2⁶⁴.
fn digits(text: &mut &str) -> Option<u64> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    digits.parse().ok().inspect(|_| *text = rest)
}

// 2. The board

/// A set of cells, as the bits of `N` words. They are numbered from 0 in the order a1, b1, …, a2, b2, ….
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cells<const N: usize>([u64; N]);

impl<const N: usize> Cells<N> {
    const NONE: Self = Self([0; N]);

    fn with(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }

    fn and(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }

    fn or(self, other: Self) -> Self {
        self.with(other, |a, b| a | b)
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn has(self, cell: usize) -> bool {
        self.0[cell / 64 % N] >> (cell % 64) & 1 == 1
    }

    /// With a cell put in, or taken out. Here as in `has`, numbers go round at `64 * N`.
    fn toggled(mut self, cell: usize) -> Self {
        self.0[cell / 64 % N] ^= 1 << (cell % 64);
        self
    }

    /// The cells whose number, plus `step`, is in this set.
    fn before(self, step: usize) -> Self {
        let word = |place: usize| u128::from(self.0[(place + step / 64) % N]);
        Self(std::array::from_fn(|at| ((word(at + 1) << 64 | word(at)) >> (step % 64)) as u64))
    }

    fn each(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let place = self.0.iter().position(|&word| word != 0)?;
            let cell = 64 * place + self.0[place].trailing_zeros() as usize;
            self.0[place] &= self.0[place] - 1;
            Some(cell)
        })
    }
}

/// The stones of the player to move and of the other player, and the game beside them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position<const N: usize> {
    mover: Cells<N>,
    other: Cells<N>,
    turn: Turn,
}

struct Board<const N: usize> {
    width: i32,
    height: i32,
    /// The cells that aren't blocked.
    open: Cells<N>,
    /// For each direction: what a step adds to a cell's number, and the cells from which two such steps
    /// stay within the rectangle.
    directions: [(usize, Cells<N>); 4],
    game_moves: Vec<Vec<Turn>>,
    /// A value counts only jumps.
    has_removals: bool,
}

impl<const N: usize> Board<N> {
    fn new(file: &Certificate<'_>, game_moves: Vec<Vec<Turn>>) -> Self {
        let (width, height, has_removals) = (file.width, file.height, file.winner().is_some());
        let (open, directions) = (file.cells(b"xo."), [(0, Cells::NONE); 4]);
        let mut board = Self { width, height, open, directions, game_moves, has_removals };
        board.directions = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| {
            let has_room =
                |x, y| (0..width).contains(&(x + 2 * dx)) && (0..height).contains(&(y + 2 * dy));
            ((dx + dy * width).rem_euclid(64 * N as i32) as usize, board.cells_where(has_room))
        });
        board
    }

    /// The column and the row of a cell.
    fn place(&self, cell: usize) -> (i32, i32) {
        (cell as i32 % self.width, cell as i32 / self.width)
    }

    fn cells_where(&self, test: impl Fn(i32, i32) -> bool) -> Cells<N> {
        let cells = self.open.each().filter(|&cell| test(self.place(cell).0, self.place(cell).1));
        cells.fold(Cells::NONE, Cells::toggled)
    }

    fn empty(&self, position: Position<N>) -> Cells<N> {
        self.open.with(position.mover.or(position.other), |open, stones| open & !stones)
    }

    /// The cells from which a stone of the mover's could jump in a direction.
    fn sources(&self, position: Position<N>, (step, room): (usize, Cells<N>)) -> Cells<N> {
        room.and(position.other.and(self.empty(position).before(step)).before(step))
    }

    /// The mover's stones that can jump, those that they can take first, and the moves in the game.
    fn mobility(&self, position: Position<N>) -> u32 {
        let in_play = self.directions.iter().fold(Cells::NONE, |all, &direction| {
            let jumpers = position.mover.and(self.sources(position, direction));
            all.or(jumpers).or(jumpers.before(64 * N - direction.0))
        });
        in_play.len() + self.game_moves[position.turn as usize].len() as u32
    }

    /// Visits the position after each move that is not a removal. Sorting by the pair that comes with it
    /// puts the jumps in the order of their origins and landings, and then the moves in the game.
    fn for_each_move(&self, position: Position<N>, mut visit: impl FnMut([usize; 2], Position<N>)) {
        for direction @ (step, _) in self.directions {
            let sources = self.sources(position, direction);
            for origin in position.mover.and(sources).each() {
                let (mut at, mut left) = (origin, position.other);
                while sources.has(at) {
                    (left, at) = (left.toggled(at + step), (at + 2 * step) % (64 * N));
                    let moved = position.mover.toggled(origin).toggled(at);
                    let next = Position { mover: left, other: moved, turn: position.turn ^ 1 };
                    visit([origin, at], next);
                }
            }
        }
        for (number, &turn) in self.game_moves[position.turn as usize].iter().enumerate() {
            let next = Position { mover: position.other, other: position.mover, turn };
            visit([MOST_CELLS, number], next);
        }
    }

    /// The stones that the mover may remove, if the position is one of the opening.
    fn removable(&self, position: Position<N>) -> Option<Cells<N>> {
        let (hole, is_black) = (self.empty(position), is_black(position.turn));
        if !self.has_removals || hole.len() != if is_black { 0 } else { 1 } {
            return None;
        }
        // With the hole filled by a black stone, the board must be alternating.
        let black = if is_black { position.mover } else { position.other.or(hole) };
        if [0, 1].iter().all(|&colour| black != self.cells_where(|x, y| (x + y) % 2 == colour)) {
            return None;
        }
        let Some((column, row)) = hole.each().next().map(|cell| self.place(cell)) else {
            let (right, top) = (self.width - 1, self.height - 1);
            let is_corner = |x, y| (x == 0 || x == right) && (y == 0 || y == top);
            let is_middle = |x: i32, y: i32| (2 * x - right).abs() <= 1 && (2 * y - top).abs() <= 1;
            return Some(black.and(self.cells_where(|x, y| is_corner(x, y) || is_middle(x, y))));
        };
        let beside = self.cells_where(|x, y| (x - column).abs() + (y - row).abs() == 1);
        (position.mover != Cells::NONE).then_some(position.mover.and(beside))
    }

    /// The position after each move, in order.
    fn moves(&self, position @ Position { mover, other, turn }: Position<N>) -> Vec<Position<N>> {
        if let Some(stones) = self.removable(position) {
            let remove = |at| Position { mover: other, other: mover.toggled(at), turn: turn ^ 1 };
            return stones.each().map(remove).collect();
        }
        let mut moves = Vec::new();
        self.for_each_move(position, |order, next| moves.push((order, next)));
        moves.sort_by_key(|&(order, _)| order);
        moves.into_iter().map(|(_, next)| next).collect()
    }

    /// The position under each turn and reflection that takes the board to itself, none first.
    fn symmetric(&self, position: Position<N>) -> impl Iterator<Item = Position<N>> {
        let symmetries = if self.width == self.height { 1..8 } else { 1..4 };
        [position].into_iter().chain(symmetries.filter_map(move |symmetry| {
            let map_cell = |cell| {
                let (x, y) = self.place(cell);
                let x = if symmetry & 1 == 0 { x } else { self.width - 1 - x };
                let y = if symmetry & 2 == 0 { y } else { self.height - 1 - y };
                (if symmetry & 4 == 0 { y * self.width + x } else { x * self.width + y }) as usize
            };
            let map =
                |cells: Cells<N>| cells.each().map(map_cell).fold(Cells::NONE, Cells::toggled);
            let [mover, other, open] = [position.mover, position.other, self.open].map(map);
            (open == self.open).then_some(Position { mover, other, ..position })
        }))
    }

    fn text(&self, position: Position<N>) -> String {
        let [mover, other, turn] =
            if is_black(position.turn) { ['x', 'o', 'b'] } else { ['o', 'x', 'w'] };
        let marks = [(position.mover, mover), (position.other, other), (self.open, '.')];
        let mark = |at| marks.iter().find(|(cells, _)| cells.has(at)).map_or('#', |found| found.1);
        let row = |y| (0..self.width).map(|x| mark((y * self.width + x) as usize)).collect();
        let rows: Vec<String> = (0..self.height).rev().map(row).collect();
        format!("{} {turn}{}", rows.join("/"), if self.has_removals { "" } else { " less a game" })
    }
}

// 3. The search

/// A proof number: the work that it seems to take to show that a position is lost. Only two are facts.
/// The rest are positive guesses, which choose where the search goes next and can't change its result.
type Cost = f32;
const LOST: Cost = 0.0;
const WON: Cost = Cost::INFINITY;

const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;

/// A position of less mobility than this keeps to a part of the table, half as large for each step. So the
/// many that are soon searched stay in the processor's cache, and push out few of the costly ones.
const GREAT_MOBILITY: u32 = 14;

/// A position that may be lost, with its place in the table.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    position: Position<N>,
    place: u32,
    cost: Cost,
}

impl<const N: usize> Node<N> {
    /// No position has this turn.
    const NONE: Self = Self {
        position: Position { mover: Cells::NONE, other: Cells::NONE, turn: Turn::MAX },
        place: 0,
        cost: WON,
    };
}

/// The places on the stack of the replies to one move, and the least of their costs.
struct Answer {
    replies: Range<usize>,
    cost: Cost,
}

/// Recursive best-first search: it leaves a reply as soon as another seems much cheaper.
struct Search<'a, const N: usize> {
    board: &'a Board<N>,
    /// Whole positions. A hash only chooses the place.
    table: Vec<Node<N>>,
    /// The moves of the positions in hand, and the replies to each.
    stack: Vec<Node<N>>,
    answers: Vec<Answer>,
    heuristic: Heuristic,
    nodes: u64,
    most_nodes: u64,
}

impl<const N: usize> Search<'_, N> {
    /// A node whose cost is its mobility, and so is `LOST` just if it has no move.
    fn node(&self, position @ Position { mover, other, turn }: Position<N>) -> Node<N> {
        let mobility = self.board.mobility(position);
        let words = mover.with(other, |mover, other| mover ^ other.rotate_left(32)).0;
        let mix = |hash: u64, word: &u64| (hash.rotate_left(32) ^ word).wrapping_mul(SCRAMBLE);
        let places = self.table.len() >> GREAT_MOBILITY.saturating_sub(mobility).min(8);
        let place = ((words.iter().fold(turn.into(), mix) >> 32) * places as u64) >> 32;
        Node { position, place: place as u32, cost: mobility as Cost }
    }

    fn known(&self, node: &Node<N>) -> Option<Cost> {
        let held = &self.table[node.place as usize];
        (held.position == node.position).then_some(held.cost)
    }

    /// Works in longer and longer rounds. Each keeps only the facts of the last, since an unlucky guess can
    /// hold a search on a wrong reply. `search` is also slow to find that a position is won, so some of the
    /// work goes to the opposite claim, that a move leaves a lost position. That can only refuse a certificate.
    fn is_lost(&mut self, position: Position<N>) -> Checked<bool> {
        let began = self.nodes;
        loop {
            let round = (1 << 20) / N as u64 + (self.nodes - began) / 8;
            let cost = self.search_for(round, position)?;
            if cost == LOST || cost == WON {
                return Ok(cost == LOST);
            }
            let moves = self.board.moves(position);
            for &next in &moves {
                if self.search_for(round / 4 / moves.len() as u64, next)? == LOST {
                    return Ok(false);
                }
            }
            let is_guess = |node: &&mut Node<N>| node.cost != LOST && node.cost != WON;
            self.table.iter_mut().filter(is_guess).for_each(|node| *node = Node::NONE);
        }
    }

    fn search_for(&mut self, nodes: u64, position: Position<N>) -> Checked<Cost> {
        self.most_nodes = self.nodes + nodes;
        self.search(self.node(position), Cost::MAX, 0)
    }

    /// Works until a node is `LOST`, its cost is above the threshold, or the round ends. Its cost is the sum
    /// over its moves.
    fn search(&mut self, node: Node<N>, threshold: Cost, turns: u32) -> Checked<Cost> {
        let (base, first, began) = (self.stack.len(), self.answers.len(), self.nodes);
        self.board
            .for_each_move(node.position, |_, position| self.stack.push(Node { position, ..node }));
        for place in base..self.stack.len() {
            let has_room = turns < MOST_TURNS && size_of_val(&self.stack[..]) < MOST_HELD;
            require(has_room, "a search is too long for the checker")?;
            self.list_replies(self.stack[place].position);
        }
        (first..self.answers.len()).for_each(|answer| self.rank(answer));
        let total = |answers: &[Answer]| answers.iter().fold(LOST, |sum, next| sum + next.cost);
        let mut sum = total(&self.answers[first..]);
        let expected = sum + (self.nodes - began) as Cost;
        while sum != LOST && sum <= threshold && self.nodes < self.most_nodes {
            let cost_of = |&answer: &usize| self.answers[answer].cost.to_bits();
            let costliest = (first..self.answers.len()).max_by_key(cost_of).unwrap_or(first);
            let others = sum - self.answers[costliest].cost;
            let (best, mut least, second) = self.best_two(costliest);
            if least != LOST && least != WON {
                let most = (threshold - others).min(1.1 * second + 4.0).max(least);
                least = self.search(self.stack[best], most, turns + 1)?;
                self.stack[best].cost = least;
            }
            self.answers[costliest].cost = least.min(second);
            sum = total(&self.answers[first..]);
        }
        if self.known(&node).is_none() {
            let spent = (self.nodes - began) as Cost;
            // A position that is won counts as costly.
            let met = match sum {
                WON => 64.0 * spent.max(expected),
                _ => ((spent + sum) * expected).sqrt(),
            };
            self.heuristic.learn(self.board, node.position, met);
        }
        self.stack.truncate(base);
        self.answers.truncate(first);
        self.table[node.place as usize] = Node { cost: sum, ..node };
        Ok(sum)
    }

    /// Adds the answer to a move, unless some reply leaves no move.
    fn list_replies(&mut self, position: Position<N>) {
        let (start, mut cost) = (self.stack.len(), WON);
        self.nodes += 1;
        self.board.for_each_move(position, |_, next| {
            let node = self.node(next);
            cost = cost.min(node.cost);
            self.stack.push(node);
        });
        if cost != LOST {
            self.answers.push(Answer { replies: start..self.stack.len(), cost });
        }
    }

    /// Gives each reply of a new answer the cost that is known, or else a guess.
    fn rank(&mut self, answer: usize) {
        let (replies, fewest) = (self.answers[answer].replies.clone(), self.answers[answer].cost);
        let is_lost = |found, node| found | (self.known(node) == Some(LOST));
        if self.stack[replies.clone()].iter().fold(false, is_lost) {
            return self.answers[answer].cost = LOST;
        }
        let mut least = WON;
        for place in replies {
            let node @ Node { position, cost: mobility, .. } = self.stack[place];
            let looks = mobility <= fewest + 3.0;
            let guess = || {
                Heuristic::guess(self.heuristic.logarithm(self.board, position, mobility, looks))
            };
            self.stack[place].cost = self.known(&node).unwrap_or_else(guess);
            least = least.min(self.stack[place].cost);
        }
        self.answers[answer].cost = least;
    }

    /// The place of an answer's cheapest reply, its cost and that of the second.
    fn best_two(&mut self, answer: usize) -> (usize, Cost, Cost) {
        let (mut best, mut least, mut second) = (0, WON, WON);
        for place in self.answers[answer].replies.clone() {
            // The search of another move may have met it.
            let (known, own) = (self.known(&self.stack[place]), self.stack[place].cost);
            let cost = known.map_or(own, |known| if known == LOST { LOST } else { own.max(known) });
            self.stack[place].cost = cost;
            second = second.min(cost.max(least));
            (best, least) = if cost < least { (place, cost) } else { (best, least) };
        }
        (best, least, second)
    }
}

/// Guesses costs. For the argument, all that matters is that every guess is positive.
///
/// The logarithm of a guess has a term for the mobility, one for the turn, and one for the empty cells of each
/// row, column and block of a board of one word. They start at 0 for each player, and drift towards the costs
/// that are met.
struct Heuristic {
    /// Some cells, and a factor that hashes their pattern.
    windows: Vec<(u64, u64)>,
    terms: Box<[i16; 1 << 18]>,
}

impl Heuristic {
    fn new<const N: usize>(board: &Board<N>) -> Self {
        let mut windows = Vec::new();
        let starts =
            |side: i32, own: i32| (0..side - own).step_by(own.min(2) as usize).chain([side - own]);
        for (width, height) in [(board.width, 1), (1, board.height), (4, 4)] {
            for left in starts(board.width, width).filter(|_| N == 1) {
                for bottom in starts(board.height, height) {
                    let (columns, rows) = (left..left + width, bottom..bottom + height);
                    let cells = board.cells_where(|x, y| columns.contains(&x) && rows.contains(&y));
                    windows.push((cells.0[0], SCRAMBLE.wrapping_pow(2 + windows.len() as u32)));
                }
            }
        }
        Self { windows, terms: Box::new([0; _]) }
    }

    fn places(windows: &[(u64, u64)], empty: u64, turn: Turn) -> impl Iterator<Item = usize> {
        let hashes =
            windows.iter().map(move |&(cells, factor)| (empty | !cells).wrapping_mul(factor));
        let for_player = move |hash| (hash >> 46) as usize ^ usize::from(is_black(turn));
        hashes.map(for_player).chain([usize::from(!turn as u16)])
    }

    /// In 1,024ths of a doubling. Unless it is asked to look, it is high.
    fn logarithm<const N: usize>(
        &self,
        board: &Board<N>,
        position: Position<N>,
        mobility: Cost,
        looks: bool,
    ) -> i32 {
        let places = Self::places(&self.windows, board.empty(position).0[0], position.turn);
        let terms: i32 =
            if looks { places.map(|place| i32::from(self.terms[place])).sum() } else { 5000 };
        (terms + 800 * mobility as i32).clamp(0, 40 << 10)
    }

    /// From 1 to below 2³³. Large costs are shrunk: else one that is far too high would hide the right reply.
    fn guess(logarithm: i32) -> Cost {
        let shrunk = logarithm.min((3 * logarithm + (10 << 10)) / 4);
        // The bits of a float are nearly its logarithm.
        Cost::from_bits((shrunk as u32 + (127 << 10)) << 13)
    }

    fn learn<const N: usize>(&mut self, board: &Board<N>, position: Position<N>, cost: Cost) {
        let guess = self.logarithm(board, position, board.mobility(position) as Cost, true);
        let error = ((cost.to_bits() >> 13) as i32 - (127 << 10) - guess).clamp(-4096, 4096);
        let step = (error / (5 * self.windows.len() as i32 + 20)) as i16;
        for place in Self::places(&self.windows, board.empty(position).0[0], position.turn) {
            self.terms[place] = self.terms[place].saturating_add(step);
        }
    }
}

// 4. The file

struct Certificate<'a> {
    position: &'a str,
    claim: &'a str,
    strategy: &'a [u8],
    width: i32,
    height: i32,
    /// Each cell's mark, in order.
    marks: Vec<u8>,
}

impl Certificate<'_> {
    /// The winner's `Turn`, unless the claim is a value.
    fn winner(&self) -> Option<Turn> {
        ["black", "white"].iter().position(|&name| name == self.claim).map(|turn| turn as Turn)
    }

    fn cells<const N: usize>(&self, marks: &[u8]) -> Cells<N> {
        let cells = (0..self.marks.len()).filter(|&cell| marks.contains(&self.marks[cell]));
        cells.fold(Cells::NONE, Cells::toggled)
    }

    fn root<const N: usize>(&self, turn: Turn) -> Position<N> {
        let [mover, other] = if is_black(turn) { [b"x", b"o"] } else { [b"o", b"x"] };
        Position { mover: self.cells(mover), other: self.cells(other), turn }
    }
}

/// CRC-32, as in zip. It only tells damage from falsehood: the argument doesn't need it.
fn checksum(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

fn parse(file: &[u8]) -> Checked<Certificate<'_>> {
    require(file.len() as u64 <= MOST_BYTES, "the file is longer than 64 MiB")?;
    require(file.starts_with(b"konane certificate "), "line 1: this is not a certificate")?;
    let damaged = "the file is cut short or damaged: its checksum is wrong";
    let (body, sum) = file.split_last_chunk().ok_or(damaged)?;
    let parts: Vec<&[u8]> = body.splitn(4, |&byte| byte == b'\n').collect();
    let [title, position, claim, strategy] = parts[..] else { return Err(damaged.into()) };
    let is_first = title.trim_ascii_end() == b"konane certificate 1";
    require(is_first || title == b"konane certificate 2", "line 1: the version is not 1 or 2")?;
    require(checksum(body) == u32::from_be_bytes(*sum), damaged)?;

    let [position, claim] = [position, claim].map(|line| str::from_utf8(line).unwrap_or_default());
    let most = if is_first { 64 } else { MOST_CELLS };
    let cells = position.strip_suffix(" b").or(position.strip_suffix(" w")).unwrap_or_default();
    let rows: Vec<&[u8]> = cells.rsplitn(most + 1, '/').map(str::as_bytes).collect();
    let (width, height) = (rows[0].len(), rows.len());
    let is_row = |row: &&[u8]| row.len() == width && row.iter().all(|mark| b"xo.#".contains(mark));
    let fits = width.max(height) <= 255 && (1..=most).contains(&(width * height));
    let bad = format!("line 2: this is not a position of at most {most} cells");
    require(fits && rows.iter().all(is_row), &bad)?;
    let (width, height, marks) = (width as i32, height as i32, rows.concat());
    let certificate = Certificate { position, claim, strategy, width, height, marks };
    let is_allowed = !is_first || certificate.winner().is_some();
    require(is_allowed, "line 3: the winner is not black or white").map(|()| certificate)
}

// 5. The strategy

/// Reads the strategy, and hands on the positions that must be searched.
struct Walk<'a, const N: usize> {
    board: &'a Board<N>,
    strategy: &'a [u8],
    bits_read: usize,
    followed: HashSet<Position<N>>,
    /// The positions that still need a reply, the next one last.
    pending: Vec<Position<N>>,
}

impl<const N: usize> Walk<'_, N> {
    /// A number of some bits, the highest first.
    fn read(&mut self, bits: u32) -> Checked<usize> {
        (0..bits).try_fold(0, |number, _| {
            let byte = self.strategy.get(self.bits_read / 8);
            let bit = byte.ok_or("the strategy ends before every move has a reply")?
                >> (7 - self.bits_read % 8);
            self.bits_read += 1;
            Ok(2 * number + usize::from(bit & 1))
        })
    }

    /// The position is said to be lost, so every move needs a reply.
    fn follow(&mut self, position: Position<N>) -> Checked<()> {
        let has_room = self.followed.len() < MOST_FOLLOWED[usize::from(N > 1)]
            && size_of_val(&self.pending[..]) < MOST_HELD;
        require(has_room, "the strategy follows too many positions")?;
        self.followed.insert(position);
        self.pending.extend(self.board.moves(position).iter().rev());
        Ok(())
    }

    /// Reads a reply, and why the position after it is lost. Returns that position if it must be searched.
    fn reply(&mut self, position: Position<N>) -> Checked<Option<Position<N>>> {
        let (board, moves) = (self.board, self.board.moves(position));
        let fault = |reason| format!("in {}, {reason}", board.text(position));
        let number = self.read(moves.len().next_power_of_two().ilog2())?;
        let next = *moves.get(number).ok_or_else(|| fault("the reply is not a legal move"))?;
        if self.read(1)? == 0 {
            match board.removable(next) {
                None => Ok(Some(next)),
                Some(_) => Err(fault("the reply leaves a removal to the search")),
            }
        } else if self.read(1)? == 0 {
            self.follow(next).map(|()| None)
        } else if board.symmetric(next).any(|other| self.followed.contains(&other)) {
            Ok(None)
        } else {
            Err(fault("the reply is said to be shared, but with no position that was followed"))
        }
    }

    /// Reads to the end, and returns the number of replies.
    fn run(mut self, mut search: impl FnMut(Position<N>) -> Checked<()>) -> Checked<u64> {
        let mut replies = 0;
        while let Some(position) = self.pending.pop() {
            replies += 1;
            self.reply(position)?.map_or(Ok(()), &mut search)?;
        }
        let padding = self.read((self.bits_read.wrapping_neg() % 8) as u32)?;
        let is_all = padding == 0 && self.bits_read == 8 * self.strategy.len();
        require(is_all, "the file goes on after the strategy is complete").map(|()| replies)
    }
}

/// Searches batches of positions until there are no more, and returns the nodes. It notes the first fault.
fn search_all<const N: usize>(
    board: &Board<N>,
    bytes: usize,
    batches: &Mutex<Receiver<Vec<Position<N>>>>,
    fault: &OnceLock<String>,
) -> u64 {
    let table = vec![Node::NONE; bytes / size_of::<Node<N>>()];
    let (stack, answers, heuristic) = (Vec::new(), Vec::new(), Heuristic::new(board));
    let mut search = Search { board, table, stack, answers, heuristic, nodes: 0, most_nodes: 0 };
    let next_batch = || batches.lock().expect("no thread panics").recv().ok();
    for position in std::iter::from_fn(next_batch).flatten().filter(|_| fault.get().is_none()) {
        let reason = match search.is_lost(position) {
            Ok(true) => continue,
            Ok(false) => format!("{} is said to be lost, but is won", board.text(position)),
            Err(reason) => reason,
        };
        fault.get_or_init(|| reason);
    }
    search.nodes
}

/// One of several equal shares of the searches: its number, counted from 1, and how many there are.
type Shard = (usize, usize);

/// Walks the strategy on this thread while every core searches, and returns the nodes.
fn check<const N: usize>(file: &Certificate<'_>, (shard, shards): Shard) -> Checked<u64> {
    let (mut games, bad) =
        (Games::default(), "line 3: this is no winner, or no value within the limits");
    let mut value = if file.winner().is_some() { "0" } else { file.claim };
    let game = games.read(&mut value, 0).filter(|_| value.is_empty()).ok_or(bad)?;
    let board = &Board::<N>::new(file, games.moves().ok_or(bad)?);
    let (strategy, followed, pending) = (file.strategy, HashSet::new(), Vec::new());
    let mut walk = Walk { board, strategy, bits_read: 0, followed, pending };
    let starter = Turn::from(file.position.ends_with('w'));
    match file.winner() {
        Some(winner) if winner == starter => walk.pending.push(file.root(starter)),
        Some(_) => walk.follow(file.root(starter))?,
        // The replies to Black's first moves come first, and so are added last.
        None => [1, 0].iter().try_for_each(|player| walk.follow(file.root(2 * game + player)))?,
    }

    // Neighbouring searches share much of their work. The shards take these batches in turn.
    let size = (1 + strategy.len() / 256).min(8192 / N);
    // A table need not be much larger than the play that the stones allow.
    let bytes = (N << (16 + file.cells::<N>(b"xo").len() / 4).min(27)).min((128 << 20) / N.min(4));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (sender, batches) = sync_channel(cores);
    let (batches, fault) = (Mutex::new(batches), OnceLock::<String>::new());
    let none_has_failed = || fault.get().cloned().map_or(Ok(()), Err);
    let nodes = std::thread::scope(|scope| -> Checked<u64> {
        let spawn = |_| {
            let thread = std::thread::Builder::new().stack_size((N + 2) << 19);
            thread.spawn_scoped(scope, || search_all(board, bytes, &batches, &fault))
        };
        let searches: Result<Vec<_>, _> = (0..cores).map(spawn).collect();
        let send = move |batch| sender.send(batch).expect("the receiver outlives the threads");
        let searches = searches.map_err(|error| format!("cannot start a thread: {error}"))?;
        let (mut batch, mut met) = (Vec::new(), 0);
        let replies = walk.run(|position| {
            batch.extend((met / size % shards + 1 == shard).then_some(position));
            met += 1;
            if batch.len() == size {
                send(std::mem::take(&mut batch));
            }
            none_has_failed()
        })?;
        send(batch);
        drop(send);
        let searched = searches.into_iter().map(|thread| thread.join().expect("no thread panics"));
        Ok(1 + replies + searched.sum::<u64>())
    })?;
    none_has_failed().map(|()| nodes)
}

fn check_file(path: &OsStr, shard: Shard) -> Checked<String> {
    let mut file = Vec::new();
    let read = File::open(path).and_then(|open| open.take(MOST_BYTES + 1).read_to_end(&mut file));
    read.map_err(|error| format!("cannot read {path:?}: {error}"))?;
    check_bytes(&file, shard)
}

/// The line to print if the file is a true certificate, as far as a shard can tell.
pub fn check_bytes(file: &[u8], shard @ (number, shards): Shard) -> Checked<String> {
    let certificate = parse(file)?;
    let nodes = match certificate.marks.len().div_ceil(64) {
        1 => check::<1>(&certificate, shard),
        2..=4 => check::<4>(&certificate, shard),
        5..=16 => check::<16>(&certificate, shard),
        _ => check::<64>(&certificate, shard),
    }?;
    let Certificate { position, claim, .. } = certificate;
    let share = if shards > 1 { format!("\tshard {number}/{shards}") } else { String::new() };
    Ok(format!("{position}\t{claim}\t{nodes}{share}"))
}

fn read_shard(text: &OsStr) -> Option<Shard> {
    let (shard, shards) = text.to_str()?.split_once('/')?;
    let (shard, shards) = (shard.parse().ok()?, shards.parse().ok()?);
    (1..=shards).contains(&shard).then_some((shard, shards))
}

/// Runs the checker as a program of its own.
pub fn main() -> ExitCode {
    run(&std::env::args_os().skip(1).collect::<Vec<_>>())
}

/// Checks the file that the arguments name, and prints the verdict.
pub fn run(arguments: &[std::ffi::OsString]) -> ExitCode {
    let usage = "Checks a certificate of who wins a position of Kōnane, or of its value.\n\n\
        Usage: check FILE [--shard I/N], with I from 1 to N";
    let run = |path, shard| (check_file(path, shard).map_err(|why| format!("error: {why}")), 1);
    let misused = || (Err(usage.into()), 2);
    let (outcome, failure) = match arguments {
        [flag] if flag == "--help" || flag == "-h" => (Ok(usage.into()), 0),
        [path] => run(path, (1, 1)),
        [path, flag, shard] | [flag, shard, path] if flag == "--shard" => {
            read_shard(shard).map_or_else(misused, |shard| run(path, shard))
        }
        _ => misused(),
    };
    let outcome = outcome.map(|line| writeln!(std::io::stdout(), "{line}"));
    let (reason, status) = match outcome {
        Err(reason) => (reason, failure),
        // A closed pipe means that the verdict isn't wanted.
        Ok(Err(error)) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            (format!("error: cannot write the verdict: {error}"), 2)
        }
        Ok(_) => return ExitCode::SUCCESS,
    };
    let _ = writeln!(std::io::stderr(), "{reason}");
    ExitCode::from(status)
}
