"""Scripts for maintainers, each run as `python -m tools.NAME`."""
