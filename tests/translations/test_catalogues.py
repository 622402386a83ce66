import re
import shutil
import subprocess
import sys

import pytest
from django.utils import translation

from table.rules.bets import BETS, GAME_LABELS
from tests.rig import needs
from tests.rig.server import ROOT
from tests.translations.catalogues import DOMAINS, LANGUAGES, LOCALE, compiled, path_of, read

each_language = pytest.mark.parametrize("language", LANGUAGES)
each_domain = pytest.mark.parametrize("domain", DOMAINS)

QUOTED = r"""(?:"([^"]*)"|'([^']*)')"""
PLACEHOLDER = re.compile(r"%\(\w+\)s|%%?|</?\w+>")


@pytest.fixture
def copy(tmp_path):
    needs.program("gettext", "xgettext")
    return shutil.copytree(LOCALE, tmp_path / "locale")


def make_messages(locale):
    command = [sys.executable, "-X", "utf8", "-m", "scripts.messages", locale]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def test_every_string_in_the_source_is_translated(copy):
    done = make_messages(copy)
    assert done.returncode == 0, f"Run `make messages`.\n{done.stdout}{done.stderr}"


@pytest.mark.long
def test_missing_and_fuzzy_strings_are_listed_and_a_bets_label_is_among_them(copy):
    catalogue = path_of("zh-hant", "django", copy)
    entries = catalogue.read_text("utf-8").split("\n\n")
    kept = "\n\n".join(entry for entry in entries if 'msgid "Tie"\n' not in entry)
    catalogue.write_text(kept.replace('msgid "Lobby"', '#, fuzzy\nmsgid "Lobby"'), "utf-8")
    done = make_messages(copy)
    assert done.returncode == 1
    assert 'msgid "Lobby"' in done.stdout
    assert re.search(r'table/rules/bets\.py.*\n(#.*\n)*msgid "Tie"', done.stdout)


@each_language
@each_domain
def test_what_is_compiled_is_what_is_written(language, domain, tmp_path):
    msgfmt, fresh = needs.program("gettext", "msgfmt"), tmp_path / "fresh.mo"
    subprocess.run([msgfmt, "-o", fresh, path_of(language, domain)], check=True)
    assert compiled(language, domain) == read(fresh), "Run `make messages`."


@each_language
def test_a_plain_search_of_the_scripts_finds_nothing_that_xgettext_missed(language):
    """xgettext passes in silence over what it cannot parse, and over all but literal strings."""
    found = set()
    for script in (ROOT / "static" / "js").rglob("*.js"):
        if script.name == "i18n.js":
            continue
        for call in re.finditer(
            r'\b(?:pgettext\(\s*"([^"]*)",|[np]?gettext\()\s*(?:"((?:[^"\\]|\\.)*)"\s*[,)])?',
            script.read_text("utf-8"),
        ):
            context, text = call.groups()
            assert text, f"{script.name} translates something other than one quoted string"
            found.add((f"{context}\x04" if context else "") + text.replace('\\"', '"'))
    assert "Place your bets." in found
    assert found - compiled(language, "djangojs").keys() == set()


@each_language
def test_a_plain_search_of_the_templates_finds_nothing_that_xgettext_missed(language):
    found = {
        "".join(quoted).replace("%", "%%")
        for template in (ROOT / "templates").rglob("*.html")
        for quoted in re.findall(rf"(?:{{% translate |\b_\(){QUOTED}", template.read_text("utf-8"))
    }
    assert "Lobby" in found
    assert found - {key.split("\x04")[-1] for key in compiled(language, "django")} == set()


@each_language
@each_domain
def test_a_translation_keeps_the_placeholders_and_tags_of_its_english(language, domain):
    for english, chinese in compiled(language, domain).items():
        assert set(PLACEHOLDER.findall(chinese)) == set(PLACEHOLDER.findall(english)), english


@each_language
def test_bets_games_and_pay_lines_read_alike_from_the_server_and_in_the_browser(language):
    texts = [*GAME_LABELS.values()]
    for bet in BETS.values():
        texts += [bet.label, *(line.when for line in bet.lines)]
    in_the_browser = compiled(language, "djangojs")
    with translation.override(language):
        for text in texts:
            assert translation.gettext(text) == in_the_browser[text]


@each_language
@each_domain
def test_a_bets_name_never_runs_into_a_figure(language, domain):
    """25 on Lucky 6 would read 幸运625."""
    for chinese in compiled(language, domain).values():
        assert not re.search(r"%\(bet\)s(%\(|\d)", chinese), chinese


@each_language
def test_our_words_prevail_over_djangos_own(language):
    ours = compiled(language, "django")
    with translation.override(language):
        # Python 3.11.2's gettext does not find the singular of an entry that has a plural.
        said = {english: translation.gettext(english) for english in ours}
        said |= {one: translation.ngettext(one, one, 1) for one in ours if said[one] == one}
    assert said == ours


@each_language
@each_domain
def test_nothing_is_never_called_zero(language, domain):
    for chinese in compiled(language, domain).values():
        assert not re.search(r"[零〇０]|(?<![\d.])0(?![\d.])", chinese), chinese


@each_language
@each_domain
def test_odds_for_one_are_never_put_as_odds_to_one(language, domain):
    """1赔9 would promise 9 to 1."""
    figures = [
        (figure, chinese)
        for english, chinese in compiled(language, domain).items()
        for figure in re.findall(r"(%\(\w+\)s) for 1", english)
    ]
    assert figures
    for figure, chinese in figures:
        assert re.search(f"[连連]本{re.escape(figure)}倍", chinese), chinese


@each_domain
@pytest.mark.parametrize(("language", "repertoire"), [("zh-hans", "gb2312"), ("zh-hant", "big5")])
def test_neither_script_strays_into_the_other(language, repertoire, domain):
    text = "".join(compiled(language, domain).values())
    # The cockroach road's name is Cantonese, and in neither repertoire.
    characters = set(re.findall(r"[\u4e00-\u9fff]", text)) - set("曱甴")
    assert {each for each in characters if not each.encode(repertoire, "ignore")} == set()
