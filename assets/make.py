"""Draw the window's sprites and synthesise its sounds.

Run: python assets/make.py
"""

import math
import wave
from pathlib import Path

import numpy as np

from lookaround_play.render import palette

HERE = Path(__file__).parent
BODY = "currentColor"  # the painter puts a role's colour in its place
PUPIL = palette.css(palette.PUPIL)
RATE = 22_050


def disc(x, y, radius, fill=BODY, more=""):
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"{more}/>'


def shape(path, fill=BODY):
    return f'<path d="{path}" fill="{fill}"/>'


def stroke(path, colour, width, fill="none"):
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="{fill}" stroke="{colour}" stroke-width="{width}" {ends}/>'


def pacman(gape):
    x, y = 50 + 47 * math.cos(gape), 47 * math.sin(gape)
    outline = f"M42 50L{x:.1f} {50 + y:.1f}A47 47 0 0 1 3 50A47 47 0 0 1 {x:.1f} {50 - y:.1f}Z"
    return shape(outline) + disc(49, 24, 6, PUPIL)


def ghost(phase):
    hem = "".join(
        f"L{x} {90 + 5.5 * math.cos(math.tau * (x / 28 + phase)):.1f}" for x in range(92, 7, -2)
    )
    return shape(f"M8 46A42 42 0 0 1 92 46{hem}Z")


def drawings():
    """Each in a square of 100, facing right."""
    yield from ((f"pacman-{frame}", pacman(0.03 + 0.15 * frame)) for frame in range(6))
    yield from ((f"ghost-{frame}", ghost(frame / 4)) for frame in range(4))
    yield "eyes", disc(34, 45, 13, "#ffffff") + disc(66, 45, 13, "#ffffff")
    yield "pupils", disc(34, 45, 6.5, PUPIL) + disc(66, 45, 6.5, PUPIL)
    # Ghosts differ by more than colour: brows, a bow, spectacles, a moustache.
    yield "trait-0", stroke("M22 26L44 35M78 26L56 35", PUPIL, 6)
    yield "trait-1", stroke("M72 14L58 4L56 22ZL90 8L86 26Z", "#ffffff", 4, "#ffffff")
    rims = "M21 45A13 13 0 0 1 47 45A13 13 0 0 1 21 45M53 45A13 13 0 0 1 79 45A13 13 0 0 1 53 45"
    yield "trait-2", stroke(f"{rims}M10 42L21 45M47 45H53M79 45L90 42", PUPIL, 4)
    yield "trait-3", shape("M50 63Q38 58 24 72Q40 78 50 69Q60 78 76 72Q62 58 50 63Z", PUPIL)
    quiver = stroke("M24 70L33 62L41 70L50 62L59 70L67 62L76 70", BODY, 4.5)
    yield "fright", disc(36, 42, 7) + disc(64, 42, 7) + quiver
    yield "disc", disc(50, 50, 49)
    halo = "".join(disc(50, 50, radius, more=' opacity="0.12"') for radius in (50, 44, 38))
    yield "capsule", halo + disc(50, 50, 31)
    head = stroke("M22 36H78V82H22Z", BODY, 24, BODY) + stroke("M50 26V10", BODY, 5)
    face = disc(35, 52, 7, PUPIL) + disc(65, 52, 7, PUPIL) + stroke("M38 72Q50 81 62 72", PUPIL, 5)
    yield "walker", head + disc(50, 9, 8) + face
    point, night = "M28 18L84 50L28 82Z", palette.css(palette.BACKGROUND)
    yield "arrow", stroke(point, night, 24) + stroke(point, BODY, 10, BODY)
    yield "stay", disc(50, 50, 34, night) + disc(50, 50, 27)


def note(pitch, seconds, slide=0):
    """A soft square wave that dies away. Pitch and slide are in semitones, from middle C."""
    along = np.linspace(0, 1, round(seconds * RATE))
    phase = math.tau * np.cumsum(261.63 * 2 ** ((pitch + slide * along) / 12)) / RATE
    tone = np.sin(phase) + np.sin(3 * phase) / 4 + np.sin(5 * phase) / 10
    return tone * np.minimum(along * seconds / 0.004, 1) * (1 - along) ** 1.3


def tune(pitches, beat):
    return np.concatenate(
        [*(note(pitch, beat) for pitch in pitches[:-1]), note(pitches[-1], 3 * beat)]
    )


def sounds():
    yield "start", tune([2, 9, 7, 11, 14], 0.09)
    yield "dot", 0.45 * note(4, 0.07, slide=7)
    yield "capsule", np.concatenate([note(pitch, 0.09, slide=9) for pitch in (-5, 0, 5)])
    yield "ghost", note(0, 0.28, slide=26)
    yield "paddle", note(7, 0.08)
    yield "wall", 0.7 * note(-2, 0.06)
    yield "brick", note(19, 0.09, slide=-2)
    yield "point", tune([12, 19], 0.07)
    yield "miss", note(5, 0.45, slide=-19)
    yield "level", tune([7, 11, 14, 19], 0.08)
    yield "won", tune([5, 9, 12, 17, 16, 17, 21], 0.1)
    yield "lost", tune([3, 2, -2, -9], 0.16)


def make(folder):
    for name in ("sprites", "sounds"):
        (folder / name).mkdir(exist_ok=True)
    for name, parts in drawings():
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">{parts}</svg>\n'
        (folder / "sprites" / f"{name}.svg").write_text(svg, encoding="utf-8")
    for name, samples in sounds():
        with wave.open(str(folder / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((samples * 7000).astype("<i2").tobytes())


if __name__ == "__main__":
    make(HERE)
