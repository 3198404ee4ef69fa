"""The MCP servers that an agent declares. No value of a variable or a header is copied: each names a variable."""

import re
from collections.abc import Iterator, Mapping, Sequence

from catalog.dialects.kit.servers import URL_KEYS
from catalog.dialects.kit.writing import ServerForm
from catalog.model import Value
from catalog.port.definition import Remark, Server
from catalog.syntax.quotable import without_url_secrets

# Narrower than what a scan lists as variables: the default in `${NAME:-text}` may be a secret.
_REFERENCE = re.compile(
    r"(?P<scheme>(?:Bearer|Basic|Token) )?\$(?:\{\{ *(?:secrets|vars)\.(\w+) *\}\}|\{(?:env:)?(\w+)\}|([A-Z_][A-Z0-9_]*))"
)
_CARRIED = {"type", "command", "args", "env", "env_vars", "headers", *URL_KEYS}
_HARMLESS = {"description", "timeout", "startup_timeout_sec", "tool_timeout_sec", "trust", "cwd", "auth", "oauth"}


def declared(value: object) -> Iterator[tuple[str, object]]:
    """Each name with its settings, from a map or from a list of names and maps."""
    for item in value if isinstance(value, list | tuple) else (value,):
        if isinstance(item, Mapping):
            yield from ((str(name), settings) for name, settings in item.items())
        elif item is not None:
            yield (item if isinstance(item, str) else "a server named in the project"), None


def read_server(name: str, settings: object, losses: list[Remark], limits: list[Remark]) -> Server | None:
    if not isinstance(settings, Mapping):
        losses.append(Remark(name, "is a server of the project, which has to be set up in the new host"))
        return None
    url_key = next((key for key in URL_KEYS if key in settings), "")
    address, arguments = settings.get(url_key or "command"), settings.get("args") or []
    if not isinstance(address, str) or not isinstance(arguments, list):
        losses.append(Remark(name, "is a server with no program or address that can be read"))
        return None
    if any(without_url_secrets(str(text)) != str(text) for text in (address, *arguments)):
        losses.append(Remark(name, "is a server with an address that may hold a secret"))
        return None
    for key in settings:
        if key not in _CARRIED and settings[key] != ["*"]:
            (losses if key in _HARMLESS else limits).append(Remark(f"{name}.{key}", "is not carried over"))
    env, headers = (tuple(_variables(name, settings.get(key), losses)) for key in ("env", "headers"))
    passed = settings.get("env_vars")
    env += tuple((str(one), f"${{{one}}}") for one in passed) if isinstance(passed, list) else ()
    if not url_key:
        return Server(name, "local", address, tuple(map(str, arguments)), env)
    return Server(name, "sse" if settings.get("type") == "sse" else "http", address, (), env, headers)


def _variables(server: str, values: object, losses: list[Remark]) -> Iterator[tuple[str, str]]:
    for key, value in values.items() if isinstance(values, Mapping) else ():
        if found := _REFERENCE.fullmatch(str(value)):
            yield str(key), f"{found['scheme'] or ''}${{{found[found.lastindex or 0]}}}"
        else:
            variable = re.sub(r"\W", "_", str(key)).upper()
            losses.append(Remark(f"{server}.{key}", f"may be a secret, so its value is read from `{variable}`"))
            yield str(key), f"${{{variable}}}"


def server_fields(
    servers: Sequence[Server], form: ServerForm | None, label: str, losses: list[Remark]
) -> dict[str, Value]:
    written: dict[str, Value] = {}
    for server in servers:
        fixed = form and {"local": form.local, "http": form.http, "sse": form.sse}[server.transport]
        if form is None or fixed is None:
            losses.append(Remark(server.name, f"is a server that an agent cannot declare in {label}"))
            continue
        fields: dict[str, Value] = {
            "command" if server.transport == "local" else form.url_key: server.address,
            "args": server.arguments,
        }
        if form.passed_key:
            passed = tuple(key for key, value in server.env if value == f"${{{key}}}")
            fields[form.passed_key] = passed
            unset = (key for key, _ in (*server.env, *server.headers) if key not in passed)
            losses += (Remark(f"{server.name}.{key}", f"is not filled in by {label}") for key in unset)
        else:
            fields |= {"env": dict(server.env), "headers": dict(server.headers)}
        written[server.name] = {**fixed, **{key: value for key, value in fields.items() if value}}
    if not form or not written:
        return {}
    return {form.key: tuple({name: fields} for name, fields in written.items()) if form.in_list else written}
