"""The catalogues, as a host's machine reads them."""

from gettext import GNUTranslations

from tests.rig.server import ROOT

LOCALE = ROOT / "casino" / "locale"
LANGUAGES = {"zh-hans": "zh_Hans", "zh-hant": "zh_Hant"}
DOMAINS = ("django", "djangojs")


def path_of(language, domain, locale=LOCALE):
    return locale / LANGUAGES[language] / "LC_MESSAGES" / f"{domain}.po"


def read(mo):
    """Translations by their English, with any context before a \\x04. A plural has one form."""
    with mo.open("rb") as file:
        entries = GNUTranslations(file)._catalog
    return {key if isinstance(key, str) else key[0]: text for key, text in entries.items() if key}


def compiled(language, domain):
    return read(path_of(language, domain).with_suffix(".mo"))
