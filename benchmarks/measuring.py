"""Wall time, CPU time and memory of commands, and the time of a search in the browser."""

import contextlib
import os
import shutil
import socket
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile
from urllib.request import urlopen

import psutil
from playwright.sync_api import sync_playwright

_QUERIES = (
    "security",
    "kuberntes deploy",
    "code review",
    "terraform azure module",
    "te",
    "write tests for a python api",
)
# From the keystroke until the page has drawn its results and filters.
_SEARCH = """async (query) => {
  const input = document.querySelector(".cat-query input");
  const drawn = new Promise((done) => new MutationObserver(done).observe(document.querySelector(".cat-status"), {childList: true}));
  const start = performance.now();
  input.value = query;
  input.dispatchEvent(new Event("input"));
  await drawn;
  document.body.offsetHeight;
  return performance.now() - start;
}"""


def seconds(*command: str | Path, cwd: Path, allowed: tuple[int, ...] = (0,)) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, capture_output=True)
    elapsed = time.perf_counter() - started
    if done.returncode not in allowed:
        raise SystemExit(f"{command} failed:\n{(done.stdout + done.stderr).decode(errors='replace')[-2000:]}")
    return elapsed


def cpu_seconds(*command: str | Path, cwd: Path, allowed: tuple[int, ...] = (0,)) -> float:
    before = os.times()
    seconds(*command, cwd=cwd, allowed=allowed)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def seconds_and_bytes(*command: str | Path, cwd: Path) -> tuple[float, int]:
    """The memory is the highest sum of resident sizes over the process and its children, sampled ten times a second."""
    started, peak = time.perf_counter(), 0
    with TemporaryFile() as output:
        process = psutil.Popen(command, cwd=cwd, stdout=output)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
            time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - started, peak


def seconds_until_served(command: Sequence[str | Path], cwd: Path, file: Path, url: str, rounds: int) -> float:
    """The median time from saving a file until the server gives a page that has the edit."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    times = []
    with subprocess.Popen(
        [*command, "--port", str(port)], cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            assert server.stdout and server.stdout.readline().startswith(b"Serving")
            for _ in range(rounds):
                time.sleep(3)  # an author does not save again at once
                sentence = f"This sentence was saved at {time.time_ns()}."  # the file may hold those of an earlier run
                with file.open("a") as stream:
                    stream.write(f"\n{sentence}\n")
                started = time.perf_counter()
                while sentence.encode() not in urlopen(f"http://127.0.0.1:{port}/{url}").read():
                    time.sleep(0.03)
                times.append(time.perf_counter() - started)
        finally:
            server.terminate()
    return statistics.median(times)


def slowest_search(site: Path) -> float:
    """In milliseconds: the median of each query once its shards are loaded, and the worst of those."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=found, channel=None if found else "chrome").new_page()
        page.goto((site / "browse/index.html").as_uri())
        return max(statistics.median([page.evaluate(_SEARCH, query) for _ in range(6)][1:]) for query in _QUERIES)
