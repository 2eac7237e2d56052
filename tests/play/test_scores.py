import shutil
from pathlib import Path

import pytest
from matches import match_of, run

from lookaround_play.play.human import scores
from lookaround_play.play.human.scores import ScoreTable

SAMPLES = Path(__file__).parents[1] / "samples"


def stored(title="game"):
    return [entry.score for entry in ScoreTable(title).entries]


@pytest.mark.parametrize("visitor", [False, True])
def test_two_running_games_keep_each_others_scores(data_folder, monkeypatch, visitor):
    monkeypatch.setattr(scores, "is_visitor", lambda: visitor)
    one, other = ScoreTable("game"), ScoreTable("game")
    for table, score in [(one, 3), (other, 5), (one, -4), (other, 3), (one, 9), (other, 1)]:
        table.add(score)
    assert stored() == [9, 5, 3, 3, 1]
    files = len(list(data_folder.rglob("*.json")))
    assert files == 5 if visitor else files > 5
    assert stored("another game") == []
    assert (one.is_record, other.is_record) == (True, False)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"version":1,"sco',
        b"\xff\xfe",
        b"[]",
        b'{"version":2,"game":"","score":99,"time":"2027-01-01T00:00:00Z"}',
    ],
)
def test_a_damaged_or_newer_file_is_passed_over_and_left_alone(data_folder, content):
    ScoreTable("game").add(1)
    damaged = next(data_folder.rglob("*.json")).with_name("damaged.json")
    damaged.write_bytes(content)
    ScoreTable("game").add(2)
    assert stored() == [2, 1]
    assert damaged.read_bytes() == content


def test_the_first_formats_sample_opens(data_folder):
    shutil.copytree(SAMPLES / "scores-1", data_folder / "scores")
    assert match_of(layout="v3").scores.best == 497


def test_a_folder_that_cannot_be_written_does_not_stop_play(data_folder):
    (data_folder / "scores").write_text("in the way")
    match = match_of(game="pacman")
    match.press("left")
    run(match, 0.5)
    match.close()
    assert "was not kept" in match.summary()


def test_leaving_a_game_of_lives_keeps_its_score_once_and_for_that_game_only():
    match = match_of(game="pacman")
    match.press("left")
    run(match, 0.4)
    match.close()
    match.close()
    assert [entry.score for entry in match_of(game="pacman").scores.entries] == [30]
    assert match_of(game="pacman", opponent="random").scores.best is None
