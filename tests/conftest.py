import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from conformance.suite import load_suite

# NumPy's idle threads cost each child process time, and nothing here multiplies matrices.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# As the runner does. Otherwise each collection walks the whole suite, until some test has called the runner.
gc.set_threshold(1_000_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("brief", settings.get_profile("seeded"), max_examples=20)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def suite():
    return load_suite()


@pytest.fixture(scope="session")
def whole_suite():
    return load_suite(with_large=True)
