//! Every move of a position, and the review of a game.

use konane::{AnyBoard, Limits, Player, Position, Record, Score, Search};
use pyo3::prelude::*;

use crate::board::texts;
use crate::work::{self, Budget, ENDLESS};

/// For a position of up to 64 cells that is given no limit.
const USUAL_NODES: u64 = 1_500_000;

/// The line; the estimate, or the plies to a win or less those to a loss; whether it is proved, and
/// whether it is a bound; the chance, the depth and the nodes.
pub type Report = (Vec<String>, i32, bool, bool, u8, u8, u64);
/// The ply, the player, the move and any better one, the grade, whether it is decisive, was in a lost
/// position and is proved, and each reason's kind and text.
type Remark =
    (u32, String, Report, Option<Report>, Option<String>, [bool; 3], Vec<(&'static str, String)>);
/// With Black's accuracy and White's.
pub type Review = (Vec<Remark>, [Option<u32>; 2]);

pub fn analyse(
    py: Python<'_>,
    board: &AnyBoard,
    depth: Option<u8>,
    budget: Budget,
) -> PyResult<Vec<Report>> {
    let usual = (None, Some(USUAL_NODES / board.size().area().div_ceil(64) as u64));
    let budget = if (depth, budget) == (None, ENDLESS) { usual } else { budget };
    let reports = with_search(py, depth, budget, |search, limits| search.analyse(board, limits))?;
    Ok(reports.iter().map(report).collect())
}

pub fn review(
    py: Python<'_>,
    record: &Record,
    depth: Option<u8>,
    budget: Budget,
) -> PyResult<Review> {
    let remarks = with_search(py, depth, budget, |search, limits| record.review(search, limits))?;
    let accuracy = |player| konane::Remark::accuracy(&remarks, player).map(u32::from);
    let accuracies = [Player::Black, Player::White].map(accuracy);
    Ok((remarks.iter().map(remark).collect(), accuracies))
}

fn with_search<T: Send>(
    py: Python<'_>,
    depth: Option<u8>,
    budget: Budget,
    work: impl FnOnce(&mut Search<'_>, Limits<'_>) -> T + Send,
) -> PyResult<T> {
    work::run(py, budget, |limits, _| {
        work(&mut Search::default(), depth.into_iter().fold(limits, Limits::depth))
    })
}

fn report(report: &konane::Report) -> Report {
    let score = report.score();
    let number = match score {
        Score::Win { plies } => i32::from(plies),
        Score::Estimate(estimate) => estimate.into(),
        Score::Loss { plies } => -i32::from(plies),
    };
    let (chance, depth, nodes) = (score.win_percent(), report.depth(), report.nodes());
    (texts(report.line()), number, score.is_proved(), report.is_bound(), chance, depth, nodes)
}

fn remark(remark: &konane::Remark) -> Remark {
    (
        remark.ply(),
        remark.player().to_string(),
        report(remark.played()),
        remark.better().map(report),
        remark.grade().map(|grade| grade.to_string()),
        [remark.is_decisive(), remark.was_lost(), remark.is_proved()],
        remark.reasons().iter().map(|reason| (reason.kind(), reason.to_string())).collect(),
    )
}
