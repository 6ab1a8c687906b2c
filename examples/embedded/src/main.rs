//! Plays each level and a daily game on a Cortex-M, and prints the memory that they took.
//!
//! Run it from this folder with `cargo run --release`. `docs/embedding.md` says what to install.

#![no_std]
#![no_main]

mod memory;

use konane::{Board, Daily, Date, Move, Opponent, Player, Position};
use semihosting::{print, println, process};

const SEED: u64 = 7;

#[cortex_m_rt::entry]
fn main() -> ! {
    let stacks = [
        memory::stack_used_by(|| play(Board::<6>::start(), &mut Opponent::easy(SEED))),
        memory::stack_used_by(|| play(Board::<8>::start(), &mut Opponent::medium(SEED))),
        #[cfg(feature = "hard")]
        memory::stack_used_by(|| play(Board::<8>::start(), &mut Opponent::hard(SEED))),
        memory::stack_used_by(play_daily),
    ];
    let stack = stacks.into_iter().fold(0, usize::max);
    println!("flash: {} bytes", memory::flash());
    println!("RAM: {} bytes, of which {stack} are stack", memory::statics() + stack);
    process::exit(0)
}

/// Stands in for the buttons: the person always takes the longest jump.
fn persons_move(board: &impl Position) -> Option<Move> {
    board.moves().max_by_key(|legal| legal.jumps())
}

fn play(mut board: impl Position, computer: &mut Opponent) {
    print!("{}:", computer.level());
    while let Some(chosen) = match board.turn() {
        Player::Black => persons_move(&board),
        Player::White => computer.choose(&board),
    } {
        board.play(chosen).expect("both players choose legal moves");
        print!(" {chosen}");
    }
    println!("\n{} wins", !board.turn());
}

fn play_daily() {
    // A device would read its clock, and call `Date::from_unix_time`.
    let mut daily = Daily::new(Date::new(2027, 1, 1).expect("the date exists"));
    print!("daily {}:", daily.date());
    while let Some(chosen) = persons_move(daily.position()) {
        print!(" {chosen}");
        if let Some(reply) = daily.play(chosen).expect("the person chooses legal moves") {
            print!(" {reply}");
        }
    }
    println!("\nBlack scores {}", daily.score().expect("the game is over"));
}
