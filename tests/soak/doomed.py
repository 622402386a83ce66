"""`casino`, with a fuse, and with a planted fault if one is asked for."""

import os
from pathlib import Path

from django.db.backends.base.base import BaseDatabaseWrapper

from casino import cli
from tests.soak.fuse import Fuse
from tests.soak.planted import FAULTS

Fuse(Path(os.environ["SOAK_FUSE"])).attach(BaseDatabaseWrapper)
if fault := os.environ["SOAK_FAULT"]:
    FAULTS[fault]()
cli.main()
