//! A fact that tells a better move from a worse one.

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use crate::rules::{Move, Player};

/// A fact that tells a better move from a worse one. It prints as a sentence, and a game may put it in
/// its own words.
///
/// A jump is *in reserve* if the other player can never spoil it, whatever jumps they make while its
/// owner waits. Its stone is then worth at least `spare` moves: that jump, and others after it. Whoever
/// has the last spare move wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line names its fields")]
pub enum Reason {
    /// The `reply` is the best answer that was found to the `worse` move.
    Punished { worse: Move, reply: Move },
    /// The `worse` move is the `better` one carried on too far.
    Overshoots { worse: Move, better: Move },
    /// The `worse` move is the `better` one stopped too soon.
    Undershoots { worse: Move, better: Move },
    /// The `worse` move uses up the stone of a `jump` in reserve, or what that would capture. The better
    /// move saves it.
    Spends { worse: Move, jump: Move, spare: u8 },
    /// After the `worse` move a `jump` is no longer in reserve. The better move keeps it so.
    Spoils { worse: Move, jump: Move, spare: u8 },
    /// The `better` move puts a `jump` in reserve, and the worse one doesn't.
    Gains { better: Move, jump: Move, spare: u8 },
    /// After the `worse` move, and not after the better one, the other player has a `jump` in reserve.
    Concedes { worse: Move, jump: Move, spare: u8 },
    /// The `worse` move lets the `reply` put a `jump` in the other player's reserve. No reply to the
    /// better move does that.
    Allows { worse: Move, reply: Move, jump: Move, spare: u8 },
    /// The `line` is the expected play from one of the two moves on, and leaves a `jump` in its `owner`'s
    /// reserve: the mover's after the better move, or the other player's after the worse one. As much of the
    /// other move's line doesn't.
    Leads { line: Vec<Move>, owner: Player, jump: Move, spare: u8 },
}

impl Reason {
    /// The variant's name in lower case, as a key to a game's own words for it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Punished { .. } => "punished",
            Self::Overshoots { .. } => "overshoots",
            Self::Undershoots { .. } => "undershoots",
            Self::Spends { .. } => "spends",
            Self::Spoils { .. } => "spoils",
            Self::Gains { .. } => "gains",
            Self::Concedes { .. } => "concedes",
            Self::Allows { .. } => "allows",
            Self::Leads { .. } => "leads",
        }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let spare = match *self {
            Self::Punished { worse, reply } => return write!(f, "{worse} is punished by {reply}."),
            Self::Overshoots { worse, better } => {
                return write!(f, "{worse} jumps too far: {better} stops short.");
            }
            Self::Undershoots { worse, better } => {
                return write!(f, "{worse} stops too soon: {better} jumps on.");
            }
            Self::Spends { worse, jump, spare } => {
                match jump == worse {
                    true => write!(f, "{worse} spends a jump in reserve")?,
                    false => write!(f, "{worse} spends {jump}, a jump in reserve")?,
                }
                spare
            }
            Self::Spoils { worse, jump, spare } => {
                write!(f, "{worse} spoils {jump}, a jump in reserve")?;
                spare
            }
            Self::Gains { better, jump, spare } => {
                write!(f, "{better} gains {jump}, a jump that nobody can spoil")?;
                spare
            }
            Self::Concedes { worse, jump, spare } => {
                write!(f, "{worse} leaves the other player {jump}, a jump that nobody can spoil")?;
                spare
            }
            Self::Allows { worse, reply, jump, spare } => {
                write!(f, "{worse} lets {reply} gain {jump}, a jump that nobody can spoil")?;
                spare
            }
            Self::Leads { ref line, owner, jump, spare } => {
                let owner = owner.name();
                line.first().map_or(Ok(()), |first| write!(f, "{first} leads "))?;
                write!(
                    f,
                    "in {} plies to {jump} for {owner}, a jump that nobody can spoil",
                    line.len()
                )?;
                spare
            }
        };
        if spare > 1 {
            write!(f, ", whose stone is worth {spare} spare moves.")
        } else {
            write!(f, ".")
        }
    }
}
