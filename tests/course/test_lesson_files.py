import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_course import sample_lesson

from lookaround_play.core.errors import InputError
from lookaround_play.core.resources import shipped
from lookaround_play.course.assignments.format import shipped_assignments
from lookaround_play.course.lessons import checking
from lookaround_play.course.lessons.claims import parse_claim
from lookaround_play.course.lessons.course import course_folders
from lookaround_play.course.lessons.lesson import read_lesson
from lookaround_play.course.lessons.prose import blocks_of, parse
from lookaround_play.course.lessons.views import VIEWS

TEXT, MANIFEST = "README.md", "lesson.toml"


def test_the_sample_passes_its_check(cli_json, tmp_path):
    sample_lesson(tmp_path)
    report = cli_json("lesson check ledge --course", tmp_path)
    assert report["passed"]
    # One move takes 0.9 · 0.8 / (1 − 0.9 · 0.2) of the next cell's value, and there are two.
    assert report["results"]["ledge"]["What is it worth?"]["start"] == pytest.approx(
        (0.72 / 0.82) ** 2
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "cause"),
    [
        (MANIFEST, "0.65 <", "0.79 <", 13, "claims 0.79 < start, but start is 0.771"),
        (MANIFEST, "< start", "< strat", 13, "Did you mean start?"),
        (MANIFEST, '"About 0.7"', '"About 0.8"', 13, "does not say"),
        (MANIFEST, "0.65 <", "0,65 <", 13, "Cannot read"),
        (MANIFEST, '"walk"', '"wlak"', 5, "Did you mean walk?"),
        (MANIFEST, "sweeps = 1000", "swepes = 1000", 11, "Did you mean sweeps?"),
        (MANIFEST, "sweeps = 1000", 'sweeps = "many"', 11, "sweeps cannot be 'many'"),
        (MANIFEST, "sweeps = 1000", "alpha = 0.5", 11, "alpha does not apply"),
        (MANIFEST, "sweeps = 1000", "gamma = 2", 11, "gamma must be from 0 to 1"),
        (MANIFEST, "sweeps = 1000", "cell = [7, 7]", 8, "never on [7, 7]"),
        (MANIFEST, "sweeps = 1000", 'code = ["boltzman"]', 11, "Did you mean boltzmann?"),
        (MANIFEST, "sweeps = 1000", "sweeps = ", 11, "not valid TOML"),
        (MANIFEST, "predict = true", "predict = True", 12, "Write true, in lower case"),
        (MANIFEST, '"walk"', "“walk”", 5, "curly quotes"),
        (MANIFEST, '"Try it"]', "“Try it”]", 4, "curly quotes"),
        (MANIFEST, "ledge.lay", "missing.lay", 4, "missing.lay"),
        (MANIFEST, '"Try it"]', '"Try this"]', 4, "Unknown step"),
        (MANIFEST, 'like = "Try it"', 'like = "The end"', 9, "Unknown earlier step"),
        (TEXT, "# The ledge", "The ledge", 1, "title"),
        (TEXT, "## The end", "## Try it", 23, "a title of its own"),
        (TEXT, "**Yes.**", "Yes.", 18, "bold"),
        (TEXT, "2. The reward is discounted.\n", "", 18, "explain each of the 2"),
        (TEXT, "</summary>\n\n", "</summary>\n", 16, "blank"),
        (TEXT, "## The end\n", "", 24, "a question ends its step"),
    ],
)
def test_a_fault_is_located_and_named(cli, tmp_path, file, old, new, line, cause):
    sample_lesson(tmp_path, (file, old, new))
    status, out, _ = cli("lesson check ledge --course", tmp_path)
    assert status == 1
    assert re.search(rf"{file}\b.*line {line}\b", out) and cause in out


def test_a_mistyped_key_gets_its_mend_and_no_list(tmp_path):
    with pytest.raises(InputError, match=r"Did you mean sweeps\?$"):
        read_lesson(sample_lesson(tmp_path, (MANIFEST, "sweeps = 1000", "swepes = 1000")))


@pytest.mark.parametrize(
    ("name", "saved"), [(MANIFEST, "lesson.toml.txt"), (TEXT, "README.md.txt"), (TEXT, "readme.md")]
)
def test_a_misnamed_file_is_named(cli, tmp_path, name, saved):
    folder = sample_lesson(tmp_path).rename(tmp_path / "ledge")
    (folder / name).rename(folder / saved)
    if (folder / name).exists():
        pytest.skip("This file system ignores capitals.")
    for course in (tmp_path, folder):
        status, out, _ = cli("lesson check ledge --course", course)
        assert status == 1 and f"there is a {saved}. Rename it {name}" in out


def test_the_manuals_example_runs_as_printed(cli_json, tmp_path):
    manual = (shipped("lessons").parent / "docs" / "lessons.md").read_text("utf-8")
    blocks = re.findall(r"```\w+\n(.*?)```", manual.partition("## The text")[2], re.DOTALL)
    (folder := tmp_path / "ledge").mkdir()
    for name, block in zip((TEXT, MANIFEST, "ledge.lay"), blocks[:3], strict=True):
        (folder / name).write_text(block, "utf-8")
    assert cli_json("lesson check ledge --course", folder)["passed"]


def test_a_newer_manifest_is_refused(tmp_path):
    with pytest.raises(InputError, match="upgrade"):
        read_lesson(sample_lesson(tmp_path, (MANIFEST, "version = 1", "version = 2")))


@pytest.mark.parametrize(
    "setting", ['agent = "own.py:Own"', 'runs = [{ label = "a", agent = "own.py" }]']
)
def test_a_lesson_never_runs_code(cli, tmp_path, monkeypatch, setting):
    folder = sample_lesson(tmp_path, (MANIFEST, 'view = "walk"', f'view = "training"\n{setting}'))
    (folder / "own.py").write_text("open('ran', 'w').close()")
    monkeypatch.chdir(folder)
    status, out, _ = cli("lesson check ledge --course", tmp_path)
    assert status == 1 and "never runs code" in out
    assert not (folder / "ran").exists()


def test_a_step_that_takes_too_long_fails(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "LONGEST_WAIT", 0)
    endless = 'view = "training"\nepisodes = 1_000_000'
    sample_lesson(tmp_path, (MANIFEST, 'view = "walk"', endless), (MANIFEST, 'like = "Try it"', ""))
    status, out, _ = cli("lesson check ledge --course", tmp_path)
    assert status == 1 and "line 4: This step makes a learner wait" in out


def test_files_as_windows_saves_them_are_the_same_lesson(tmp_path):
    folder = sample_lesson(tmp_path)
    clean = read_lesson(folder)
    for path in folder.iterdir():
        path.write_text(path.read_text("utf-8").rstrip(), "utf-8-sig", newline="\r\n")
    assert read_lesson(folder) == clean


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("x = 0.49", True),
        ("x = 0.490", False),
        ("x = 0", True),
        ("0.4 < x <= 0.5 and y < x", True),
        ("0.4 < x < 0.45", False),
        ("y = −3 and move = left", True),
        ("x = y", False),
    ],
)
def test_claims(test, holds):
    assert (not parse_claim("", test, 1).fault({"x": 0.4907, "y": -3, "move": 2})) == holds


@given(st.text("xy01.-<>= and(_", max_size=14))
def test_any_claim_is_judged_or_refused(test):
    try:
        fault = parse_claim("words", test, 1).fault({"x": 1.0, "y": 0.0})
    except InputError:
        return
    assert re.search("[xy]", test) and (not fault or fault.startswith('"words" claims'))


@given(st.text("ab \n\t#*`>-1.|<[]()&;\x1b\x9b", max_size=60))
def test_markdown_never_holds_a_control_character(markdown):
    assert all(block.text.isprintable() for block in blocks_of(parse(markdown)))


def test_markup_stays_text():
    [block] = blocks_of(parse("[red]a <b>b</b> =1+1"))
    assert block.text == "[red]a <b>b</b> =1+1"


def names(cli_json, *options):
    return [lesson["name"] for lesson in cli_json("lesson list", *options)["lessons"]]


def test_a_teacher_adds_replaces_and_reorders(cli_json, tmp_path):
    usual = names(cli_json)
    folder = sample_lesson(tmp_path)
    assert names(cli_json, "--course", tmp_path) == [*usual, "ledge"]
    assert names(cli_json, "--course", folder) == [*usual, "ledge"]

    (tmp_path / "course.toml").write_text('lessons = ["noise", "01-ledge", "mdps"]')
    assert names(cli_json, "--course", tmp_path) == ["noise", "ledge", "mdps"]

    (tmp_path / "course.toml").unlink()
    folder.rename(tmp_path / "noise")
    listed = cli_json("lesson list --course", tmp_path)["lessons"]
    assert [lesson["name"] for lesson in listed] == usual
    assert listed[usual.index("noise")]["title"] == "The ledge"


def test_a_broken_lesson_is_listed_with_its_fault(cli, tmp_path):
    (sample_lesson(tmp_path) / MANIFEST).unlink()
    status, out, _ = cli("lesson list --json --course", tmp_path)
    first, *_, last = json.loads(out)["lessons"]
    assert (status, first["fault"]) == (0, None) and MANIFEST in last["fault"]


def test_bad_requests_are_refused(refusal, tmp_path):
    assert "Did you mean exploration?" in refusal("lesson exploraton")
    assert "from 1 to 12" in refusal("lesson 13")
    assert "needs a terminal" in refusal("lesson 1")
    assert "--json does not apply" in refusal("lesson 1 --json")
    assert "holds no lesson" in refusal("lesson list --course", tmp_path)
    assert "not a folder" in refusal("lesson list --course", tmp_path / "none")
    (tmp_path / "course.toml").write_text('lessons = ["noise", "nois"]')
    assert "course.toml: Unknown lesson 'nois'" in refusal("lesson list --course", tmp_path)


def test_the_course_names_every_assignment():
    text = "".join((folder / TEXT).read_text("utf-8") for folder in course_folders())
    assert set(re.findall(r"assignment start (\S+)", text)) == set(shipped_assignments())


def test_no_lesson_says_where_a_panel_is():
    """A panel is under the board or beside it, as the screen's size decides."""
    for folder in course_folders():
        text = " ".join((folder / TEXT).read_text("utf-8").split())
        assert not re.search(r"(under|below|beside) (the board|this)", text)


def test_the_manual_lists_every_view():
    manual = (shipped("lessons").parent / "docs" / "lessons.md").read_text("utf-8")
    assert all(f"| `{view}` |" in manual for view in VIEWS)
