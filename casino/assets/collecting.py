"""Styles, scripts and catalogues, collected and compressed once for each release."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import django
from django.conf import settings
from django.contrib.staticfiles.finders import FileSystemFinder, get_finders
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog
from servestatic.compress import Compressor

from casino.assets.addresses import catalog_name
from casino.assets.scripts import stripped
from casino.assets.styles import Styles
from table.release import BUILD

# Admin's files come with Django.
RELEASE: Final = f"{BUILD}-{django.__version__}"
# A release's two folders: every file as it was written, and ours as pages load them.
PLAIN: Final = "plain"
BUILT: Final = "built"
IGNORED: Final = [".*", "*~"]


def shelf() -> Path:
    return Path(settings.DATA_FOLDER, "collected-assets")


def collect(shelf: Path) -> Path:
    """This release's folder on the shelf. It appears whole or not at all."""
    folder = shelf / RELEASE
    if not folder.is_dir():
        shelf.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=shelf) as scratch:
            draft = Path(scratch, RELEASE)
            _fill(draft / PLAIN, _plain())
            _fill(draft / BUILT, _built())
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another process was quicker.
                    raise
        # The release before this one stays, for a server or a page that is still running on it.
        others = [path for path in shelf.glob("[!.]*") if path != folder]
        for old in sorted(others, key=_collected_at)[:-1]:
            shutil.rmtree(old, ignore_errors=True)
    return folder


def _plain() -> Iterator[tuple[str, bytes]]:
    for finder in get_finders():
        for name, storage in finder.list(IGNORED):
            yield name, Path(storage.path(name)).read_bytes()


def _built() -> Iterator[tuple[str, bytes]]:
    styles = Styles(settings.ASSETS / "static")
    for found, storage in FileSystemFinder().list(IGNORED):
        name, source = Path(found).as_posix(), Path(storage.path(found))
        if source.suffix == ".js":
            yield name, stripped(source.read_text("utf-8")).encode()
        elif source.suffix == ".css":
            yield name, styles.joined(name).encode()
        else:
            yield name, source.read_bytes()
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            catalog = JavaScriptCatalog(packages=["table"]).get(HttpRequest())
        yield catalog_name(language), stripped(catalog.text).encode()


def _fill(folder: Path, files: Iterator[tuple[str, bytes]]) -> None:
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for name, content in files:
        copy = folder / name
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
            if compressor.should_compress(name):
                compressor.compress(copy)


def _collected_at(folder: Path) -> float:
    try:
        return folder.stat().st_mtime
    except FileNotFoundError:  # Another process is clearing it.
        return 0
