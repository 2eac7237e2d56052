"""How far a learner has come. Each lesson has a file of its own in the user's data folder."""

import msgspec

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import atomic_write, data_folder

VERSION = 1


class Progress(msgspec.Struct):
    """Steps go by their titles, so that a teacher's edits leave the rest in place."""

    version: int = VERSION
    step: str = ""
    finished: bool = False  # the end was reached, and every question has an answer
    reached_end: bool = False
    answers: dict[str, str] = {}  # the words of the latest answer to each step's question


class _Header(msgspec.Struct):
    version: int


class Bookmark:
    """Trouble with the file never stops a lesson: it is told in `trouble`."""

    def __init__(self, lesson: str) -> None:
        self._path = data_folder() / "lessons" / f"{lesson}.json"
        self.progress, self.trouble = Progress(), ""
        self._damaged = self._newer = False
        try:
            stored = self._path.read_text(encoding="utf-8-sig")
            self._newer = msgspec.json.decode(stored, type=_Header).version > VERSION
            if self._newer:
                self.trouble = "Your progress is from a newer release. This one will not change it."
            else:
                self.progress = msgspec.json.decode(stored, type=Progress)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            self._damaged = True
            self.trouble = "Your saved progress was damaged, so this lesson starts afresh."

    def save(self) -> None:
        if self._newer:
            return
        try:
            if self._damaged:
                self._path.replace(self._path.with_suffix(".damaged"))
                self._damaged = False
            with atomic_write(self._path, overwrite=True) as file:
                file.write(msgspec.json.encode(self.progress))
            self.trouble = ""
        except (InputError, OSError) as error:
            self.trouble = f"Your progress is not being saved. {error}"

    def forget(self) -> None:
        self.progress = Progress()
        self.save()
