"""Recordings of the first episodes of an evaluation, played again from the same random stream."""

from dataclasses import replace

from lookaround_play.core.chance import Stream, generator
from lookaround_play.games.grid import ENDINGS
from lookaround_play.learning.learner import Policy
from lookaround_play.play.recording.recorder import MAX_FRAMES, Recorder, Recording
from lookaround_play.render.scene import Direction, Line, Scene
from lookaround_play.render.words import number

EPISODES = 10
_ENDING = 1.0  # seconds


def record_evaluation(policy: Policy, episodes: int) -> Recording:
    env, recorder = policy.env, Recorder()
    title, pace = f"{policy.name} plays {env.title}", env.step_seconds
    rng = generator(env.seed, Stream.TESTING)
    for episode, frames in enumerate(policy.frames(episodes, rng, EPISODES, MAX_FRAMES), 1):
        score, facing, wait = 0.0, Direction.RIGHT, _ENDING
        for sprites, reward, outcome, action in frames:
            score, facing = score + reward, facing if action == Direction.STAY else action
            sprites = [s._replace(facing=facing) if s.role == "pacman" else s for s in sprites]
            status: Line = [(f"episode {episode}  score ", "dim"), (number(score), "strong")]
            scene = Scene(
                title, status, env.board, sprites, banner=ENDINGS[outcome] * bool(outcome)
            )
            recorder.add_frame(scene, wait)
            wait = pace
        if not scene.banner:
            recorder.add_frame(replace(scene, banner=ENDINGS[outcome]), pace)
    return recorder.recording()
