"""`casino`, with a fuse, and with a planted fault if one is asked for."""

import os
from pathlib import Path
from unittest.mock import patch

from django.db.backends.base.base import BaseDatabaseWrapper

from casino import cli
from casino.middleware import assets
from tests.soak.fuse import Fuse
from tests.soak.planted import FAULTS

Fuse(Path(os.environ["SOAK_FUSE"])).attach(BaseDatabaseWrapper)
if fault := os.environ["SOAK_FAULT"]:
    FAULTS[fault]()
# Listing the static files would be most of a start, and no guest here asks for one.
with patch.object(assets, "with_assets", lambda pages: pages):
    cli.main()
