"""From camera frames to throws. `docs/reading.md` tells how it works."""

import os

# Unless this is set before it is imported, onnxruntime keeps a thread and a database for reporting to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
