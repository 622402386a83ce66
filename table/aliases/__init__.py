"""Keeps the names that a release offered working. `names` is the map."""

import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from inspect import isfunction
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

import msgspec

from table.aliases.names import AS_DICTIONARIES, MODULES, NAMES


class _Importer(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        successor = vars(import_module(MODULES[name]))
        names = {key: thing for key, thing in successor.items() if not key.startswith("_")}
        for old, new in NAMES.items():
            if old.startswith(f"{name}:"):
                names[old.partition(":")[2]] = resolve_name(new)
        vars(module).update({key: _as_released(name, thing) for key, thing in names.items()})


def answer_for_modules() -> None:
    """Safe before Django is set up: nothing is imported until a program asks for it."""
    sys.meta_path.append(_Importer())


def restore_names() -> None:
    """Put back those whose module or class is still there."""
    for old, new in NAMES.items():
        module, _, path = old.partition(":")
        if module not in MODULES:
            *classes, name = path.split(".")
            owner = resolve_name(f"{module}:{'.'.join(classes)}")
            setattr(owner, name, _as_released(module, resolve_name(new)))


def _as_released(module: str, thing: Any) -> Any:
    return _plain(thing) if module.startswith(AS_DICTIONARIES) and isfunction(thing) else thing


def _plain(function: Callable[..., object]) -> Callable[..., object]:
    return wraps(function)(lambda *given, **named: msgspec.to_builtins(function(*given, **named)))
