"""The pygame front end: it maps keys, supplies time, and shows what the pixel painter paints."""

import lookaround_play.render.pixels  # noqa: F401  (it turns off pygame's greeting)
