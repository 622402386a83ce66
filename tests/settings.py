"""The product's own settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["CASINO_DATA"] = tempfile.mkdtemp(prefix="casino-tests-")
atexit.register(shutil.rmtree, os.environ["CASINO_DATA"], ignore_errors=True)
os.environ["CASINO_TIME_ZONE"] = "UTC"
for name in ("CASINO_JOIN_RATE", "CASINO_PUBLIC_URL", "DATABASE_URL", "REDIS_URL"):
    os.environ.pop(name, None)
for name in ("CASINO_GUEST_TABLES", "CASINO_HSTS", "CASINO_TRUSTED_PROXIES"):
    os.environ.pop(name, None)

from casino.settings import *  # noqa: E402, F403
from casino.settings import DATA_FOLDER, DATABASES  # noqa: E402

# SQLite's in-memory test database locks across threads.
DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
# It need not survive a power cut. The real servers that tests start keep the product's setting.
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=2"
# Each savepoint is a statement of its own, and they would crowd out those that are used again.
DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
