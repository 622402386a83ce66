#!/usr/bin/env python3
"""The `casino` command, for use inside a checkout."""

import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if not find_spec("environ"):
        sys.exit("Use the Python in .venv, which `make run` sets up: .venv/bin/python manage.py")

    from casino.cli import main

    main()
