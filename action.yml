name: archmutant
description: Breaks your architecture rules in scratch copies, and reports what your checks catch.

inputs:
  directory:
    description: The folder that holds archmutant.toml.
    default: .
  out:
    description: The folder for the reports, from the top of the workspace.
    default: archmutant-reports
  base:
    description: Judge by the rules, mutants and accepted holes of this revision.
    default: ""
  shard:
    description: Run only part K of N, written K/N.
    default: ""
  full:
    description: Try every form on every caught pair.
    default: "false"
  merge:
    description: Run nothing, but merge the reports in the sub-folders of this folder.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      working-directory: ${{ github.action_path }}
      run: echo "hash=$(find Cargo.* src rules mutants reports -type f | sort | xargs cat | git hash-object --stdin)" >>"$GITHUB_OUTPUT"
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/archmutant
        key: archmutant-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh"
      env:
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_FULL: ${{ inputs.full }}
        INPUT_MERGE: ${{ inputs.merge }}
