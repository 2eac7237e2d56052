"""Recordings of the first episodes of an evaluation, played again from the same random stream."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lookaround_play.core.chance import Stream, generator
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.arcade.physics import LOST, WON
from lookaround_play.games.grid import ENDINGS, Outcome
from lookaround_play.learning.agents import Agent
from lookaround_play.learning.policy.network import Array
from lookaround_play.learning.policy.rollouts import GAMES_AT_ONCE, turns
from lookaround_play.play.animation import GridAnimation
from lookaround_play.play.recording.recorder import Recorder, Recording
from lookaround_play.render.scene import Board, Line, Scene, Sprite
from lookaround_play.render.words import number
from lookaround_play.run.policy_request import Performer, ready_performer
from lookaround_play.run.request import Request
from lookaround_play.run.runs import DEFAULT_EPISODES, tested_turns

EPISODES = 10
_GRID_TURN, _ARCADE_STEP, _ENDING = 1 / 5, 1 / 36, 1.0  # seconds


class _Moment(NamedTuple):
    sprites: Sequence[Sprite]
    reward: float = 0.0
    outcome: Outcome = Outcome.PLAYING


def film_evaluation(request: Request) -> Recording:
    count = request.episodes or DEFAULT_EPISODES
    if not request.simulated:
        agent, env = request.ready_agent()
        episodes = _grid_episodes(agent, env, min(count, EPISODES))
        return _film(f"{agent.name} plays {env.title}", env.game.board, episodes, _GRID_TURN)
    player = ready_performer(request)
    pace = _ARCADE_STEP if player.venue.kind in ("pong", "breakout") else _GRID_TURN
    episodes = _batch_episodes(player, count, request.seed or 0)
    return _film(
        f"{player.name} plays {player.venue.title}", player.simulator.board, episodes, pace
    )


def _film(title: str, board: Board, episodes: Iterable[list[_Moment]], pace: float) -> Recording:
    recorder = Recorder()
    for episode, moments in enumerate(episodes, 1):
        score = 0.0
        for step, (sprites, reward, outcome) in enumerate(moments):
            score += reward
            status: Line = [(f"episode {episode}  score ", "dim"), (number(score), "strong")]
            banner = ENDINGS[outcome] if step == len(moments) - 1 else ""
            scene = Scene(title, status, board, sprites, banner=banner)
            recorder.add_frame(scene, pace if step else _ENDING)
    return recorder.recording()


def _grid_episodes(agent: Agent, env: GridEnvironment, count: int) -> Iterator[list[_Moment]]:
    animation = GridAnimation(env.game)
    for episode in tested_turns(agent, env, count):
        animation.place(env.game.start)
        moments = [_Moment(animation.goal)]
        for turn in episode:
            animation.show(turn, 0.0)
            moments.append(_Moment(animation.goal, turn.reward, turn.outcome))
        yield moments


def _batch_episodes(player: Performer, count: int, seed: int) -> Iterator[list[_Moment]]:
    """Episodes in a batch share their dice, so the whole first batch has to be played."""
    simulator, episodes = player.simulator, list[list[_Moment]]()
    going = np.empty(0)

    def act(states: Array, seen: Array, legal: Array | None, rng: np.random.Generator) -> Array:
        nonlocal going
        going = states  # the step changes these in place
        if not episodes:
            episodes.extend([_Moment(simulator.sprites(state))] for state in states[:EPISODES])
        return player.actor(states, seen, legal, rng)

    for turn in turns(simulator, act, min(count, GAMES_AT_ONCE), generator(seed, Stream.TESTING)):
        if turn.episodes[0] >= EPISODES:
            break
        for row in np.flatnonzero(turn.episodes < EPISODES).tolist():
            ending = {WON: Outcome.WON, LOST: Outcome.LOST}.get(turn.outcomes[row], Outcome.PLAYING)
            moment = _Moment(simulator.sprites(going[row]), float(turn.rewards[row]), ending)
            episodes[turn.episodes[row]].append(moment)
    return iter(episodes)
