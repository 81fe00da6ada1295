# shellcheck shell=bash
# Completes tenon, tenon-cc and tenon-c++. The words come from the program, so they are never stale.

_tenon_words() { # the program, the subcommand, the word before the cursor's, and that word
  case $2,$4 in
    ,-*) echo --help --version ;;
    ,*) "$1" --help | sed -n 's/^  \([a-z+]*\) .*/\1/p' ;;
    cc,-* | c++,-* | run,-*) "$1" cc "--autocomplete=${4/=/=,}" | cut -f1 ;;
    cc,* | c++,* | run,* | *,-*=*) ;;
    xref, | xref,[a-z]*) [[ $3 == "$2" ]] && "$1" xref --help | sed -n 's/^  \([a-z]\+\) .*/\1/p' ;;
    *,-*) "$1" "$2" --help | grep -oE -- '(^|[ [])--?[a-z][a-z-]*' | tr -d ' [' ;;
    *) [[ $3 == "$2" ]] && "$1" "$2" --help | sed -nE "s/.*tenon $2 (\[--[^]]*\] )?\[?([a-z|]+).*/\2/p" | tr '|' '\n' ;;
  esac
}

_tenon() {
  # Bash splits words at '=', so the line is split again here.
  local line=${COMP_LINE:0:COMP_POINT} words
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  local program=${words[0]/#\~/$HOME} subcommand='' current=${words[-1]}
  if [[ $program == *tenon-cc || $program == *tenon-c++ ]]; then
    program=${program%-*} subcommand=cc
  elif ((${#words[@]} > 2)); then
    subcommand=${words[1]}
  fi
  local word
  COMPREPLY=()
  for word in $(_tenon_words "$program" "$subcommand" "${words[-2]}" "$current" 2>/dev/null | sort -u); do
    # After '=' the compiler lists the values alone, which is what Bash replaces.
    [[ $word == "${current#*=}"* ]] && COMPREPLY+=("$word")
  done
  [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}

complete -o default -F _tenon tenon tenon-cc tenon-c++
