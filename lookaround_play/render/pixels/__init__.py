"""Scenes as pixels. Nothing here needs a display: windows, GIFs and environments all use it."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # or pygame prints to standard output
