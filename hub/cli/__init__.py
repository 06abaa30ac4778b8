"""The `bunco-hub` command and each of its jobs."""
