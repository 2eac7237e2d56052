"""From pygame's key events to our names for keys, on any keyboard layout."""

import string

import pygame
from pygame import Event

_NAMES = {"return": "enter", "page up": "pageup", "page down": "pagedown"}  # pygame's to ours
_QWERTY = dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A))  # the letter at each place


def key_name(event: Event, *, has_movement_keys: bool) -> str:
    """What the key types. Movement keys and letters of other alphabets go by their place."""
    typed, letter = event.unicode.strip(), _QWERTY.get(event.scancode)
    if letter and has_movement_keys and letter in "wasd":
        return letter
    if letter and typed.isalpha() and not typed.isascii():
        return letter.upper() if typed.isupper() else letter
    name = pygame.key.name(event.key)
    return typed if typed and typed.isprintable() else _NAMES.get(name, name)
