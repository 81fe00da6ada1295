# shellcheck shell=bash
# fails MESSAGE COMMAND...: the command ends with status 1, and its errors match MESSAGE.
fails() {
  local message=$1 status=0 errors
  shift
  errors=$("$@" 2>&1) || status=$?
  echo "$errors"
  test "$status" = 1 && grep -q -e "$message" <<<"$errors"
}
