#!/usr/bin/env bash
# usage: tests/fuzz/run.sh [SECONDS]
# Fuzzes the splitter with the decoders for SECONDS, and the unpacker for a quarter as long. Needs
# clang-19 and libclang-rt-19-dev. The corpus and any finds stay in build-fuzz/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
seconds=${1:-300}

CC=clang-19 CXX=clang++-19 cmake -S tests/fuzz -B build-fuzz -G Ninja \
  -DCMAKE_BUILD_TYPE=Fuzz -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only" >/dev/null
cmake --build build-fuzz --parallel "$(nproc)"
cd build-fuzz
mkdir -p input unpacker

count=0
while IFS= read -r seed; do
  count=$((count + 1))
  printf '\0%b' "$seed" >"input/seed-$count"
done <../tests/fuzz/seeds.txt
gzip <../tests/fuzz/seeds.txt >unpacker/seed-gzip
printf '\x28\xb5\x2f\xfd\0\0\x11\0\0a\n' >unpacker/seed-zstd
python3 -m zipfile -c unpacker/seed-zip ../tests/fuzz/seeds.txt

./input_fuzzer input -max_len=1024 -timeout=10 -max_total_time="$seconds"
# A zstd frame may ask for a window of 2 GiB.
./unpacker_fuzzer unpacker -timeout=20 -malloc_limit_mb=3000 -max_total_time=$((seconds / 4 + 1))
