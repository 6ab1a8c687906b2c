//! A whole game against the computer: the place to start a game of your own.

use konane::{Board, Game, Move, Opponent, Player, Position};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Board::<6>::start());
    let mut computer = Opponent::easy(7);
    while game.winner().is_none() {
        let moves: Vec<Move> = game.position().moves().collect();
        println!("{:#}: {moves:?}", game.position());
        let Some(line) = std::io::stdin().lines().next() else { return Ok(()) };
        match line?.trim().parse().map(|offered| game.play(offered)) {
            Err(unreadable) => println!("{unreadable}"),
            Ok(Err(illegal)) => println!("{illegal}"),
            Ok(Ok(())) => {
                let Some(reply) = computer.choose(game.position()) else { break };
                game.play(reply)?;
                println!("White plays {reply}");
            }
        }
    }
    println!("Game over. You score {}", game.score(Player::Black).unwrap_or(0));
    Ok(())
}
