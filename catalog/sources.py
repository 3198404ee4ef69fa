"""Opens the other repositories that a configuration names. Each one's own configuration is read as data."""

from dataclasses import replace
from pathlib import Path

from catalog import config as configuration
from catalog.config import Config
from catalog.config.settings import OpenSource, SourceSetting
from catalog.model import CatalogError
from catalog.text.wording import series
from catalog.tree.clones import Clone
from catalog.tree.mounted import repository_at
from catalog.tree.paths import join, leaves_root
from catalog.tree.source_links import web_address


def opened(root: Path, config: Config) -> Config:
    clones = {source.name: Clone(source.git, source.revision) for source in config.sources if source.git}
    if absent := [f"`{name}`" for name, clone in clones.items() if not clone.commit]:
        subject = f"The source {absent[0]} has" if len(absent) == 1 else f"The sources {series(absent)} have"
        raise config.error(("sources",), f"{subject} never been fetched on this machine. Run `catalog fetch`.")
    found = []
    for index, source in enumerate(config.sources):
        if fault := _fault_of_folder(root, source):
            raise config.error(("sources", index), fault)
        try:
            found.append(_fetched(source, clones[source.name]) if source.git else _nested(root, source))
        except CatalogError as error:
            raise CatalogError(f"In the source `{source.name}`: {error}") from error
        if leaves_root(join((own := found[-1].config).root)):
            raise own.error(("root",), f"`root` must be a folder inside the source `{source.name}`.")
    return replace(config, open_sources=tuple(found))


def _fault_of_folder(root: Path, source: SourceSetting) -> str:
    folder = root.resolve() / source.folder
    if source.git:
        return f"The root has a `{source.name}` already. Give this source another name." if folder.exists() else ""
    if not folder.is_dir() or folder.resolve() != folder:
        return f"`{source.folder}` is not a folder inside the root, or is a link. Clone the source there."
    if not any(folder.iterdir()):
        return f"`{source.folder}` is empty. If it is a submodule, run: git submodule update --init"
    return ""


def _nested(root: Path, source: SourceSetting) -> OpenSource:
    return OpenSource(source.name, source.folder, configuration.load(root / source.folder))


def _fetched(source: SourceSetting, clone: Clone) -> OpenSource:
    commit, own = clone.commit, Config()
    repository = repository_at(clone.folder)
    for name in configuration.FILE_NAMES:
        if (data := repository.file(commit, name)) is not None:
            own = configuration.read(data, Path(source.name, name))
            break
    return OpenSource(source.name, source.folder, own, clone.folder, commit, web_address(clone.shown))
