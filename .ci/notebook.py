"""Run the notebook in a real kernel, and check what it shows. Needs the `dev` extra.

python .ci/notebook.py [COPY.ipynb]     the copy keeps the output
"""

import base64
import io
import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image


class Client(NotebookClient):
    """It notes each state of a progress bar, since a finished notebook keeps none."""

    bars = ""

    def process_message(self, msg, cell, cell_index):
        if msg["msg_type"] == "update_display_data":
            self.bars += msg["content"]["data"]["text/html"]
        return super().process_message(msg, cell, cell_index)


notebook = nbformat.read(Path(__file__).parents[1] / "docs/tour.ipynb", 4)
client = Client(notebook, timeout=600)
client.execute()
for copy in sys.argv[1:]:
    nbformat.write(notebook, copy)

cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
for cell in cells:
    complaints = [output.text for output in cell.outputs if output.get("name") == "stderr"]
    assert not complaints, complaints
    assert "<progress" not in str(cell.outputs), f"a bar is left behind by {cell.source}"
    shown = cell.outputs[-1].data
    if "watch" in cell.source:
        gif = base64.b64decode(re.search(r'base64,(.*?)"', shown["text/html"])[1])
        assert Image.open(io.BytesIO(gif)).n_frames > 50
    else:
        assert "image/png" in shown, f"no picture from {cell.source}"
for label in ("Training episodes", "Agents", "Agents on each side"):
    assert f"{label} <progress value=" in client.bars, f"no progress in {label}"
print(f"The notebook's {len(cells)} cells show what they should.")
