"""Pages, files and sockets as one ASGI application."""

import os

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup(set_prefix=False)

# These import models, which need the set-up above.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from casino.middleware.assets import with_assets  # noqa: E402
from casino.middleware.body_limit import with_bounded_bodies  # noqa: E402
from casino.middleware.forwarded import Forwarded  # noqa: E402
from casino.middleware.standings import with_standings  # noqa: E402
from casino.monitoring.health import with_health  # noqa: E402
from casino.pages.handler import Pages  # noqa: E402
from casino.pages.knocks import Knocks  # noqa: E402
from table.live.crowds.usher import Usher  # noqa: E402
from table.live.process import Process  # noqa: E402
from table.live.routing import sockets  # noqa: E402

process = Process()
usher = Usher(process)
knocks = Knocks(usher)
pages = with_standings(Pages(usher), process.boards)
application = Forwarded(
    ProtocolTypeRouter(
        {
            "http": with_bounded_bodies(with_health(with_assets(pages), process)),
            "websocket": usher.before(sockets(process)),
        }
    ),
    settings.TRUSTED_PROXIES,
)
