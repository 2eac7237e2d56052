"""The pygame front end: it maps keys, supplies time, and shows what `picture` paints."""

import lookaround_play.render.pixels  # noqa: F401  (it keeps pygame's greeting quiet)
