#!/usr/bin/env python3
"""The `casino` command, for use inside a checkout."""

from casino.cli import main

if __name__ == "__main__":
    main()
