"""PacMan, Pong and Breakout for playing, and for seeing reinforcement learning happen."""

__version__ = "0.1.0"
