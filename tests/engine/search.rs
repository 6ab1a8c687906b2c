//! The search against plain minimax and brute force.

use std::cell::Cell;
use std::time::Duration;

use konane::{AnyBoard, Board, Evaluation, Game, Limits, Position, Report, Score, Search, Table};
use proptest::prelude::*;
use proptest::sample::select;

use crate::samples::{after, all_sizes, board, cases, effort, played, positions};
use crate::samples::{random_game, random_mover, sizes, start};
use crate::specification::{self, WIN};
use konane_tests::brute_force::stones;
use konane_tests::naive::Naive;

fn search(bytes: usize) -> Search<'static> {
    Search::new(Table::new(bytes).unwrap())
}

fn exhaustive(bytes: usize, evaluation: Evaluation) -> Search<'static> {
    let mut search = search(bytes);
    search.set_selective(false);
    search.set_evaluation(evaluation);
    search
}

fn table_sizes() -> impl Strategy<Value = usize> {
    select(&[0, 8, 130, 200, 1000, 5000, 1 << 18][..])
}

/// Positions that brute force can finish.
fn endings() -> impl Strategy<Value = AnyBoard> {
    let late = (select(&[(8, 8), (6, 6), (7, 5), (13, 5), (20, 2)][..]), any::<u64>(), 2..12usize);
    let late = late.prop_map(|((width, height), seed, left)| {
        let game = Vec::from_iter(random_game(start(width, height), seed));
        let small = |position: &&AnyBoard| (1..40).all(|depth| position.perft(depth) < 2000);
        game.iter().rev().take(left).take_while(small).last().unwrap().clone()
    });
    prop_oneof![positions(sizes(4)), played((5, 3)), late]
}

/// A position's score, as the score of the move that led to it.
fn before(score: Score) -> Score {
    match score {
        Score::Win { plies } => Score::Loss { plies: plies + 1 },
        Score::Loss { plies } => Score::Win { plies: plies + 1 },
        Score::Estimate(estimate) => Score::Estimate(-estimate),
    }
}

/// The score by mobility, from the daily game's specification.
fn specified(position: &AnyBoard, depth: u8) -> Score {
    match specification::value(&Naive::new(position), 0, depth.into()) {
        value @ 626.. => Score::Win { plies: (WIN - value) as u16 },
        value @ ..-625 => Score::Loss { plies: (WIN + value) as u16 },
        value => Score::Estimate(32 * value as i16),
    }
}

fn minimax(position: &AnyBoard, depth: u8, evaluation: Evaluation) -> Score {
    let score = |legal| before(minimax(&after(position, legal), depth - 1, evaluation));
    let best = position.moves().take_while(|_| depth > 0).map(score).max();
    best.unwrap_or_else(|| evaluation.score(position))
}

fn truth(position: &impl Position) -> Score {
    let plies = Naive::new(position).plies_left();
    if plies % 2 == 1 { Score::Win { plies } } else { Score::Loss { plies } }
}

/// A proved score names the true winner, and never promises a quicker end than can be forced.
fn is_sound(claimed: Score, truth: Score) -> bool {
    match (claimed, truth) {
        (Score::Win { plies }, Score::Win { plies: least })
        | (Score::Loss { plies }, Score::Loss { plies: least }) => plies >= least,
        _ => !claimed.is_proved(),
    }
}

/// The plies are the true ones, unless the report calls them a bound.
fn is_honest(report: &Report, truth: Score) -> bool {
    match report.score() {
        score if report.is_bound() => score.is_proved() && is_sound(score, truth),
        score => !score.is_proved() || score == truth,
    }
}

fn check_analysis(position: &AnyBoard, nodes: u64, depth: u8) {
    for is_selective in [true, false] {
        let (mut search, all) = (search(1 << 16), Limits::new());
        search.set_selective(is_selective);
        // Each with the longest result whose length it must find.
        for (limits, reach) in [(all.nodes(nodes), 0), (all.depth(depth), depth), (all, 64)] {
            let reports = search.analyse(position, limits);
            assert_eq!(reports.len(), position.moves().len());
            assert!(position.moves().all(|legal| reports.iter().any(|r| r.best() == legal)));
            assert!(reports.is_sorted_by(|a, b| a.score() >= b.score()));
            for report in reports {
                let truth = before(truth(&after(position, report.best())));
                assert!(has_a_legal_line(position, &report));
                assert!(is_honest(&report, truth), "{report:?} for {truth}");
                let (Score::Win { plies } | Score::Loss { plies }) = truth else { unreachable!() };
                // A selective search may cut the end off. Then it has an estimate, or a proof that
                // counts no plies but the stones.
                let is_unseen = match report.score() {
                    Score::Win { plies } | Score::Loss { plies } => {
                        u32::from(plies) + 2 >= stones(position)
                    }
                    Score::Estimate(_) => true,
                };
                let is_excused = plies > reach.into() || is_selective && reach < 64 && is_unseen;
                assert!(report.score() == truth || is_excused, "{report:?} for {truth}");
            }
        }
    }
}

fn has_a_legal_line(position: &impl Position, report: &Report) -> bool {
    let mut position = position.clone();
    report.line()[0] == report.best() && report.line().iter().all(|&m| position.play(m).is_ok())
}

#[test]
fn a_loss_is_not_claimed_before_every_move_has_been_tried() {
    let position =
        board("xoxox..o/.x....../x....o../.x.x..../xo....xo/o...o.../.......o/o.....o. b");
    let truth = truth(&position);
    for (nodes, selective) in (0..300).flat_map(|nodes| [(nodes, false), (nodes, true)]) {
        let mut search = search(1 << 14);
        search.set_selective(selective);
        for _ in 0..2 {
            let found = search.run(&position, Limits::new().nodes(nodes)).unwrap();
            assert!(is_sound(found.score(), truth), "{nodes} nodes: {}", found.score());
        }
    }
}

#[test]
fn a_result_within_the_depth_has_its_true_length() {
    let won = board("xoxoxo/oxoxo./x.xox./o...ox/x...x./oxo... w");
    let found = search(1 << 20).run(&won, Limits::new().depth(5)).unwrap();
    assert_eq!((found.score(), found.is_bound()), (Score::Win { plies: 5 }, false));

    let position = board("...ox/o..x./x.xox/oxo.o/xox.x w");
    let reports = search(1 << 20).analyse(&position, Limits::new().depth(8));
    assert!(reports.iter().any(|report| report.score() == Score::Loss { plies: 8 }));
    for report in reports {
        assert!(is_honest(&report, before(truth(&after(&position, report.best())))), "{report:?}");
    }
}

#[test]
fn each_depth_is_reported_once_and_a_cleared_search_repeats_itself() {
    let position = random_game(Board::<8>::start(), 3).nth(8).unwrap();
    let (mut search, mut reports) = (search(1 << 16), Vec::new());
    let last = search.run_with(&position, Limits::new().depth(7), |r| reports.push(r.clone()));
    assert!(reports.iter().map(Report::depth).eq(1..=7));
    assert!(reports.is_sorted_by_key(Report::nodes));
    assert_eq!(last.as_ref(), reports.last());

    search.clear();
    assert_eq!(search.run(&position, Limits::new().depth(7)), last);
    let mut memory = vec![!0; 1 << 13];
    assert_eq!(Search::new(Table::lend(&mut memory)).run(&position, Limits::new().depth(7)), last);
}

#[test]
fn a_table_serves_any_mix_of_boards_for_any_number_of_searches() {
    let texts = ["xo.o/o.ox/x.xo/ox.. b", "xo.o/o#ox/x.xo/ox.. b", "xo.o/oxxo/x.xo/ox.. b"];
    let mut kept = exhaustive(2000, Evaluation::Mobility);
    let mixed = (0..30).map(|round| texts[round % 3]);
    for text in
        mixed.chain((0..1100).map(|round| [texts[0], "xo.o./o.ox./x.xo./ox... b"][round % 2]))
    {
        let (position, limits) = (board(text), Limits::new().depth(4));
        let score = kept.run(&position, limits).unwrap().score();
        assert_eq!(score, minimax(&position, 4, Evaluation::Mobility), "{text}");
    }
}

#[test]
fn the_largest_board_is_searched_to_the_greatest_depth_within_a_small_stack() {
    // A player has one move at a time, for longer than a search can see.
    let (black, white) = (format!(".{}", "ox".repeat(127)), format!(".{}", "xo".repeat(127)));
    let blocked = format!("/{}", "#".repeat(255));
    let position = board(&format!("{black}{blocked}/{white}{} b", blocked.repeat(13)));
    let run = move || {
        let found = search(1 << 16).run(&position, Limits::new().nodes(20_000)).unwrap();
        assert!(has_a_legal_line(&position, &found));
        assert_eq!(found.depth(), 64);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn analysis_proves_a_win_that_a_selective_search_cuts_off() {
    check_analysis(&board("xo.ox/..oxo/x.xox b"), 169, 5);
}

proptest! {
    #![proptest_config(cases(effort(60, 2000)))]

    #[test]
    fn an_exhaustive_search_equals_plain_minimax_at_any_table_size(
        mut position in positions(prop_oneof![4 => sizes(6), 1 => (9..24usize, 1..4usize)]),
        evaluation in select(&[Evaluation::Mobility, Evaluation::Trained][..]),
        bytes in table_sizes(),
        depths in prop::array::uniform3(1..=5u8),
    ) {
        // One search throughout, so that the table holds entries from other plies and depths.
        let mut search = exhaustive(bytes, evaluation);
        for depth in depths {
            let depth = if position.count_moves() > 7 { depth.min(3) } else { depth };
            let Some(found) = search.run(&position, Limits::new().depth(depth)) else { break };
            if evaluation == Evaluation::Mobility {
                prop_assert_eq!(found.score(), specified(&position, depth));
            }
            position = after(&position, found.best());
            prop_assert_eq!(found.score(), before(minimax(&position, depth - 1, evaluation)));
        }
    }

    #[test]
    fn a_search_counts_mobility_as_specified_on_any_board(position in positions(all_sizes())) {
        let found = exhaustive(0, Evaluation::Mobility).run(&position, Limits::new().depth(1));
        let score = found.map_or(Score::Loss { plies: 0 }, |found| found.score());
        prop_assert_eq!(score, specified(&position, 1));
    }

    #[test]
    fn an_exhaustive_search_finds_the_best_by_the_trained_evaluation(
        position in played((6, 5)),
        bytes in table_sizes(),
        depth in 1..=4u8,
    ) {
        let found = exhaustive(bytes, Evaluation::Trained).run(&position, Limits::new().depth(depth));
        let score = found.map_or(Score::Loss { plies: 0 }, |found| found.score());
        prop_assert_eq!(score, minimax(&position, depth, Evaluation::Trained));
    }

    #[test]
    fn a_proved_score_agrees_with_brute_force(
        position in endings(),
        bytes in table_sizes(),
        threads in select(&[1, 1, 2, 3][..]),
    ) {
        let (mut search, truth, mut reports) = (search(bytes), truth(&position), Vec::new());
        search.set_threads(threads);
        let last = search.run_with(&position, Limits::new(), |report| reports.push(report.clone()));
        let Some(last) = last else { return Ok(()) };
        prop_assert_eq!((last.score(), last.is_bound()), (truth, false));
        for report in reports.iter().chain([&last]) {
            prop_assert!(is_honest(report, truth), "{:?} for {}", report, truth);
            prop_assert!(has_a_legal_line(&position, report));
        }
        prop_assert_eq!(truth, before(self::truth(&after(&position, last.best()))));
    }

    #[test]
    fn the_search_hurries_a_win_and_delays_a_loss(mut position in endings(), selective: bool) {
        let mut search = search(1 << 16);
        search.set_selective(selective);
        while let Some(found) = search.run(&position, Limits::new()) {
            prop_assert_eq!(found.score(), truth(&position), "{}", position);
            position = after(&position, found.best());
            prop_assert_eq!(found.score(), before(truth(&position)));
        }
    }

    #[test]
    fn a_search_stopped_at_any_moment_gives_a_legal_move(
        position in positions(all_sizes()),
        nodes in prop_oneof![0..20u64, 0..3000u64],
        calls in 0..3u32,
        threads in 1..=2usize,
    ) {
        let left = Cell::new(calls);
        let signal = || left.replace(left.get().saturating_sub(1)) == 0;
        let mut search = search(1 << 14);
        search.set_threads(threads);
        for limits in [
            Limits::new().nodes(nodes),
            Limits::new().stop_when(&signal),
            Limits::new().depth(0),
            Limits::new().time(Duration::ZERO),
            Limits::new().clock(Duration::ZERO, Duration::ZERO),
        ] {
            let found = search.run(&position, limits);
            prop_assert_eq!(found.is_none(), position.winner().is_some());
            prop_assert!(found.is_none_or(|found| has_a_legal_line(&position, &found)));
        }
    }

    #[test]
    fn a_stopped_search_proves_nothing_false(position in endings(), nodes in 0..300u64) {
        let (mut search, truth) = (search(1 << 14), truth(&position));
        for limits in [Limits::new().nodes(nodes), Limits::new().nodes(nodes), Limits::new()] {
            let found = search.run(&position, limits);
            prop_assert!(found.is_none_or(|found| is_honest(&found, truth)));
        }
    }

    #[test]
    fn analysis_scores_every_move_and_puts_the_best_first(position in endings(), nodes in 0..500u64, depth in 1..9u8) {
        check_analysis(&position, nodes, depth);
    }

    #[test]
    fn a_review_names_just_the_moves_that_threw_a_win_away(start in endings(), seed: u64) {
        let (mut game, mut mover, mut expected) = (Game::new(start), random_mover(seed), Vec::new());
        while let Some(next) = mover(game.position()) {
            let (player, was_won) = (game.position().turn(), Naive::new(game.position()).mover_wins());
            game.play(next).unwrap();
            let thrown = was_won && Naive::new(game.position()).mover_wins();
            expected.push((game.moves().len() as u32, player, next, thrown));
        }
        let review = search(1 << 16).review(&game, Limits::new());
        let found = review.iter().map(|r| (r.ply(), r.player(), r.played().best(), r.is_blunder()));
        prop_assert_eq!(Vec::from_iter(found), expected);
    }
}
