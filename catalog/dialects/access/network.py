"""The hosts that a command or a script contacts. An address that is only cited or printed is no contact."""

import re
from collections.abc import Iterator
from typing import NamedTuple

CLIENTS = frozenset(
    {"curl", "wget", "http", "https", "xh", "nc", "ncat", "ssh", "scp", "sftp", "ftp", "telnet", "rsync"}
)
CLIENTS |= {"Invoke-WebRequest", "Invoke-RestMethod", "iwr", "irm"}
_HOST = r"((?:[A-Za-z0-9-]{1,63}+\.){1,9}[A-Za-z]{2,24}+|(?:\d{1,3}+\.){3}\d{1,3}+)(?![\w{$-]|\.\w)"
_ADDRESS = re.compile(rf"\b(?:https?|wss?|s?ftp|ssh)://(?:[^\s/@\"']{{1,300}}+@)?{_HOST}")
_BARE_HOST = re.compile(rf"(?:[\w.-]++@)?{_HOST}(?:[:/].*)?")
_NAMED_HOST = re.compile(
    rf"""(?:\bhost(?:name)?["']? ?[:=] ?|(?:Connection|SMTP\w*|create_connection\()\()["']{_HOST}["']"""
)
_FILE_NAME = re.compile(r"\.(?:json|txt|sh|py|md|html?|log|zip|gz|ya?ml|csv|xml|pem|png|jpe?g|pdf|js|out|tmp)$")
# Names of formats, and this machine.
_NOT_CONTACTED = re.compile(
    r"(?:^|\.)(?:w3\.org|json-schema\.org|purl\.org|schema\.org)$|^schemas?\.|^127\.|^0\.0\.0\.0$"
)
_CALL = re.compile(
    r"\b(?:urlopen|urlretrieve|fetch|WebSocket|create_connection|HTTPS?Connection|ClientSession|SMTP(?:_SSL)?|got|axios)\("
    r"|\b(?:requests|httpx|axios|https?|aiohttp|urllib3|ky)\.(?:get|post|put|patch|delete|head|request|stream|create|\w*(?:Client|Session|Manager))\("
    r"|\bNet::HTTP|\bInvoke-(?:WebRequest|RestMethod)|\b(?:curl|wget)[\"']?,? +[-\"'$h]|\bgit +(?:clone|ls-remote)\b|\bbase_url *= *[\"']http"
)
_COMMENTS = re.compile(
    r"""^[ \t]*+(?:\#|//)[^\n]*+|[ \t](?:\#|//)[ ][^\n"']*+$|^[ \t]*+/\*(?s:.*?)(?:\*/|\Z)"""
    r"""|(?:\A|(?<=:\n)|(?<=\n\n))(?:\#[^\n]*+\n)*+[ \t]*+r?(\"\"\"|''')(?s:.*?)(?:\1|\Z)""",
    re.MULTILINE,
)
_SPOKEN = re.compile(
    r"\b(?:print\w*|echo|console\.\w+|log(?:ger|ging)?\.\w+|raise|throw|Write-(?:Host|Output)|sys\.(?:exit|stderr)|xmlns)\b"
    r"|\b(?:help|epilog|description|docs?|homepage|referer)\w*[\"']? ?[=:]|User-Agent|\.(?:starts[wW]ith|replace|removeprefix)\(|^\s*\*\*|\bhref=|\]\(",
    re.IGNORECASE,
)
_OPENS_A_VALUE = re.compile(r"""(?:["'=]|[=(,:] ?`|^\s*`|:-|\b(?:curl|wget|clone)\b.*\s)(?:git\+)?\Z""")


class Contact(NamedTuple):
    host: str  # empty: something is called, but its address is not in the text
    offset: int


def remote_host_in(text: str) -> str:
    """That of the first address. Empty for this machine, a name with no dot, or one that a variable completes."""
    found = _ADDRESS.search(text)
    return found[1].lower() if found and not _NOT_CONTACTED.search(found[1]) else ""


def is_local(text: str) -> bool:
    return re.search(r"\blocalhost\b|\b127\.0\.0\.1\b|\[::1\]|\b0\.0\.0\.0\b", text) is not None


def hosts_of(program: str, arguments: tuple[str, ...]) -> list[str]:
    """Of one command. An empty name stands for a host that it contacts and does not spell out."""
    hosts = [
        host
        for word in arguments
        if _ADDRESS.match(word.rpartition("=")[2] if word[:1] == "-" else word) and (host := remote_host_in(word))
    ]
    if program not in CLIENTS or hosts or any(map(is_local, arguments)) or {"--version", "--help"} & {*arguments}:
        return hosts
    if program == "rsync":
        arguments = tuple(word for word in arguments if ":" in word)
        if not arguments:
            return []
    bare = (found[1] for word in arguments if (found := _BARE_HOST.fullmatch(word)))
    return [host.lower() for host in bare if not _FILE_NAME.search(host)] or [""]


def without_comments(code: str) -> str:
    """At the same offsets. Only comments that stand apart are found, in the forms that script languages share."""
    return _COMMENTS.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), code)


def contacts_in(code: str) -> Iterator[Contact]:
    """In a script without its comments. The address and the call are usually lines apart, so any call will do."""
    calls = [
        call for call in _CALL.finditer(code) if not _SPOKEN.search(_lead(code, call.start())[-40:]) or "(" in call[0]
    ]
    is_known = False
    for address in _ADDRESS.finditer(code) if calls else ():
        lead = _lead(code, address.start())
        is_spoken = _SPOKEN.search(lead) and not _CALL.search(lead)
        if _OPENS_A_VALUE.search(lead) and not is_spoken and (host := remote_host_in(address[0])):
            is_known = True
            yield Contact(host, address.start())
    for named in _NAMED_HOST.finditer(code) if calls else ():
        if not _NOT_CONTACTED.search(named[1]):
            is_known = True
            yield Contact(named[1].lower(), named.start(1))
    if calls and not is_known and not is_local(code):
        yield Contact("", calls[0].start())


def _lead(code: str, offset: int) -> str:
    return code[max(offset - 300, 0) : offset].rpartition("\n")[2]
