//! The marks for stones and empty cells. What `O` means depends on the others.

use alloc::vec::Vec;

use super::error::Fault;
use crate::rules::{Content, Player};

const BLACK_DISCS: &str = "●⚫⬤⏺";
const WHITE_DISCS: &str = "○⚪◯〇⭘";
const EMPTY: &str = "._-·∙⋅・•□⬜";

pub const EXPECTED: &str = "x, o, . or #";

pub fn is_mark(c: char) -> bool {
    player(c).is_some() || is_empty(c) || c == '#' || c == '0'
}

pub fn is_empty(c: char) -> bool {
    EMPTY.contains(c)
}

/// Whose stone a mark is, if it is one.
pub fn player(c: char) -> Option<Player> {
    match c.to_ascii_lowercase() {
        'x' | 'b' => Some(Player::Black),
        'o' | 'w' => Some(Player::White),
        _ if c.is_ascii() => None,
        _ if BLACK_DISCS.contains(c) => Some(Player::Black),
        _ => WHITE_DISCS.contains(c).then_some(Player::White),
    }
}

/// The character of a text that has just one.
pub fn only(text: &str) -> Option<char> {
    text.chars().next().filter(|c| c.len_utf8() == text.len())
}

/// Whether a word is made of marks alone.
pub fn are_marks(word: &str) -> bool {
    !word.is_empty() && word.chars().all(is_mark)
}

/// The ways to write the two stones. A board keeps to one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Crosses,
    Initials,
    Discs,
}

impl Family {
    /// The family that a mark gives away. An `o` gives away none.
    pub fn of(c: char) -> Option<Self> {
        match c.to_ascii_lowercase() {
            'x' => Some(Self::Crosses),
            'b' | 'w' => Some(Self::Initials),
            'o' => None,
            _ => player(c).map(|_| Self::Discs),
        }
    }

    /// The family that most of these marks belong to.
    pub fn commonest(marks: impl Iterator<Item = char> + Clone) -> Self {
        let count = |family: &Self| marks.clone().filter(|&c| Self::of(c) == Some(*family)).count();
        let all = [Self::Discs, Self::Initials, Self::Crosses];
        all.into_iter().max_by_key(count).unwrap_or(Self::Crosses)
    }

    pub fn content(self, c: char) -> Option<Content> {
        match (self, c) {
            (_, '#') => Some(Content::Blocked),
            (Self::Initials, 'o' | 'O' | '0') => Some(Content::Empty),
            (Self::Crosses, 'o' | 'O') => Some(Content::Stone(Player::White)),
            _ if is_empty(c) => Some(Content::Empty),
            _ => player(c).filter(|_| Self::of(c) == Some(self)).map(Content::Stone),
        }
    }

    fn expected(self) -> &'static str {
        match self {
            Self::Crosses => EXPECTED,
            Self::Initials => "B, W, O, . or #",
            Self::Discs => "●, ○, · or #",
        }
    }
}

/// What each cell holds. A blank is an empty cell.
pub fn read<'a>(cells: &[&'a str]) -> Result<Vec<Content>, Fault<'a>> {
    let family = Family::commonest(cells.iter().filter_map(|cell| only(cell)));
    let content = |&cell: &&'a str| {
        let content = only(cell).and_then(|mark| family.content(mark));
        let blank = cell.is_empty().then_some(Content::Empty);
        content.or(blank).ok_or_else(|| Fault::expected(cell, family.expected()))
    };
    let contents: Vec<Content> = cells.iter().map(content).collect::<Result<_, _>>()?;

    let lacks = |player| !contents.contains(&Content::Stone(player));
    let find =
        |marks: &str| cells.iter().find(|cell| only(cell).is_some_and(|c| marks.contains(c)));
    if let Some(ring) = find("oO").filter(|_| family == Family::Initials)
        && (lacks(Player::Black) || lacks(Player::White))
        && (find(EMPTY).is_some() || cells.contains(&""))
    {
        return Err(Fault::ambiguous(ring, "O could be a stone or an empty cell: use x, o and ."));
    }
    if let Some(bullet) = find("•").filter(|_| lacks(Player::Black)) {
        return Err(Fault::ambiguous(
            bullet,
            "• could be a stone or an empty cell: use x, o and .",
        ));
    }
    Ok(contents)
}
