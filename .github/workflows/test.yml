name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  suite:
    name: make test, Python ${{ matrix.python }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install what the page tests need, beside the runner's Chromium
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends poppler-utils fonts-dejavu-core fonts-lmodern
      - run: make test

  students:
    name: A student's commands, ${{ matrix.name }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: macOS, system: macos-latest, beside: ipykernel nbclient }
          - { name: Windows, system: windows-latest, beside: ipykernel nbclient }
          - { name: Colab's versions, system: ubuntu-24.04, beside: -r tests/packaging/colab.txt }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - name: Install the wheel alone
        shell: bash
        run: python -m pip install dist/*.whl ${{ matrix.beside }}
      - run: python tests/packaging/as_a_student.py

  container:
    name: The container route
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install .
      - name: Grade the references in the container
        run: |
          mkdir -p class/a
          cp solutions/pareto_review.py class/a
          rectoverso container grade class --out marks
          sudo jq --exit-status 'all(.results[]; .status == "pass")' marks/results.json
