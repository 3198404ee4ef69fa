"""Loads the two sides. Both are read with the project's present configuration, so that only definitions differ."""

import posixpath
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from catalog import config
from catalog.config import Config
from catalog.dialects.detection import DIALECTS
from catalog.diff.changes import compare
from catalog.diff.model import Baseline, PassedOver, Regrading, Report, Sources
from catalog.diff.passed_over import passed_over
from catalog.diff.stored import CheckedOutTree, StoredTree
from catalog.model import Catalog, CatalogError, Skipped
from catalog.project import Project
from catalog.rules import RULES, policy
from catalog.scan import Progress
from catalog.scan.claims import claim_all
from catalog.scan.selection import Selection, asked_for
from catalog.session import analyze, with_git_sources
from catalog.sources import as_they_were
from catalog.syntax.files import Files
from catalog.tree.base import Tree, Unreadable
from catalog.tree.disk import DiskTree
from catalog.tree.paths import ancestors, join, leaves_root
from catalog.tree.revision import GitTree, Repository


def baseline_for(project: Project, revision: str) -> Baseline:
    """The merge base of a revision and HEAD, to be compared with the working tree as it is on disk."""
    return _History(project).baseline(revision, None, project.tree())


def compare_revisions(project: Project, base: str, head: str | None = None, progress: Progress | None = None) -> Report:
    """Without `head`, the working tree as git would store it."""
    history = _History(project)
    commit = history.repository.commit(head) if head is not None else ""
    tree = history.tree(commit) if commit else StoredTree(project.tree())
    baseline = history.baseline(base, head, tree, progress)
    return replace(compare(baseline, analyze(tree, project.config, progress)), head_commit=commit)


class _History:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.repository = Repository(project.root)

    def tree(self, commit: str, working: Tree | None = None, enter: Callable[[str], bool] | None = None) -> GitTree:
        config = self.project.config
        clones = [one.folder for one in config.open_sources if (self.project.root / one.folder / ".git").exists()]
        return GitTree(self.repository, commit, self._prefix(commit), enter or asked_for(config), working, clones)

    def baseline(self, base: str, head: str | None, head_tree: Tree, progress: Progress | None = None) -> Baseline:
        commit = self.repository.merge_base(base, head or "HEAD")
        if not head and self.repository.is_sparse(self.repository.prefix(self.project.root)):
            raise CatalogError(
                "This checkout is sparse, so the files that it lacks would seem removed.\n"
                "Compare commits with `catalog report --head HEAD`, or run: git sparse-checkout disable"
            )
        committed = self.tree(commit, None if head else head_tree)
        tree = CheckedOutTree(committed, head_tree) if isinstance(head_tree, DiskTree) else committed
        base_config = self._config_at(commit)
        for_base = as_they_were(self.project.config, base_config or Config())
        catalog = analyze(tree, for_base, progress)
        sources = Sources(
            Files(with_git_sources(tree, for_base)), Files(with_git_sources(head_tree, self.project.config))
        )
        # A borrowed file that only the head's `.gitignore` passes over was never part of the base.
        selection = Selection(sources.head, self.project.config)
        local = {path for path in committed.borrowed if selection.reason(path)}
        catalog = replace(
            catalog,
            entries=tuple(entry for entry in catalog.entries if entry.path not in local),
            findings=tuple(finding for finding in catalog.findings if finding.path not in local),
            ignored=tuple(finding for finding in catalog.ignored if finding.path not in local),
        )
        head_config = self._config_at(self.repository.commit(head)) if head else self.project.config
        was, now = _with_known_rules(base_config or Config()), _with_known_rules(head_config or self.project.config)
        return Baseline(
            catalog=catalog,
            sources=sources,
            commit=commit,
            config_changed=_effect(base_config) != _effect(head_config),
            passed_over=partial(self._passed_over, commit, head, sources, base_config or Config()),
            regrading=partial(self._regrading, tree, head_tree, was, now),
            settings=(was, now),
        )

    def _regrading(self, base: Tree, head: Tree, was: Config, now: Config, catalog: Catalog) -> Regrading | None:
        if _effect(was) == _effect(now):
            return None

        def judged(settings: Config) -> Catalog:
            return catalog if _effect(settings) == _effect(self.project.config) else analyze(head, settings)

        return Regrading(judged(now).findings, judged(was), partial(analyze, base, was))

    def _passed_over(
        self, commit: str, head: str | None, sources: Sources, base_config: Config, catalog: Catalog
    ) -> tuple[PassedOver, ...]:
        ignored = set() if head else self.repository.ignored(self.repository.prefix(self.project.root))

        def is_local(path: str) -> bool:
            return not ignored.isdisjoint([path, *ancestors(path)])

        def enter(folder: str) -> bool:
            return not is_local(folder)

        skipped = list(catalog.skipped)
        # A folder that was not entered may be part of the change all the same, so both sides are listed again.
        shut = sources.head.whole_tree.listing.unlisted
        if any(map(enter, shut)):
            whole: Tree = (
                self.tree(self.repository.commit(head), enter=enter)
                if head
                else StoredTree(DiskTree(self.project.root, enter))
            )
            sources = Sources(Files(self.tree(commit, enter=enter)), Files(whole))
            claims = claim_all(sources.head, self.project.config, DIALECTS)
            skipped = claims.skipped + [
                Skipped(path, shut[folder]) for path in claims.taken for folder in ancestors(path) if folder in shut
            ]
        # A host may follow a link that we do not.
        unfollowed = {
            path: fault for path, fault in sources.head.whole_tree.broken.items() if fault.severity == "warning"
        }
        paths = {entry.path for entry in catalog.entries}
        skipped += [Skipped(path, Unreadable(fault).reason) for path, fault in unfollowed.items() if path in paths]
        return tuple(passed_over(sorted(skipped), sources, base_config, self.project.config, is_local))

    def _prefix(self, commit: str) -> str:
        """Where the definitions were at a commit: `root` is the one setting that is taken from there."""
        then, folder = self._config_at(commit), self._config_prefix()
        if then is None or then.file is None or folder is None or leaves_root(join(then.root)):
            return self.repository.prefix(self.project.root)
        return posixpath.join(join(folder, then.root), "")

    def _config_prefix(self) -> str | None:
        file = self.project.config.file
        folder = (file.parent if file else self.project.root).resolve()
        return self.repository.prefix(folder) if folder.is_relative_to(self.repository.top) else None

    def _config_at(self, commit: str) -> Config | None:
        """None if it was not valid then, which must not stop the change that mends it."""
        prefix = self._config_prefix()
        if prefix is None:
            return self.project.config
        for name in config.FILE_NAMES:
            if (data := self.repository.file(commit, prefix + name)) is not None:
                try:
                    then = config.read(data, Path(name))
                except CatalogError:
                    return None
                return replace(then, open_sources=self.project.config.open_sources)
        return Config()


def _with_known_rules(settings: Config) -> Config:
    """A commit may grade a rule that does not exist, which must not stop the change that mends it."""

    def known(grades: Mapping[str, str]) -> dict[str, str]:
        return {rule: grade for rule, grade in grades.items() if rule in RULES}

    overrides = tuple((paths, known(grades)) for paths, grades in settings.overrides)
    try:
        policy.check_names(settings, DIALECTS.hosts)
    except CatalogError:
        settings = replace(settings, policy=())
    return replace(settings, rules=known(settings.rules), overrides=overrides)


def _effect(settings: Config | None) -> Config | None:
    """The settings that decide what is read and reported."""
    return settings and replace(settings, file=None, site={}, open_sources=())
