"""Recordings of an agent's episodes. An evaluation's are played again from the same stream."""

from collections.abc import Iterable
from dataclasses import replace

from lookaround_play.core.chance import Stream, generator
from lookaround_play.games.grid import ENDINGS
from lookaround_play.learning.learner import Frame, Policy
from lookaround_play.play.recording.recorder import MAX_FRAMES, Recorder, Recording
from lookaround_play.render.scene import Board, Direction, Line, Scene
from lookaround_play.render.words import number

EPISODES = 10
_ENDING = 1.0  # seconds


def record_evaluation(policy: Policy, episodes: int) -> Recording:
    env, title = policy.env, f"{policy.name} plays {policy.env.title}"
    played = policy.frames(episodes, generator(env.seed, Stream.TESTING), EPISODES, MAX_FRAMES)
    named = ((title, f"episode {n}  ", env.board, frames) for n, frames in enumerate(played, 1))
    return record_episodes(named, env.step_seconds)


def record_episodes(
    episodes: Iterable[tuple[str, str, Board, Iterable[Frame]]], pace: float
) -> Recording:
    """Each has a title, words to go before its score, a board and frames."""
    recorder = Recorder()
    for title, label, board, frames in episodes:
        score, facing, wait = 0.0, Direction.RIGHT, _ENDING
        for sprites, reward, outcome, action in frames:
            score, facing = score + reward, facing if action == Direction.STAY else action
            sprites = [s._replace(facing=facing) if s.role == "pacman" else s for s in sprites]
            status: Line = [(f"{label}score ", "dim"), (number(score), "strong")]
            scene = Scene(title, status, board, sprites, banner=ENDINGS[outcome] * bool(outcome))
            recorder.add_frame(scene, wait)
            wait = pace
        if not scene.banner:
            recorder.add_frame(replace(scene, banner=ENDINGS[outcome]), pace)
    return recorder.recording()
