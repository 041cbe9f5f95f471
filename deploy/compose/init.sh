#!/bin/sh
# Makes the secrets that are missing, and says how to sign in.
# usage: init.sh TOKEN_DIRECTORY GRAFANA_DIRECTORY PUBLIC_URL
set -eu
tokens=$1 grafana=$2 url=$3
umask 077

# make_secret FILE MODE
make_secret() {
  [ -s "$1" ] && return
  od -An -v -N24 -tx1 /dev/urandom | tr -d ' \n' >"$1.new"
  chmod "$2" "$1.new"
  mv "$1.new" "$1"
}

make_secret "$tokens/admin" 600
make_secret "$tokens/read" 600
# Grafana runs as another user. No other container has this volume.
make_secret "$grafana/password" 644

cat <<TEXT
Dashboard:            $url/#/?token=$(cat "$tokens/admin")
The same, read-only:  $url/#/?token=$(cat "$tokens/read")
Grafana:              http://localhost:3000 as admin, with the password $(cat "$grafana/password")
TEXT
