"""The examples in CONTRIBUTING.md, so that the tests run the very code that it shows."""

import re
from pathlib import Path


def example(name):
    """The code block that follows the first mention of this file name."""
    text = (Path(__file__).parents[1] / "CONTRIBUTING.md").read_text(encoding="utf-8")
    return re.search(r"```\w*\n(.*?)```", text[text.index(f"{name}`") :], re.DOTALL)[1]
