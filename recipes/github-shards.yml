# Copy to .github/workflows/. It counts puzzles/ in a matrix of shards, and merges their work.
# Set the repository variables QUEENSET_GIT and QUEENSET_REV to queenset's address and a commit.
name: long count
on: workflow_dispatch
permissions:
  contents: read
env:
  SOURCE: ${{ vars.QUEENSET_GIT }}
  REVISION: ${{ vars.QUEENSET_REV }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$SOURCE" --rev "$REVISION" queenset
      # A shard that reaches the time limit goes on from here when the workflow is run again.
      - uses: actions/cache/restore@v4
        with:
          path: state
          key: state-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: state-${{ matrix.shard }}-
      - run: queenset run --state state --shard ${{ matrix.shard }}/${{ strategy.job-total }}
        timeout-minutes: 330
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: state
          key: state-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: state-${{ matrix.shard }}
          path: state
          overwrite: true

  merge:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$SOURCE" --rev "$REVISION" queenset
      - uses: actions/download-artifact@v4
        with:
          pattern: state-*
          path: state
      - run: queenset merge --state state --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: results
