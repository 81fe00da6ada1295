# shellcheck shell=bash
# Completes tenon and the links to it. The program answers from its tables of options.

_tenon() {
  # Bash splits words at '=', so the line is split again here.
  local line=${COMP_LINE:0:COMP_POINT} words
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  local program=${words[0]/#\~/$HOME}
  words=("${words[@]:1}")
  if [[ ${program##*/} == tenon-* ]]; then
    words=("${program##*-}" "${words[@]}")
    program=${program%-*}
  fi
  # After '=' the program lists the values alone, which is what Bash replaces.
  mapfile -t COMPREPLY < <("$program" --complete "${words[@]}" 2>/dev/null)
  [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}

complete -o default -F _tenon tenon tenon-cc tenon-c++ tenon-cl tenon-link tenon-lib tenon-rc tenon-mt
