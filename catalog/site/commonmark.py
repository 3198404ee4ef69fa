"""markdown-it-py, set up for prompts."""

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML


def parser(renderer: type[RendererHTML] = RendererHTML) -> MarkdownIt:
    # Prompts are written line by line, and their `<tags>` are text for the model.
    options = {"html": False, "breaks": True, "xhtmlOut": False, "maxNesting": 40}
    markdown = MarkdownIt("commonmark", options, renderer_cls=renderer).enable(["table", "strikethrough"])
    markdown.normalizeLink = str  # type: ignore[assignment]  # references are matched as they were written
    return markdown
