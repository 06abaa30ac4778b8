"""`python -m hub.cli` is `bunco-hub`, for a folder that has not been installed."""

from hub.cli.main import main

main()
