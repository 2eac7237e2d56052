"""Turn a terminal screen, as text with colour codes, into a picture.

tmux capture-pane -p -e -N | python docs/pictures/terminal_png.py screen.png
"""

import sys
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

WIDTH, HEIGHT = 10, 20  # of one character
FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
REGULAR = ImageFont.truetype(FONTS / "DejaVuSansMono.ttf", 16)
BOLD = ImageFont.truetype(FONTS / "DejaVuSansMono-Bold.ttf", 16)
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
BLOCKS = {"▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 1), "▆": (0, 0.25, 1, 1), "█": (0, 0, 1, 1)}
BLOCKS |= {block: (0, 0, (i + 1) / 8, 1) for i, block in enumerate("▏▎▍▌▋▊▉")}


def screen_picture(ansi):
    console = Console()
    lines = Text.from_ansi(ansi.rstrip("\n")).split("\n", allow_blank=True)
    size = (WIDTH * max(line.cell_len for line in lines), HEIGHT * len(lines))
    picture = Image.new("RGB", size, "#0b0d17")
    pen = ImageDraw.Draw(picture)
    for row, line in enumerate(lines):
        x = 0
        for text, style, _ in line.render(console):
            ink = tuple(style.color.get_truecolor()) if style and style.color else (211, 215, 232)
            paper = (11, 13, 23)
            if style and style.color and style.color.is_default:
                ink = (211, 215, 232)
            if style and style.bgcolor and not style.bgcolor.is_default:
                paper = tuple(style.bgcolor.get_truecolor())
            if style and style.reverse:
                ink, paper = paper, ink
            y = row * HEIGHT
            if cell_len(text):
                pen.rectangle((x, y, x + WIDTH * cell_len(text) - 1, y + HEIGHT - 1), paper)
            for char in text:
                draw_character(pen, x, y, char, ink, BOLD if style and style.bold else REGULAR)
                x += WIDTH * cell_len(char)
    return picture


def draw_character(pen, x, y, char, ink, font):
    """Terminals draw blocks and Braille themselves, so that they join up; so do we."""
    if char in BLOCKS:
        left, top, right, bottom = BLOCKS[char]
        corner = (x + max(right * WIDTH, 1) - 1, y + bottom * HEIGHT - 1)
        pen.rectangle((x + left * WIDTH, y + top * HEIGHT, *corner), ink)
    elif "\u2800" <= char <= "\u28ff":
        for bit, (column, row) in enumerate(BRAILLE_DOTS):
            if ord(char) >> bit & 1:
                left, top = x + 1 + 5 * column, y + 1 + 5 * row
                pen.rectangle((left, top, left + 2, top + 2), ink)
    elif char != " ":
        pen.text((x, y), char, ink, font)


if __name__ == "__main__":
    screen_picture(sys.stdin.read()).save(sys.argv[1])
