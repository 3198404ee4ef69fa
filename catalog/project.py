"""A folder on disk with its configuration."""

from pathlib import Path
from typing import NamedTuple

from catalog import config as configuration
from catalog.config import Config
from catalog.model import Catalog, CatalogError
from catalog.resources import cache_folder
from catalog.scan import Progress
from catalog.scan.selection import asked_for
from catalog.stored_session import stored_session
from catalog.tree.disk import DiskTree
from catalog.tree.git import repository_of


class Project(NamedTuple):
    root: Path  # the folder that is scanned
    config: Config
    uses_cache: bool = False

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

    def cache(self) -> Path | None:
        """Where results may be kept between runs: nowhere that a commit to the scanned repository could write."""
        folder, root = cache_folder(), (self.config.file.parent if self.config.file else self.root).resolve()
        top = repository_of(root) or root
        is_inside = any(place.is_relative_to(top) for place in (folder, folder.resolve()))
        return None if is_inside or not self.uses_cache else folder

    def analyze(self, progress: Progress | None = None) -> Catalog:
        with stored_session(self.cache(), self.root, "analysis") as session:
            return session.analyze(self.tree(), self.config, progress)


def require_content(catalog: Catalog, root: Path) -> None:
    if not catalog.entries and not catalog.findings:
        passed = "".join(f"\n  passed over {item.path}: {item.reason}" for item in catalog.skipped[:10])
        raise CatalogError(
            f"No agent definitions were found under {root.resolve()}.{passed}\n"
            "Run catalog in the repository that holds them, or give that folder as ROOT."
            + (" To read what was passed over, see `include` and `exclude` (`catalog init`)." if passed else "")
        )
