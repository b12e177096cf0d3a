# The steps that need logic are in ci/action, where the tests can run them.
name: raydiff
description: Tests a chess move generator, and uploads a report of the bugs that it finds
inputs:
  target:
    description: >
      What to test, as for `raydiff --target`: the path of an engine, or KIND:COMMAND.
      Required. If the command is `report`, leave out this input and `baseline`.
  baseline:
    description: An older build, named like the target. A bug that it also has does not fail the job.
  command:
    description: >
      The subcommand and its flags, such as `check --level legal` or `fuzz --time 1h`.
      Quotes group words. No shell runs it.
    default: check
  artifact-name:
    description: The name of the uploaded folder. It must be unique within a workflow run.
    default: raydiff-${{ github.job }}-${{ strategy.job-index }}
  always-upload:
    description: Set to true to upload the folder after a pass too.
    default: "false"
runs:
  using: composite
  steps:
    - name: Name the cache entry
      id: locate
      run: bash "$GITHUB_ACTION_PATH/ci/action" locate
      shell: bash
    - name: Restore raydiff
      id: restore
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.folder }}
    - name: Install raydiff
      run: bash "$GITHUB_ACTION_PATH/ci/action" install "$FOLDER"
      shell: bash
      env:
        FOLDER: ${{ steps.locate.outputs.folder }}
    # Saved now, because actions/cache saves nothing at the end of a job that has failed.
    - name: Save raydiff
      if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.folder }}
    # The inputs go through the environment, so that the shell never reads them as code.
    - name: Run raydiff
      id: run
      run: bash "$GITHUB_ACTION_PATH/ci/action" run
      shell: bash
      env:
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_COMMAND: ${{ inputs.command }}
    - name: Upload the report and the case files
      if: always() && (steps.run.outcome == 'failure' || inputs.always-upload == 'true')
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact-name }}
        path: raydiff-out
        if-no-files-found: ignore
branding:
  icon: crosshair
  color: gray-dark
