from pathlib import Path

import click

from catalog import config
from catalog.cli import roots, terminal
from catalog.model import CatalogError

_PLUGIN = """\
plugins:
  - catalog:
      # Patterns are written as in .gitignore.
      include: []   # read these, although they are ignored or in a fixture, output or dependency folder
      exclude: []   # pass over these
      external: []  # names and paths that live outside this tree
      rules: {}     # such as `unused-resource: off`; `catalog explain` lists them
"""
_SITE = """\
site_name: Agent catalogue
docs_dir: catalog_pages  # Markdown pages of your own, published beside the catalogue
use_directory_urls: false
theme:
  name: catalog
"""


@click.command("init")
@terminal.root_argument
@click.option("--ci", type=click.Choice(["github", "gitlab"]), help="Write workflows for pull requests and Pages.")
@click.option(
    "--source",
    metavar="REPOSITORY@TAG",
    help="With --ci: where the workflows get catalog.  [default: where this one was installed from]",
)
def command(root: Path, ci: str | None, source: str | None) -> None:
    """Write a starter configuration, or workflows for CI."""
    if ci:
        from catalog.cli.ci.workflows import write_workflows

        terminal.say(write_workflows(ci, root, source))
    elif source:
        raise click.UsageError("--source needs --ci.")
    else:
        _write_configuration(root)


def _write_configuration(root: Path) -> None:
    project = roots.open_project(root)
    existing = next((root / name for name in config.FILE_NAMES if (root / name).exists()), None)
    if project.config.file:
        terminal.say(f"{existing} already configures catalog; nothing was changed.")
    elif existing:
        raise CatalogError(
            f"{existing} belongs to another site, and was left alone. To add the catalogue to it, add:\n\n{_PLUGIN}"
        )
    else:
        # MkDocs needs its folder of pages to exist, and git keeps no empty folder.
        (root / "catalog_pages").mkdir(exist_ok=True)
        (root / "catalog_pages" / ".gitkeep").touch()
        (root / "mkdocs.yml").write_text(_SITE + _PLUGIN, encoding="utf-8")
        terminal.say(f"Wrote {root / 'mkdocs.yml'} and {root / 'catalog_pages'}/. Next: catalog build")
        roots.note_subfolder(project)
