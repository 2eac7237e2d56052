"""Put the games in Gymnasium's registry, without importing Gymnasium.

Gymnasium 1.0 dropped its plugins, so a package has to call `register` itself. Importing it for
that would cost every command a third of a second. So if it is not loaded yet, we wait until it is.
"""

import copy
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_OWN_VECTOR = "lookaround_play.gym.making:make_vector_env"


def environment_id(title: str) -> str:
    return f"Lookaround/{title}-v0"


def register_with_gymnasium() -> None:
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _AfterGymnasium())


def _register(gymnasium: ModuleType) -> None:
    from lookaround_play.environments.arcade import ARCADE_GAMES
    from lookaround_play.games.catalog import GAMES
    from lookaround_play.games.grid import STEP_LIMIT

    for name, entry in GAMES.items():
        title = entry.title
        if environment_id(title) not in gymnasium.registry:
            gymnasium.register(
                environment_id(title),
                entry_point="lookaround_play.gym.making:make_env",
                # Gymnasium refuses `wrappers` for a game that has its own vector, unless asked for
                # "sync". So only the games that gain from one have it.
                vector_entry_point=_OWN_VECTOR if name in ARCADE_GAMES else None,
                max_episode_steps=None if entry.own_step_limit else STEP_LIMIT,
                # These two wrappers would cost time on every step, and have nothing to catch.
                order_enforce=False,
                disable_env_checker=True,
                kwargs={"game": name},
            )


class _AfterGymnasium:
    """An import hook. Gymnasium is found and loaded as usual, and then `_register` runs."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name != "gymnasium":
            return None
        others = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (each.find_spec(name, path, target) for each in others)), None)
        if spec and spec.loader:
            load, loader = spec.loader.exec_module, copy.copy(spec.loader)

            def load_and_register(module: ModuleType) -> None:
                load(module)
                _register(module)

            loader.exec_module = load_and_register  # type: ignore[method-assign]
            spec.loader = loader
        return spec
