"""What surrounds every page. Templates get it as `catalog`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

DEFAULT_NAME = "Agent catalogue"


class Settings(NamedTuple):
    name: str = DEFAULT_NAME
    logo: str = ""  # from the site's root
    colors: Mapping[str, str] = {}
    prefix: str = ""  # the catalogue's folder in the site, with its slash
    home: str = "index.html"  # from that folder
    site_url: str = ""
    menu: tuple[tuple[str, str], ...] = ()  # label, and URL from the site's root
    embedded: bool = False  # another theme supplies the frame
    template_folders: tuple[str, ...] = ()
    extra_css: tuple[str, ...] = ()
    extra_javascript: tuple[str, ...] = ()
    config: Mapping[str, Any] = {}  # the part of MkDocs' configuration that a template of the user's may read
