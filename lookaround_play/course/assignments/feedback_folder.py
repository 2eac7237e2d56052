"""A file of feedback for each student, and the teacher's own files, which start with `_`."""

import re
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

import jinja2
from markdown_it import MarkdownIt

from lookaround_play.core.errors import InputError, printable, spreadsheet_text
from lookaround_play.core.storage import require_writable
from lookaround_play.course.assignments.format import Manifest, Rubric, write_file
from lookaround_play.course.assignments.manual_marks import ManualMarks
from lookaround_play.course.assignments.similarity import Pair
from lookaround_play.course.assignments.submissions import Submission
from lookaround_play.course.assignments.tables import Table


def write_table(
    path: Path, header: list[str], rows: Iterable[Sequence[object]], *, overwrite: bool = True
) -> None:
    def text(cell: object) -> str:
        if isinstance(cell, float):
            return f"{round(cell, 2):g}"
        return "" if cell is None else str(spreadsheet_text(printable(str(cell))))

    Table(header, [[*map(text, row)] for row in rows]).write(path, overwrite=overwrite)


class FeedbackFolder:
    def __init__(self, path: Path, manifest: Manifest, labels: list[str], *, force: bool) -> None:
        self.path, self._title = path, manifest.title
        self.progress, self.marks = path / "_progress.jsonl", path / "_marks.csv"
        self.page, self.manual_marks = path / "_write-ups.html", path / "_write-up-marks.csv"
        self.files, self.similar = path / "_files.csv", path / "_similar.csv"
        self._documents = path / "_write-ups"
        require_writable(self.page, overwrite=True)
        if not force and not self.progress.exists() and any(path.glob("*.txt")):
            raise InputError(f"{path} holds files already. Choose another folder, or add --force.")
        self._stems, taken = dict[str, str](), {"_write-ups"}
        for label in labels:
            stem = re.sub(r"[^\w ,'-]", "_", printable(label))[:60]
            while stem.casefold() in taken:
                stem += "_"
            taken.add(stem.casefold())
            self._stems[label] = stem

    def write_feedback(self, label: str, text: str) -> None:
        write_file(self.path / f"{self._stems[label]}.txt", f"{printable(label)}\n{text}".encode())

    def remove_stale_files(self) -> None:
        """Remove old reports, and the feedback (known by its second line) of those who left."""
        ours = re.compile(rf"{re.escape(self._title)}: (\d+/\d+|not marked)\s*".encode())
        current = [self.path / f"{stem}.txt" for stem in self._stems.values()]
        for path in self.path.glob("*.txt"):
            second_line = b"".join(path.read_bytes().splitlines()[1:2])
            # Some disks ignore capitals, so two names can be one file.
            if ours.fullmatch(second_line) and not any(map(path.samefile, current)):
                path.unlink()
        for path in (self.marks, self.similar):
            path.unlink(missing_ok=True)

    def write_reports(
        self, submissions: list[Submission], strays: list[str], similar: list[Pair] | None
    ) -> None:
        files = [(path, "", "belongs to no student") for path in strays]
        for work in submissions:
            files += [(path, work.student.label, use) for path, use in work.uses.items()]
        write_table(self.files, ["file", "student", "use"], files)
        if similar is not None:
            write_table(self.similar, list(Pair._fields), similar)

    def write_write_ups(
        self, submissions: list[Submission], rubric: Rubric, manual: ManualMarks
    ) -> None:
        # Students' HTML stays text, and no picture is fetched from wherever they point.
        markdown = MarkdownIt("js-default").disable("image")
        sections, plain_text = [], []
        for work in submissions:
            label, write_up, link = work.student.label, work.write_up, ""
            if write_up.document:
                digest, suffix = zlib.crc32(write_up.document), Path(write_up.path).suffix.lower()
                name = f"{self._stems[label]}-{digest:08x}{suffix}"
                if not (self._documents / name).exists():  # the teacher may have written on it
                    write_file(self._documents / name, write_up.document)
                link = quote(f"{self._documents.name}/{name}")
            lines = [*map(printable, write_up.text.expandtabs(4).splitlines())]
            sections.append(
                {
                    "student": printable(label),
                    "html": markdown.render("\n".join(lines)),
                    "words": len(write_up.text.split()),
                    "note": write_up.note,
                    "link": link,
                    "mark": manual.of(label).write_up,
                }
            )
            if write_up.note or not lines:
                lines.insert(0, f"({write_up.note or 'none'})")
            plain_text.append("\n".join([f"======== {printable(label)}", *lines, ""]))
        template = Path(__file__).with_name("write_ups.html").read_text(encoding="utf-8")
        page = jinja2.Template(template, autoescape=True).render(
            title=self._title,
            rubric=markdown.render(rubric.markdown),
            points=rubric.points,
            marks_file=self.manual_marks.name,
            sections=sections,
        )
        write_file(self.page, page.encode())
        write_file(self.page.with_suffix(".txt"), "\n".join(plain_text).encode())
