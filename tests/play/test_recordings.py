import zipfile
from pathlib import Path

import numpy as np
import pytest
from boards import options_of
from matches import find, match_of, run, words

from lookaround_play.core.archive import read_archive, write_archive
from lookaround_play.play.launch import open_match
from lookaround_play.play.recording import recorder as recordings
from lookaround_play.play.recording.recorder import FORMAT, Recorder, load_recording
from lookaround_play.play.recording.replay import Recorded, Replay
from lookaround_play.render.scene import Board, Scene

SAMPLE = Path(__file__).parents[1] / "samples" / "recording-1.replay"


def pieces(scene):
    return sorted(
        s._replace(x=float(np.float32(s.x)), y=float(np.float32(s.y))) for s in scene.sprites
    )


@pytest.mark.parametrize(
    "options",
    [
        {"game": "pacman"},
        {"game": "pong"},
        {"game": "breakout"},
        {"layout": "textbook"},
        {"layout": "b1", "agent": "random"},
        {"layout": "v3", "agent": "sarsa"},
    ],
)
def test_a_recording_holds_every_step_that_was_played(tmp_path, options):
    match = Recorded(open_match(options_of(**options, seed=1)))
    seen = [match.still()]
    for key in ["up", "left"] * 2:
        match.press(key)
        for _ in range(20):
            seen.append(match.still())
            match.advance(0.025)
    seen.append(match.still())
    match.recorder.recording().save(tmp_path / "game", overwrite=False)

    def changes(scenes):
        shown = [(scene.title, words(scene.status), scene.board, pieces(scene)) for scene in scenes]
        return [now for before, now in zip([None, *shown], shown, strict=False) if now != before]

    recording = load_recording(tmp_path / "game")
    assert changes(map(recording.frame, range(len(recording)))) == changes(seen)
    assert len(changes(seen)) > 2


@pytest.mark.parametrize(
    "options",
    [
        "--layout v3 --agent optimal",
        "--layout v2 --agent random --noise 0.5",
        "--layout medium --agent random",
        "--game pong --layout arcade --agent follow --opponent random",
    ],
)
def test_evaluate_records_the_episodes_that_it_scored(cli_json, tmp_path, options):
    report = cli_json("evaluate --episodes 6", options, "--record", tmp_path / "games")
    recording = load_recording(tmp_path / "games")
    ends = [scene for scene in map(recording.frame, range(len(recording))) if scene.banner]
    scores = [float(scene.status[-1][0].replace("−", "-").replace(",", "")) for scene in ends]
    assert len(recording) == report["steps"] + 6
    assert np.mean(scores) == pytest.approx(report["mean_reward"])
    assert np.mean([scene.banner == "Won!" for scene in ends]) == report["win_rate"]


def test_the_first_formats_sample_replays_and_steps_both_ways():
    replay = Replay(load_recording(SAMPLE))
    run(replay, 0.1)
    assert find(replay.scene(), "pacman")[0].x % 1  # it glides
    places = []
    for key in ["right", "right", "left", "left", "left"]:
        replay.press(key)
        run(replay, 0.1)
        places.append(find(replay.scene(), "pacman")[0][1:3])
    assert places == [(0, 0), (0, 1), (0, 0), (1, 0), (1, 0)]
    replay.press("space")
    run(replay, replay.recording.duration + 0.1)
    assert (replay.paused, replay.scene().banner) == (True, "Won!")


def test_a_long_pause_is_cut_and_a_full_camera_stops(monkeypatch):
    monkeypatch.setattr(recordings, "MAX_FRAMES", 20)
    match = Recorded(match_of(game="breakout"))
    run(match, 5)
    match.press("left")
    run(match, 3)
    recording = match.recorder.recording()
    assert (len(recording), recording.times[1]) == (20, recordings.LONGEST_WAIT)


def test_a_recordings_words_cannot_steer_a_terminal():
    recorder = Recorder()
    recorder.add_frame(Scene("\x1b[2J", [("\x07", "plain")], Board(3, 3), [], banner="\n"), 0)
    scene = recorder.recording().frame(0)
    assert (scene.title + words(scene.status) + scene.banner).isprintable()


def test_nothing_is_overwritten_unasked(cli, refusal, tmp_path):
    (path := tmp_path / "mine").write_text("mine")
    assert "exists already" in refusal("--game pong --record", path)
    assert "exists already" in refusal("evaluate --agent random --record", path)
    assert "--force does not apply" in refusal("evaluate --agent random --force")
    assert path.read_text() == "mine"
    assert cli("--agent random --episodes 1 --force --record", path)[0] == 0
    assert zipfile.is_zipfile(path)


def test_a_file_that_cannot_be_replayed_is_told_apart(refusal, tmp_path):
    header, arrays = read_archive(SAMPLE, FORMAT, dict)
    path = tmp_path / "game"

    def complaint(kind=FORMAT, **changed):
        write_archive(path, kind, header, {**arrays, **changed}, overwrite=True)
        return refusal("replay", path)

    assert "needs a terminal" in complaint()
    assert "newer" in complaint(FORMAT._replace(version=2))
    assert "damaged" in complaint(frames=arrays["frames"] + 99)
    assert "damaged" in complaint(places=arrays["places"] * np.nan)
    assert "damaged" in complaint(spans=arrays["spans"][1:])
    path.write_bytes(SAMPLE.read_bytes()[:200])
    assert "cut short" in refusal("replay", path)
    assert "not a recording" in refusal("replay", SAMPLE.with_name("tabular-agent-1.agent"))
