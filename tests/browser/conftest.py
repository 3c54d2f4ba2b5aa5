import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    # Imported late: only `make test-all` installs it.
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "These tests need `chromium` on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """Fails its test if a script breaks, a file is missing, or anything is asked of the network."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}, offline=True) as context:
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("requestfailed", lambda request: faults.append(f"{request.url}: {request.failure}"))
        yield context.new_page()
    assert [fault for fault in faults if not fault.endswith("ERR_ABORTED")] == []
