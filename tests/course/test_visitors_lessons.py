import re

from lookaround_play.course.lessons.course import course_folders
from lookaround_play.course.lessons.script import read_script


def advice():
    """What the course says that takes a shell to follow."""
    scripts = [read_script(folder / "README.md") for folder in course_folders()]
    text = " ".join(passage.text for script in scripts for passage in script.passages)
    return set(re.findall(r"lookaround-play|Assignment| --(?=\w)", text))


def test_a_visitor_is_given_no_commands(monkeypatch):
    assert len(advice()) == 3
    monkeypatch.setenv("LOOKAROUND_PLAY_VISITOR", "yes")
    assert not advice()
