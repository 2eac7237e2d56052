import pytest
from hypothesis import given
from hypothesis import strategies as st

from lookaround_play.core.errors import InputError
from lookaround_play.games.catalog import choose_game
from lookaround_play.games.maze import parse_maze

CLEAN = "%%%%%%\n%P .o%\n% %G %\n%%%%%%\n"


def load(tmp_path, content):
    path = tmp_path / "mine.lay"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return choose_game(layout=str(path))


def test_symbols_become_cells():
    maze = parse_maze(CLEAN, "clean")
    assert (maze.board.width, maze.board.height, maze.board.walls) == (4, 2, {(1, 1)})
    assert (maze.pacman, maze.ghosts) == ((0, 0), ((2, 1),))
    assert (maze.dots, maze.capsules) == (((2, 0),), ((3, 0),))


def test_numbered_ghosts_move_in_their_order_and_none_is_needed():
    assert parse_maze("%%%%%%%\n%P3.G2%\n%%%%%%%", "x").ghosts == ((3, 0), (4, 0), (1, 0))
    assert parse_maze("%%%%\n%P.%\n%%%%", "x").ghosts == ()


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        f"\n  \n{CLEAN}\n\n",
        "".join(f"    {line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("\n", "\n\t"),
        CLEAN.replace("\n", "   \n"),
        CLEAN.replace("P ", "P\t"),
        CLEAN.replace("P ", "P\N{NBSP}"),
        CLEAN.rstrip(),
        CLEAN.replace("o%", "o%%"),
        CLEAN.replace("o%", "o%  %"),
    ],
)
def test_a_file_as_people_save_it_is_the_clean_maze(tmp_path, saved):
    assert load(tmp_path, saved).drawing == CLEAN.rstrip()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("P", " "), "mine.lay: there is no PacMan"),
        (CLEAN.replace("G", "P"), "mine.lay, line 3, column 4: this is a second PacMan"),
        (CLEAN.replace(".", " "), "mine.lay: there are no dots"),
        (CLEAN.replace("G %", "G%"), "line 3, column 6: this row is short"),
        (CLEAN.replace("G %", "G  %"), "line 3, column 7: this row is long"),
        (CLEAN.replace("% %G", "  %G"), "line 3, column 1: there is a gap in the outer wall"),
        (CLEAN.replace("o%", "o."), "line 2, column 6: there is a gap in the outer wall"),
        (CLEAN.replace("%%%%%%", "%% %%%", 1), "line 1, column 3: there is a gap"),
        ("\n\n" + CLEAN.replace("%P .o", "  %P .x"), "line 4, column 7: 'x' means nothing"),
        (CLEAN.replace("o", "\x1b"), r"'\\x1b' means nothing"),
        ("%%%%%\n%P%.%\n%%%%%", "line 2, column 2: PacMan is walled in"),
        ("", "mine.lay is empty"),
        (b"\x89PNG\r\n\x1a\n\x00", "mine.lay is not UTF-8 text"),
        (b"\x00\x01\x02", "mine.lay is not UTF-8 text"),
        (CLEAN.encode("utf-16"), "mine.lay is not UTF-8 text"),
        ("%" * 201, "the limit is 200 by 200"),
        ("%" * 1_000_001, "larger than the limit"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_broken_file_gets_its_place_and_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)


@given(st.text("%%%%  .oPG2x\t\r\n\n", max_size=60))
def test_any_text_is_a_maze_or_a_clear_error(text):
    try:
        maze = parse_maze(text, "typed.lay")
    except InputError as error:
        assert str(error).startswith("typed.lay")
    else:
        assert maze.exits[maze.pacman]


@given(
    st.integers(1, 6).flatmap(
        lambda n: st.lists(st.text("% .oG", min_size=n, max_size=n), max_size=2)
    ),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "  ", "\t"]),
    st.sampled_from(["", " ", "\t "]),
)
def test_margins_and_line_endings_never_change_a_maze(rows, newline, indent, trailing):
    width = len(rows[0]) + 2 if rows else 2
    inside = ["P.".ljust(width), *(f"  {row}" for row in rows)]
    clean = ["%" * (width + 2), *(f"%{row}%" for row in inside), "%" * (width + 2)]
    typed = newline.join(indent + row + trailing for row in clean)
    assert parse_maze(typed, "typed").drawing.rows == tuple(clean)
