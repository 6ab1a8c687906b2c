//! A board with wildcard cells, and the positions that fit it, by number.

use std::fmt;

use anyhow::{Context, Result, bail};
use konane::{AnyBoard, Cell, Position, Size, Symmetry};

/// Each mark of a pattern, and what such a cell may hold.
const MARKS: [(char, &str); 7] =
    [('.', "."), ('x', "x"), ('o', "o"), ('#', "#"), ('?', ".ox"), ('X', ".x"), ('O', ".o")];

pub struct Pattern {
    size: Size,
    /// In reading order.
    cells: Vec<(char, &'static str)>,
    /// For each symmetry of the pattern, the place that each cell goes to.
    symmetries: Vec<Vec<usize>>,
    len: u64,
}

impl Pattern {
    pub fn new(text: &str, alternating: bool) -> Result<Self> {
        let text = text.trim();
        let (size, marks) = if text.starts_with(|first: char| first.is_ascii_digit()) {
            let size: Size = text.parse().context("bad size")?;
            (size, "?".repeat(size.area()))
        } else {
            // The player to move makes no difference to a value.
            let rows = text.strip_suffix(" b").or(text.strip_suffix(" w")).unwrap_or(text);
            if let Some((place, mark)) =
                rows.chars().enumerate().find(|&(_, mark)| mark != '/' && look_up(mark).is_none())
            {
                bail!(
                    "bad pattern: column {}: expected x, o, ., #, ?, X or O, found {mark:?}",
                    place + 1
                );
            }
            let blank = format!("{} b", rows.replace(['?', 'X', 'O'], "."));
            let board: AnyBoard = blank.parse().context("bad pattern")?;
            (board.size(), rows.replace('/', ""))
        };
        let width = usize::from(size.width());
        let narrow = |(place, mark): (usize, char)| match mark {
            '?' if alternating => ['X', 'O'][(place / width + place % width) % 2],
            _ => mark,
        };
        let cells: Vec<_> = marks.chars().enumerate().map(narrow).filter_map(look_up).collect();
        let len =
            cells.iter().try_fold(1_u64, |len, (_, choices)| len.checked_mul(choices.len() as u64));
        let len =
            len.filter(|&len| len <= 1 << 60).context("the pattern has over 2^60 positions")?;

        let place = |cell: Cell| {
            usize::from(size.height() - 1 - cell.row()) * width + usize::from(cell.column())
        };
        let places = |symmetry: Symmetry| -> Vec<usize> {
            size.cells().filter_map(|cell| symmetry.map_cell(cell, size)).map(place).collect()
        };
        let keeps_pattern =
            |places: &Vec<usize>| places.iter().map(|&place| &cells[place]).eq(&cells);
        let symmetries = Symmetry::all(size).map(places).filter(keeps_pattern).collect();
        Ok(Self { size, cells, symmetries, len })
    }

    /// The number of positions, symmetric copies included.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// The rows of the position with this number, unless a symmetric copy's text sorts earlier.
    pub fn representative(&self, mut index: u64) -> Option<String> {
        let mut choose = |&(_, choices): &(char, &str)| {
            let count = choices.len() as u64;
            let choice = choices.as_bytes()[(index % count) as usize];
            index /= count;
            char::from(choice)
        };
        let marks: Vec<char> = self.cells.iter().map(&mut choose).collect();
        let sorts_earlier =
            |places: &Vec<usize>| places.iter().map(|&place| &marks[place]).lt(&marks);
        (!self.symmetries.iter().any(sorts_earlier)).then(|| self.rows(&marks))
    }

    fn rows(&self, marks: &[char]) -> String {
        String::from_iter(marks.chunks(self.size.width().into()).collect::<Vec<_>>().join(&'/'))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows(&self.cells.iter().map(|&(mark, _)| mark).collect::<Vec<_>>()))
    }
}

fn look_up(mark: char) -> Option<(char, &'static str)> {
    MARKS.into_iter().find(|&(known, _)| known == mark)
}
