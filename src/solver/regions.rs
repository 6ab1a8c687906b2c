//! Solves a position by adding up the values of its regions. Searching it whole would cost about
//! the product of their costs.

use super::Finding;
use crate::engine::prover::difficulty_of;
use crate::limits::Meter;
use crate::rules::{AnyBoard, Phase, Player, Position};
use crate::values::{Cache, Calculator, Error, Outcome};

/// A value costs far more than a proof, and if it takes more nodes than this, it is given up.
const MOST_NODES: u64 = 1_900_000;

/// `futile` keeps the most nodes that have proved too few, so that they aren't spent again.
pub fn solve(
    position: &AnyBoard,
    bytes: usize,
    futile: &mut u64,
    meter: &mut Meter<'_>,
) -> Finding {
    // Half of the nodes are left for the proof search.
    let limits = meter.rest(2 * MOST_NODES);
    let nodes = limits.nodes.unwrap_or(0) / 2;
    if position.phase() != Phase::Jumps || nodes <= *futile {
        return Finding::Unknown;
    }
    let mut cache = Cache::with_memory(bytes);
    let mut calculator = cache.calculator(limits.nodes(nodes));
    let found = by_values(position, &mut calculator).unwrap_or(Finding::Unknown);
    if calculator.nodes() >= nodes {
        *futile = nodes;
    }
    meter.count(calculator.nodes());
    found
}

fn by_values(position: &AnyBoard, calculator: &mut Calculator<'_>) -> Result<Finding, Error> {
    // If one region has two thirds of the difficulty, its value costs more than the whole proof.
    let hardest = calculator.region_boards(position)?.iter().map(difficulty_of).max();
    if 3 * hardest.unwrap_or(0) > 2 * difficulty_of(position) {
        return Ok(Finding::Unknown);
    }
    finding(position, calculator)
}

fn finding(position: &AnyBoard, calculator: &mut Calculator<'_>) -> Result<Finding, Error> {
    let mut mover_wins = |position: &AnyBoard| -> Result<bool, Error> {
        Ok(match calculator.value(position)?.outcome() {
            Outcome::Left => position.turn() == Player::Black,
            Outcome::Right => position.turn() == Player::White,
            Outcome::First => true,
            Outcome::Second => false,
        })
    };
    if !mover_wins(position)? {
        return Ok(Finding::Loss);
    }
    for jump in position.moves() {
        if !mover_wins(&position.after_unchecked(jump))? {
            return Ok(Finding::Win(jump));
        }
    }
    // A win with no winning move would be a fault in the values, and must never pass as a proof.
    debug_assert!(false, "{position} is won, but by no move");
    Ok(Finding::Unknown)
}

#[cfg(test)]
mod tests {
    use hashbrown::HashMap;

    use super::*;
    use crate::limits::Limits;
    use crate::rules::zobrist::split_mix;
    use crate::rules::{Content, Size};

    fn brute_force_wins(position: &AnyBoard, known: &mut HashMap<AnyBoard, bool>) -> bool {
        if let Some(&wins) = known.get(position) {
            return wins;
        }
        let wins =
            position.moves().any(|jump| !brute_force_wins(&position.after_unchecked(jump), known));
        known.insert(position.clone(), wins);
        wins
    }

    /// Islands of stones, with gaps that are sometimes too narrow to keep them apart.
    fn islands(seed: u64) -> AnyBoard {
        let (width, height, pitch) =
            [(15, 3, 6), (11, 4, 4), (20, 4, 8), (7, 7, 5)][seed as usize % 4];
        let mut position = AnyBoard::start(Size::new(width, height).unwrap());
        for (number, cell) in (0..).zip(position.size().cells()) {
            let content = match split_mix(seed << 16 | number) % 16 {
                _ if cell.column() % pitch > 2 => Content::Empty,
                0..6 => Content::Empty,
                6 if seed.is_multiple_of(3) => Content::Stone(Player::White),
                7 if seed.is_multiple_of(5) => Content::Blocked,
                _ => continue,
            };
            position.set(cell, content).unwrap();
        }
        position.set_turn(if seed % 8 < 4 { Player::Black } else { Player::White });
        position
    }

    #[test]
    fn what_the_values_of_regions_prove_is_what_brute_force_finds() {
        let (mut wins, mut losses) = (0, 0);
        for position in (0..400).map(islands) {
            let known = &mut HashMap::new();
            match solve(&position, 16 << 20, &mut 0, &mut Meter::new(Limits::new())) {
                Finding::Win(jump) => {
                    assert_eq!(position.check(jump), Ok(()));
                    assert!(
                        !brute_force_wins(&position.after_unchecked(jump), known),
                        "{position}: {jump}"
                    );
                    wins += 1;
                }
                Finding::Loss => {
                    assert!(!brute_force_wins(&position, known), "{position}");
                    losses += 1;
                }
                Finding::Unknown => {}
            }
        }
        assert!(wins >= 50 && losses >= 50, "only {wins} wins and {losses} losses were tried");
    }

    #[test]
    fn values_that_run_out_of_nodes_or_memory_prove_nothing_false() {
        for (seed, position) in (0..200).map(|seed| (seed, islands(seed))) {
            let wins = brute_force_wins(&position, &mut HashMap::new());
            let (bytes, nodes) = (1 << (10 + seed % 12), 2 << (seed % 11));
            let finding =
                solve(&position, bytes, &mut 0, &mut Meter::new(Limits::new().nodes(nodes)));
            let loser = if wins { !position.turn() } else { position.turn() };
            assert_ne!(finding.winner(position.turn()), Some(loser), "{position}");
        }
    }
}
