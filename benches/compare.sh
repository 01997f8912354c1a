#!/bin/bash
# Prints the tables of docs/performance.md: compare.sh [--files FOLDER] [SECTION...]
#
# FOLDER is searched for sonar.csv and the Biq Mac instances g05_60.0, pm1s_80.0 and be100.1.sparse.mc.
# Needs the Debian packages gcc, python3-venv, python3-dev, libcdd-dev, libgmp-dev and time.
set -euo pipefail
peers="$(cd "$(dirname "$0")/peers" && pwd)"
[ -d "$peers/venv" ] || python3 -m venv "$peers/venv"
"$peers/venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$peers/requirements.txt" >&2
for name in gray prune; do gcc -O3 -march=native -shared -fPIC "$peers/$name.c" -o "$peers/$name.so"; done
exec "$peers/venv/bin/python" "$peers/../compare.py" "$@"
