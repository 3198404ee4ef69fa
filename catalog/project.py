"""A folder on disk with its configuration."""

from pathlib import Path
from typing import NamedTuple

from catalog import config as configuration
from catalog.config import Config
from catalog.model import Catalog, CatalogError
from catalog.scan import Progress
from catalog.scan.selection import asked_for
from catalog.session import analyze
from catalog.tree.disk import DiskTree


class Project(NamedTuple):
    root: Path  # the folder that is scanned
    config: Config

    @classmethod
    def open(cls, folder: Path) -> "Project":
        if not folder.is_dir():
            raise CatalogError(f"{folder} is not a folder. Give the folder that holds your definitions.")
        return cls.configured(folder, configuration.load(folder))

    @classmethod
    def configured(cls, folder: Path, config: Config) -> "Project":
        root = folder / config.root
        if not root.is_dir() or not root.resolve().is_relative_to(folder.resolve()):
            raise config.error(
                ("root",), f"`root` must be a folder inside the one that holds this file, not `{config.root}`."
            )
        if config.sources:
            from catalog import sources

            config = sources.opened(root, config)
        return cls(root, config)

    def tree(self) -> DiskTree:
        return DiskTree(self.root, asked_for(self.config))

    def analyze(self, progress: Progress | None = None) -> Catalog:
        return analyze(self.tree(), self.config, progress)


def require_content(catalog: Catalog, root: Path) -> None:
    if not catalog.entries and not catalog.findings:
        passed = "".join(f"\n  passed over {item.path}: {item.reason}" for item in catalog.skipped[:10])
        raise CatalogError(
            f"No agent definitions were found under {root.resolve()}.{passed}\n"
            "Run catalog in the repository that holds them, or give that folder as ROOT."
            + (" To read what was passed over, see `include` and `exclude` (`catalog init`)." if passed else "")
        )
