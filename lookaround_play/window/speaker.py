"""The sounds in `assets/sounds`."""

from contextlib import suppress
from typing import get_args

import pygame

from lookaround_play.core.resources import shipped
from lookaround_play.render.scene import Sound
from lookaround_play.window.quiet import silenced_stderr


class Speaker:
    """Plays sounds, or does nothing if there is no audio device."""

    def __init__(self) -> None:
        self.muted = False
        self.sounds: dict[Sound, pygame.Sound] = {}
        with suppress(pygame.error), silenced_stderr():
            pygame.mixer.init()
        if pygame.mixer.get_init():
            folder = shipped("assets") / "sounds"
            self.sounds = {name: pygame.Sound(folder / f"{name}.wav") for name in get_args(Sound)}

    def play(self, name: Sound) -> None:
        if self.sounds and not self.muted:
            self.sounds[name].stop()  # the same sound over itself would only be louder
            self.sounds[name].play()

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        for sound in self.sounds.values():
            sound.stop()

    def close(self) -> None:
        pygame.mixer.quit()
