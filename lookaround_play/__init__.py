"""PacMan, Pong and Breakout for playing, and for seeing reinforcement learning happen."""
