"""Several files change together, or not at all."""

import os
import signal

import pytest
from support import write

from catalog.fix.transaction import MovePath, NotCommitted, Repoint, Write, commit

CHANGES = (
    Write("a.md", b"new", expected=b"old", executable=True),
    Write("deep/er/run.sh", b"echo", executable=True),
    MovePath("kit", "moved/kit"),
    Repoint("link", "moved/kit"),
)


@pytest.fixture
def root(tmp_path):
    write(tmp_path, {"root/a.md": "old", "root/kit/b.md": "b", "outside/c.md": "c"})
    (tmp_path / "root/link").symlink_to("kit")
    (tmp_path / "root/away").symlink_to("../outside")
    return tmp_path / "root"


def state(root):
    return {
        path: (path.lstat().st_mode, os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes())
        for path in root.parent.rglob("*")
    }


def test_every_change_is_made(root):
    commit(root, CHANGES)
    assert (root / "a.md").read_bytes() == b"new"
    assert os.access(root / "deep/er/run.sh", os.X_OK)
    assert (root / "link/b.md").read_text() == "b"
    assert not (root / "kit").exists()


@pytest.mark.parametrize(
    ("last", "said"),
    [
        (Write("a.md", b"x"), "exists already"),
        (Write("away", b"x"), "exists already"),
        (Write("a.md", b"x", expected=b"other"), "changed after it was read"),
        (Write("away/c.md", b"x", expected=b"c"), "behind the symbolic link away"),
        (Write("../outside/d.md", b"x"), "not a path inside the root"),
        (Write("a.md/under", b"x"), "could not be changed"),
        (MovePath("a.md", "away/a.md"), "behind the symbolic link away"),
        (MovePath("a.md", "moved"), "exists already"),
        (MovePath("absent", "new/place"), "could not be changed"),
    ],
)
def test_a_failure_undoes_what_went_before(root, last, said):
    before = state(root)
    with pytest.raises(NotCommitted, match=f"{said}.*Nothing was changed"):
        commit(root, [*CHANGES, last])
    assert state(root) == before


def test_ctrl_c_undoes_what_went_before(root):
    def interrupted():
        yield from CHANGES[:3]
        signal.raise_signal(signal.SIGINT)
        yield CHANGES[3]

    before, handler = state(root), signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            commit(root, interrupted())
    finally:
        signal.signal(signal.SIGINT, handler)
    assert state(root) == before
