#!/bin/sh
# On macOS, double-click this file. It starts schoolgames and opens the browser.
exec "${PYTHON:-python3}" "$(dirname "$0")/scripts/bootstrap.py" launch "$@"
