import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI installs every program that a test needs, so there a skip is a failure. Only the measuring data may be absent."""
    report = yield
    if report.skipped and os.environ.get("BUNCO_NO_SKIPS") and not item.get_closest_marker("measuring_data"):
        report.outcome, report.longrepr = "failed", f"Skipped where nothing may be: {report.longrepr}"
    return report
