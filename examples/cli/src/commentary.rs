//! A game in words: its moves, its score and its review.

use std::time::Duration;

use konane::{Grade, Move, Player, Position, Remark, Report, Score, Tally};

/// `1 move`, `2 moves`.
pub fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Moves with a space between them.
pub fn list(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|each| each.to_string()).collect::<Vec<_>>().join(" ")
}

/// The diagram, with the end of a game on one line.
pub fn diagram(position: &impl Position) -> String {
    let diagram = format!("{position:#}");
    match (position.winner(), diagram.rsplit_once('\n')) {
        (Some(winner), Some((blocked, _))) => format!("{blocked}, so {} wins", winner.name()),
        _ => diagram,
    }
}

/// The score, and how it came about.
pub fn score(tally: Tally) -> String {
    let sum = match tally {
        Tally::Win { moves_left } => {
            let (left, bonus) = (count(moves_left, "move"), tally.score() - 100);
            format!("100 for the win + {bonus} for {left} left (5 each, up to 10)")
        }
        Tally::Loss { captures } => format!("{} captured, 2 each", count(captures, "stone")),
    };
    format!("Score {}: {sum}", tally.score())
}

/// A time on a clock, rounded up: `4:07`.
pub fn time(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A report's score: `win in 5`, `loss in at most 12` or `+120`.
pub fn outlook(report: &Report) -> String {
    match report.score() {
        Score::Win { plies } if report.is_bound() => format!("win in at most {plies}"),
        Score::Loss { plies } if report.is_bound() => format!("loss in at most {plies}"),
        score => score.to_string(),
    }
}

/// A proof as its outlook, and a guess as the chance to win.
pub fn chance(report: &Report) -> String {
    let score = report.score();
    if score.is_proved() { outlook(report) } else { format!("{} %", score.win_percent()) }
}

/// A move with its chance: `b5-d5 (62 %)`.
pub fn verdict(report: &Report) -> String {
    format!("{} ({})", report.best(), chance(report))
}

/// A hint, with its reasons.
pub fn hint(report: &Report) -> String {
    let reasons = report.reasons().iter().map(|reason| format!(" {reason}"));
    format!("Hint: {}.{}", verdict(report), String::from_iter(reasons))
}

/// The move's number as in a record: `7.` for Black, `7...` for White.
pub fn number(remark: &Remark) -> String {
    match remark.player() {
        Player::Black => format!("{}.", remark.ply() / 2 + 1),
        Player::White => format!("{}...", remark.ply().div_ceil(2)),
    }
}

/// The move that was played, with `?!` for an inaccuracy, `?` for a mistake and `??` for a blunder.
pub fn annotated(remark: &Remark) -> String {
    let mark = match remark.grade() {
        None => "",
        Some(Grade::Inaccuracy) => " ?!",
        Some(Grade::Mistake) => " ?",
        Some(Grade::Blunder) => " ??",
    };
    format!("{}{mark}", remark.played().best())
}

/// One move of a review, in sentences.
pub fn sentence(remark: &Remark) -> String {
    let (number, player, played) =
        (number(remark), remark.player().name(), verdict(remark.played()));
    let deed = match (remark.is_decisive(), remark.is_proved()) {
        (true, true) => "lost the game with",
        (true, false) => "seems to have lost the game with",
        _ if remark.is_blunder() => "threw the game away with",
        _ => "played",
    };
    let rest = match remark.better().map(verdict) {
        _ if remark.was_lost() => ", in a lost position.".into(),
        Some(better) => format!("; better was {better}."),
        None => ", as good as any.".into(),
    };
    let reasons = remark.reasons().iter().map(|reason| format!(" {reason}"));
    format!("{number} {player} {deed} {played}{rest}{}", String::from_iter(reasons))
}

/// The move that lost.
pub fn decisive(remarks: &[Remark]) -> Option<&Remark> {
    remarks.iter().find(|remark| remark.is_decisive())
}

/// What there is to say of a game in which no move lost.
pub fn no_decisive(remarks: &[Remark], winner: Option<Player>) -> String {
    let Some(loser) = winner.map(|winner| !winner) else {
        return "No move has lost the game.".into();
    };
    let mut own = remarks.iter().filter(|remark| remark.player() == loser);
    match own.clone().all(Remark::was_lost) {
        true if own.all(Remark::is_proved) => format!("{} never had a win.", loser.name()),
        true => format!("{} seems never to have had a win.", loser.name()),
        false => format!("No move of {}'s lost the game.", loser.name()),
    }
}

/// A table of every move, then the blunders and the move that lost, and each player's accuracy.
pub fn review(remarks: &[Remark], winner: Option<Player>) -> String {
    let row = |number: &str, played: &str, chance: &str, better: &str| {
        format!("{number:<6} {played:<11} {chance:>18}  {better}").trim_end().to_owned()
    };
    let mut lines = vec![row("", "move", "chance", "better")];
    for remark in remarks {
        let better = remark.better().filter(|_| !remark.was_lost()).map(verdict);
        let (chance, better) = (chance(remark.played()), better.unwrap_or_default());
        lines.push(row(&number(remark), &annotated(remark), &chance, &better));
    }
    lines.push(String::new());
    let blunders = remarks.iter().filter(|remark| remark.is_blunder() && !remark.is_decisive());
    lines.extend(blunders.map(sentence));
    lines.push(decisive(remarks).map_or_else(|| no_decisive(remarks, winner), sentence));
    for player in [Player::Black, Player::White] {
        let accuracy = Remark::accuracy(remarks, player);
        lines.extend(accuracy.map(|percent| format!("{}'s accuracy: {percent} %", player.name())));
    }
    lines.join("\n")
}
