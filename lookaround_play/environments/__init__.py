"""A game with its opponent, noise and seed: where an agent is trained or tested."""
