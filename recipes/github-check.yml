# Copy to .github/workflows/. It fails when a fresh run differs from results/puzzles.csv.
name: puzzles
on: [push, pull_request]
permissions:
  contents: read
# Write queenset's git address and a commit here. Repository variables would not do, since a pull
# request from a fork does not get them.
env:
  QUEENSET_GIT: https://example.com/queenset.git
  QUEENSET_REV: COMMIT

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - id: cache
        uses: actions/cache/restore@v6
        with:
          path: ~/.cargo/bin/queenset
          key: queenset-${{ runner.os }}-${{ runner.arch }}-${{ env.QUEENSET_REV }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$QUEENSET_GIT" --rev "$QUEENSET_REV" queenset
      # Saved now, since a job that fails saves no cache at its end.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: ~/.cargo/bin/queenset
          key: queenset-${{ runner.os }}-${{ runner.arch }}-${{ env.QUEENSET_REV }}
      # GitHub signals only the step's own process, so queenset takes the shell's place.
      - run: >-
          exec queenset check --require-expected --timeout 10m
          --markdown "$GITHUB_STEP_SUMMARY" --junit junit.xml --html report.html
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: puzzle-reports
          path: |
            junit.xml
            report.html
