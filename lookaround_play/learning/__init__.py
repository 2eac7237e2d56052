"""What the algorithms share: the loops that run them, exploration, the network and policies."""
