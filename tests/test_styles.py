"""Colours are defined in one place, and each thing on the screen has one stylesheet."""

import re

import pytest

from tests.rig.server import ROOT

PALETTE = ROOT / "static/css/colours.css"
VIEWS = ROOT / "static/js/views"
SOURCES = [
    path
    for folder in ("static", "templates")
    for path in sorted((ROOT / folder).rglob("*"))
    if path.suffix in (".css", ".html", ".js")
]
# A browser reads this one before any stylesheet.
THEME = re.compile(r'<meta name="theme-color" content="#(\w+)">')
NAMED = "white|black|gr[ae]y|silver|gold|ivory|red|orange|yellow|green|blue|navy|purple|pink|brown"
LITERAL = re.compile(
    rf"""
    (?<![&\w]) \# (?:[\da-f]{{3,4}}|[\da-f]{{6}}|[\da-f]{{8}}) (?![\w-])
    | \b (?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)) \( (?!var\()
    | \b (?:color|background|border|outline|shadow|fill|stroke)[\w-]* [:=] [^;{{}}<>=\n]*?
      (?<![\w-]) (?-i:{NAMED}) (?![\w-])
    """,
    re.VERBOSE | re.IGNORECASE,
)


def read(path):
    return path.read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "color: #FFF;",
        "0 1px #0008,",
        'fill="#dcbf7a"',
        "rgb(0 0 0 / 50%)",
        "border: 1px solid red;",
    ],
)
def test_a_colour_is_recognised_however_it_is_written(text):
    assert LITERAL.search(text)


def test_no_colour_is_written_outside_the_palette():
    found = [
        f"{path.relative_to(ROOT)}: {colour}"
        for path in SOURCES
        if path != PALETTE
        for colour in LITERAL.findall(THEME.sub("", read(path)))
    ]
    assert found == [], f"Use a property of {PALETTE.name}, or add one."


def test_the_browsers_own_bars_take_the_rooms_colour():
    theme = THEME.search(read(ROOT / "templates/table/base.html"))[1]
    assert "--room-rgb: {} {} {};".format(*bytes.fromhex(theme)) in read(PALETTE)


def test_every_colour_is_used_and_every_property_used_is_set():
    """A browser says nothing of a misspelt property: it draws no colour."""
    text = "\n".join(map(read, SOURCES))
    used = set(re.findall(r"var\(\s*(--[\w-]+)", text))
    assert set(re.findall(r"(--[\w-]+):", read(PALETTE))) - used == set()
    from_django = {"--font-family-primary", "--message-error-bg"}
    assert used - set(re.findall(r'(--[\w-]+)[:"]', text)) - from_django == set()


def test_each_thing_on_the_screen_has_one_stylesheet_of_its_name_that_a_page_loads():
    things = {path.name for path in VIEWS.iterdir() if path.name[0] != "."} - {"parts"}
    expected = {f"{thing}/{thing}.css" for thing in things}
    assert {path.relative_to(VIEWS).as_posix() for path in VIEWS.rglob("*.css")} == expected
    lists = "\n".join(map(read, (ROOT / "static/css/for").glob("*.css")))
    assert set(re.findall(r"js/views/([\w/-]+\.css)", lists)) == expected
