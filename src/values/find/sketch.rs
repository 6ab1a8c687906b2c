//! A position as a list of stones, which is easy to turn, shift and change.

use alloc::vec::Vec;

use crate::rules::{AnyBoard, Cell, Content, Player, Position, Size};

/// A column and a row, which may lie off the board.
pub type Point = (i16, i16);

pub const DIRECTIONS: [Point; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

pub fn step((x, y): Point, (east, north): Point, times: i16) -> Point {
    (x + east * times, y + north * times)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stone {
    pub at: Point,
    pub is_black: bool,
}

impl Stone {
    /// The same for all the stones of a real game.
    pub fn colouring(self) -> bool {
        ((self.at.0 + self.at.1) & 1 == 0) == self.is_black
    }
}

#[derive(Clone, Default)]
pub struct Sketch {
    /// The width and the height.
    pub sides: Point,
    pub stones: Vec<Stone>,
    /// The cells that aren't blocked, beside those of the stones. `None` if no cell is.
    pub floor: Option<Vec<Point>>,
}

impl Sketch {
    /// The symmetries below this number are turns and reflections, and the next as many swap the colours.
    pub const TURNS: u8 = 8;

    pub fn empty(sides: Point) -> Self {
        Self { sides, ..Self::default() }
    }

    /// A position with no blocked cell.
    pub fn of(position: &AnyBoard) -> Self {
        let stone = |cell: Cell| {
            let Content::Stone(player) = position.content(cell) else { return None };
            Some(Stone {
                at: (cell.column().into(), cell.row().into()),
                is_black: player == Player::Black,
            })
        };
        let (size, stones) = (position.size(), position.size().cells().filter_map(stone).collect());
        Self { sides: (size.width().into(), size.height().into()), stones, floor: None }
    }

    /// Less is better: no blocked cells, then few stones, then a small board.
    pub fn rank(&self) -> (bool, usize, i32) {
        (self.floor.is_some(), self.stones.len(), self.area())
    }

    pub fn area(&self) -> i32 {
        i32::from(self.sides.0) * i32::from(self.sides.1)
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (0..self.sides.0).contains(&x) && (0..self.sides.1).contains(&y)
    }

    pub fn is_free(&self, at: Point) -> bool {
        self.contains(at) && self.stones.iter().all(|stone| stone.at != at)
    }

    pub fn is_chequered(&self) -> bool {
        self.stones.iter().all(|stone| stone.colouring() == self.stones[0].colouring())
    }

    /// Whether each stone is on a cell that has its colour on the starting board.
    pub fn has_starting_colours(&self) -> bool {
        self.stones.iter().all(|stone| stone.colouring() == (self.sides.1 % 2 == 1))
    }

    /// The number's four bits say what to do: mirror the columns, mirror the rows, swap the two, and
    /// swap the colours.
    pub fn transformed(&self, number: u8) -> Self {
        let (does, (width, height)) = (|bit: u8| number & bit != 0, self.sides);
        let turn = |(x, y): Point| if does(4) { (y, x) } else { (x, y) };
        let mut symmetric = self.mapped(turn(self.sides), &|(x, y)| {
            turn((
                if does(1) { width - 1 - x } else { x },
                if does(2) { height - 1 - y } else { y },
            ))
        });
        symmetric.stones.iter_mut().for_each(|stone| stone.is_black ^= does(Self::TURNS));
        symmetric
    }

    /// Shifted, on a board with other sides.
    pub fn framed(&self, sides: Point, shift: Point) -> Self {
        self.mapped(sides, &|at| step(at, shift, 1))
    }

    /// On the smallest board that holds its stones and its floor.
    pub fn cropped(&self) -> Self {
        let (low, high) = self.bounds();
        self.framed(step(step(high, low, -1), (1, 1), 1), step((0, 0), low, -1))
    }

    /// The least and the greatest column and row of its stones and its floor.
    pub fn bounds(&self) -> (Point, Point) {
        let mut points =
            self.stones.iter().map(|stone| &stone.at).chain(self.floor.iter().flatten());
        let first = points.next().copied().unwrap_or_default();
        points.fold((first, first), |(low, high), &(x, y)| {
            ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
        })
    }

    /// With Black to move, unless no board is that large.
    pub fn board(&self) -> Option<AnyBoard> {
        let size = Size::new(self.sides.0 as usize, self.sides.1 as usize).ok()?;
        let (mut board, cell) =
            (AnyBoard::empty(size), |(x, y): Point| Cell::new(x as u8, y as u8));
        if let Some(floor) = &self.floor {
            size.cells().try_for_each(|cell| board.set(cell, Content::Blocked)).ok()?;
            floor.iter().try_for_each(|&at| board.set(cell(at), Content::Empty)).ok()?;
        }
        for stone in &self.stones {
            let player = if stone.is_black { Player::Black } else { Player::White };
            board.set(cell(stone.at), Content::Stone(player)).ok()?;
        }
        Some(board)
    }

    fn mapped(&self, sides: Point, map: &dyn Fn(Point) -> Point) -> Self {
        let mut mapped = Self { sides, ..self.clone() };
        mapped.stones.iter_mut().for_each(|stone| stone.at = map(stone.at));
        mapped.floor.iter_mut().flatten().for_each(|at| *at = map(*at));
        mapped
    }
}
