"""What `import lookaround_play` offers. Keyword arguments are named as the command's options."""

from lookaround_play.api.comparing import NoiseMap, Result, compare

__all__ = ["NoiseMap", "Result", "compare"]
