"""The home page: the menu on the left, and a game that plays itself on the right."""

from collections.abc import Sequence

from pygame import Rect, Surface

from lookaround_play.play.menu.choices import MenuLink, Row
from lookaround_play.play.menu.home import MOTTO, Home
from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.render.pixels.font import Font
from lookaround_play.render.pixels.frame import Painter, paint_keys
from lookaround_play.render.pixels.panels import Column
from lookaround_play.render.pixels.shapes import blit_centred, rounded_rect
from lookaround_play.render.pixels.sprites import sprite_picture
from lookaround_play.render.scene import Direction, Sound, Sprite
from lookaround_play.window.pages import MatchPage, Pixel

_MENU = 21  # its width, in `em`


class HomePage(MatchPage):
    match: Home

    def __init__(self) -> None:
        super().__init__(Home())
        self._clock = 0.0
        self.buttons: list[Rect] = []
        self._preview: Painter | None = None

    def advance(self, seconds: float) -> Sequence[Sound]:
        self._clock += seconds
        self.match.advance(seconds)
        if match := self.match.take_opened():
            self.opened = MatchPage(match, leave="menu")
        return ()

    def click(self, pixel: Pixel) -> None:
        for index, button in enumerate(self.buttons):
            if button.collidepoint(pixel):
                self.match.cursor = index
                if isinstance(self.match.entries[index], MenuLink):
                    self.match.enter()
                else:
                    self.match.change(-1 if pixel[0] < button.x + button.width / 4 else 1)

    def paint(self, painter: Painter, window_keys: Sequence[Control]) -> Surface:
        surface, em, home = painter.surface, painter.em, self.match
        surface.fill(palette.BACKGROUND)
        bottom = surface.height - paint_keys(surface, em, self.all_keys(window_keys)) - 3 * em
        left, top, width = 2 * em, 6 * em, surface.width - 4 * em
        self._heading(surface, em)
        font = Font(em).scaled(1.1)
        font.write_lines(surface, left, bottom + em // 2, font.wrap([[home.note]], width))

        menu = Rect(left, top, _MENU * em, bottom - top)
        below = self._paint_menu(surface, menu, em)
        if home.high_scores and menu.bottom - below > 4 * em:
            area = surface.subsurface(menu.move_to(y=below, height=menu.bottom - below))
            rows = area.height // font.line_height - 2
            scores = home.high_scores._replace(lines=home.high_scores.lines[:rows], height=0)
            Column(em).paint(area, [scores])
        if scene := home.preview_scene():
            size = width - menu.width - em, menu.height
            if not self._preview or self._preview.surface.size != size:
                self._preview = Painter(size, bars=False)
            surface.blit(self._preview.paint(scene), (menu.right + em, top))
        return surface

    def _heading(self, surface: Surface, em: int) -> None:
        pacman = Sprite("pacman", 0, 0, facing=Direction.RIGHT)
        blit_centred(surface, sprite_picture(pacman, 3 * em, self._clock / 3), 3.5 * em, 3 * em)
        Font(2 * em, bold=True).write(surface, 6 * em, em, [("lookaround-play", "reward")])
        Font(em).write(surface, 6 * em, round(3.6 * em), [(MOTTO, "dim")])

    def _paint_menu(self, surface: Surface, area: Rect, em: int) -> int:
        """Returns the y below the menu."""
        entries, font = self.match.entries, Font(em).scaled(1.1)
        step = min(3 * em, area.height // len(entries))
        self.buttons = []
        for index, entry in enumerate(entries):
            button = area.move_to(y=area.y + index * step, height=step - em // 2)
            if isinstance(entry, Row):
                y = button.centery - Font(em).line_height // 2
                Font(em).write(surface, area.x, y, [(entry.name, "dim")])
                button = button.move_to(x=area.x + 6 * em, width=area.width - 6 * em)
            _paint_button(surface, button, entry, font, current=index == self.match.cursor)
            self.buttons.append(button)
        return area.y + len(entries) * step + em // 2


def _paint_button(
    surface: Surface, place: Rect, entry: Row | MenuLink, font: Font, *, current: bool
) -> None:
    is_row = isinstance(entry, Row)
    bg = palette.YELLOW if current else palette.BAR if is_row else palette.WALL_EDGE
    fg = palette.text_colour_on(bg)
    surface.blit(rounded_rect(place.size, bg, font.size / 2), place)
    label = entry.picked.label if isinstance(entry, Row) else entry.label
    label_font = font._replace(bold=current or not is_row)
    label_font = label_font.shrunk_to_fit(label, place.width - 4 * font.size)
    label_font.write_centred(surface, *place.center, label, fg)
    if isinstance(entry, Row) and len(entry.choices) > 1:
        colour = fg if current else palette.DIM
        for arrow, x in (("◀", place.left + font.size), ("▶", place.right - font.size)):
            font.scaled(0.8).write_centred(surface, x, place.centery, arrow, colour)
