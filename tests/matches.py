"""Shorthands for the tests of matches."""

from boards import options_of

from lookaround_play.play.launch import open_match

FRAME = 0.025


def match_of(points=None, **options):
    return open_match(options_of(**{"seed": 0} | options), points=points)


def run(match, seconds):
    for _ in range(round(seconds / FRAME)):
        match.advance(FRAME)


def run_until(match, done, each_frame=lambda: None, limit=120):
    for _ in range(round(limit / FRAME)):
        if done():
            return
        each_frame()
        match.advance(FRAME)
    raise AssertionError(f"Not so after {limit} s of play.")


def find(scene, role):
    return [sprite for sprite in scene.sprites if sprite.role == role]


def words(line):
    return "".join(text for text, _ in line)


def menu_options(menu, depth=0):
    """Every combination that the menu offers."""
    if depth == len(menu.rows()):
        yield menu.options()
        return
    for _ in menu.rows()[depth].choices:
        yield from menu_options(menu, depth + 1)
        menu.change(menu.rows()[depth], 1)
