import csv

import pytest
from coursework import write_tree

from lookaround_play.course.contest.contest import run_contest
from lookaround_play.course.contest.entrants import Entrant, Performance
from lookaround_play.course.contest.page import write_page
from lookaround_play.course.contest.standings import standings
from lookaround_play.play.recording.recorder import load_recording

CLASS = (
    "class MyAgent:\n    def choose(self, state, actions):\n        view = self.game.view(state)\n"
)
SEEKS = CLASS + "        return view.toward(view.dots)[0]\n"
CHEATS = CLASS + (
    "        self.game.scoring = self.game.scoring._replace(turn=1000)\n"
    """        print('{"value": 99}', flush=True)\n"""
    "        return view.toward(view.dots)[0]\n"
)
FOLLOWS = CLASS + '        return "up" if view.ball[1] > view.paddle else "down"\n'
FAULTY = {
    "crash": (CLASS + "        return 1 / 0\n", "ZeroDivisionError"),
    "illegal": (CLASS + '        return "North"\n', "illegal"),
    "loop": (CLASS + "        while True: pass\n", "out of time"),
    "hog": (
        CLASS + "        while True: actions.append(b'x' * 10**7)\n",
        "emory",
    ),
}


def a_class(folder, **entries):
    write_tree(folder / "class", {f"{name}/my_agent.py": code for name, code in entries.items()})
    return folder / "class"


def test_a_fault_costs_its_own_entry_and_no_entry_can_change_its_score(cli_json, tmp_path):
    faulty = {name: code for name, (code, _) in FAULTY.items()}
    folder = a_class(tmp_path, honest=SEEKS, cheat=CHEATS, **faulty)
    result = cli_json("contest --games 3 --jobs 1", folder, "--out", tmp_path / "out")
    rows = {row["student"]: row for row in result["standings"]}
    assert rows["cheat"]["mean_reward"] == rows["honest"]["mean_reward"] > -500
    assert [(rows[name]["place"], rows[name]["tied"]) for name in ("cheat", "honest")] == [
        (1, True)
    ] * 2
    for name, (_, named) in FAULTY.items():
        assert rows[name]["place"] is None
        assert named in rows[name]["problem"]
    assert [row["agent"] for row in result["baselines"]] == ["approximate-q", "random"]


def test_a_round_robin_is_the_same_on_any_number_of_cores(cli_json, tmp_path):
    folder = a_class(tmp_path, follows=FOLLOWS, still=CLASS + '        return "stay"\n')
    one, two = (
        cli_json(f"contest --game pong --games 4 --jobs {n}", folder, "--out", tmp_path / str(n))
        for n in (1, 2)
    )
    assert one == two
    assert [row["student"] for row in one["standings"]] == ["follows", "still"]
    assert sum(row["mean_reward"] for row in one["standings"] + one["baselines"]) == pytest.approx(
        0
    )


def test_pseudonyms_keep_names_off_the_page_the_screen_and_the_finals(cli, tmp_path):
    folder, out = a_class(tmp_path, Annabel=SEEKS, Zebedee=FAULTY["crash"][0]), tmp_path / "out"
    status, shown, _ = cli("contest --games 2 --jobs 1 --pseudonyms", folder, "--out", out)
    assert status == 0
    public = shown + (out / "contest.html").read_text("utf-8")
    public += repr(vars(load_recording(out / "finals.replay")))
    assert "Annabel" not in public
    assert "Zebedee" not in public
    with (out / "standings.csv").open(encoding="utf-8-sig") as file:
        [row] = [row for row in csv.DictReader(file) if row["student"] == "Annabel"]
    assert row["pseudonym"] in shown


def test_the_page_shows_a_name_as_text_and_plays_its_game(browser, tmp_path):
    name = "<b>Al</b></script>"
    entrants = [Entrant(name, {"my_agent.py": SEEKS.encode()})]
    result = run_contest("pacman", entrants, 0, 2, 1, lambda _: None)
    write_page(result, tmp_path / "page.html", overwrite=False)
    page, errors = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "page.html").as_uri())
    assert name in page.inner_text("table")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.click("table button")
    picture = "document.querySelector('canvas').toDataURL()"
    page.wait_for_function(f"first => {picture} != first", arg=page.evaluate(picture))
    assert not errors


def test_entries_tie_unless_the_same_games_tell_them_apart():
    scores = {"a": [900, 100, 500, 300], "b": [100, 900, 300, 480], "c": [890, 91, 489, 290]}
    rows = standings(
        [Entrant(name, {}) for name in scores],
        [Performance(own * 2, [True] * 8, None) for own in scores.values()],
        paired=True,
    )
    assert [(row.entrant.name, row.rank) for row in rows] == [("a", "=1"), ("b", "=1"), ("c", "3")]
