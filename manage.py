#!/usr/bin/env python
"""Takes the same commands as `schoolgames`."""

from schoolgames.cli import main

if __name__ == "__main__":
    main()
