"""The site's filters as options."""

import functools
from collections.abc import Callable
from typing import Any

import click

from catalog.search.filters import Filters

_HELP = {
    "kind": "Only entries of this kind, such as agent or skill. Each filter may be repeated, to allow more values.",
    "host": "Only those written for this host, or loaded by it.",
    "capability": "Only those whose own tools can read, write, use a shell or the network, or delegate.",
    "owner": "Only those with this owner.",
    "source": "Only those from this item of `sources`.",
    "tag": "Only those with this tag.",
}


def filter_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them together, as `filters`."""

    @functools.wraps(command)
    def with_filters(**options: Any) -> None:
        filters = Filters(*(options.pop(name) for name in Filters._fields))
        command(filters=filters, **options)

    decorated: Callable[..., None] = with_filters
    for name in reversed(Filters._fields):
        decorated = click.option(f"--{name}", multiple=True, metavar="NAME", help=_HELP[name])(decorated)
    return decorated
