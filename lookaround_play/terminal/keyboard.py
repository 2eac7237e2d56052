"""Find the movement keys on other layouts. A terminal reports letters, and not their places."""

_RUSSIAN = dict(zip("цфыв", "wasd", strict=True))
_AZERTY = {"z": "w", "q": "a"}


class MovementKeys:
    """On AZERTY, q is left. So it is after z, s or d, until w or a shows that this is QWERTY."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    @property
    def q_moves(self) -> bool:
        return bool(self._seen & set("zsd")) and not self._seen & set("wa")

    def as_qwerty(self, key: str) -> str:
        letter = key.lower()
        self._seen.add(letter)
        return (_RUSSIAN | _AZERTY if self.q_moves else _RUSSIAN).get(letter, key)
