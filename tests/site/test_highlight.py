import re
from html import unescape

from catalog.site.highlight import highlight

PYTHON = """\
@cache
async def height(station_1, datum=.5):  # metres
    return rf"{station_1}" if isinstance(datum, float) and not x.format else None"""


def test_python_is_coloured_and_loses_no_text():
    html = highlight(PYTHON, "py")
    coloured = {(name, text.strip()) for name, text in re.findall(r'<i class="(.)">([^<]*)', html)}
    assert {("f", "@cache"), ("k", "async def"), ("f", "height"), ("n", ".5"), ("c", "# metres")} <= coloured
    assert {("s", 'rf"{'), ("k", "and not"), ("k", "else None")} <= coloured
    assert unescape(re.sub("<[^>]*>", "", html)) == PYTHON


def test_an_unknown_language_is_only_escaped():
    assert highlight("<b>if</b>", "tidescript") == "&lt;b&gt;if&lt;/b&gt;"
