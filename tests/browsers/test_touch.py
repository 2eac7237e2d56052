"""Everything here is done with one finger."""

import re

import pytest
from browsers.tab import until

from lookaround_play.course.lessons.course import course_folders
from lookaround_play.course.lessons.lesson import read_lesson

YELLOW = """const yellow = [];
for (let y = 1; y < xterm.rows; y++) for (let x = 0; x < xterm.cols; x++) {
    const cell = xterm.buffer.active.getLine(y).getCell(x);
    const colours = [cell.getBgColor(), cell.getChars() == "▀" && cell.getFgColor()];
    if (colours.includes(0xffdd33)) yellow.push([x, y]);
}
return yellow"""
SIZES = """return [+xterm.options.fontSize, visualViewport.scale,
    Math.min(...[...document.querySelectorAll("#keypad button")]
        .filter(key => key.offsetParent).flatMap(key => [key.offsetWidth, key.offsetHeight]))]"""


@pytest.mark.parametrize(("device", "font"), [("tablet", 16), ("phone", 12)])
def test_a_lesson(open_tab, server, device, font):
    tab = open_tab(server.url, device)
    tab.taps("Lessons")
    tab.taps("3  Exploration")
    tab.sees("return 0")
    assert tab.driver.execute_script(SIZES) == [font, 1, 44]
    tab.taps_key("up")
    tab.sees("(1,1)       ↑")
    tab.taps_key("enter")
    tab.taps("To the +10")
    until(lambda: re.search("1[▶✗] To the", tab.text()), tab.text)
    tab.taps_key("3")
    until(lambda: re.search("3[▶✗] It still wanders", tab.text()), tab.text)

    tab.taps_key("g")
    x, y = tab.place_of("Ablation study")
    tab.drags((x, y + 300), (x, y + 150), (x, y))
    until(lambda: "Ablation study" not in tab.text(), tab.text)
    tab.taps_key("escape")
    tab.taps_key("backspace")
    tab.sees("A prize round the corner")
    tab.taps_key("q")
    tab.sees("step 1/14")


def test_the_games(open_tab, server):
    tab = open_tab(server.url, "tablet")

    def yellow():
        return tab.driver.execute_script(YELLOW)

    def play(game):
        tab.sees(f"◀ {game}")
        tab.taps_key("enter")
        tab.sees("score 0")

    def leave():
        tab.taps_key("q")
        tab.sees("Start afresh")
        tab.taps_key("right")

    play("PacMan")
    tab.taps_key("left")
    until(lambda: re.search(r"score [1-9]", tab.text()), tab.text)
    leave()

    play("Pong")
    tab.taps_key("space")
    tab.drags((500, 300), (500, 40))
    until(lambda: (cells := yellow()) and max(y for _, y in cells) < 10, tab.text)
    leave()

    play("Breakout")
    tab.drags((500, 300), (20, 300))  # which also serves
    until(lambda: (cells := yellow()) and max(cells, key=lambda at: at[1])[0] < 40, tab.text)
    leave()

    play("Gridworld")
    tab.taps_key("space")
    until(lambda: "Press" not in tab.text(), tab.text)
    assert min(y for _, y in yellow()) > 12
    until(lambda: tab.taps_key("up") or min((y for _, y in yellow()), default=99) < 12, tab.text)


@pytest.mark.parametrize("open_tab", ["chromium"], indirect=True)
def test_the_whole_course_on_a_phone(open_tab, server):
    tab = open_tab(f"{server.url}/#lessons", "phone")
    for done, lesson in enumerate(map(read_lesson, course_folders())):
        tab.sees(f"{done} of 12 done")
        tab.taps(f"{done + 1}  {lesson.title}")
        for number, step in enumerate(lesson.steps, 1):
            tab.sees(f" {number}/{len(lesson.steps)}")
            if step.passage.answers:
                tab.taps_key("2")
            tab.taps_key("enter")
    tab.sees("12 of 12 done")
