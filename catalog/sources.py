"""Opens the other repositories that a configuration names. Each one's own configuration is read as data."""

from dataclasses import replace
from pathlib import Path

from catalog import config as configuration
from catalog.config import Config
from catalog.config.values import OpenSource, SourceSetting
from catalog.model import CatalogError
from catalog.text.suggest import nearest
from catalog.text.wording import series
from catalog.tree.clones import Clone
from catalog.tree.mounted import repository_at
from catalog.tree.paths import join, leaves_root
from catalog.tree.source_links import web_address


def opened(root: Path, config: Config) -> Config:
    clones = {source.name: Clone(source.git, source.revision) for source in config.sources if source.git}
    if absent := [(index, one) for index, one in enumerate(config.sources) if one.git and not clones[one.name].commit]:
        names = series(
            [f"`{one.name}`" + ("" if one.revision == "HEAD" else f" at {one.revision}") for _, one in absent]
        )
        raise config.error(("sources", absent[0][0]), f"This machine has never fetched {names}. Run `catalog fetch`.")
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


def as_they_were(now: Config, then: Config) -> Config:
    """Today's configuration, with each git source at the revision that `then` names.

    One that it does not name, or that is not in the cache at that revision, is left out, and so counts as new.
    """
    earlier = {source.name: Clone(source.git, source.revision) for source in then.sources if source.git}
    found = []
    for source in now.open_sources:
        if not source.clone:
            found.append(source)
        elif (clone := earlier.get(source.name)) and clone.commit:
            found.append(source._replace(clone=clone.folder, commit=clone.commit))
    return replace(now, open_sources=tuple(found))


def _fault_of_folder(root: Path, source: SourceSetting) -> str:
    folder = root.resolve() / source.folder
    if source.git:
        return f"The root has a `{source.name}` already. Give this source another name." if folder.exists() else ""
    if not folder.is_dir() or folder.resolve() != folder:
        near = nearest(folder.name, [one.name for one in folder.parent.glob("*/")], limit=1, typos_only=True)
        remedy = f"Did you mean `{near[0]}`?" if near and not folder.exists() else "Clone the source there."
        return f"`{source.folder}` is not a folder inside the root, or is a link. {remedy}"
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
