"""The Content-Security-Policy. Chromium logs each violation, which fails any browser test."""

from playwright.sync_api import expect

NOTE_VIOLATIONS = """
    window.violations = [];
    addEventListener("securitypolicyviolation", (it) => violations.push(it.violatedDirective));
"""


def watch(page):
    page.add_init_script(NOTE_VIOLATIONS)


def check(page, path):
    policy = page.goto(path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';"), path
    assert "unsafe" not in policy
    assert page.evaluate("violations") == [], path


def test_no_page_of_a_guests_breaks_the_policy(salon):
    table = salon()
    mei = table.guest("Mei", 3)
    table.bet(mei, banker=25)
    table.ready(mei)
    page = table.page(mei, before=watch)
    for path in ("/", "/rules/", "/drill/", f"{table.path}shoes/1/"):
        check(page, path)
    for path in (table.path, f"{table.path}screen/"):
        check(page, path)
        expect(page.locator("body[data-online]")).to_be_attached()
        assert page.evaluate("violations") == []
    assert page.locator("img[src^='data:']").first.evaluate("(code) => code.naturalWidth")


def test_no_page_of_admins_breaks_the_policy(visit):
    page = visit.as_host("/admin/table/")
    lists = page.locator("#content th a")
    expect(lists.first).to_be_visible()
    paths = lists.evaluate_all("(links) => links.map((link) => link.pathname)")
    assert len(paths) > 5
    watch(page)
    forms = [
        "table/table/add/",
        "table/table/1/change/",
        "auth/user/1/change/",
        "pit/tables/1/card/",
    ]
    for path in ["/admin/", *paths, *(f"/admin/{form}" for form in forms)]:
        check(page, path)


def test_markup_that_slipped_into_a_page_would_neither_run_nor_load(visit):
    visit.excuse("Content Security Policy")
    page = visit("/rules/", before=watch)
    page.evaluate(
        "(markup) => document.body.append(document.createRange().createContextualFragment(markup))",
        '<script>window.ran = true</script><p style="color: red"><iframe src="/"></iframe>',
    )
    page.wait_for_function("() => new Set(violations).size >= 3")
    assert {*page.evaluate("violations")} == {"script-src-elem", "style-src-attr", "frame-src"}
    assert not page.evaluate("window.ran")
