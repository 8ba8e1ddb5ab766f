name: CI

on:
  push:
    branches: [main]
  pull_request:
  # New advisories and new queries apply to old code too.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    name: Tests on Node ${{ matrix.node }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - name: Keep the models between runs
        uses: actions/cache@v5
        with:
          path: ~/.cache/onrecord/models
          key: models-${{ hashFiles('src/models/**') }}
          restore-keys: models-
      - name: Install micromamba, and the npm that wrote the lock file
        run: |
          "$CONDA/bin/conda" create --quiet --yes --prefix "$RUNNER_TEMP/tools" --override-channels --channel conda-forge micromamba
          echo "$RUNNER_TEMP/tools/bin" >> "$GITHUB_PATH"
          npm install --global npm@11
      - run: bash .ci/run
        env:
          ONRECORD_TEST_EVERYTHING: "1"

  secrets:
    name: Secrets in the whole history
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: bash .ci/scan-history

  audit:
    name: Dependency audit
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: What users install
        run: npm audit --omit=dev --audit-level=moderate
      - name: The build tools, and what the web app bundles
        run: npm audit --audit-level=high

  codeql:
    name: Static analysis of the code
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      actions: read # In a private repository, CodeQL asks about its own run.
      contents: read
      security-events: write # The findings go to the repository's code scanning page.
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: github/codeql-action/init@v4
        with:
          languages: javascript-typescript
          build-mode: none
          queries: security-extended
          config: |
            paths-ignore: [test, demo/tarnwick, "**/*.test.ts"]
      - uses: github/codeql-action/analyze@v4

  scripts:
    name: Static analysis of the workflow and the shell scripts
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install the checkers
        run: |
          "$CONDA/bin/conda" create --quiet --yes --prefix "$RUNNER_TEMP/tools" --override-channels --channel conda-forge actionlint shellcheck zizmor
          echo "$RUNNER_TEMP/tools/bin" >> "$GITHUB_PATH"
      - run: actionlint
      - run: zizmor --offline .github
      - run: shellcheck .ci/run .ci/scan-history
