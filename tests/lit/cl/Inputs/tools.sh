# shellcheck shell=bash
# Puts the build's programs, whose directory is $1, on PATH, and defines the helpers of these tests.
export PATH=$1:$PATH
# shellcheck source=/dev/null
source "$(dirname "${BASH_SOURCE[0]}")/../../driver/Inputs/fails.sh"

# exits_with STATUS PROGRAM [ARGUMENT...]
exits_with() {
  local expected=$1 status=0
  shift
  tenon run "$@" || status=$?
  [[ $status == "$expected" ]] || { echo "$1 exited with $status, not $expected" >&2 && return 1; }
}

# The command must succeed and print nothing.
quietly() {
  local printed
  printed=$("$@" 2>&1) && [[ -z $printed ]] && return
  echo "$printed" >&2
  return 1
}
