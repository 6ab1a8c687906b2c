//! The twenty strengths of a difficulty slider.

use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use crate::rules::notation::{ParseError, whole_number};

/// How well an [`Opponent`](crate::Opponent) plays, from 1 to 20, and written as that number.
///
/// Strength 1 is hardly better than chance, each wins about seven games in ten against the one
/// below, and 20 is a little above [`Level::Hard`](crate::Level::Hard). A lower strength looks
/// less far ahead and misjudges positions by more.
///
/// ```
/// use konane::{Board, Opponent, Strength};
///
/// let strength = Strength::new(7).unwrap();
/// assert_eq!("7".parse(), Ok(strength));
/// let reply = Opponent::with_strength(strength, 1).choose(&Board::<8>::start());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(u8);

/// Fitted to matches between the strengths on 8×8, as `docs/performance.md` describes.
const RATINGS: [u16; Strength::MAX.0 as usize] = [
    80, 310, 480, 690, 850, 1040, 1240, 1450, 1620, 1810, //
    1980, 2150, 2310, 2460, 2610, 2790, 2980, 3140, 3240, 3320,
];

impl Strength {
    /// The weakest.
    pub const MIN: Self = Self(1);
    /// The strongest.
    pub const MAX: Self = Self(20);

    /// `None` unless the number is 1 to 20.
    pub const fn new(number: u8) -> Option<Self> {
        if Self::MIN.0 <= number && number <= Self::MAX.0 { Some(Self(number)) } else { None }
    }

    /// The number.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// Its Elo rating on 8×8, on a scale where random play has 0. A lead of 150 wins seven games in ten.
    pub const fn rating(self) -> u16 {
        RATINGS[self.0 as usize - 1]
    }

    /// The strength whose [`rating`](Self::rating) is nearest: an even match for a player who has that one.
    ///
    /// ```
    /// use konane::Strength;
    ///
    /// assert_eq!(Strength::for_rating(1200).get(), 7);
    /// assert_eq!(Strength::for_rating(-50), Strength::MIN);
    /// ```
    pub fn for_rating(rating: i32) -> Self {
        let all = (Self::MIN.0..=Self::MAX.0).map(Self);
        all.min_by_key(|strength| rating.abs_diff(strength.rating().into())).unwrap_or(Self::MIN)
    }
}

impl Display for Strength {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Strength {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number: u64 = whole_number(text, "a strength from 1 to 20")?;
        let strength = u8::try_from(number).ok().and_then(Self::new);
        strength.ok_or_else(|| {
            ParseError::out_of_range(text, text, "the strength, which goes from 1 to 20,")
        })
    }
}
