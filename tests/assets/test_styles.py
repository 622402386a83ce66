"""Joining stylesheets changes nothing but their size and number."""

import pytest

from casino.assets.addresses import BUILT_URL
from casino.assets.styles import Styles


@pytest.fixture
def joined(tmp_path):
    def joined(page, **others):
        (tmp_path / "views").mkdir()
        (tmp_path / "page.css").write_text(page, "utf-8")
        for name, text in others.items():
            (tmp_path / "views" / f"{name}.css").write_text(text, "utf-8")
        return Styles(tmp_path).joined("page.css")

    return joined


def test_imports_are_taken_in_once_each_and_in_order(joined):
    page = '/* Why. */\n@import "views/a.css";\n@import "views/b.css";\n\np {\n  top: 0;\n}\n'
    assert joined(page, a='@import "b.css"; a {}', b="b {}") == "b{}a{}p{top: 0;}"


@pytest.mark.parametrize(
    "css",
    [
        "a :is(b,c) > d:not(.e) .f{top: calc(1px + -2em - var(--a) * 3)}",
        "@container wide (width > 1px) and (not (height < 2px)){a{--b: 1 2}}",
        '.a::after{content: " ·  /* ; */ ";grid-template: "a  b" 1fr / auto}',
    ],
)
def test_a_space_that_means_something_stays(joined, css):
    assert joined(css) == css


def test_an_address_leads_to_the_same_file_from_the_stylesheet_that_imports_it(joined):
    view = 'a{b: url(../img/a.svg#c) url( "d.svg" ) url(#e) url("data:image/svg+xml,<f  g=\'\'/>")}'
    assert joined('@import "views/a.css";', a=view) == (
        f'a{{b: url("{BUILT_URL}img/a.svg#c") url("{BUILT_URL}views/d.svg") url("#e") '
        "url(\"data:image/svg+xml,<f  g=''/>\")}"
    )


def test_an_import_with_a_condition_is_refused_and_its_file_named(joined):
    with pytest.raises(ValueError, match=r"In page\.css"):
        joined('@import "views/a.css" print;', a="")
