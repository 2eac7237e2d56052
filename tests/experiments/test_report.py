import shutil

import numpy as np
import pytest
from scipy import stats

from lookaround_play.experiments.compare import compare
from lookaround_play.experiments.experiment import choose_experiment
from lookaround_play.experiments.noise_map import NoiseMap
from lookaround_play.experiments.plots.exploration import board_figure
from lookaround_play.experiments.statistics import points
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


@pytest.mark.slow
def test_the_papers_report_in_a_browser(
    open_report, cli_json, sweep_file, read_csv, tmp_path, monkeypatch
):
    """The paper's PacMan study and some of its Pong, with few agents, episodes and tests."""
    top, pacman, pong, _, _, paddle, *_ = (
        plan.SHIPPED["paper"].read_text(encoding="utf-8").split("[[study]]")
    )
    one_learner = 'agent = "q-learning"\nexploration = "boltzmann"\n'
    pong = pong.replace("[0, 0.1, 0.5]", "0.1")
    text = "[[study]]".join([top, pacman, pong + one_learner, paddle + one_learner])
    monkeypatch.setitem(
        plan.SHIPPED,
        "paper",
        sweep_file(f"episodes = 400\ntest_every = 40\nfinal_tests = 10\n{text}"),
    )
    result = cli_json("sweep paper --agents 10 --out", tmp_path / "out")
    rows = read_csv(tmp_path / "out/results.csv")
    shifted = [row for row in rows if row["winner"] != "control"]

    def column(name):
        return np.array([float(row[name]) for row in shifted])

    adjusted = stats.false_discovery_control(column("p_value"), method="by")
    assert column("adjusted_p_value") == pytest.approx(adjusted)
    wins = np.count_nonzero((adjusted <= 0.05) & (column("reward_gap") < 0))
    assert 0 < wins == sum(study["generalization"] for study in result["studies"])

    # One point for each variation: its four learners follow one another.
    d_lg, gaps = (column(name)[:72].reshape(18, 4).mean(axis=1) for name in ("d_lg", "reward_gap"))
    rho = stats.spearmanr(d_lg, gaps).statistic
    t_test = stats.ttest_ind(d_lg[gaps > 0], d_lg[gaps < 0], equal_var=False)
    assert result["links"][0]["spearman"]["statistic"] == pytest.approx(rho)
    assert [*result["links"][0]["t_test"].values()] == pytest.approx([*t_test])

    page = open_report(tmp_path / "out/report.html")
    assert f"Of 82 comparisons between different worlds, G wins {wins} " in page.inner_text(".lead")
    assert "Only 10 agents a side ran, too few" in page.inner_text("#agents")
    assert page.locator("#boards b").count() == 7
    mazes, courts = page.locator(".beside").all()
    assert [table.locator("tbody tr").count() for table in (mazes, courts)] == [12, 6]
    assert mazes.locator("tbody td").nth(2).inner_text() == "352"
    last = courts.locator("tbody tr").last.locator("th, td").all_inner_texts()
    ours = points(float(shifted[77]["generalization_final_reward"]))
    assert (last[0], last[1], last[2].split()[0]) == ("p2, following:0.6, noise 0.1", "78", ours)
    published_l_ahead = [True, False, False, True, True, True]
    agreed = np.count_nonzero((column("reward_gap")[72:78] > 0) == published_l_ahead)
    assert f"ahead in {agreed} of 6 noisy" in page.locator(".agreement").last.inner_text()
    assert "does not reproduce a win for G" in page.inner_text("#new-opponents")
    assert f"{rho:.2f}".replace("-", "−") in page.inner_text("#correlations .strong")
    assert "36 comparisons are controls" in page.inner_text("#controls")
    numbers = page.locator(".numbers table").first
    assert not numbers.is_visible()
    page.click(".numbers summary")
    assert numbers.is_visible()
    assert numbers.locator("tbody tr").count() == 27

    doubted = np.count_nonzero((column("p_value") < 0.05) & (adjusted > 0.05))
    assert 0 < doubted == page.locator(".numbers td a[href='#neither']").count()
    assert "a win needs stronger evidence" in page.inner_text("#neither")
    # On a phone the findings fit, and no figure shrinks until its words cannot be read.
    for fitting in page.locator(".scroll").all()[:2]:
        assert fitting.evaluate("box => box.scrollWidth == box.clientWidth")
    assert page.evaluate("[...document.images].every(i => i.width > 0.6 * i.getAttribute('width'))")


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


@pytest.mark.slow
def test_algorithms_with_different_settings_share_a_report(
    open_report, cli, cli_json, sweep_file, read_csv, tmp_path
):
    assert cli("algorithm copy sarsa", tmp_path / "mine.py")[0] == 0
    for folder, value in (("a", 0), ("b", 1)):
        code = f"class Mine:\n    def value(self, state, action):\n        return {value}\n"
        sweep_file(code + "    def learn(self, step):\n        pass\n", f"{folder}/own.py")
    spec = sweep_file(
        'layout = "v3"\nnoise = 0.1\nagents = 2\nepisodes = 10\nentropy = [0, 0.2]\n'
        'agent = ["sarsa", "approximate-q", "policy-gradient", "mine.py", "a/own.py:Mine", '
        '"b/own.py:Mine"]\nexploration = ["epsilon-greedy", "boltzmann"]'
    )
    assert cli_json("sweep", spec, "--jobs 1 --out", tmp_path / "out")["cells"] == 12
    rows = read_csv(tmp_path / "out/results.csv")
    assert [row["entropy"] for row in rows[3:7]] == ["", "0.0", "0.2", ""]
    assert [row["observe"] for row in rows[:8:2]] == ["state", "", "", "state"]
    assert len({row["code"] for row in rows}) == 4
    headings = open_report(tmp_path / "out/report.html").locator(".numbers thead th")
    methods = headings.all_text_contents()[1:-2]
    assert len(methods) == 12
    assert methods[0] == "SARSA (ε-greedy)"
    assert methods[5].endswith(", entropy 0.2")
    assert methods[-1] == "Mine (2), exploration boltzmann"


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
