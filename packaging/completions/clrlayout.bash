# shellcheck shell=bash
# The words come from the program's own help, so they always fit its version.
_clrlayout() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
  elif [[ $previous == --runtime ]]; then
    choices="all $("$1" targets --target all | awk 'NR > 1 { print $1 }' | sort -u)"
  elif [[ $previous == --target ]]; then
    choices="all $("$1" targets --target all | awk 'NR > 1 { print $2 }' | sort -u)"
  elif [[ $word == -* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^  -/ { print $1 }' | tr , ' ')
  else
    choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | awk -v option="$previous" '$1 == option && $2 ~ /\|/ { print $2 }' | tr '|' ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _clrlayout clrlayout
