#!/usr/bin/env bash
# The work of action.yml. Its inputs come as variables, so that none is ever read as shell.
set -euo pipefail

home=$RUNNER_TEMP/archmutant
if [[ ! -x $home/bin/archmutant ]]; then
    cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$home" --target-dir "$home-build"
fi
echo "$home/bin" >>"$GITHUB_PATH"

if [[ -n $INPUT_MERGE ]]; then
    arguments=(report -- "$INPUT_MERGE"/*/report.json)
else
    arguments=(run)
    [[ -z $INPUT_BASE ]] || arguments+=("--base=$INPUT_BASE")
    [[ -z $INPUT_SHARD ]] || arguments+=("--shard=$INPUT_SHARD")
    [[ $INPUT_FULL != true ]] || arguments+=(--full)
fi

status=0
"$home/bin/archmutant" -C "$INPUT_DIRECTORY" "${arguments[0]}" "--out=$INPUT_OUT" "${arguments[@]:1}" || status=$?
# After exit 2, a summary could only be an earlier run's.
if ((status != 2)) && [[ -f $INPUT_OUT/summary.md ]]; then
    cat -- "$INPUT_OUT/summary.md" >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"
