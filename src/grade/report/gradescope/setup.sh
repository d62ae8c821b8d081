#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail

missing=()
for need in poly:polyml sml:smlnj sml:libsmlnj-smlnj perl:perl python3:python3 cc:gcc c++:g++ \
    ocaml:ocaml rustc:rustc; do
    command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
done
perl -MPerlIO::via -e 1 2>/dev/null || missing+=(perl)
if [ "${#missing[@]}" -gt 0 ]; then
    apt-get update
    apt-get install -y "${missing[@]}"
fi

# If the grader cannot run on this image, it fails here and not for a student.
chmod +x "$(dirname "$0")/outflank" "$(dirname "$0")"/lib/*
"$(dirname "$0")/outflank" --version
