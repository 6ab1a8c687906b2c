//! Atomic weights and companions.

use alloc::vec::Vec;

use super::algebra::Algebra;
use super::number_up_star::NumberUpStar;
use super::side::Side;
use super::store::{Id, Operation};
use super::value::Part;
use super::{Error, Number, Value};

/// More ups than any infinitesimal at hand can make up for.
const COUNTLESS: i32 = 1 << 30;

impl Algebra<'_> {
    /// Beside infinitesimals, a positive number only ever wins the game for Left, as countless ups
    /// would. With those in its place the game is all-small. If they leave no trace in its weight,
    /// that is the game's, and otherwise it has none.
    pub fn atomic_weight(&mut self, value: &Value) -> Result<Id, Error> {
        // A star is remote if it is no position of the game. `^*2` has the option `*3`.
        let largest = value.names().map(|name| name.nimber | 1).max().unwrap_or(1);
        let nimber = largest.checked_add(1).ok_or(Error::Overflow)?;
        let remote = self.store.named(NumberUpStar { nimber, ..NumberUpStar::ZERO })?;
        if value.is_all_small() {
            let game = self.import(value)?;
            return self.weigh(game, remote);
        }
        if value.left_stop() != Number::ZERO || value.right_stop() != Number::ZERO {
            return Err(Error::NotAllSmall);
        }
        let game = self.with_ups_for_numbers(value)?;
        let weight = self.weigh(game, remote)?;
        let is_small = self.export(weight).birthday() < COUNTLESS as u64 / 2;
        is_small.then_some(weight).ok_or(Error::NotAllSmall)
    }

    fn with_ups_for_numbers(&mut self, value: &Value) -> Result<Id, Error> {
        let mut games: Vec<Id> = Vec::new();
        for part in value.parts() {
            let of = |options: &[usize]| options.iter().map(|&part| games[part]).collect();
            games.push(match part {
                Part::Braces([left, right]) => self.game(&[of(left), of(right)])?,
                Part::Named(name) if name.number != Number::ZERO => {
                    let ups = if name.number > Number::ZERO { COUNTLESS } else { -COUNTLESS };
                    self.store.named(NumberUpStar { ups, ..NumberUpStar::ZERO })?
                }
                Part::Named(name) if name.ups.abs() < COUNTLESS / 8 => self.store.named(*name)?,
                Part::Named(_) => return Err(Error::Overflow),
            });
        }
        Ok(games[value.root()])
    }

    /// The atomic weight calculus: `{wᴸ − 2 | wᴿ + 2}`, unless that is an integer.
    fn weigh(&mut self, game: Id, remote_star: Id) -> Result<Id, Error> {
        if let Some(name) = self.store.node(game).name {
            return self.store.named(Number::from(name.ups));
        }
        self.remembered(Operation::AtomicWeight(game), |algebra| {
            let gain = algebra.store.named(Number::from(-2))?;
            let options = algebra.map_options(game, |algebra, side, option| {
                let weight = algebra.weigh(option, remote_star)?;
                algebra.favour(side, weight, gain)
            })?;
            let weight = algebra.game(&options)?;
            if !algebra.store.is_integer(weight) {
                return Ok(weight);
            }
            // Of the integers that fit, the side that beats a remote star takes its favourite.
            let integer = match algebra.inner_cuts(&options) {
                (_, Some(high)) if algebra.at_most(remote_star, game)? => high.integer_below(),
                (Some(low), _) if algebra.at_most(game, remote_star)? => -(-low).integer_below(),
                _ => Number::ZERO,
            };
            algebra.store.named(integer)
        })
    }

    pub fn companion(&mut self, game: Id) -> Result<Id, Error> {
        if let Some(name) = self.store.node(game).name {
            let gains_a_star = name.number == Number::ZERO && name.nimber < 2;
            let nimber = name.nimber ^ u16::from(gains_a_star);
            return self.store.named(NumberUpStar { nimber, ..name });
        }
        self.remembered(Operation::Companion(game), |algebra| {
            let zero = algebra.store.named(Number::ZERO)?;
            let mut options =
                algebra.map_options(game, |algebra, _, option| algebra.companion(option))?;
            for side in Side::BOTH {
                if algebra.as_good(side, game, zero)? {
                    options[side as usize].push(zero);
                }
            }
            algebra.game(&options)
        })
    }
}
