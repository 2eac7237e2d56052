"""The loop of the window: events, time, paint."""

from contextlib import closing

import pygame
from pygame import Event

from lookaround_play.play.match import FOCUS_LOST, LONGEST_FRAME, press_among
from lookaround_play.render.controls import Control
from lookaround_play.render.pixels.frame import Painter
from lookaround_play.window.display import Display
from lookaround_play.window.keyboard import key_name
from lookaround_play.window.pages import Page
from lookaround_play.window.speaker import Speaker

FRAMES_A_SECOND = 60
_REPEATING = {"up", "down", "left", "right", "s", "+", "-", "=", ",", "."}


class App:
    """Shows a stack of pages, and ends when the last is done."""

    def __init__(self, first_page: Page) -> None:
        self.display, self.speaker = Display(), Speaker()
        self.pages = [first_page]
        self.painter = Painter(self.display.size)
        self._held: dict[int, str] = {}  # the name of each key that is down

    @property
    def controls(self) -> list[Control]:
        mute, full = self.speaker.toggle_mute, self.display.toggle_full_screen
        size = "window" if self.display.full_screen else "full screen"
        keys = [Control("f", size, {"f": full, "f11": full}, "Full screen, or back.")]
        if self.speaker.sounds:
            sound = "sound on" if self.speaker.muted else "mute"
            keys.append(Control("m", sound, {"m": mute}, "Turn the sound off or on."))
        return keys

    def run(self) -> None:
        with closing(self):
            clock = pygame.Clock()
            while self.pages:
                self.frame(clock.tick(FRAMES_A_SECOND) / 1000)

    def frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            if self.pages:
                self._handle(event)
                self._update_stack()
        if self.pages:
            for sound in self.pages[-1].advance(min(seconds, LONGEST_FRAME)):
                self.speaker.play(sound)
            self._update_stack()
        if self.pages:
            if self.painter.surface.size != self.display.size:
                self.painter = Painter(self.display.size)
            self.display.show(self.pages[-1].paint(self.painter, self.controls))

    def close(self) -> None:
        for page in reversed(self.pages):
            page.close()
        self.speaker.close()
        self.display.close()

    def _handle(self, event: Event) -> None:
        page = self.pages[-1]
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                for each in self.pages:
                    each.done = True
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.KEYUP if event.key in self._held:
                key = self._held.pop(event.key)
                for each in self.pages:
                    each.release(key)
            case pygame.WINDOWFOCUSLOST:
                page.press(FOCUS_LOST)
            case pygame.MOUSEMOTION:
                page.point(self.painter, self.display.pixel(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                page.click(self.display.pixel(event.pos))

    def _key_down(self, event: Event) -> None:
        if event.key == pygame.K_c and event.mod & pygame.KMOD_CTRL:
            raise KeyboardInterrupt
        if event.mod & (pygame.KMOD_LALT | pygame.KMOD_GUI):
            return  # the desktop's own shortcuts
        key = key_name(event, has_movement_keys=self.pages[-1].has_movement_keys)
        if event.key in self._held and key not in _REPEATING:
            return
        self._held.setdefault(event.key, key)
        if not self.pages[-1].press(key):
            press_among(self.controls, key)

    def _update_stack(self) -> None:
        while self.pages and self.pages[-1].done:
            self.pages.pop().close()
        if self.pages and (opened := self.pages[-1].opened):
            self.pages[-1].opened = None
            self.pages.append(opened)
