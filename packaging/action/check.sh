#!/usr/bin/env bash
# Runs `clrlayout check` with the words of $ARGUMENTS, and exits with its status.
#
# Words are split at spaces and line ends, and quotes keep a word together. No shell ever reads the text, so `$x`,
# `*` and backslashes reach the program as they are. This value gives the three words `My Game`, `--type` and `Vk*`:
#
#     "My Game"    # the sources
#     --type Vk*
#
# What could make the gate check less than its author meant is an error, or at least a warning.
set -euo pipefail
export LC_ALL=C

fail() {
  echo "::error title=clrlayout::$1"
  exit 2
}

# YAML's `>` joins lines before this script sees them, and a comment would then swallow the arguments after it.
skip_comment() {
  local option='(^|[#[:space:]])--?[[:alpha:]]'
  ((${#lines[@]} > 1)) || fail "arguments: has a comment on its only line. Remove it, or write 'arguments: |'."
  [[ ! $1 =~ $option ]] || echo "::warning title=clrlayout::The options in this comment are not used: ${1//%/%25}"
  echo "Skipping the comment: $1"
}

# Appends the words of one line to `words`.
split_line() {
  local rest=$1 word
  local piece="^([^[:space:]\"']+)|^\"([^\"]*)\"|^'([^']*)'"
  while rest=${rest#"${rest%%[![:space:]]*}"} && [[ -n $rest ]]; do
    if [[ $rest == '#'* ]]; then
      skip_comment "$rest"
      return
    fi
    word=
    while [[ $rest == [![:space:]]* ]]; do
      [[ $rest =~ $piece ]] || fail "arguments: has a quote that its line does not close."
      word+=${BASH_REMATCH[1]}${BASH_REMATCH[2]}${BASH_REMATCH[3]}
      rest=${rest:${#BASH_REMATCH[0]}}
    done
    # A backslash on its own continues a line in a shell, and is not needed here.
    [[ $word == "\\" ]] || words+=("$word")
  done
}

mapfile -t lines < <(tr '\r' '\n' <<<"$ARGUMENTS" | grep -a '[^[:space:]]')
words=()
for line in "${lines[@]}"; do
  split_line "$line"
done

format=(--format github)
previous=
for word in "${words[@]}"; do
  case $word in
    '') fail "arguments: has an empty argument. Is a variable not set?" ;;
    -h* | --help*) fail "arguments: asks for the help, so nothing would be checked." ;;
    --update-baseline) echo "::warning title=clrlayout::--update-baseline writes the baseline, and does not compare with it." ;;
    --format | --format=*) format=() ;;
  esac
  # The option would be taken for the name of the file.
  [[ ! ($previous == -o || $previous == --output) || $word != -?* ]] || fail "arguments: has no file after $previous."
  previous=$word
done

# The format comes first, where neither `--` nor an option that lacks its value can take it for something else.
command=(check "${format[@]}" "${words[@]}")
echo "Running clrlayout ${command[*]@Q}"
exec "$RUNNER_TEMP/clrlayout/bin/clrlayout" "${command[@]}"
