import runpy
import time

import pygame
import pytest
from boards import options_of
from matches import run_until
from PIL import Image

from lookaround_play.core.resources import shipped
from lookaround_play.play.launch import open_match
from lookaround_play.render.scene import Direction
from lookaround_play.window.app import App
from lookaround_play.window.home import HomePage
from lookaround_play.window.pages import MatchPage


@pytest.fixture
def play(sit_at):
    return lambda **options: sit_at(MatchPage(open_match(options_of(seed=1, **options))))


def test_pacman_is_won_with_the_arrow_keys(play, tmp_path):
    (maze := tmp_path / "bend.lay").write_text("%%%%%\n%P..%\n%%%.%\n%%%%%")
    player = play(layout=str(maze))
    waiting = player.screen
    player.tap("right")
    player.wait(0.2)
    player.tap("down")
    player.wait(1.5)
    assert (player.match.over, player.match.score) == (True, 527)
    assert player.screen != waiting


def test_full_pacman_is_heard_until_it_is_muted(play):
    player = play(layout="full")
    start = player.app.speaker.sounds["start"]
    player.tap("left")
    assert start.get_num_channels() == 1
    player.wait(0.6)
    assert player.match.score > 0
    player.tap("m", "r", "left")
    assert not pygame.mixer.get_busy()


def test_no_audio_device_is_no_error(play, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    player = play(layout="full")
    player.hold("left", 0.6)
    assert player.match.score > 0
    assert "m" not in [control.shown for control in player.app.controls]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("layout", "key", "role", "axis", "way"),
    [
        ("p1", "down", "paddle", "y", 1),
        ("b1", "left", "paddle", "x", -1),
        ("textbook", "up", "walker", "y", -1),
    ],
)
def test_each_grid_game_obeys_its_keys(play, layout, key, role, axis, way):
    player = play(layout=layout, slip=0.0 if role == "walker" else None)
    before = getattr(player.sprite(role), axis)
    player.hold(key, 0.5)
    assert way * (getattr(player.sprite(role), axis) - before) >= 1


@pytest.mark.parametrize(("game", "key", "axis"), [("pong", "up", 2), ("breakout", "left", 1)])
def test_a_paddle_runs_from_the_first_press_and_stops_at_the_release(play, game, key, axis):
    player = play(game=game)
    before = player.sprite("paddle")[axis]
    player.hold(key, 0.2)
    player.wait(0.45)
    stopped = player.sprite("paddle")[axis]
    player.wait(0.2)
    assert 2.5 < before - stopped < before - 3
    assert player.sprite("paddle")[axis] == pytest.approx(stopped, abs=0.05)


def test_two_people_hold_keys_at_once(play):
    player = play(game="pong", opponent="human")
    player.down("w")
    player.hold("down", 0.3)
    assert player.sprite("rival").y < 7 < 12 < player.sprite("paddle").y


@pytest.mark.parametrize(("name", "typed"), [("q", "q"), ("a", "ф")], ids=["AZERTY", "Russian"])
def test_the_key_in_the_place_of_a_goes_left_and_never_quits(play, name, typed):
    player = play(layout="b1")
    player.down(name, typed, scancode=pygame.KSCAN_A)
    player.up(name)
    run_until(player.match, lambda: player.match.over)
    player.down(name, typed, scancode=pygame.KSCAN_A)
    assert player.match.turns[0].action == Direction.LEFT


def test_other_keys_go_by_their_letter_or_in_another_alphabet_by_their_place(play):
    player = play(agent="sarsa")
    player.down("e", "\N{CYRILLIC CAPITAL LETTER U}", scancode=pygame.KSCAN_E)
    assert player.match.learner.settings.epsilon == 0.2
    player.down("q", scancode=pygame.KSCAN_A)  # AZERTY, where nobody moves by letters
    assert not player.app.pages


def test_a_click_serves_and_losing_the_focus_pauses(play):
    player = play(game="pong")
    player.send(pygame.MOUSEBUTTONDOWN, button=1, pos=(280, 200))
    assert (player.match.started, player.match.paused) == (True, False)
    for _ in range(2):
        player.send(pygame.WINDOWFOCUSLOST)
        assert player.match.paused


def test_breakout_follows_the_mouse_and_breaks_a_brick(play):
    player = play(game="breakout")
    player.tap("space")
    player.send(pygame.MOUSEMOTION, pos=(280, 200))
    player.wait(0.9)
    assert player.sprite("paddle").x == pytest.approx(player.app.painter.position(280, 0)[0], 0.02)
    player.wait(3)
    assert player.match.score > 0


def test_help_holds_the_game_and_a_key_let_go_behind_it_is_not_stuck(play):
    player = play(game="pong")
    player.down("up")
    game, before = player.match, player.screen
    player.down("/", typed="?", mod=pygame.KMOD_LSHIFT)
    player.up("up")
    player.wait(1)
    assert (game.clock, player.screen != before) == (0, True)
    player.tap("escape")
    player.wait(0.5)
    assert player.sprite("paddle").y > 8


def test_watching_keys_mean_what_they_type(play):
    player = play(agent="sarsa")
    player.down("e", typed="E", mod=pygame.KMOD_LSHIFT)
    player.down("space")
    player.down("space")  # a held key repeats, and must not flicker the pause
    assert (player.match.learner.settings.epsilon, player.match.paused) == (0.2, True)
    player.tap("s", "s", "v")
    assert (player.match.learner.steps, player.match.view) == (2, "state values")


def test_the_picture_follows_the_size_of_the_window(play):
    player = play(agent="sarsa")
    small = player.app.painter.em
    player.app.display.window.size = 1280, 720
    player.wait(0)
    assert player.app.painter.surface.size == (1280, 720)
    assert player.app.painter.em > 1.5 * small


def test_the_home_page_opens_what_was_picked_and_q_comes_back(sit_at):
    player = sit_at(home := HomePage())
    player.tap("down", "right")
    player.send(pygame.MOUSEBUTTONDOWN, button=1, pos=home.buttons[1].center)
    player.tap("return")
    while player.app.pages == [home] and not home.match.error:
        time.sleep(0.01)  # it is opened on another thread
        player.wait(0)
    assert player.match.scene().title.startswith("SARSA learns PacMan")
    player.tap("q")
    assert player.app.pages == [home]
    player.send(pygame.WINDOWCLOSE)
    assert player.app.pages == []


@pytest.fixture
def typing(dummy_devices, monkeypatch):
    """Queue up keys for the next window that a command opens."""

    def queue(*keys, mod=0):
        run = App.run

        def run_with_keys(app):
            for key in keys:
                details = {"key": ord(key), "unicode": key, "mod": mod, "scancode": 0}
                pygame.event.post(pygame.Event(pygame.KEYDOWN, details))
            run(app)

        monkeypatch.setattr(App, "run", run_with_keys)

    return queue


def test_the_command_opens_a_window_even_from_a_pipe(cli, typing):
    typing("q")
    status, out, _ = cli("--ui window --agent sarsa --watch")
    assert (status, "trained for 0 episodes" in out) == (0, True)


def test_ctrl_c_in_the_window_interrupts(cli, typing):
    typing("c", mod=pygame.KMOD_LCTRL)
    assert cli("--ui window --layout v3")[0] == 130


@pytest.mark.parametrize(
    ("driver", "ssh"), [("offscreen", ""), ("dummy", ""), ("kmsdrm", "yes"), ("cocoa", "yes")]
)
def test_a_window_that_nobody_would_see_is_refused(refusal, monkeypatch, driver, ssh):
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    monkeypatch.setenv("SSH_CONNECTION", ssh)
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    assert "use the terminal" in refusal("--ui window --agent sarsa")


@pytest.fixture
def recording(cli, tmp_path):
    path = tmp_path / "game.rec"
    assert cli("evaluate --agent optimal --layout v3 --episodes 1 --record", path)[0] == 0
    return path


def test_a_recording_is_replayed_in_the_window(cli, typing, recording):
    typing(" ", "q")
    assert cli("replay --ui window", recording) == (0, "", "")


def test_a_gif_is_made_with_no_display_and_overwrites_nothing_unasked(cli, refusal, recording):
    gif = recording.with_suffix(".gif")
    assert cli("replay", recording, "--start 1 --length 0.4 --gif", gif)[0] == 0
    assert Image.open(gif).n_frames == 10
    assert "exists already" in refusal("replay", recording, "--gif", gif)
    assert "what this command reads" in refusal("replay", recording, "--force --gif", recording)
    assert cli("replay", recording, "--length 0.2 --force --gif", gif)[0] == 0
    assert Image.open(gif).n_frames == 5


def test_a_gif_beyond_the_limits_is_refused(refusal, recording, monkeypatch):
    gif = recording.with_suffix(".gif")
    assert "--start must be" in refusal("replay", recording, "--start 999 --gif", gif)
    assert "--length must be" in refusal("replay", recording, "--length 601 --gif", gif)
    assert "without --gif" in refusal("replay", recording, "--length 1")
    monkeypatch.setattr("lookaround_play.cli.replay.LONGEST_GIF", 1)
    assert "Choose a part" in refusal("replay", recording, "--gif", gif)
    assert not gif.exists()


def test_the_shipped_sprites_and_sounds_are_what_their_script_makes(tmp_path):
    runpy.run_path(str(shipped("assets") / "make.py"))["make"](tmp_path)
    for made in tmp_path.glob("sprites/*"):
        assert made.read_text() == (shipped("assets") / "sprites" / made.name).read_text()
    made, kept = (
        {path.name: path.stat().st_size for path in folder.glob("sounds/*")}
        for folder in (tmp_path, shipped("assets"))
    )
    assert made == kept != {}
