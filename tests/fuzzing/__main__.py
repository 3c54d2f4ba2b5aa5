"""Coverage-guided fuzzing, outside CI: `make fuzz TARGET=file`. Keep what it finds in `findings/`."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hurray_ref"]):
    import hurray_ref as hr
    from tests.fuzzing import targets

from conformance.suite import load_suite

name, *options = sys.argv[1:]
hr.limits.max_dense_bytes = 1 << 22
with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(targets.seeds(load_suite(), name)):
        Path(corpus, str(number)).write_bytes(seed)
    findings = Path(__file__).with_name("findings") / f"{name}-"
    findings.parent.mkdir(exist_ok=True)
    caps = ["-rss_limit_mb=1024", "-malloc_limit_mb=256", "-timeout=5", "-max_total_time=120"]
    atheris.Setup([name, corpus, f"-artifact_prefix={findings}", *caps, *options], targets.TARGETS[name])
    atheris.Fuzz()
