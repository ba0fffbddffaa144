# Copy to .github/workflows/. It counts puzzles/ in a matrix of shards, and merges their work.
#
# A shard that reaches the time limit goes on from the cache when the workflow is run again. GitHub
# drops a cache that was not used for seven days; after that, give the last run's id as `resume`.
name: long count
on:
  workflow_dispatch:
    inputs:
      resume:
        description: The id of an earlier run, whose artifacts hold the work to go on from
permissions:
  actions: read
  contents: read
# Write queenset's git address and a commit here.
env:
  QUEENSET_GIT: https://example.com/queenset.git
  QUEENSET_REV: COMMIT

jobs:
  # Builds queenset once for all the jobs, and not at all if an earlier run did.
  install:
    runs-on: ubuntu-latest
    steps:
      - id: cache
        uses: actions/cache@v6
        with:
          path: ~/.cargo/bin/queenset
          key: queenset-${{ runner.os }}-${{ runner.arch }}-${{ env.QUEENSET_REV }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$QUEENSET_GIT" --rev "$QUEENSET_REV" queenset

  shard:
    needs: install
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache/restore@v6
        with:
          path: ~/.cargo/bin/queenset
          key: queenset-${{ runner.os }}-${{ runner.arch }}-${{ env.QUEENSET_REV }}
          fail-on-cache-miss: true
      - uses: actions/cache/restore@v6
        with:
          path: state
          key: state-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: state-${{ matrix.shard }}-
      - if: inputs.resume
        uses: actions/download-artifact@v8
        with:
          pattern: state-${{ matrix.shard }}
          merge-multiple: true
          path: state
          run-id: ${{ inputs.resume }}
          github-token: ${{ github.token }}
      # GitHub signals only the step's own process, so queenset takes the shell's place.
      - run: exec queenset run --state state --shard ${{ matrix.shard }}/${{ strategy.job-total }}
        timeout-minutes: 330
      - if: always()
        uses: actions/cache/save@v6
        with:
          path: state
          key: state-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: state-${{ matrix.shard }}
          path: state
          overwrite: true

  merge:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache/restore@v6
        with:
          path: ~/.cargo/bin/queenset
          key: queenset-${{ runner.os }}-${{ runner.arch }}-${{ env.QUEENSET_REV }}
          fail-on-cache-miss: true
      - uses: actions/download-artifact@v8
        with:
          pattern: state-*
          path: state
      # Not into results/, where a committed report would be uploaded if the merge wrote none.
      - run: exec queenset merge --state state -o report.csv --markdown "$GITHUB_STEP_SUMMARY"
      # A wrong count fails the merge, and its report is then wanted most.
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: report.csv
          overwrite: true
