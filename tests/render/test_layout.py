import pytest

from lookaround_play.render.controls import screen_keys
from lookaround_play.render.layout import key_entries, pack_rows
from lookaround_play.render.panel_layout import (
    PanelLayout,
    SizeHint,
    allocate_heights,
    hints_that_fit,
)
from lookaround_play.render.scene import Overlay, Reading, TextPanel

SCALE = (Reading("−1", -1), Reading("1", 1))
ONE_LINE, TWO_LINES = [[("one", "plain")]], [[("first second", "plain")]]  # at a width of 8


def length(line):
    return sum(len(text) for text, _ in line)


def layout_of(line_height, small_line_height, gap):
    return PanelLayout(length, line_height, length, small_line_height, gap, 0, (1, 2), (1, 2), None)


both_units = pytest.mark.parametrize(
    "layout", [layout_of(1, 1, 1), layout_of(20, 16, 7)], ids=["characters", "pixels"]
)


@both_units
def test_more_text_is_shown_from_the_preferred_height_on(layout):
    panel = TextPanel("", ONE_LINE, more=TWO_LINES, height=3)
    hint = layout.size_hint(panel, 8)
    assert hint.minimum == 3 * layout.line_height
    _, more, y = layout.text(panel, 8, hint.preferred)
    assert (len(more), y) == (2, hint.minimum + layout.gap)
    assert layout.text(panel, 8, hint.preferred - 1)[1] == []


@both_units
@pytest.mark.parametrize("here", [(), ONE_LINE[0]])
def test_a_legend_shows_the_longest_caption_that_fits_above_its_scale(layout, here):
    overlay = Overlay("", "short", {}, SCALE, fuller=TWO_LINES, here=here)
    hint = layout.size_hint(overlay, 8)
    for height, lines in ((hint.minimum, 1), (hint.preferred, 2)):
        caption, y = layout.legend(overlay, 8, height)
        assert len(caption) == lines == y // layout.small_line_height


def test_the_last_panels_are_dropped_but_never_the_first():
    hints = [SizeHint(5, 5)] * 3
    assert [len(hints_that_fit(hints, height)) for height in (15, 14, 2)] == [3, 2, 1]


def test_spare_height_goes_to_text_and_then_to_the_shortest_picture():
    hints = SizeHint(2, 4), SizeHint(3, 9, stretches=True), SizeHint(6, 9, stretches=True)
    assert allocate_heights(hints, 14) == [2, 6, 6]
    assert allocate_heights(hints, 15) == [4, 5, 6]
    assert allocate_heights(hints, 99) == [4, 9, 9]


def test_a_key_stays_on_one_row_with_its_label():
    rows = pack_rows(key_entries(screen_keys("menu"), spaces=2), 12, length)
    assert ["".join(text for text, _ in row) for row in rows] == ["? help  ", "q menu  "]
