"""An author's Markdown as HTML. Raw HTML is never parsed, so every tag here is one that this module wrote."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from catalog.levels.blocks import Link, Prose
from catalog.site.commonmark import parser
from catalog.site.highlight import highlight
from catalog.site.writing_systems import has_right_to_left
from catalog.syntax.markdown import LONGEST_ANCHOR, anchor, can_format, heading_text, numbered

_WEB = re.compile(r"(?:https?://|mailto:)[^\s]", re.IGNORECASE)
_DISTINCTIVE = re.compile(r"\w[-_./:]\w|^[/@]\w")
_MOST_NAMES = 500


class Heading(NamedTuple):
    id: str
    text: str
    depth: int  # 0 for the outermost


class Rendered(NamedTuple):
    html: str
    headings: list[Heading]


def render(prose: Prose, prefix: str, first_level: int = 4) -> Rendered:
    """Ids start with `prefix`. The links of `prose` hold addresses that are ready for the page."""
    links = {link.text: link for link in prose.links}
    if prose.language != "markdown" or not can_format(prose.text):
        language = "" if prose.language == "markdown" else prose.language
        return Rendered(_link_names(_code_block(prose.text.strip("\n"), language), links), [])
    markdown = _markdown()
    tokens = markdown.parse(prose.text)
    headings = _arrange_headings(tokens, prefix, first_level)
    if has_right_to_left(prose.text):
        _give_directions(tokens)
    state = {"links": links, "prefix": prefix, "ids": {heading.id for heading in headings}, "open": []}
    html = markdown.renderer.render(tokens, markdown.options, state)
    return Rendered(_link_names(html, links) if prose.names_are_links else html, headings)


def _arrange_headings(tokens: Sequence[Token], prefix: str, first_level: int) -> list[Heading]:
    """Gives each an id of its own, and a level that skips none."""
    texts = {at: heading_text(tokens[at + 1]) for at, token in enumerate(tokens) if token.type == "heading_open"}
    names = iter(numbered(filter(None, texts.values())))
    headings: list[Heading] = []
    above: list[str] = []
    for at, text in texts.items():
        opening, closing = tokens[at], tokens[at + 2]
        if not text:
            opening.hidden = closing.hidden = True
            continue
        above = [*(tag for tag in above if tag < opening.tag), opening.tag]
        opening.tag = closing.tag = f"h{min(first_level + len(above) - 1, 6)}"
        opening.attrs["id"] = identifier = f"{prefix}--{next(names)}"
        headings.append(Heading(identifier, text, len(above) - 1))
    return headings


def _give_directions(tokens: Sequence[Token]) -> None:
    """Only the outermost blocks, since a browser looks past inner ones that have a direction of their own."""
    for token in tokens:
        if token.nesting == 1 and token.level == 0:
            token.attrs["dir"] = "auto"


def _code_block(code: str, language: str) -> str:
    block = f'<pre tabindex="0"><code>{highlight(code, language)}</code></pre>'
    if language.lower() == "mermaid":
        return f'<figure class="cat-mermaid"><figcaption>Mermaid diagram</figcaption>{block}</figure>\n'
    return f"{block}\n"


def _opening(link: Link) -> tuple[str, str]:
    if link.url:
        return f'<a href="{escape(link.url)}">', "</a>"
    if link.broken:
        return f'<span class="cat-dead" title="Not found: {escape(link.text)}">', "</span>"
    return f'<span class="cat-unlinked" title="{escape(link.text)}">', "</span>"


def _destination(address: str, state: Mapping[str, Any]) -> tuple[str, str]:
    if _WEB.match(address):
        return f'<a href="{escape(address)}" rel="nofollow noopener">', "</a>"
    if address.startswith("#"):
        identifier = f"{state['prefix']}--{anchor(unquote(address[1:]))[:LONGEST_ANCHOR]}"
        return _opening(Link(address, f"#{identifier}" if identifier in state["ids"] else ""))
    link, ending = _known(address, state), "--" + anchor(unquote(address.partition("#")[2]))
    heading = next((f"#{name}" for name in link.headings if name.endswith(ending)), "")
    return _opening(link._replace(url=link.url + heading))


def _known(address: str, state: Mapping[str, Any]) -> Link:
    file = re.split("[#?]", address, maxsplit=1)[0]
    known = (state["links"].get(text) for text in (address, file, unquote(file)))
    return next(filter(None, known), Link(address))


class _Renderer(RendererHTML):
    def fence(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        return _code_block(token.content.removesuffix("\n"), re.split(r"[\s{:,]", token.info.strip(), maxsplit=1)[0])

    code_block = fence

    def link_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        address = str(tokens[idx].attrs["href"])
        opening, closing = _destination(address, env)
        env["open"].append(closing)
        return opening + (escape(address) if tokens[idx + 1].type == "link_close" else "")

    def link_close(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(env["open"].pop())

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        address = str(tokens[idx].attrs["src"])
        if source := _known(address, env).image:
            label = escape(tokens[idx].content or address[:80])
            return f'<img src="{escape(source)}" alt="{label}" loading="lazy">'
        opening, closing = ("", "") if env["open"] else _destination(address, env)
        return f"{opening}[image: {escape(tokens[idx].content or address[:80])}]{closing}"

    def table_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return f'<div class="cat-scroll" tabindex="0"{self.renderAttrs(tokens[idx])}><table class="cat-table">'

    def table_close(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return "</table></div>\n"

    def th_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        if not tokens[idx + 1].content:  # an empty header is no header to a screen reader
            tokens[idx].tag = tokens[idx + 2].tag = "td"
        return self.renderToken(tokens, idx, options, env)


@cache
def _markdown() -> MarkdownIt:
    return parser(_Renderer)


def _link_names(html: str, links: Mapping[str, Link]) -> str:
    """Links the references that are written as plain names and paths, in text and in code."""
    named = {escape(text, quote=False): link for text, link in links.items() if text and (link.url or link.broken)}
    names = sorted((name for name in list(named)[:_MOST_NAMES] if name in html), key=len, reverse=True)
    if not names:
        return html
    pieces: list[str] = []
    copied = looked = 0
    in_tag = in_link = False
    for match in re.finditer(rf"(?:{'|'.join(map(re.escape, names))})(?![\w/-]|\.\w)", html):
        start, end = match.span()
        between, looked = html[looked:start], start
        in_tag = _is_open(between, ("<",), (">",), in_tag)
        in_link = _is_open(between, ("<a ", "<span "), ("</a>", "</span>"), in_link)
        before = html[start - 1]
        # A plain word, such as `dev`, is a reference only where it is set as code.
        stands_out = _DISTINCTIVE.search(match[0]) or (
            html.endswith("<code>", 0, start) and html.startswith("</code>", end)
        )
        if stands_out and not (in_tag or in_link or before.isalnum() or before in "_-./&#"):
            opening, closing = _opening(named[match[0]])
            pieces += html[copied:start], opening, match[0], closing
            copied = end
    return "".join(pieces) + html[copied:]


def _is_open(text: str, openers: tuple[str, ...], closers: tuple[str, ...], was_open: bool) -> bool:
    opened, closed = max(map(text.rfind, openers)), max(map(text.rfind, closers))
    return was_open if opened == closed else opened > closed
