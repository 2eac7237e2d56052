"""What a command takes a request to mean, and what it says when it cannot go on."""

import re
from pathlib import Path

import pytest
from boards import new_learner, options_of

from lookaround_play.games.arcade.levels import parse_level

ROOT = Path(__file__).parents[2]
UNWINNABLE = "%%%%%%%%%\n%|     |%\n%|  %  |%\n%|     |%\n%       %\n%%%%%%%%%"


@pytest.fixture(autouse=True)
def among_samples(monkeypatch):
    monkeypatch.chdir(ROOT / "tests" / "samples")


@pytest.mark.parametrize(
    ("options", "in_arcade"),
    [
        ({"agent": "random"}, True),
        ({"agent": "follow"}, True),
        ({"agent": "policy-gradient"}, True),
        ({"opponent": "champion"}, True),
        ({"agent": "random", "noise": 0.1}, False),
        ({"agent": "random", "opponent": "following:0.6"}, False),
        ({"agent": "policy-gradient", "layout": "p1"}, False),
        ({"agent": "sarsa", "opponent": "random"}, False),
        ({"agent": "optimal"}, False),
        ({}, False),
    ],
)
def test_pong_is_the_arcade_game_unless_something_needs_the_grid(options, in_arcade):
    assert options_of(game="pong", **options).in_arcade is in_arcade


@pytest.mark.parametrize("command", ["train --episodes 1", "--watch --episodes 1", "compare"])
def test_one_rule_for_the_exploration_numbers(refusal, command):
    assert "add --exploration" in refusal(command, "--epsilon 0.3 --temperature 5")
    assert "--epsilon does not" in refusal(command, "--exploration boltzmann --epsilon 0.3")


def test_both_numbers_may_come_with_a_named_exploration():
    request = options_of(exploration="Boltzmann", epsilon=0.3, temperature=5)
    assert request.learner_settings(request.grid())[0].softmax


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train --agent tabular-agent-1.agent", "trained already.*success-learning"),
        ("train --agent champion", "finished its training.*--generations"),
        ("evaluate --agent champoin", "Did you mean champion"),
        ("evaluate --agent champion --opponent human", "for a match on screen"),
        ("train --alpha 0,1", "--alpha needs a number .* point"),
        ("train --episodes 1,000", "--episodes needs a whole number"),
        ("compare --agent sarza", "Did you mean sarsa. To train: q-learning"),
        ("train --force", "--force does not apply"),
        ("replay recording-1.replay --gif best.mp4", "best.gif"),
    ],
)
def test_a_refusal_names_the_mend(refusal, command, message):
    assert re.search(message, refusal(command))


def test_the_default_batch_shrinks_to_fit_the_largest_level(tmp_path):
    rows = ["%" * 62, *["%" + symbol * 60 + "%" for symbol in "#" * 50 + " " * 10], "%" * 62]
    (path := tmp_path / "large.level").write_text("\n".join(rows))
    assert 0 < new_learner(layout=str(path)).settings.batch < 200


def test_a_saved_policy_goes_by_its_file_name(cli):
    assert cli("evaluate --episodes 1 --agent policy-1.agent")[1].startswith("policy-1.agent on")


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        ("%%%%%\n%###%\n%   %\n%   %\n%%%%%", "a paddle is missing"),
        (UNWINNABLE.replace("|", "I"), "| in Pong"),
        ("%%%%\n%..%\n%%%%", "no PacMan"),
    ],
)
def test_a_mistyped_board_gets_its_own_games_advice(refusal, tmp_path, drawing, message):
    (tmp_path / "a.lay").write_text(drawing)
    assert message in refusal("inspect --layout", tmp_path / "a.lay")


def test_a_level_may_have_the_name_that_notepad_gives_it(cli, tmp_path):
    path = tmp_path / "a.level.txt"
    path.write_bytes((ROOT / "layouts" / "breakout" / "gates.level").read_bytes())
    assert "Breakout, level a" in cli("evaluate --agent follow --episodes 1 --layout", path)[1]


def test_a_board_that_cannot_be_won_is_called_so(cli, tmp_path):
    (court := tmp_path / "a.lay").write_text(UNWINNABLE)
    assert "Cannot be won" in cli("inspect --layout", court)[1]
    report = cli("evaluate --agent optimal --episodes 1 --layout", court)[1]
    assert "100.0%, cut off at the step limit" in report
    assert "Cannot be won" not in cli("inspect --layout textbook")[1]


def drawings(page):
    """Each board in a page's `text` blocks, without the legend beside it."""
    for block in re.findall(r"```text\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S):
        rows = block.splitlines()
        spans = [wall.span() for wall in re.finditer("%{3,}", rows[0])]
        for start, end in spans or [(0, rows[0].index(" " * 4))]:
            yield "\n".join(row[start:end] for row in rows)


def test_the_boards_in_the_docs_can_be_won(cli_json, tmp_path):
    *boards, level = drawings("games.md")
    assert len(boards) >= 4
    for board in boards:
        (tmp_path / "a.lay").write_text(board)
        assert cli_json("inspect --layout", tmp_path / "a.lay")["optimal_win_rate"] > 0.5, board
    assert parse_level(level, "a.level").bricks
