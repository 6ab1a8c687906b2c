//! Why a calculation gave no answer.

use crate::ParseError;
use crate::errors::messages;

/// Why a calculation gave no answer. The [`Cache`](super::Cache) stays usable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// One of the [`Limits`](crate::Limits) was reached.
    Stopped,
    /// The calculation needs more memory than the cache may take, or than the system gives.
    OutOfMemory,
    /// A value would be nested deeper than [`Value::MAX_NESTING`](super::Value::MAX_NESTING), or a
    /// line of play is too long to follow.
    TooDeep,
    /// A [`Number`](super::Number) is out of range, or there are 2³¹ ups or a nimber of 2¹⁶.
    Overflow,
    /// The denominator of a fraction is not a power of two.
    NotDyadic,
    /// The game has no atomic weight: it is not all-small, and plays like no game that is.
    NotAllSmall,
    /// A game cannot be cooled by less than 0.
    NegativeCooling,
    /// A text is not a value.
    Parse(ParseError),
    /// The unit of a Norton product must be greater than 0.
    NotPositive,
    /// The proof of a value is past the limits of a certificate.
    TooLarge,
}

messages! {
    Error {
        Self::Stopped =>
            "the calculation was stopped by its limit of nodes or time, or by a signal";
        Self::OutOfMemory =>
            "the calculation needs more memory than its limit allows or the system gives";
        Self::TooDeep => "the value is nested too deeply, or the play is too long";
        Self::Overflow => "a number is too large or too fine to hold exactly";
        Self::NotDyadic => "a denominator must be a power of two";
        Self::NotAllSmall =>
            "the game is not all-small, nor like any that is, so it has no atomic weight";
        Self::NegativeCooling => "a game cannot be cooled by a negative number";
        Self::Parse(cause) => "{cause}";
        Self::NotPositive => "the unit of a Norton product must be positive";
        Self::TooLarge => "the value or its proof is too large for a certificate";
    }
    from Parse(ParseError)
}
