"""What runs on Windows, and under Wine by `.ci/windows`. Any test file put here joins that run."""
