#!/bin/sh
# Gets the browsers that the tests drive: all three, or those named, as in "get-browsers.sh chromium".
# One on PATH will do, else Debian's package where this user may install it. Failing that, a full Chromium
# or Playwright's download stands in for the headless shell, and the tests of Firefox and WebKit are skipped, or fail in CI.
set -eu

has() {
  for program; do
    if command -v "$program" >/dev/null; then return 0; fi
  done
  return 1
}

[ $# -gt 0 ] || set -- chromium firefox webkit
packages=
needs_chromium=false
for browser; do
  case $browser in
  chromium)
    has chromium-headless-shell || packages="$packages chromium-headless-shell"
    has chromium-headless-shell chromium chromium-browser || needs_chromium=true
    ;;
  firefox) has firefox-esr firefox || packages="$packages firefox-esr" ;;
  webkit) { has WebKitWebDriver && has Xvfb; } || packages="$packages webkit2gtk-driver xvfb" ;;
  *)
    echo "$browser is not one of chromium, firefox and webkit" >&2
    exit 2
    ;;
  esac
done
[ -n "$packages" ] || exit 0

# $packages is unquoted so that it splits into words.
if [ "$(id -u)" = 0 ] && grep -qx 'ID=debian' /etc/os-release 2>/dev/null && apt-get update -qq &&
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages fonts-dejavu-core; then
  exit 0
fi
echo "Some browsers are missing. On Debian, install:$packages" >&2
if $needs_chromium; then
  npx playwright install --only-shell chromium
fi
