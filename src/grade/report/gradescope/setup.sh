#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail

missing=()
for need in poly:polyml sml:smlnj sml:libsmlnj-smlnj perl:perl cc:gcc c++:g++; do
    command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
done
perl -MPerlIO::via -e 1 2>/dev/null || missing+=(perl)
if [ "${#missing[@]}" -gt 0 ]; then
    apt-get update
    apt-get install -y "${missing[@]}"
fi

# This fails here, and not for a student, if the image's C library is older than the program needs.
chmod +x "$(dirname "$0")/outflank"
"$(dirname "$0")/outflank" --version
