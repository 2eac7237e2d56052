import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lookaround_play.core.errors import InputError
from lookaround_play.experiments.sweep.plan import OPTIONS, read_sweep
from lookaround_play.games.catalog import choose_game


def test_the_paper_has_every_variation_with_four_learners():
    *studies, maze_maps, court_maps = read_sweep("paper").studies
    assert [len(study.experiments) / 4 for study in studies] == [27, 18, 9, 6, 4, 4]
    assert maze_maps.is_noise_map and court_maps.is_noise_map
    cells = [cell for study in studies for cell in study.experiments]
    assert {(cell.agents, cell.episodes) for cell in cells} == {(500, 1_000)}
    assert len({cell.learner for cell in cells if cell.game.game == "pong"}) == 4
    assert {cell.agents for cell in read_sweep("paper", {"agents": 20}).cells} == {20}


def test_the_papers_ball_games_see_positions_and_change_the_paddle_both_ways():
    sweep = read_sweep("paper")
    sees = {(cell.game.game, cell.settings()["observe"]) for cell in sweep.cells}
    assert sees == {("pacman", "state"), ("pong", "positions"), ("breakout", "positions")}
    by_text, by_notebook = sweep.studies[4:6]
    assert "paper's text" in by_text.note and "notebook" in by_notebook.note
    assert {cell.train_opponent for cell in by_text.experiments} == {"random"}
    assert {cell.game.opponent for cell in by_notebook.experiments} == {"random"}


def test_a_file_as_people_save_it_is_the_same_sweep(sweep_file):
    clean = 'layout = "v2"\nagent = "sarsa"\ntrain_noise = 0.0\nnoise = [0.1, 1.0]\n'
    messy = "\ufeff\r\n Layout=['V2'] # mine\r\nagent='SARSA'\r\ntrain-noise=0\r\nnoise=[0.1,1,]"
    assert read_sweep(sweep_file(clean)) == read_sweep(sweep_file(messy))


def test_studies_inherit_override_and_share_cells(sweep_file):
    sweep = read_sweep(
        sweep_file('layout = "v2"\nnoise = 0.1\n[[study]]\n[[study]]\nnoise = [0.1, 0.5]')
    )
    assert [len(study.experiments) for study in sweep.studies] == [1, 2]
    assert [(cell.game.layout, cell.noise) for cell in sweep.cells] == [("v2", 0.1), ("v2", 0.5)]


def test_each_way_of_exploring_takes_only_its_own_setting(sweep_file):
    text = 'exploration = ["epsilon-greedy", "boltzmann"]\nepsilon = [0.2, 0.3]\ntemperature = 5'
    learners = [cell.learner for cell in read_sweep(sweep_file(text)).cells]
    assert [(one.settings()["epsilon"], one.settings()["temperature"]) for one in learners] == [
        (0.2, 1.5),
        (0.3, 1.5),
        (0.1, 5),
    ]


def test_boards_are_found_beside_the_file(sweep_file):
    drawing = choose_game(layout="tiny").drawing
    sweep_file(drawing, "mine/own.lay")
    (cell,) = read_sweep(sweep_file('layout = "own.lay"', "mine/my.toml")).cells
    assert cell.game.drawing == drawing


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no settings"),
        ("layout = v2", "line 1"),
        (r'layout = "C:\Users\m.lay"', "single quotes"),
        (r'layout = "C:\new\b.lay"', "single quotes"),
        ("layout = ['v2', 'p1']\nopponent = 'directional:0.6'", "With layout p1"),
        ("layuot = 'v2'", "Did you mean layout?"),
        ("noise = '0.1'", "must be a number"),
        ("noise = [0,1, 0,5]", "decimals with a point"),
        ("noise = []", "empty list"),
        ("noise = nan", "noise must be from"),
        ("agents = 2.5", "whole number"),
        ("agents = true", "whole number"),
        ("[[study]]\nname = 'a'\n[[study]]\nname = 'a'", "Rename one"),
        ("agent = 'sarsa'\nentropy = 0.1", "No agent here has the setting 'entropy'"),
        ("study = 3", "[[study]]"),
        ("train_noise = 0\ntrain-noise = 1", "twice"),
        ("exploration = 'boltzmann'\nepsilon = 0.2", "epsilon does not apply"),
        ("[[study]]\nnoise = 0.1\n[[study]]\nlayout = 'lost.lay'", "Study 2: Cannot read"),
        ("layout = ['v2', 'b1']\nopponent = 'random'", "Breakout has no opponent"),
        ("layout = ['v2', 'full']", "PacMan full"),
        (f"seed = {[*range(50)]}\nagents = {[*range(2, 52)]}", "limit is 2,000"),
    ],
)
def test_a_mistake_anywhere_stops_the_sweep_before_it_starts(
    refusal, sweep_file, tmp_path, text, cause
):
    assert cause in refusal("sweep", sweep_file(text), "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


NAMES = st.sampled_from(["v2", "p1", "sarsa", "boltzmann", "random", "following:2", "pong", ""])
VALUES = NAMES | st.text(max_size=4) | st.integers(-2, 2**70) | st.floats(-1, 2) | st.booleans()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(
        st.sampled_from([*OPTIONS, "alpha", "epsilon", "temperature", "observe", "title", "study"]),
        VALUES | st.lists(VALUES, max_size=2),
        max_size=3,
    )
)
def test_any_settings_give_cells_or_a_message(sweep_file, table):
    path = sweep_file("\n".join(f"{name} = {json.dumps(value)}" for name, value in table.items()))
    try:
        assert read_sweep(path).cells
    except InputError as error:
        assert "my.toml" in str(error)
