"""The functions, classes and methods that a release offers to programs, with their arguments.

Run as a script in a release's checkout, with its settings, this prints that release's list.
"""

import importlib
import inspect
import pkgutil

PACKAGES = ("table.rules", "table.models", "table.books", "table.play.pit")


def arguments(thing):
    """Such as `/self table= * text`: by place only, with a default, and by name only."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        return []
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    words = [
        "/" * (p.kind == p.POSITIONAL_ONLY) + p.name + "=" * (p.default is not p.empty)
        for p in named
    ]
    words.insert(sum(p.kind != p.KEYWORD_ONLY for p in named), "*")
    return words[:-1] if words[-1] == "*" else words


def offered():
    for package in map(importlib.import_module, PACKAGES):
        inside = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for module in (package, *(importlib.import_module(found.name) for found in inside)):
            for name, thing in vars(module).items():
                is_own = getattr(thing, "__module__", None) == module.__name__
                exported = is_own or name in getattr(module, "__all__", ())
                if exported and callable(thing) and not name.startswith("_"):
                    yield f"{module.__name__}:{name}", thing
                    if is_own and inspect.isclass(thing):
                        yield from _methods(f"{module.__name__}:{name}", thing)


def _methods(path, kind):
    for name, member in vars(kind).items():
        is_method = inspect.isfunction(member) or isinstance(member, classmethod | staticmethod)
        if is_method and not name.startswith("_"):
            yield f"{path}.{name}", getattr(kind, name)


if __name__ == "__main__":
    import django

    django.setup()
    for path, thing in offered():
        print(path, *arguments(thing))
