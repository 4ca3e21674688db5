#!/bin/sh
# Makes sure that there is a Chromium for the tests: one on PATH, else Debian's
# package where this user may install it, else Playwright's download.
set -eu

if command -v chromium >/dev/null || command -v chromium-browser >/dev/null; then
  exit 0
fi
if [ "$(id -u)" = 0 ] && grep -qx 'ID=debian' /etc/os-release 2>/dev/null &&
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core; then
  exit 0
fi
npx playwright install chromium
