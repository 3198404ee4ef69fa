import signal

import pytest


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def interruptible():
    """A job in the background ignores Ctrl+C, and the commands that it starts would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
