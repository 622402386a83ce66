"""Which of a crowd's browsers hold a seat."""

from collections.abc import Sequence

from table.models import Guest
from table.play.house.guests import _hashed


def among(offered: Sequence[str]) -> list[str]:
    """The secrets whose guests hold a seat, at any table. It only reads."""
    secret_of = {_hashed(secret): secret for secret in offered}
    seated = Guest.objects.filter(key__in=secret_of, stacks__seat__isnull=False)
    return [secret_of[key] for key in seated.values_list("key", flat=True)]
