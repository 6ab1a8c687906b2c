//! The values with a name of their own: a number plus ups plus a nimber ("number-up-star").

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Neg;

use super::number::Cut;
use super::side::Side;
use super::{Error, Number};

/// `number + ups·^ + *nimber`. The derived order is the one in which options are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NumberUpStar {
    pub number: Number,
    /// Negative for downs, and never `i32::MIN`.
    pub ups: i32,
    pub nimber: u16,
}

impl NumberUpStar {
    pub const ZERO: Self = Self { number: Number::ZERO, ups: 0, nimber: 0 };
    pub const STAR: Self = Self { nimber: 1, ..Self::ZERO };

    pub fn as_number(self) -> Option<Number> {
        (self.ups == 0 && self.nimber == 0).then_some(self.number)
    }

    pub fn plus(self, other: Self) -> Result<Self, Error> {
        let ups = self.ups.checked_add(other.ups).filter(|&ups| ups != i32::MIN);
        Ok(Self {
            number: self.number.plus(other.number)?,
            ups: ups.ok_or(Error::Overflow)?,
            nimber: self.nimber ^ other.nimber,
        })
    }

    /// Whether `self ≤ other` as games.
    pub fn at_most(self, other: Self) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        match i64::from(other.ups) - i64::from(self.ups) {
            ..0 => false,
            0 => self.nimber == other.nimber,
            1 => self.nimber ^ other.nimber != 1,
            2.. => true,
        }
    }

    pub fn lower_cut(self) -> Cut {
        let at = Cut::at(self.number);
        if Self::from(self.number).at_most(self) { at } else { at.next_down() }
    }

    pub fn upper_cut(self) -> Cut {
        -(-self).lower_cut()
    }

    /// Left's options in canonical form, in written order.
    pub fn left_options(self) -> Vec<Self> {
        let base = Self::from(self.number);
        match (self.ups, self.nimber) {
            (0, 0) => self.number.left_option().map(Self::from).into_iter().collect(),
            (0, heap) => (0..heap).map(|nimber| Self { nimber, ..base }).collect(),
            (1, 1) => vec![base, Self { nimber: 1, ..base }],
            (1.., _) | (-1, 1) => vec![base],
            (ups, nimber) => vec![Self { ups: ups + 1, nimber: nimber ^ 1, ..base }],
        }
    }

    /// Right's options in canonical form, in written order.
    pub fn right_options(self) -> Vec<Self> {
        (-self).left_options().into_iter().map(Neg::neg).collect()
    }

    /// A side's options if it is played as the sum of its terms: in the number, in an up or a down, and in
    /// the nimber. That is the form in a certificate, since it is the easiest to trust.
    pub fn moves_in_terms(self, side: Side) -> impl Iterator<Item = Self> {
        let seen = move |name: Self| if side == Side::Left { name } else { -name };
        let own @ Self { number, ups, nimber } = seen(self);
        let in_number = number.left_option().map(|number| Self { number, ..own });
        let in_ups = Self { ups: ups - ups.signum(), nimber: nimber ^ u16::from(ups < 0), ..own };
        let in_nimber = (0..nimber).map(move |nimber| Self { nimber, ..own });
        in_number.into_iter().chain((ups != 0).then_some(in_ups)).chain(in_nimber).map(seen)
    }

    /// The name of the canonical form `{left|right}`, if it has one. It is not a number.
    pub fn with_options(left: &[Self], right: &[Self]) -> Result<Option<Self>, Error> {
        let (Some(&first_left), Some(&first_right)) = (left.first(), right.first()) else {
            return Ok(None);
        };
        let base = Self::from(first_left.number);
        let guess = match (left.len(), right.len()) {
            (2, 1) => Self { ups: 1, nimber: 1, ..base },
            (1, 2) => Self { ups: -1, nimber: 1, ..base },
            (heap, _) if left == right => {
                Self { nimber: heap.try_into().map_err(|_| Error::Overflow)?, ..base }
            }
            _ if first_left == base => first_right.plus(Self { ups: 1, ..Self::STAR })?,
            _ => first_left.plus(Self { ups: -1, ..Self::STAR })?,
        };
        Ok((guess.left_options() == left && guess.right_options() == right).then_some(guess))
    }

    pub fn birthday(self) -> u64 {
        let (ups, nimber) = (u64::from(self.ups.unsigned_abs()), u64::from(self.nimber));
        // Each move takes off an up and adds a star, down to a nimber or to `^* = {0, *|0}`.
        let heap = nimber ^ (ups % 2);
        let infinitesimal = if ups == 0 { heap } else { ups + heap.max(1) };
        self.number.birthday() + infinitesimal
    }
}

impl From<Number> for NumberUpStar {
    fn from(number: Number) -> Self {
        Self { number, ..Self::ZERO }
    }
}

impl Neg for NumberUpStar {
    type Output = Self;

    fn neg(self) -> Self {
        Self { number: -self.number, ups: -self.ups, nimber: self.nimber }
    }
}
