//! A small strategy in words, for a person to look for a pattern in.

use alloc::format;
use alloc::string::String;

use hashbrown::HashMap;

use super::CertificateError;
use super::strategy::{Key, Reply, moves, symmetric};
use crate::limits::{Limits, Meter};
use crate::rules::bitboard::Sealed;
use crate::rules::{AnyBoard, Move, Position};
use crate::solver::Solver;

const MOST_LINES: usize = 2000;

impl Solver<'_> {
    /// The winner's whole strategy as numbered lines, each with a reply to one of the loser's moves. Of the
    /// replies that win, it takes one that leads to an earlier line, or else that leaves the fewest moves.
    ///
    /// ```
    /// use konane::{Board, Limits, Solver, Table};
    ///
    /// let strategy = Solver::new(Table::new(1 << 20)?).strategy(&Board::<2>::start(), Limits::new())?;
    /// assert!(strategy.lines().eq([
    ///     "White wins xo/ox b.",
    ///     "   1  If b1, then a1, and Black has no move.",
    ///     "   2  If a2, then a1, and Black has no move.",
    /// ]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is stopped, or [too large](CertificateError::TooLarge) with more than 2,000 lines.
    pub fn strategy(
        &mut self,
        position: &impl Position,
        limits: Limits<'_>,
    ) -> Result<String, CertificateError> {
        self.strategy_of(&AnyBoard::of(position), Meter::new(limits))
    }

    fn strategy_of(
        &mut self,
        root: &AnyBoard,
        mut meter: Meter<'_>,
    ) -> Result<String, CertificateError> {
        self.begin(root.view());
        let winner = CertificateError::unless_solved(self.solve_view(root.view(), 0, &mut meter))?;
        let (text, followed) = (format!("{} wins {root}.\n", winner.name()), HashMap::new());
        let mut writer = Writer { solver: self, meter, text, lines: 0, followed };
        if winner == root.turn() { writer.reply(None, root, 0) } else { writer.follow(root, 0) }?;
        Ok(writer.text)
    }
}

struct Writer<'s, 'm, 'l> {
    solver: &'s mut Solver<'m>,
    meter: Meter<'l>,
    text: String,
    lines: usize,
    /// The line that leads to each.
    followed: HashMap<Key, usize>,
}

impl Writer<'_, '_, '_> {
    fn follow(&mut self, position: &AnyBoard, depth: usize) -> Result<(), CertificateError> {
        self.followed.insert(Key::of(position), self.lines);
        moves(position).iter().try_for_each(|(played, next)| self.reply(Some(*played), next, depth))
    }

    fn reply(
        &mut self,
        played: Option<Move>,
        position: &AnyBoard,
        depth: usize,
    ) -> Result<(), CertificateError> {
        self.lines += 1;
        if self.lines > MOST_LINES {
            return Err(CertificateError::TooLarge);
        }
        let (reply, next) = self.best(position)?;
        let start = played.map_or("Play".into(), |played| format!("If {played}, then"));
        let end = match self.earlier(&next) {
            _ if next.count_moves() == 0 => format!(", and {} has no move.", next.turn().name()),
            Some((line, false)) => format!(", and go on as after line {line}."),
            Some((line, true)) => format!(", and go on as after line {line}, turned or reflected."),
            None => ":".into(),
        };
        self.text += &format!("{:4}  {}{start} {reply}{end}\n", self.lines, "  ".repeat(depth));
        if end == ":" { self.follow(&next, depth + 1) } else { Ok(()) }
    }

    /// The line that leads to this position, and whether only to a symmetric one.
    fn earlier(&self, position: &AnyBoard) -> Option<(usize, bool)> {
        symmetric(position)
            .find_map(|other| Some((*self.followed.get(&Key::of(&other))?, other != *position)))
    }

    fn best(&mut self, position: &AnyBoard) -> Result<Reply, CertificateError> {
        let mut replies = moves(position);
        replies.sort_by_cached_key(|(_, next)| match next.count_moves() {
            moves @ 1.. if self.earlier(next).is_none() => 1 + moves,
            moves => moves.min(1),
        });
        for (reply, next) in replies {
            let verdict = self.solver.solve_whole(next.view(), &mut None, &mut self.meter);
            if CertificateError::unless_solved(verdict)? == position.turn() {
                return Ok((reply, next));
            }
        }
        Err(CertificateError::Contradiction)
    }
}
