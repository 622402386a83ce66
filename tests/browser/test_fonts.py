from tests.rig import fonts


def test_text_is_drawn_in_the_pinned_fonts_whatever_else_is_installed(visit):
    fonts.needed()
    page = visit("/")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]

    def drawn_in(selector):
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        used = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        return {font["familyName"] for font in used}

    page.screenshot()  # Fonts are chosen as the page is drawn.
    assert (drawn_in("h1"), drawn_in("label")) == ({"Liberation Serif"}, {"Liberation Sans"})
