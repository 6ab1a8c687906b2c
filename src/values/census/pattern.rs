//! A board with wildcard cells.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::rules::{AnyBoard, Cell, Content, ParseError, Player, Position, Size, Symmetry};

/// A board with wildcard cells, which stands for every position that fits it.
///
/// It is written `WIDTHxHEIGHT`, or as a position in which `?` is any stone or none, `X` is black
/// or empty, and `O` is white or empty. [`reachable`](Self::reachable) is written `5x5 reachable`.
///
/// ```
/// use konane::values::census::Pattern;
///
/// let pattern: Pattern = "3x2".parse()?;
/// assert_eq!(pattern.to_string(), "???/???");
/// assert_eq!(pattern.alternating().to_string(), "XOX/OXO");
/// # Ok::<(), konane::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) size: Size,
    /// In reading order.
    marks: Vec<u8>,
    /// Whether it stands only for those that play can reach.
    pub(super) is_reachable: bool,
}

impl Pattern {
    /// The positions that play can reach on a board, after the two removals. Whose turn it is makes no
    /// difference to a value, so the same stones count once.
    pub fn reachable(size: Size) -> Self {
        Self { is_reachable: true, ..Self::from(size).alternating() }
    }

    /// Lets each `?` hold only the stone that the starting board has there.
    #[must_use]
    pub fn alternating(mut self) -> Self {
        for (cell, mark) in self.size.cells().zip(&mut self.marks) {
            if *mark == b'?' {
                let is_black = self.size.starting_stone(cell) == Content::Stone(Player::Black);
                *mark = if is_black { b'X' } else { b'O' };
            }
        }
        self
    }

    /// What each cell may hold, in the order in which positions are numbered.
    pub(super) fn choices(&self) -> Vec<&[u8]> {
        let mut choices = Vec::new();
        for mark in &self.marks {
            choices.push(match mark {
                b'?' => &b".ox"[..],
                b'X' => b".x",
                b'O' => b".o",
                fixed => core::slice::from_ref(fixed),
            });
        }
        choices
    }

    /// For each symmetry of the pattern but the identity, the place that each cell goes to.
    pub(super) fn symmetries(&self) -> Vec<Vec<usize>> {
        let (size, mut kept) = (self.size, Vec::new());
        let place = |cell: Cell| {
            usize::from(size.height() - 1 - cell.row()) * usize::from(size.width())
                + usize::from(cell.column())
        };
        for symmetry in Symmetry::all(size) {
            let places: Vec<usize> =
                size.cells().filter_map(|cell| symmetry.map_cell(cell, size)).map(place).collect();
            let is_kept = places.iter().map(|&place| &self.marks[place]).eq(&self.marks);
            if is_kept && symmetry != Symmetry::Identity {
                kept.push(places);
            }
        }
        kept
    }

    /// A position whose stones keep to their colour of cell only if those of all that fit do.
    pub(super) fn fullest(&self) -> AnyBoard {
        let is_free = self.marks.contains(&b'?');
        let fill =
            |&mark: &u8| if is_free && mark != b'#' { b'x' } else { mark.to_ascii_lowercase() };
        let rows = self.rows(&Vec::from_iter(self.marks.iter().map(fill)));
        format!("{rows} b").parse().expect("it has the pattern's size")
    }

    /// A mark for each cell, as rows.
    pub(super) fn rows(&self, marks: &[u8]) -> String {
        let mut rows = String::new();
        for row in marks.chunks(self.size.width().into()) {
            rows.extend(row.iter().map(|&mark| char::from(mark)));
            rows.push('/');
        }
        rows.pop();
        rows
    }
}

/// Every position on a board of this size.
impl From<Size> for Pattern {
    fn from(size: Size) -> Self {
        Self { size, marks: vec![b'?'; size.area()], is_reachable: false }
    }
}

impl FromStr for Pattern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        if let Some(size) = text.strip_suffix(" reachable") {
            return Ok(Self::reachable(size.parse()?));
        } else if text.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(text.parse::<Size>()?.into());
        }
        // The player to move makes no difference to a value.
        let rows = text.strip_suffix(" b").or(text.strip_suffix(" w")).unwrap_or(text);
        if let Some(at) = rows.find(|mark| !"xo.#?XO/".contains(mark)) {
            return Err(ParseError::expected(rows, &rows[at..], "x, o, ., #, ?, X or O"));
        }
        let blank: AnyBoard = format!("{} b", rows.replace(['?', 'X', 'O'], ".")).parse()?;
        let marks = rows.bytes().filter(|&mark| mark != b'/').collect();
        Ok(Self { marks, ..blank.size().into() })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&if self.is_reachable {
            format!("{} reachable", self.size)
        } else {
            self.rows(&self.marks)
        })
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pattern({self})")
    }
}
