import pytest
from hypothesis import HealthCheck, settings

from conformance.suite import load_suite

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def suite():
    return load_suite()


@pytest.fixture(scope="session")
def whole_suite():
    return load_suite(with_large=True)
