"""The arithmetic of temporal-difference learning (Sutton and Barto, chapter 6)."""

from lookaround_play.core.jit import jitable


@jitable
def td_target(reward: float, gamma: float, value_ahead: float, ended: bool) -> float:
    """What an action now seems to be worth: r + γ · (the value of what comes next).

    Only the end of the game has nothing ahead. An episode cut at the step limit has not ended.
    """
    return reward if ended else reward + gamma * value_ahead


@jitable
def move_toward(value: float, target: float, alpha: float) -> float:
    """Q ← Q + α · (target − Q)"""
    return value + alpha * (target - value)
