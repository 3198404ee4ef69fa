"""A definition as the files of one host."""

from collections.abc import Mapping

from catalog.dialects.detection import DIALECTS
from catalog.dialects.kit.host import Host
from catalog.model import CatalogError
from catalog.port.host_fit import Fitted
from catalog.port.serializing import toml_lines, toml_pair, yaml_lines
from catalog.syntax import header
from catalog.text.suggest import nearest
from catalog.text.wording import series
from catalog.tree.paths import join, parent

TARGETS: Mapping[str, Host] = {name: host for name, host in sorted(DIALECTS.hosts.items()) if host.writing.forms}


def target_named(name: str) -> Host:
    if host := TARGETS.get(name.lower()):
        return host
    if (known := DIALECTS.hosts.get(name.lower())) and known.is_program and known.tools:
        raise CatalogError(
            f"Definitions cannot be written for {known.label}: catalog does not know its format well enough. "
            f"Use {series(list(TARGETS), 'or')}."
        )
    near = nearest(name, TARGETS, limit=1, typos_only=True)
    hint = f"Did you mean `{near[0]}`?" if near else f"Use {series(list(TARGETS), 'or')}."
    raise CatalogError(f"Definitions cannot be written for the host `{name}`. {hint}")


def files_of(fitted: Fitted) -> dict[str, bytes]:
    """By their paths from the top of a project, the definition's own first."""
    files = {fitted.path: _text(fitted)}
    if fitted.manual and fitted.form.manual_file:
        path, text = fitted.form.manual_file
        files[join(parent(fitted.path), path)] = text
    return {path: text.encode(errors="replace") for path, text in files.items()}


def _text(fitted: Fitted) -> str:
    prompt = fitted.prompt.replace("\r\n", "\n").strip("\n") + "\n"
    if key := fitted.form.prompt_key:
        pairs = "".join(f"{toml_pair(*pair)}\n" for pair in fitted.fields.items())
        return f'{pairs}{key} = """\n{toml_lines(prompt)}"""\n'
    if not fitted.fields:
        # A rule or a line like `name: a` at the very top would be taken for the start of a header.
        return f"<!-- -->\n{prompt}" if prompt.lstrip().startswith("---") or header.split(prompt) else prompt
    return "\n".join(["---", *yaml_lines(fitted.fields), "---", "", prompt])
