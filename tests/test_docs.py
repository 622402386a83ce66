import re

import pytest

from tests.rig.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCE_FOLDERS = ["bench", "casino", "deploy", "scripts", "static", "table", "templates", "tests"]
SOURCE_KINDS = {".conf", ".css", ".html", ".js", ".po", ".py", ".yaml"}


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"\s]+)', re.sub(r"`[^`]*`", "", prose(page)))
    return [target for target in targets if "://" not in target]


def resolves(link, origin):
    name, _, anchor = link.partition("#")
    target = origin.parent / name if name else origin
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_a_page_resolves(page):
    assert [link for link in links(page) if not resolves(link, page)] == []


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    assert {f"docs/{page.name}" for page in others} - set(links(readme)) == set()


def test_every_page_that_the_source_names_exists():
    files = [ROOT / "Makefile", ROOT / "pyproject.toml"]
    for folder in SOURCE_FOLDERS:
        files += [file for file in (ROOT / folder).rglob("*") if file.suffix in SOURCE_KINDS]
    named = {
        (link, file.relative_to(ROOT).as_posix())
        for file in files
        for link in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", file.read_text("utf-8"))
    }
    assert named
    assert {(link, file) for link, file in named if not resolves(link, PAGES[0])} == set()
