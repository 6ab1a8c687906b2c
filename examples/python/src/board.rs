//! Positions: their moves, values, winners and drawings.

use std::task::Poll;

use konane::drawing::{self, Diagram};
use konane::tolerant::{self, Assumption};
use konane::values::open_board;
use konane::{AnyBoard, Cell, Content, Move, Opponent, Phase, Player, Position, Size};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::analysis::{self, Report};
use crate::batch;
use crate::certificate::Certificate;
use crate::errors::{self, IllegalMoveError};
use crate::game::{Drawing, Game};
use crate::work::{self, Budget, ENDLESS, calculate, with_calculator};

pub fn texts(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn player(is_black: bool) -> Player {
    if is_black { Player::Black } else { Player::White }
}

pub fn read_move(text: &str) -> PyResult<Move> {
    tolerant::read_move(text).map_err(errors::input)
}

/// The move that has an index, or the message that there is none.
pub fn move_at(index: i64, size: Size) -> Result<Move, String> {
    let found = usize::try_from(index).ok().and_then(|index| Move::from_index(index, size));
    found.ok_or_else(|| format!("no move has the index {index}"))
}

/// The winner, a winning move, the nodes, and why there is no winner.
type Solution = (Option<String>, Option<String>, u64, Option<String>);

#[pyclass(frozen, eq, hash, module = "konane._core")]
#[derive(PartialEq, Hash)]
pub struct Board(pub AnyBoard);

#[pymethods]
impl Board {
    /// With what had to be assumed, but for the player to move.
    #[staticmethod]
    fn read(text: &[u8]) -> PyResult<(Self, Vec<String>)> {
        let reading = tolerant::read_position(text).map_err(errors::input)?;
        let assumed = reading.assumptions().iter();
        let notes = texts(assumed.filter(|assumed| !matches!(assumed, Assumption::Turn(_))));
        Ok((Self(reading.into_value()), notes))
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn diagram(&self) -> String {
        format!("{:#}", self.0)
    }

    fn size(&self) -> (u8, u8) {
        (self.0.size().width(), self.0.size().height())
    }

    fn turn(&self) -> String {
        self.0.turn().to_string()
    }

    fn winner(&self) -> Option<String> {
        self.0.winner().map(|winner| winner.to_string())
    }

    fn is_removal_due(&self) -> bool {
        self.0.phase() != Phase::Jumps
    }

    fn stones(&self) -> u32 {
        self.0.count_stones(Player::Black) + self.0.count_stones(Player::White)
    }

    /// `None` off the board.
    fn content(&self, cell: &str) -> PyResult<Option<&'static str>> {
        let cell: Cell = cell.trim().to_lowercase().parse().map_err(errors::input)?;
        Ok(self.0.size().contains(cell).then(|| match self.0.content(cell) {
            Content::Stone(Player::Black) => "black",
            Content::Stone(Player::White) => "white",
            Content::Empty => "empty",
            Content::Blocked => "blocked",
        }))
    }

    fn with_turn(&self, is_black: bool) -> Self {
        let mut board = self.0.clone();
        board.set_turn(player(is_black));
        Self(board)
    }

    fn opened(&self) -> PyResult<Self> {
        open_board(&self.0).map(Self).map_err(errors::input)
    }

    fn moves(&self) -> Vec<String> {
        texts(self.0.moves())
    }

    fn play(&self, text: &str) -> PyResult<Self> {
        let offered = read_move(text)?;
        self.0.after(offered).map(Self).map_err(|why| errors::illegal(offered, why))
    }

    fn move_indices(&self) -> usize {
        self.0.size().move_indices()
    }

    fn move_index(&self, text: &str) -> PyResult<usize> {
        let (offered, size) = (read_move(text)?, self.0.size());
        offered.index(size).ok_or_else(|| errors::input(format!("{offered} is no move on {size}")))
    }

    fn move_at(&self, index: i64) -> PyResult<String> {
        let found = move_at(index, self.0.size()).map_err(IllegalMoveError::new_err)?;
        Ok(found.to_string())
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        batch::cells(py, std::slice::from_ref(&self.0), self.0.size())
    }

    fn analyse(&self, py: Python<'_>, depth: Option<u8>, budget: Budget) -> PyResult<Vec<Report>> {
        analysis::analyse(py, &self.0, depth, budget)
    }

    fn value(&self, py: Python<'_>, budget: Budget) -> PyResult<Game> {
        calculate(py, budget, |calculator| calculator.value(&self.0)).map(Game)
    }

    fn certify_value(&self, py: Python<'_>, budget: Budget) -> PyResult<Vec<u8>> {
        calculate(py, budget, |calculator| calculator.certify(&self.0))
    }

    fn regions(&self, py: Python<'_>, budget: Budget) -> PyResult<Vec<(Self, Vec<String>, Game)>> {
        let mut regions = Vec::new();
        for region in calculate(py, budget, |calculator| calculator.regions(&self.0))? {
            let (position, value) = (region.position().clone(), region.value().clone());
            regions.push((Self(position), texts(region.cells()), Game(value)));
        }
        Ok(regions)
    }

    fn best_moves(&self, py: Python<'_>, is_black: bool, budget: Budget) -> PyResult<Vec<String>> {
        calculate(py, budget, |calculator| calculator.best_moves(&self.0, player(is_black)))
            .map(texts)
    }

    fn solve(
        &self,
        py: Python<'_>,
        bytes: usize,
        threads: usize,
        budget: Budget,
    ) -> PyResult<Solution> {
        let (verdict, nodes) =
            work::solve(py, &self.0, (bytes, threads), budget, |_, verdict, nodes, _| {
                (verdict, nodes)
            })?;
        let winning_move = verdict.winning_move().map(|winning| winning.to_string());
        let cause = verdict.unsolved().map(|cause| cause.to_string());
        Ok((verdict.winner().map(|winner| winner.to_string()), winning_move, nodes, cause))
    }

    fn certify(
        &self,
        py: Python<'_>,
        bytes: usize,
        threads: usize,
        budget: Budget,
    ) -> PyResult<Certificate> {
        let written =
            work::solve(py, &self.0, (bytes, threads), budget, |solver, _, _, limits| {
                solver.certify(&self.0, limits)
            })?;
        written.map(Certificate).map_err(errors::of_certificate)
    }

    /// By a level's name, or a strength's number.
    fn choose(&self, py: Python<'_>, skill: &str, seed: u64) -> PyResult<Option<String>> {
        let skill = skill.trim().to_lowercase();
        let opponent = match skill.contains(char::is_alphabetic) {
            true => skill.parse().map(|level| Opponent::new(level, seed)),
            false => skill.parse().map(|strength| Opponent::with_strength(strength, seed)),
        };
        let mut opponent = opponent.map_err(errors::input)?;
        work::run(py, ENDLESS, |_, is_interrupted| {
            while !is_interrupted() {
                if let Poll::Ready(chosen) = opponent.step(&self.0) {
                    return chosen.map(|chosen| chosen.to_string());
                }
            }
            None
        })
    }

    fn draw(
        &self,
        py: Python<'_>,
        arrows: Vec<String>,
        crop: Option<u8>,
        values: bool,
    ) -> PyResult<Drawing> {
        let arrows: PyResult<Vec<Move>> = arrows.iter().map(|text| read_move(text)).collect();
        let mut diagram =
            crop.into_iter().fold(Diagram::new(&self.0).arrows(arrows?), Diagram::crop);
        if values {
            diagram = calculate(py, ENDLESS, |calculator| {
                Ok(diagram.regions(calculator.regions(&self.0)?).value(calculator.value(&self.0)?))
            })?;
        }
        Ok(Drawing(diagram.figure()))
    }

    fn tree(&self, py: Python<'_>, depth: u8) -> PyResult<Drawing> {
        let tree = with_calculator(py, ENDLESS, |calculator| {
            drawing::game_tree(calculator, &self.0, depth)
        })?;
        tree.map(Drawing).map_err(errors::of_drawing)
    }
}
