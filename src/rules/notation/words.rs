//! The short forms: `black`, `corner`, `d5`, `b5-f5` and `8x8`.

use core::fmt::{self, Debug, Display, Formatter, Write};
use core::str::FromStr;

use super::ParseError;
use crate::rules::{Cell, Content, Move, Opening, Player, Size};

impl Player {
    /// `Black` or `White`, as in a sentence.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Black => "Black",
            Self::White => "White",
        }
    }
}

/// `black` or `white`.
impl Display for Player {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

impl FromStr for Player {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text {
            "black" => Ok(Self::Black),
            "white" => Ok(Self::White),
            _ => Err(ParseError::expected(text, text, "black or white")),
        }
    }
}

impl Opening {
    /// The names of the rules for the first removal, for a message.
    pub(crate) const RULES: &str = "traditional, centre, corner or any";

    const fn name(self) -> &'static str {
        match self {
            Self::Traditional => "traditional",
            Self::Centre => "centre",
            Self::Corner => "corner",
            Self::Any => "any",
            Self::Emptied => "emptied",
            Self::BlackOnA1 => "black-on-a1",
        }
    }

    /// Reads one of the openings that stay with a position.
    pub(crate) fn parse_rule(text: &str) -> Result<Self, ParseError> {
        let rule = text.parse().ok().filter(|opening: &Self| opening.is_rule());
        rule.ok_or_else(|| ParseError::expected(text, text, Self::RULES))
    }
}

impl Display for Opening {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Opening {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = Self::ALL.iter().copied().find(|opening| opening.name() == text);
        let names = "traditional, centre, corner, any, emptied or black-on-a1";
        named.ok_or_else(|| ParseError::expected(text, text, names))
    }
}

/// A cell's content as one character.
pub fn mark(content: Content) -> char {
    match content {
        Content::Stone(Player::Black) => 'x',
        Content::Stone(Player::White) => 'o',
        Content::Empty => '.',
        Content::Blocked => '#',
    }
}

/// A column's letters: `a` to `z`, then `aa` and so on.
pub struct Letters(pub u8);

impl Display for Letters {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let letters = [b'a' + self.0 / 26 - 1, b'a' + self.0 % 26];
        let used = &letters[usize::from(self.0 < 26)..];
        f.pad(core::str::from_utf8(used).map_err(|_| fmt::Error)?)
    }
}

/// Writes a short text as one piece, so that a width such as `{:8}` applies to the whole of it.
fn pad(f: &mut Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    struct Buffer([u8; 12], usize);
    impl Write for Buffer {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            let room = self.0.get_mut(self.1..self.1 + piece.len()).ok_or(fmt::Error)?;
            room.copy_from_slice(piece.as_bytes());
            self.1 += piece.len();
            Ok(())
        }
    }
    let mut buffer = Buffer([0; 12], 0);
    buffer.write_fmt(text)?;
    f.pad(core::str::from_utf8(&buffer.0[..buffer.1]).map_err(|_| fmt::Error)?)
}

impl Display for Cell {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}{}", Letters(self.column()), u32::from(self.row()) + 1))
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Removal(cell) => Display::fmt(cell, f),
            Self::Jump { from, to } => pad(f, format_args!("{from}-{to}")),
        }
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}x{}", self.width(), self.height()))
    }
}

macro_rules! debug_as_display {
    ($($name:ty),*) => {$(
        impl Debug for $name {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}
debug_as_display!(Cell, Move, Size);

/// Takes digits from the front of `rest`, which is the end of `text`.
fn number<T: FromStr>(text: &str, rest: &mut &str, what: &'static str) -> Result<T, ParseError> {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &rest[..rest.len() - after.len()];
    if digits.is_empty() {
        return Err(ParseError::expected(text, rest, what));
    }
    let number = digits.parse().map_err(|_| ParseError::out_of_range(text, rest, what))?;
    *rest = after;
    Ok(number)
}

/// Reads a text that is just digits.
pub fn whole_number<T: FromStr>(text: &str, what: &'static str) -> Result<T, ParseError> {
    let mut rest = text;
    let whole = number(text, &mut rest, what)?;
    ParseError::finish(text, rest, whole)
}

/// The column that these letters name, in either case.
pub fn column(letters: &[u8]) -> Option<u8> {
    let value =
        |letter: u8| letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a');
    match *letters {
        [only] => value(only),
        [first, last] => (value(first)? + 1).checked_mul(26)?.checked_add(value(last)?),
        _ => None,
    }
}

/// Takes a cell from the front of `rest`, which is the end of `text`.
fn cell(text: &str, rest: &mut &str) -> Result<Cell, ParseError> {
    let digits = rest.trim_start_matches(|c: char| c.is_ascii_lowercase());
    let column = match &rest.as_bytes()[..rest.len() - digits.len()] {
        [] => return Err(ParseError::expected(text, rest, "a column letter")),
        letters => column(letters),
    };
    let column = column.ok_or_else(|| ParseError::out_of_range(text, rest, "the column"))?;
    *rest = digits;
    let row = u8::try_from(number::<u32>(text, rest, "a row number")?.wrapping_sub(1));
    Ok(Cell::new(column, row.map_err(|_| ParseError::out_of_range(text, digits, "the row"))?))
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut rest = text;
        let cell = cell(text, &mut rest)?;
        ParseError::finish(text, rest, cell)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut rest = text;
        let from = cell(text, &mut rest)?;
        if rest.is_empty() {
            return Ok(Self::Removal(from));
        }
        rest = rest.strip_prefix('-').ok_or_else(|| ParseError::expected(text, rest, "a dash"))?;
        let to = cell(text, &mut rest)?;
        ParseError::finish(text, rest, Self::Jump { from, to })
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut rest = text;
        let width = number(text, &mut rest, "a width")?;
        let cross = rest.strip_prefix('x');
        rest = cross.ok_or_else(|| ParseError::expected(text, rest, "an x, as in 8x8"))?;
        let height = number(text, &mut rest, "a height")?;
        let size = Self::new(width, height);
        ParseError::finish(text, rest, size.map_err(|error| ParseError::at(text, text, error))?)
    }
}
