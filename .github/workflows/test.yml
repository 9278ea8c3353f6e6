name: Test

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ github.event_name == 'schedule' && '3.x' || '3.11' }}
      - name: Test on the pinned libraries
        if: github.event_name != 'schedule'
        run: make lint test
      - name: Test on the newest libraries
        if: github.event_name == 'schedule'
        run: make test PINS=
