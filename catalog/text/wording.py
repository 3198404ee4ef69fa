"""Small pieces of English that several outputs share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from catalog.model import SEVERITIES, Entry, Finding

KIND_ORDER = ("agent", "command", "skill", "instructions", "plugin", "marketplace", "team", "workflow", "task")
_NAMES = {
    "mcp-server": "MCP server",
    "instructions": "instructions file",
    "data": "data file",
    "settings": "settings file",
    "output-style": "output style",
}


def noun(kind: str, count: int = 1) -> str:
    name = _NAMES.get(kind, kind)
    return name if count == 1 else name.removesuffix("y") + "ies" if name.endswith("ry") else name + "s"


def counted(count: int, kind: str) -> str:
    return f"{count:,} {noun(kind, count)}"


def file_size(size: int) -> str:
    if size < 1000:
        return counted(size, "byte")
    return f"{size / 1000:.0f} kB" if size < 1_000_000 else f"{size / 1024**2:.1f} MiB".replace(".0 ", " ")


def series(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def series_of_first(words: Sequence[str], total: int) -> str:
    """As in "a, b and 3 more"."""
    return series([*words, f"{total - len(words):,} more"] if total > len(words) else words)


def kind_rank(kind: str) -> tuple[int, str]:
    """Sorts what people look for first, and what has no file last."""
    return (KIND_ORDER.index(kind) if kind in KIND_ORDER else 99 + (kind in ("tool", "mcp-server")), kind)


def kind_counts(entries: Iterable[Entry]) -> str:
    counts = Counter(entry.kind for entry in entries)
    return ", ".join(counted(counts[kind], kind) for kind in sorted(counts, key=kind_rank))


def severity_counts(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(counted(counts[severity], severity) for severity in SEVERITIES if counts[severity])


def sigil(usage: str) -> str:
    """The mark that is typed before a command's name, if its usage has one."""
    return "" if usage[:1].isalnum() else usage[:1]
