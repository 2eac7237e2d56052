"""Pong and Breakout with continuous physics. Each game's state is one row of floats."""
