"""From MkDocs' configuration to what surrounds our pages."""

import contextlib
from dataclasses import replace
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.theme import Theme

from catalog.levels.context import Context, Published
from catalog.model import IMAGE_ENDINGS, Catalog, CatalogError
from catalog.project import Project
from catalog.resources import THEME
from catalog.site import pages
from catalog.site.home import identity
from catalog.site.settings import DEFAULT_NAME, Settings
from catalog.tree import source_links
from catalog.tree.revision import Repository, path_in_repository

THEME_NAME = "catalog"


def choose_theme(config: MkDocsConfig) -> None:
    """A site with MkDocs' default theme and no pages of its own is only a catalogue."""
    if config.theme.name == "mkdocs" and not config.theme.custom_dir and not any(Path(config.docs_dir).rglob("*.md")):
        config.theme = Theme(THEME_NAME)


def settings(project: Project, catalog: Catalog, config: MkDocsConfig, files: Files, *, has_changes: bool) -> Settings:
    options = project.config.site
    embedded = config.theme.name != THEME_NAME
    prefix = f"{options['path']}/" if "path" in options else ""
    written = files.documentation_pages()
    home = "overview.html" if any(file.dest_uri == f"{prefix}index.html" for file in written) else "index.html"
    own = [("Overview", home), ("Browse", pages.BROWSE), ("Health", pages.HEALTH), ("Permissions", pages.PERMISSIONS)]
    if has_changes:
        own.append(("Changes", pages.CHANGES))
    menu = [(label, prefix + url) for label, url in own]
    if written and not embedded:
        menu.append(("Manual", written[0].url))
    folders = [folder for folder in (config.theme.custom_dir, str(THEME)) if folder]
    is_unnamed = embedded or config.site_name == DEFAULT_NAME
    return Settings(
        name=options.get("name") or (identity(catalog).title if is_unnamed else config.site_name),
        logo=_logo(project, config, files),
        colors=dict(options.get("colors", {})),
        prefix=prefix,
        home=home,
        site_url=config.site_url or "",
        menu=tuple(menu),
        embedded=embedded,
        template_folders=tuple(folders),
        extra_css=tuple(config.extra_css),
        extra_javascript=tuple(map(str, config.extra_javascript)),
        config={
            "site_name": config.site_name,
            "site_url": config.site_url,
            "repo_url": config.repo_url,
            "copyright": config.copyright,
            "extra": dict(config.extra),
        },
    )


def _logo(project: Project, config: MkDocsConfig, files: Files) -> str:
    if not (given := project.config.site.get("logo")):
        return ""
    folder = (project.config.file.parent if project.config.file else project.root).resolve()
    places = ((base / given).resolve() for base in (folder, Path(config.docs_dir)))
    logo = next((place for place in places if place.is_relative_to(folder) and place.is_file()), None)
    if not logo or logo.suffix.lower() not in IMAGE_ENDINGS:
        raise project.config.error(
            ("site", "logo"), f"`{given}` is not an image in this repository. Give its path from mkdocs.yml."
        )
    url = f"assets/catalog/logo{logo.suffix.lower()}"
    files.append(File.generated(config, url, abs_src_path=str(logo)))
    return url


def context(project: Project, catalog: Catalog, config: MkDocsConfig, *, pinned: bool) -> Context:
    switches = (project.config.site.get(name, True) for name in ("bundled_files", "downloads", "history"))
    published = Published(*switches)._replace(site_url=config.site_url or "")
    if not published.bundled_files:
        entries = tuple(replace(entry, documents=()) for entry in catalog.entries)
        catalog = replace(catalog, entries=entries, by_id={entry.id: entry for entry in entries})
    return Context(catalog, _source_url(project, config, pinned=pinned), published)


def _source_url(project: Project, config: MkDocsConfig, *, pinned: bool) -> str:
    """A site that shows a change is `pinned` to its commit. Any other follows the default branch, and so stays the same."""
    if given := project.config.site.get("source_url"):
        return f"{given.rstrip('/')}/"
    remote, revision = config.repo_url or "", "HEAD"
    if pinned or not remote:
        with contextlib.suppress(CatalogError):
            repository = Repository(project.root)
            remote = remote or repository.remote()
            revision = repository.commit("HEAD") if pinned else revision
    viewer = source_links.file_viewer(remote)
    return source_links.address(f"{viewer}{revision}/", path_in_repository(project.root)) if viewer else ""
