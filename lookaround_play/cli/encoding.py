"""Keep signs and verdicts readable where the output's encoding has no character for them."""

import codecs
import sys
import unicodedata

_SPELLINGS = {
    **dict.fromkeys("−–—─━╸╺", "-"),
    **dict.fromkeys("│┃", "|"),
    **dict.fromkeys("·×•●", "*"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict(zip("✓✗±…≤≥≈→←↑↓", "OK FAIL +/- ... <= >= ~ -> <- ^ v".split(), strict=True)),  # noqa: SIM905
    "\N{NO-BREAK SPACE}": " ",
}
_BY_NAME = {"BRAILLE": "*", "BOX": "+"}


def spell_what_cannot_be_encoded() -> None:
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="spell")  # type: ignore[union-attr]


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(character: str) -> str:
    words = unicodedata.name(character, "?").split()
    first, last = words[0], words[-1]
    escaped = (
        last.lower() if first == "GREEK" else character.encode("ascii", "backslashreplace").decode()
    )
    return _SPELLINGS.get(character) or _BY_NAME.get(first, escaped)
