# Copy to .github/workflows/. It fails when a fresh run differs from results/puzzles.csv.
# Set the repository variables QUEENSET_GIT and QUEENSET_REV to queenset's address and a commit.
name: puzzles
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/queenset
          key: queenset-${{ runner.os }}-${{ vars.QUEENSET_REV }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$SOURCE" --rev "$REVISION" queenset
        env:
          SOURCE: ${{ vars.QUEENSET_GIT }}
          REVISION: ${{ vars.QUEENSET_REV }}
      - run: >-
          queenset check --require-expected --timeout 10m
          --markdown "$GITHUB_STEP_SUMMARY" --junit junit.xml --html report.html
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: puzzle-reports
          path: |
            junit.xml
            report.html
