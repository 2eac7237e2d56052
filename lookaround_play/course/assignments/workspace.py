"""A student's folder: setting it up, checking it, and noticing saves."""

from collections.abc import Iterator
from pathlib import Path

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import read_text
from lookaround_play.course.assignments import format as fmt
from lookaround_play.course.assignments.child import Files
from lookaround_play.course.assignments.entries import UnreadableError
from lookaround_play.course.assignments.feedback import details
from lookaround_play.course.assignments.marking import Mark, mark_work, unmarkable
from lookaround_play.course.assignments.submissions import code_in

CHECKS, REPLAY = "checks.json", "went-wrong.replay"
_PYTEST_FILE = '''"""Run `pytest` in this folder for the same checks as `assignment check`."""

from pathlib import Path

import pytest

from lookaround_play.course.assignments.workspace import Workspace

WORKSPACE = Workspace(Path(__file__).parent)


@pytest.mark.parametrize("function", WORKSPACE.functions)
def test_question(function):
    if problem := WORKSPACE.problem_with(function):
        pytest.fail(problem, pytrace=False)
'''


def start(source: Path, folder: Path) -> tuple[list[str], list[str]]:
    """Write the files that `folder` lacks. Returns their names, and those left as they were."""
    assignment = fmt.load_assignment(source)
    if (folder / CHECKS).exists():
        there = Workspace(folder).assignment.manifest
        if there.file != assignment.manifest.file:
            raise InputError(f"{folder} holds another assignment, {there.title}. Use a new folder.")
    starter = source / "starter"
    files = {fmt.HANDOUT: read_text(source / fmt.HANDOUT).encode()}
    for path in sorted(starter.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            files[path.relative_to(starter).as_posix()] = path.read_bytes()
    files[f"test_{assignment.manifest.file}"] = _PYTEST_FILE.encode()  # pytest wants unique names
    files[CHECKS] = fmt.as_json(assignment.for_students())
    kept = [name for name in files if (folder / name).exists()]
    written = [name for name in files if name not in kept]
    for name in written:
        fmt.write_file(folder / name, files[name], overwrite=False)
    return written, kept


class Workspace:
    def __init__(self, folder: Path) -> None:
        folder = folder.parent if folder.is_file() else folder
        if not (folder / CHECKS).is_file():
            raise InputError(
                f"{folder.resolve()} has no {CHECKS}. Give the folder that "
                "`assignment start NAME DIR` made, or run that again to restore the file."
            )
        self.folder, self.assignment = folder, fmt.read_json(folder / CHECKS, fmt.Assignment)

    @property
    def functions(self) -> list[str]:
        return self.assignment.manifest.functions

    def check(self, question: str | None = None) -> list[Mark]:
        manifest = self.assignment.manifest
        questions = [manifest.question(question)] if question else manifest.questions
        try:
            return mark_work(self.assignment, self._code(), questions=questions)
        except UnreadableError as error:
            return unmarkable(questions, str(error))

    def save_replay(self, mark: Mark) -> Path:
        """The games that went wrong. They replace those from the last check."""
        from lookaround_play.environments.grid import GridEnvironment
        from lookaround_play.play.recording.evaluation import record_episodes

        episodes = (
            (f"What went wrong: game {n} of {len(mark.games)}", "", game.board, game.frames())
            for n, game in enumerate(mark.games, 1)
        )
        path = self.folder / REPLAY
        record_episodes(episodes, GridEnvironment.step_seconds).save(path, overwrite=True)
        return path

    def _code(self) -> Files:
        return code_in(self.folder, self.assignment.manifest.file)

    def problem_with(self, question: str) -> str:
        [mark] = self.check(question)
        return details(mark) if mark.failure else ""

    def saves(self) -> Iterator[None]:
        """Yield once the watch has begun, and again whenever the code has changed."""
        import watchfiles

        # The folder is watched, not the file: many editors save by renaming a new file over it.
        events = watchfiles.watch(
            self.folder, rust_timeout=200, yield_on_timeout=True, ignore_permission_denied=True
        )
        checked: object = None
        for changes in events:
            if checked is not None and not changes:
                continue
            try:
                code: object = self._code()
            except UnreadableError as error:
                code = str(error)
            if code != checked:
                checked = code
                yield
