"""`{% load loading %}`: how a guest's page names its scripts."""

import posixpath
import re
import secrets
from functools import cache
from typing import Final

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from casino.assets.addresses import catalog_name

# As Prettier writes one. A type's @import is in a comment, so it never starts a line.
IMPORT: Final = re.compile(r'^(?:import|export) (?:[\w\s{},*$]+ from )?"(\.[^"]+)";', re.MULTILINE)

register = template.Library()


@register.simple_tag
@cache
def module(name: str) -> str:
    """A module for `start.js` to run, and all that it imports, so that none waits to be found."""
    names = [name]
    for importer in names:
        source = (settings.ASSETS / "static" / importer).read_text("utf-8")
        for path in IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
            if imported not in names:
                names.append(imported)
    imports = ((static(imported),) for imported in names[1:])
    return format_html(
        '<link rel="modulepreload" href="{}" data-start>{}',
        static(name),
        format_html_join("", '<link rel="modulepreload" href="{}">', imports),
    )


@register.simple_tag
def catalog_url(language: str) -> str:
    return static(catalog_name(language))


@register.simple_tag
def unheard_of() -> str:
    """For an address that no cache can have an answer to."""
    return secrets.token_hex(4)
