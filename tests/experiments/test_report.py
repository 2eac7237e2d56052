import shutil

import numpy as np
import pytest
from scipy import stats

from lookaround_play.experiments.compare import compare
from lookaround_play.experiments.experiment import choose_experiment
from lookaround_play.experiments.noise_map import NoiseMap
from lookaround_play.experiments.plots.exploration import board_figure
from lookaround_play.experiments.sweep import figures, plan
from lookaround_play.experiments.sweep.findings import Cell
from lookaround_play.games.catalog import choose_game


@pytest.fixture
def open_report(tmp_path, browser):
    """Open a report in Chromium, away from its folder. It must load cleanly, and nothing else."""
    page = browser.new_page()
    problems, requests = [], []
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def open_(report):
        alone = tmp_path / "alone.html"
        shutil.copy(report, alone)
        page.goto(alone.as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [alone.as_uri()]
        assert not problems
        assert page.evaluate("[...document.images].every(i => i.naturalWidth > 300 && i.alt)")
        links = "[...document.links].every(a => document.querySelector(a.hash))"
        assert page.evaluate(links)
        page.set_viewport_size({"width": 400, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == 400
        return page

    return open_


def test_the_papers_report_in_a_browser(
    open_report, cli_json, sweep_file, read_csv, tmp_path, monkeypatch
):
    """The paper's PacMan study, with few agents, episodes and tests."""
    pacman = "[[study]]".join(plan.PAPER.read_text(encoding="utf-8").split("[[study]]")[:2])
    monkeypatch.setattr(
        plan, "PAPER", sweep_file(f"episodes = 400\ntest_every = 40\nfinal_tests = 10\n{pacman}")
    )
    result = cli_json("sweep paper --agents 10 --out", tmp_path / "out")
    rows = read_csv(tmp_path / "out/results.csv")
    shifted = [row for row in rows if row["winner"] != "control"]

    def column(name):
        return np.array([float(row[name]) for row in shifted])

    adjusted = stats.false_discovery_control(column("p_value"), method="by")
    assert column("adjusted_p_value") == pytest.approx(adjusted)
    wins = np.count_nonzero((adjusted <= 0.05) & (column("reward_gap") < 0))
    assert 0 < wins == result["studies"][0]["generalization"]

    # One point for each variation: its four learners follow one another.
    d_lg, gaps = (column(name).reshape(18, 4).mean(axis=1) for name in ("d_lg", "reward_gap"))
    rho = stats.spearmanr(d_lg, gaps).statistic
    t_test = stats.ttest_ind(d_lg[gaps > 0], d_lg[gaps < 0], equal_var=False)
    assert result["links"][0]["spearman"]["statistic"] == pytest.approx(rho)
    assert [*result["links"][0]["t_test"].values()] == pytest.approx([*t_test])

    page = open_report(tmp_path / "out/report.html")
    assert f"Of 72 comparisons between different worlds, G wins {wins} " in page.inner_text(".lead")
    assert "Only 10 agents a side ran, too few" in page.inner_text("#agents")
    assert "would need more agents to call" in page.inner_text("#agreement")
    assert page.locator("#boards b").count() == 3
    assert page.locator("#beside tbody tr").count() == 12
    assert page.locator("#beside tbody td").nth(2).inner_text() == "352"
    assert f"{rho:.2f}".replace("-", "−") in page.inner_text("#links .strong")
    assert "36 comparisons are controls" in page.inner_text("#controls")
    numbers = page.locator(".numbers table")
    assert not numbers.is_visible()
    page.click(".numbers summary")
    assert numbers.is_visible()
    assert numbers.locator("tbody tr").count() == 27


def test_a_users_names_stay_text(open_report, cli, sweep_file, read_csv, tmp_path):
    sweep_file(choose_game(layout="v3").drawing, "=$^$ &amp.lay")
    spec = sweep_file(
        'title = "<u>[red]"\nlayout = "=$^$ &amp.lay"\nagents = 2\nepisodes = 5\n'
        '[[study]]\nname = "=1+1"\nnote = "<script>alert(1)</script>"\n'
        '[[study]]\nname = "<u>$^$"\nnoise = 0.1\ntrain_noise = [0.1, 0.5]\n'
    )
    status, out, _ = cli("sweep", spec, "--out", tmp_path / "out")
    assert (status, out.splitlines()[0]) == (0, "<u>[red]")
    assert read_csv(tmp_path / "out/results.csv")[0]["study"] == "'=1+1"
    page = open_report(tmp_path / "out/report.html")
    assert page.title() == page.inner_text("h1") == "<u>[red]"
    assert page.locator("u, script, #published").count() == 0
    assert "=$^$ &amp.lay" in page.text_content(".numbers")


def test_figures_explain_their_colours_and_share_their_scales():
    one, other = (
        compare(choose_experiment({"layout": "p1", "noise": noise, "agents": 2, "episodes": 20}))
        for noise in (0, 0.5)
    )
    panels = figures.panels_figure({"a": Cell(one, None), "b": Cell(other, None)}, 2)
    assert len({axes.get_ylim() for axes in panels.axes}) == 1
    assert panels.get_supxlabel() == "Training episodes"
    [heat] = figures.noise_maps_figure({"a": NoiseMap.of([one, other])}).axes[0].images
    assert heat.colorbar and heat.axes.yaxis_inverted()
    legend = {text.get_text() for text in board_figure(one).legends[0].get_texts()}
    assert {"agent's paddle", "never there in play"} < legend
