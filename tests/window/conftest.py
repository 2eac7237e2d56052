import pygame
import pytest

from lookaround_play.window.app import App


class Player:
    """Sits at a window, and reaches the game only through SDL's queue of events."""

    def __init__(self, page):
        self.app = App(page)
        self.app.display.window.size = 640, 360
        self.wait(0)

    @property
    def match(self):
        return self.app.pages[-1].match

    @property
    def screen(self):
        return pygame.image.tobytes(self.app.display.window.get_surface(), "RGB")

    def sprite(self, role):
        return next(sprite for sprite in self.match.scene().sprites if sprite.role == role)

    def wait(self, seconds):
        for _ in range(max(round(seconds * 10), 1)):
            self.app.frame(min(seconds, 0.1))

    def send(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        self.wait(0)

    def down(self, name, typed=None, mod=0, scancode=0):
        typed = typed or (name if len(name) == 1 else {"space": " ", "return": "\r"}.get(name, ""))
        key = pygame.key.key_code(name)
        self.send(pygame.KEYDOWN, key=key, unicode=typed, mod=mod, scancode=scancode)

    def up(self, name):
        self.send(pygame.KEYUP, key=pygame.key.key_code(name))

    def tap(self, *names):
        for name in names:
            self.down(name)
            self.up(name)

    def hold(self, name, seconds):
        self.down(name)
        self.wait(seconds)
        self.up(name)


@pytest.fixture
def dummy_devices(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def sit_at(dummy_devices):
    players = []

    def sit(page):
        players.append(Player(page))
        return players[-1]

    yield sit
    for player in players:
        player.app.close()
