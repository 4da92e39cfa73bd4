# Sourced by the other scripts. It leaves them in the checkout, with a new environment on PATH.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
checkout=$PWD
# The checks start thousands of processes, each of which would compile the sources again.
unset PYTHONDONTWRITEBYTECODE
export OPENBLAS_NUM_THREADS=1

step() { printf '\n== %s (%ds)\n' "$1" "$SECONDS"; }

# Runs the README's first or second block of commands that use .venv, in the clone.
readme_command() {
  local command
  command=$(awk -v RS='```' -v n="$1" '/^sh\n/ && /\.venv\/bin\// && !--n' README.md | tail -n +2)
  (cd "$work/clone" && bash -ec "${command:?the README has no such command}")
}

# Runs two commands at once, and fails if either does. The second one's output comes last.
side_by_side() {
  local log job status=0
  log=$(mktemp -p "$work")
  # Both are jobs, because Bash ignores `set -e` in a function whose status is tested.
  "$2" >"$log" 2>&1 &
  job=$!
  "$1" &
  wait $! || status=$?
  wait "$job" || status=$?
  cat "$log"
  return "$status"
}

set_up() {
  step "system packages"
  local packages=(mlir-22-tools llvm-22-tools graphviz)
  if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}"
  fi

  step "the README's first command, in a clone without symlinks"
  # A repository of the working tree, so that changes are tried before they are committed.
  local git=(git --git-dir="$work/edgeir.git" --work-tree=.)
  git init --quiet --bare "$work/edgeir.git"
  "${git[@]}" add --all
  "${git[@]}" -c user.name=CI -c user.email=ci@invalid commit --quiet --message "Working tree"
  git clone --quiet --config core.symlinks=false "$work/edgeir.git" "$work/clone"
  readme_command 1
  test -s "$work/clone/network.tflite"
  "$work/clone/.venv/bin/pip" install --quiet "$work/clone[dev]"
  # Only its programs are used, and its Python part would hold NumPy back.
  "$work/clone/.venv/bin/pip" install --quiet --no-deps tosa-tools==2026.11.0
}

# The scripts that .ci/run starts share its environment.
if [ -n "${EDGEIR_CI_WORK:-}" ]; then
  work=$EDGEIR_CI_WORK
else
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  set_up
fi
export EDGEIR_CI_WORK=$work PATH="$work/clone/.venv/bin:$PATH"
