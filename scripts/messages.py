"""Brings the catalogues up to date with the source, compiles them and lists what they lack.

    python -m scripts.messages [FOLDER]

FOLDER holds the catalogues, and is casino/locale unless given.
"""

import contextlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import django
from django.conf import settings
from django.core.management import CommandError, call_command

from table.rules.bets import BETS, GAME_LABELS

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("casino", "table", "templates", "static/js")


def refresh(locale: Path) -> None:
    # makemessages writes beside every template as it works, so it is given a copy of the source.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        left_out = shutil.ignore_patterns("locale", "__pycache__")
        for source in SOURCES:
            shutil.copytree(ROOT / source, source, ignore=left_out)
        mark_the_bets()
        shutil.copytree(locale, "locale", ignore=shutil.ignore_patterns("*.mo"))
        for domain in ("django", "djangojs"):
            options = ("--all", "--add-location=file", "--no-obsolete", "--no-wrap")
            call_command("makemessages", *options, domain=domain, verbosity=0)
        for catalogue in Path("locale").rglob("*.po"):
            # With the date in it, every run would change every file.
            text = re.sub(r'(?m)^"POT-Creation-Date:.*\n', "", catalogue.read_text("utf-8"))
            catalogue.write_text(text, "utf-8", newline="\n")
        call_command("compilemessages", verbosity=0)
        shutil.copytree("locale", locale, dirs_exist_ok=True)


def mark_the_bets() -> None:
    """The rules know nothing of Django, so their words are marked here, in the copy.

    The server sends them in English, so the browser's catalogue needs them as well.
    """
    texts = [*GAME_LABELS.values()]
    for bet in BETS.values():
        texts += [bet.label, *(line.when for line in bet.lines)]
    marks = "".join(f"gettext_noop({json.dumps(text, ensure_ascii=False)});\n" for text in texts)
    for suffix in (".py", ".js"):
        with Path("table/rules/bets").with_suffix(suffix).open("a", encoding="utf-8") as source:
            source.write(marks)


def unfinished(catalogue: Path) -> list[str]:
    """The entries that are empty or fuzzy, as they stand in the file."""
    entries = []
    for kind in (["--untranslated", "--no-fuzzy"], ["--only-fuzzy"]):
        found = subprocess.check_output(
            ["msgattrib", *kind, "--no-wrap", catalogue], encoding="utf-8"
        )
        entries += found.strip().split("\n\n")[1:]
    return entries


def main(folder: str = str(ROOT / "casino" / "locale")) -> None:
    locale = Path(folder).resolve()
    settings.configure()
    django.setup()
    try:
        refresh(locale)
    except CommandError as error:
        sys.exit(str(error))
    left = 0
    for catalogue in sorted(locale.rglob("*.po")):
        if entries := unfinished(catalogue):
            print(f"== {catalogue.relative_to(locale)}", *entries, "", sep="\n\n")
            left += len(entries)
    if left:
        sys.exit(f"Entries to translate, or to check and unmark as fuzzy: {left}. Then run again.")
    print("The catalogues are complete and compiled.")


if __name__ == "__main__":
    main(*sys.argv[1:])
