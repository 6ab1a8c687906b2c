//! Scores every move of a position, or reviews a game.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::task::Poll;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, value_parser};
use konane::{Game, Limits, Player, Position, Reason, Record, Remark, Report, Score, Search};
use serde_json::{Value, json};

use crate::{commentary, common};

/// Prints every move of a position with its score, win chance and line. For a game, it first
/// prints a review that names the move that lost it, and why.
///
/// The limits apply to each position. With none, the whole takes a few seconds.
#[derive(Parser)]
#[command(name = "analyse")]
pub struct Arguments {
    /// A position such as 'xoxo/o..x/xoxo/oxox b', WIDTHxHEIGHT for a full board, a file with a
    /// position or a record, or - for standard input
    #[arg(value_name = "POSITION|FILE")]
    subject: String,
    #[command(flatten)]
    game: common::WhichGame,
    /// Look this many plies ahead
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u8).range(1..))]
    depth: Option<u8>,
    /// Look at about this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Think for this long
    #[arg(long, value_name = "N", value_parser = common::seconds)]
    seconds: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn limits_or<'a>(&self, default: Limits<'a>) -> Limits<'a> {
        let Self { depth, nodes, seconds, .. } = *self;
        if (depth, nodes, seconds) == (None, None, None) {
            return default;
        }
        let limits = depth.map_or(Limits::new(), |depth| Limits::new().depth(depth));
        let limits = nodes.map_or(limits, |nodes| limits.nodes(nodes));
        seconds.map_or(limits, |seconds| limits.time(seconds))
    }
}

pub fn main(arguments: Arguments) -> ExitCode {
    common::finish(run(&arguments))
}

fn run(arguments: &Arguments) -> Result<()> {
    let record = read(&arguments.subject, arguments.game)?;
    let (game, winner) = (record.game(), record.winner());
    let (position, mut out) = (game.position(), io::stdout());
    let mut search = Search::default();
    let nodes = 10_000_000 / position.size().area().div_ceil(64) as u64;
    let reports = search.analyse(position, arguments.limits_or(Limits::new().nodes(nodes)));
    let remarks = match game.moves() {
        [] => Vec::new(),
        _ => review(&mut search, &record, arguments.limits_or(Limits::new())),
    };

    if arguments.json {
        let analysis = json!({
            "position": position.to_string(),
            "winner": winner.map(|winner| winner.to_string()),
            "moves": reports.iter().map(report_json).collect::<Value>(),
            "review": remarks.iter().map(remark_json).collect::<Value>(),
            "decisive": commentary::decisive(&remarks).map(Remark::ply),
            "accuracy": {
                "black": Remark::accuracy(&remarks, Player::Black),
                "white": Remark::accuracy(&remarks, Player::White),
            },
        });
        return Ok(writeln!(out, "{analysis}")?);
    }
    if !remarks.is_empty() {
        writeln!(out, "{}\n", commentary::review(&remarks, winner))?;
    }
    writeln!(out, "{}", commentary::diagram(position))?;
    if !reports.is_empty() {
        writeln!(out, "\nmove                   score  chance  depth  line")?;
    }
    for report in &reports {
        let (best, score, depth) = (report.best(), report.score(), report.depth());
        let (percent, line) = (score.win_percent(), commentary::list(report.line().to_vec()));
        writeln!(
            out,
            "{best:<9} {:>18} {percent:>5} % {depth:>6}  {line}",
            commentary::outlook(report)
        )?;
    }
    Ok(())
}

fn review(search: &mut Search<'_>, record: &Record, limits: Limits<'_>) -> Vec<Remark> {
    let (mut progress, mut shown) = (common::Progress::new(), 0);
    loop {
        if let Poll::Ready(remarks) = record.step_review(search, limits) {
            return remarks;
        }
        if std::mem::replace(&mut shown, search.review_percent()) != shown {
            progress.show(format!("reviewed {shown} %"));
        }
    }
}

fn read(subject: &str, game: common::WhichGame) -> Result<Record> {
    if subject == "-" || Path::new(subject).exists() {
        return game.load(Path::new(subject));
    }
    let position = common::position(subject).context("it is neither a file nor a position")?;
    Ok(Record::new(Game::new(position)))
}

fn report_json(report: &Report) -> Value {
    let score = match report.score() {
        Score::Win { plies } => json!({ "win": plies }),
        Score::Estimate(estimate) => json!({ "estimate": estimate }),
        Score::Loss { plies } => json!({ "loss": plies }),
    };
    json!({
        "move": report.best().to_string(),
        "score": score,
        "bound": report.is_bound(),
        "chance": report.score().win_percent(),
        "depth": report.depth(),
        "line": report.line().iter().map(ToString::to_string).collect::<Value>(),
    })
}

fn remark_json(remark: &Remark) -> Value {
    json!({
        "ply": remark.ply(),
        "player": remark.player().to_string(),
        "played": report_json(remark.played()),
        "better": remark.better().map(report_json),
        "blunder": remark.is_blunder(),
        "grade": remark.grade().map(|grade| grade.to_string()),
        "lost": remark.was_lost(),
        "proved": remark.is_proved(),
        "reasons": remark.reasons().iter().map(reason_json).collect::<Value>(),
    })
}

fn reason_json(reason: &Reason) -> Value {
    let reply = match *reason {
        Reason::Punished { reply, .. } | Reason::Allows { reply, .. } => Some(reply),
        _ => None,
    };
    let reserve = match *reason {
        Reason::Spends { jump, spare, .. }
        | Reason::Spoils { jump, spare, .. }
        | Reason::Gains { jump, spare, .. }
        | Reason::Concedes { jump, spare, .. }
        | Reason::Allows { jump, spare, .. }
        | Reason::Leads { jump, spare, .. } => Some((jump, spare)),
        _ => None,
    };
    let line = match reason {
        Reason::Leads { line, .. } => Some(line.iter().map(ToString::to_string).collect::<Value>()),
        _ => None,
    };
    json!({
        "kind": reason.kind(),
        "line": line,
        "text": reason.to_string(),
        "reply": reply.map(|reply| reply.to_string()),
        "jump": reserve.map(|(jump, _)| jump.to_string()),
        "spare": reserve.map(|(_, spare)| spare),
    })
}
