#compdef clrlayout
# The words come from the program's own help, so they always fit its version.
local -a choices
local program=$words[1] previous=$words[CURRENT-1]
if ((CURRENT == 2)); then
  choices=($($program --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'))
elif [[ $previous == --runtime ]]; then
  choices=(all $($program targets --target all | awk 'NR > 1 { print $1 }'))
elif [[ $previous == --target ]]; then
  choices=(all $($program targets --target all | awk 'NR > 1 { print $2 }'))
elif [[ $PREFIX == -* ]]; then
  choices=($($program $words[2] --help 2>/dev/null | awk '/^  -/ { print $1 }' | tr , ' '))
else
  choices=($($program $words[2] --help 2>/dev/null | awk -v option="$previous" '$1 == option && $2 ~ /\|/ { print $2 }' | tr '|' ' '))
fi
if (($#choices)); then
  compadd -a choices
else
  _files
fi
