"""Strengths, analysis, games, reviews and certificates."""

import pickle
from pathlib import Path

import pytest

from konane import Certificate, Game, IllegalMoveError, InputError, LimitError, Position


def test_a_strength_or_the_perfect_level_chooses_a_move() -> None:
    start = Position("7x5")
    assert start.choose(7, 1) == start.choose("7", 1) in start.moves()
    assert start.choose("perfect") in ("a1", "a5", "g1", "g5")
    for bad in (0, 21, -3, 2.5, None):
        with pytest.raises(InputError):
            start.choose(bad)


def test_analysis_gives_every_move_with_the_best_first() -> None:
    win, loss = Position("xo.o.. b").analyse()
    assert (win.move, win.score, win.chance, win.is_proved) == ("a1-e1", 1, 100, True)
    assert (loss.line, loss.score) == (("a1-c1", "d1-b1"), -2)
    reports = Position("10x10").analyse(depth=2)
    assert sorted(report.move for report in reports) == sorted(Position("10x10").moves())
    assert not any(report.is_proved for report in reports)
    with pytest.raises(InputError, match="depth"):
        Position("6x6").analyse(depth=0)


def test_a_game_is_read_played_and_saved_whole() -> None:
    game = Game.read('[Event "Makahiki"]\n[Size "6x6"]\n1. d3 d4')
    assert game.position == Position("6x6").play("d3").play("d4")
    longer = game.play(game.position.moves()[0])
    assert (len(game.moves), len(longer.moves), longer.start) == (2, 3, Position("6x6"))
    for copy in (Game.read(str(longer)), pickle.loads(pickle.dumps(longer))):
        assert (copy, hash(copy), copy.tag("Event")) == (longer, hash(longer), "Makahiki")
    with pytest.raises(IllegalMoveError, match="a1-a3"):
        game.play("a1-a3")
    with pytest.raises(InputError):
        Game.read("6x6\nd3 d3")


def test_a_game_that_was_given_up_takes_no_move() -> None:
    record = '[Konane "2"]\n[Size "6x6"]\n[Opening "traditional"]\n[Resigned "black"]\n'
    assert Game.read(record).winner == "white"
    with pytest.raises(IllegalMoveError, match="over"):
        Game.read(record).play("d3")


def test_a_review_names_the_move_that_lost_and_why() -> None:
    review = Game("xo.o.. b", ["a1-c1", "d1-b1"]).review()
    assert review.decisive == review.remarks[0]
    assert (review.decisive.grade, review.accuracy) == ("blunder", {"black": 0, "white": 100})
    assert [reason.kind for reason in review.decisive.reasons][:2] == ["punished", "undershoots"]
    assert Game("xo....xo b", "a1-c1 h1-f1").review().decisive is None


def test_a_certificate_is_checked_and_wins() -> None:
    certificate = pickle.loads(pickle.dumps(Position("5x5").certify()))
    assert certificate.check() == certificate.claim == "black"
    position = certificate.position
    while moves := position.moves():
        position = position.play(certificate.winning_move(position) or moves[0])
    assert position.winner == "black"
    with pytest.raises(InputError, match="damaged"):
        Certificate(bytes(certificate)[:-1])
    with pytest.raises(LimitError):
        Position("8x8").certify(nodes=1000)


def test_a_value_has_the_certificate_that_the_program_wrote() -> None:
    file = (Path(__file__).parents[3] / "docs" / "proofs" / "star-4.proof").read_bytes()
    assert Position(file.split(b"\n")[1]).certify_value() == file
    with pytest.raises(InputError, match="`konane check` reads it"):
        Certificate(file)
    with pytest.raises(LimitError):
        Position("8x8 d5 e5").certify_value(nodes=1000)
