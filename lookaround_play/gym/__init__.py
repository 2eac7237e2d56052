"""The games as Gymnasium environments. docs/gymnasium.md describes them."""
