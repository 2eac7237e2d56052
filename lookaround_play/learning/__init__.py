"""The learning algorithms, and the agents that they produce."""
