//! The costliest results of an unfinished proof, as text. `docs/solved.md` specifies it.

use alloc::collections::BinaryHeap;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt::{self, Display, Formatter, Write};
use core::str::FromStr;

use crc::{CRC_64_XZ, Crc};

use super::Solver;
use super::certificate::WinningStrategy;
use super::cost::{Claim, Cost};
use crate::certificate_file::Replies;
use crate::errors::messages;
use crate::rules::bitboard::{Bits, Sealed, State, with_state};
use crate::rules::{AnyBoard, Player, Position};

const TITLE: &str = "konane checkpoint ";
/// Version 1 has only proved results, and is written where that is enough.
const VERSION: u32 = 2;
const DRAFT: &str = "strategy\t";
static CHECKSUM: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

/// The results take about a byte for so many nodes, within these bounds. What doesn't fit is the cheapest
/// to prove again. A long run keeps most of what its certificate will be drawn from.
const NODES_A_BYTE: u64 = 256;
const USUAL_BYTES: usize = 4 << 20;
const MOST_BYTES: usize = 24 << 20;
/// What the results and an unfinished strategy have between them, since either may be twice as long as
/// text. The strategy comes first, unless it leaves the results less than their usual bytes.
const ROOM: usize = Checkpoint::MAX_BYTES / 2;

/// What a [`Solver`] has proved and planned so far of one position. It prints as text that it parses from, with
/// a checksum, so one that is cut short or damaged is refused.
///
/// ```
/// use konane::{Board, Checkpoint, Limits, Player, Solver, Table};
///
/// let mut solver = Solver::new(Table::new(1 << 20)?);
/// solver.solve(&Board::<5>::start(), Limits::new().nodes(500));
/// let text = solver.checkpoint().unwrap().to_string();
///
/// let checkpoint: Checkpoint = text.parse()?;
/// let mut later = Solver::new(Table::new(1 << 20)?);
/// later.resume(&checkpoint);
/// assert_eq!(later.solve(checkpoint.position(), Limits::new()).winner(), Some(Player::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    position: AnyBoard,
    nodes: u64,
    facts: Vec<Fact>,
    /// The winner, and the start of a certificate's strategy.
    draft: Option<(Player, Replies)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fact {
    position: AnyBoard,
    winner: Player,
    /// The binary logarithm of the nodes that it took.
    work: u8,
    /// What it still takes to prove that winner.
    cost: Cost,
}

/// A text is not a [`Checkpoint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The text is longer than [`Checkpoint::MAX_BYTES`].
    TooLong,
    /// The first line is not a checkpoint's.
    NotACheckpoint,
    /// A later release wrote it.
    Version(u32),
    /// The checksum is missing or wrong.
    Damaged,
    /// The checksum is right, but this line, counted from 1, is not.
    BadLine(usize),
}

messages!(CheckpointError {
    Self::TooLong => "a checkpoint is at most {} MiB long", Checkpoint::MAX_BYTES >> 20;
    Self::NotACheckpoint => "line 1: this is not a checkpoint";
    Self::Version(version) =>
        "the checkpoint has version {version}, and this release reads up to version {VERSION}";
    Self::Damaged => "the checkpoint is cut short or damaged";
    Self::BadLine(line) => "line {line}: this doesn't belong in the checkpoint";
});

impl Checkpoint {
    /// The longest text that is read.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The position that is being solved.
    pub fn position(&self) -> &AnyBoard {
        &self.position
    }

    /// The nodes spent on it so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl Solver<'_> {
    /// What has been proved of the position last given, or `None` if there was none. It reads the
    /// whole table, which takes about a second for every four gigabytes.
    pub fn checkpoint(&mut self) -> Option<Checkpoint> {
        let (position, nodes) = (self.task.position.clone()?, self.task.nodes);
        let draft = self.task.draft.as_ref().map(|draft| (draft.winner, draft.bits.clone()));
        let draft = draft.filter(|(_, bits)| bits.bytes.len() <= ROOM - USUAL_BYTES);
        let room = ROOM - draft.as_ref().map_or(0, |(_, bits)| bits.bytes.len());
        let facts = with_state!(position, |root| self.facts(root, nodes, room));
        Some(Checkpoint { position, nodes, facts, draft })
    }

    fn facts<B: Bits>(&mut self, root: &State<B>, nodes: u64, room: usize) -> Vec<Fact> {
        let size = root.shape.size;
        let bytes = (nodes / NODES_A_BYTE).min(MOST_BYTES as u64) as usize;
        let bytes = bytes.clamp(USUAL_BYTES, room);
        let most = bytes / (size.area() + usize::from(size.height()) + 20);
        let least = (nodes >> 16).clamp(16, 4096).ilog2() as u8;
        // The worth of each kept entry, and its place. Of equal work, one nearer the root is worth more.
        let (mut worths, mut kept) = (BinaryHeap::<Reverse<(u8, u32, usize)>>::new(), Vec::new());
        self.table.entries(root).for_each_proof(least, |stones, entry| {
            let worth = |place| Reverse((entry.depth, stones.all().len(), place));
            if kept.len() < most {
                worths.push(worth(kept.len()));
                kept.push((stones, entry));
                return least;
            }
            let Some(mut worst) = worths.peek_mut() else { return least };
            let Reverse((work, _, place)) = *worst;
            if worth(place) < *worst {
                (*worst, kept[place]) = (worth(place), (stones, entry));
            }
            work
        });
        let fact = |Reverse((work, _, place)): Reverse<(u8, u32, usize)>| {
            let (stones, entry) = kept[place];
            let (claim, cost) = Cost::from_entry(entry);
            Fact {
                position: AnyBoard::from_state(State { stones, ..*root }),
                winner: claim.winner(root.turn),
                work,
                cost,
            }
        };
        worths.into_sorted_vec().into_iter().map(fact).collect()
    }

    /// Takes up a checkpoint's work. Solve or certify its [`position`](Checkpoint::position) next.
    pub fn resume(&mut self, checkpoint: &Checkpoint) {
        self.begin(checkpoint.position.view());
        self.task.nodes = checkpoint.nodes;
        self.task.draft =
            checkpoint.draft.as_ref().and_then(|draft| strategy(&checkpoint.position, draft));
        // The last is the least, and the first to be pushed out of a small table.
        let facts = checkpoint.facts.iter().rev();
        self.preload(&mut facts.map(|fact| {
            (&fact.position, Claim::of(fact.winner, fact.position.turn()), fact.cost, fact.work)
        }));
    }
}

fn strategy(position: &AnyBoard, (winner, bits): &(Player, Replies)) -> Option<WinningStrategy> {
    WinningStrategy::read(position, *winner, &bits.bytes, bits.len)
        .ok()
        .filter(|strategy| strategy.bits == *bits)
}

impl Display for Checkpoint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_plain =
            self.draft.is_none() && self.facts.iter().all(|fact| fact.cost == Cost::PROVED);
        let (mut body, version) = (String::new(), if is_plain { 1 } else { VERSION });
        writeln!(body, "{TITLE}{version}\n{}\t{}", self.position, self.nodes)?;
        for Fact { position, winner, work, cost } in &self.facts {
            write!(body, "{position}\t{winner}\t{work}")?;
            match *cost {
                Cost::PROVED => writeln!(body)?,
                Cost { nodes, grain } => writeln!(body, "\t{nodes}\t{grain}")?,
            }
        }
        if let Some((winner, bits)) = &self.draft {
            write!(body, "{DRAFT}{winner}\t{}\t", bits.len)?;
            bits.bytes.iter().try_for_each(|byte| write!(body, "{byte:02x}"))?;
            writeln!(body)?;
        }
        writeln!(f, "{body}{:016x}", CHECKSUM.checksum(body.as_bytes()))
    }
}

impl FromStr for Checkpoint {
    type Err = CheckpointError;

    fn from_str(text: &str) -> Result<Self, CheckpointError> {
        let mut lines = checked_body(text)?.lines().skip(1);
        let task = lines.next().and_then(|line| {
            let (position, nodes) = line.split_once('\t')?;
            Some((position.parse().ok()?, nodes.parse().ok()?))
        });
        let (position, nodes) = task.ok_or(CheckpointError::BadLine(2))?;
        let (mut facts, mut draft) = (Vec::new(), None);
        for (number, line) in (3..).zip(lines) {
            let bad = CheckpointError::BadLine(number);
            match line.strip_prefix(DRAFT) {
                _ if draft.is_some() => return Err(bad),
                Some(rest) => draft = Some(read_draft(rest, &position).ok_or(bad)?),
                None => facts.push(read_fact(line, &position).ok_or(bad)?),
            }
        }
        Ok(Self { position, nodes, facts, draft })
    }
}

fn read_draft(line: &str, root: &AnyBoard) -> Option<(Player, Replies)> {
    let (winner, rest) = line.split_once('\t')?;
    let (len, digits) = rest.split_once('\t')?;
    let byte = |at: usize| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    let bytes = (0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?;
    let draft = (winner.parse().ok()?, Replies { bytes, len: len.parse().ok()? });
    strategy(root, &draft).map(|_| draft)
}

/// The lines before the checksum.
fn checked_body(text: &str) -> Result<&str, CheckpointError> {
    if text.len() > Checkpoint::MAX_BYTES {
        return Err(CheckpointError::TooLong);
    }
    let version = text.lines().next().and_then(|line| line.strip_prefix(TITLE)?.parse().ok());
    match version.ok_or(CheckpointError::NotACheckpoint)? {
        1..=VERSION => {}
        later => return Err(CheckpointError::Version(later)),
    }
    let (body, sum) = text.trim_end().rsplit_once('\n').ok_or(CheckpointError::Damaged)?;
    // Line by line, so that a change of line ends on the way from another machine does no harm.
    let mut digest = CHECKSUM.digest();
    for line in body.lines() {
        digest.update(line.trim_end_matches('\r').as_bytes());
        digest.update(b"\n");
    }
    let is_whole = sum == alloc::format!("{:016x}", digest.finalize());
    is_whole.then_some(body.trim_end_matches('\r')).ok_or(CheckpointError::Damaged)
}

/// A fact must be about the root's board, and keep to its colours if the root does: the table
/// would take any other for a different position.
fn read_fact(line: &str, root: &AnyBoard) -> Option<Fact> {
    let fields: Vec<&str> = line.splitn(6, '\t').collect();
    let (&[position, winner, work], guess) = fields.split_first_chunk()?;
    let cost = match guess {
        [] => Cost::PROVED,
        [nodes, grain] => Cost::new(nodes.parse().ok()?, grain.parse().ok()?),
        _ => return None,
    };
    let position: AnyBoard = position.parse().ok()?;
    let is_chequered = |board: &AnyBoard| with_state!(board, |state| state.own_colour().is_some());
    let fits = position.has_board_of(root) && is_chequered(&position) >= is_chequered(root);
    fits.then_some(Fact { position, winner: winner.parse().ok()?, work: work.parse().ok()?, cost })
}
