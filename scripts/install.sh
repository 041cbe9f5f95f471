# shellcheck shell=bash
# What ./dev installs, each piece only when it is missing.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/groundswell
venv=$cache/venv

is_debian_12() { grep -qs '^VERSION_ID="12"' /etc/os-release; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "./dev: this is not Debian, so install the likes of these yourself: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "./dev: installing ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# For servers that tests start themselves. Installing them would leave them running.
unpack_packages() {
  local package
  mkdir -p "$cache/debian"
  for package in "$@"; do
    [[ -d $cache/debian/usr/share/doc/$package ]] && continue
    as_root apt-get update -qq
    (cd "$cache/debian" && apt-get download -qq "$package" &&
      dpkg -x "$package"_*.deb . && rm "$package"_*.deb)
  done
}

# Debian's Alertmanager exits without its templates, and no flag moves their path. So our copy gets
# a relative path of the same length, and the tests start it in the folder that it is unpacked in.
unpack_alertmanager() {
  local program=$cache/debian/usr/bin/prometheus-alertmanager folder=share/prometheus/alertmanager
  unpack_packages prometheus-alertmanager
  grep -qF "/usr/$folder" "$program" || return 0
  LC_ALL=C sed -i "s|/usr/$folder|usr//$folder|g" "$program"
}

install_build_tools() {
  # Debian 12's default Boost is older than the URL library.
  local boost=
  is_debian_12 && boost=1.81
  install_packages g++ cmake ninja-build ccache mold pkgconf protobuf-compiler \
    "libboost$boost-dev" "libboost-json$boost-dev" "libboost-url$boost-dev" \
    libabsl-dev libarchive-dev libcli11-dev libcurl4-openssl-dev libfmt-dev libhwy-dev libicu-dev \
    libprotobuf-dev librdkafka-dev librocksdb-dev libsimdjson-dev libspdlog-dev libssl-dev \
    libstemmer-dev libxxhash-dev libyaml-cpp-dev prometheus-cpp-dev zlib1g-dev \
    libavro-dev libcsv-dev libxml2-dev libzstd-dev tzdata libgtest-dev libgmock-dev
}

install_packaging_tools() { install_packages dpkg-dev file; }

# A compiler can take over 1 GiB.
build_jobs() {
  local by_memory
  by_memory=$(awk '/MemTotal/ { print int($2 / 1500000) }' /proc/meminfo)
  echo $((by_memory < 1 ? 1 : by_memory < $(nproc) ? by_memory : $(nproc)))
}

install_python_tools() {
  cmp -s scripts/requirements.txt "$venv/requirements.txt" && return
  install_packages python3 python3-venv ca-certificates
  [[ -d $venv ]] || python3 -m venv "$venv"
  "$venv/bin/pip" install -q -r scripts/requirements.txt
  cp scripts/requirements.txt "$venv/requirements.txt"
}

# Debian 12's Compose is too old for our file. With none, the one test that needs it is skipped.
install_compose() {
  [[ -x $cache/compose/bin/docker-compose ]] || docker compose version &>/dev/null && return
  if ! is_debian_12; then
    unpack_packages docker-compose
  elif command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$cache/compose" -c conda-forge docker-compose
  fi
}

install_end_to_end_tools() {
  install_python_tools
  install_compose
  install_packages openssl chromium
  install_packaging_tools
  unpack_alertmanager
  unpack_packages prometheus
  is_debian_12 || unpack_packages promtool
  cmp -s tests/e2e/pom.xml "$cache/kafka/pom.xml" && return
  command -v java >/dev/null || install_packages default-jre-headless
  command -v mvn >/dev/null || install_packages maven
  rm -rf "$cache/kafka"
  mvn -q -B -f tests/e2e/pom.xml dependency:copy-dependencies \
    -DincludeScope=runtime -DoutputDirectory="$cache/kafka"
  cp tests/e2e/pom.xml "$cache/kafka/pom.xml"
}

install_linters() {
  install_python_tools
  install_packages git clang-format-19 clang-tidy-19 shellcheck libbenchmark-dev
  command -v npm >/dev/null || install_packages npm
  cmp -s package-lock.json node_modules/installed.json && return
  npm ci --silent --ignore-scripts --no-audit --no-fund
  cp package-lock.json node_modules/installed.json
}
