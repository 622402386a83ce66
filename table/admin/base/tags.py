"""Amounts, one-tap buttons and the bar of pages, for the pit's templates."""

from typing import Any, Final
from uuid import uuid4

from django import template
from django.urls import reverse

from table.admin.base import cells
from table.rules.amounts import in_chips

PAGES: Final = (
    ("Nights", "table_night_changelist", "table.view_night"),
    ("Tables", "table_table_changelist", "table.view_table"),
    ("Guests", "table_guest_changelist", "table.view_guest"),
    ("Hands", "table_hand_changelist", "table.view_hand"),
    ("Ledger", "table_entry_changelist", "table.view_entry"),
    ("Reports", "reports", "table.view_entry"),
    ("Pit log", "table_action_changelist", "table.view_action"),
    ("Accounts", "auth_user_changelist", "auth.view_user"),
)

register = template.Library()
register.filter("chips", in_chips)
register.filter("signed_chips", cells.signed)


@register.simple_tag(takes_context=True)
def action_url(context: Any, name: str, *path: int, **query: object) -> str:
    """An action's address, from which the host comes back to this page."""
    back = {"next": context.request.get_full_path()}
    return reverse(f"admin:{name}", args=path, query=query | back)


@register.inclusion_tag("admin/base/tap.html", takes_context=True)
def tap(context: Any, label: str, name: str, *path: int, look: str = "") -> dict[str, object]:
    """A button that acts without asking again."""
    return {
        "label": label,
        "action": action_url(context, name, *path),
        "key": uuid4(),
        "look": look,
    }


@register.simple_tag(takes_context=True)
def pages(context: Any) -> list[tuple[str, str, bool]]:
    """The bar at the top: each page that this account may see, and whether it is the open one."""
    request = context.request
    addresses = {"Floor": reverse("admin:index")} | {
        label: reverse(f"admin:{name}")
        for label, name, permission in PAGES
        if request.user.has_perm(permission)
    }
    nearest = max(filter(request.path.startswith, addresses.values()), key=len)
    return [(label, address, address == nearest) for label, address in addresses.items()]
