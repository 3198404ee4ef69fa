"""How a host's definitions are written, as data. `port` reads and writes by it, and `new` writes by it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from catalog.model import Value

When = Literal["always", "files", "model", "manual"]


class Escape(NamedTuple):
    """For plain words that the host would act on."""

    mark: str  # every match holds it, which spares most searches
    pattern: str
    replacement: str


class Placeholders(NamedTuple):
    """What a host fills in before it sends a prompt. In the written forms, `%s` stands for the value."""

    # Finds them. The last group of a match is named for its sort: `arguments`, `position`, `named`, `shell`, `file`
    # or `variable`, with a digit after it where a sort has two forms. A branch that starts with a literal is quick.
    pattern: str = ""
    arguments: str = ""
    position: str = ""
    first_position: int = 1
    shell: str = ""
    shell_fits: str = ""  # a pattern for the commands that can stand in it
    shell_runs: Literal["asks", "by-rule", "unasked"] = "asks"
    file: str = ""
    file_fits: str = r"[\w./-]+"
    file_grants: tuple[str, ...] = ()  # the capabilities that an inserted file counts as
    escapes: tuple[Escape, ...] = ()


class ServerForm(NamedTuple):
    """The MCP servers that an agent declares for itself."""

    key: str
    in_list: bool = False  # each in a map of its own
    local: Mapping[str, Value] = {}  # the keys that every local one has
    http: Mapping[str, Value] = {}
    sse: Mapping[str, Value] | None = None  # None: the host cannot speak it
    url_key: str = "url"
    passed_key: str = ""  # lists the variables to pass on, in a host that fills none into a value


class Form(NamedTuple):
    """One kind of definition on one host."""

    path: str  # from the top of a project, with `{name}`; with none, all of this kind share one file
    prompt_key: str = ""  # the file is TOML, with the prompt under this key; otherwise it is Markdown
    header: tuple[str, ...] = ("name", "description")  # which of these two it has
    fixed: Mapping[str, Value] = {}
    nests: bool = False  # the name `a:b` is the file `b` in the folder `a`
    description_limit: int = 0
    # How it is held to some tools: by a list, by a rule for each tool, or by the nearest of the host's modes.
    tools: Literal["", "list", "line", "rules", "modes"] = ""
    tools_key: str = "tools"
    approved_key: str = ""  # lists the tools that need no permission
    callees_key: str = ""  # lists the only agents that it may start
    skills_key: str = ""  # lists the skills that it starts with
    preloads_skills: bool = True  # False: that key only lets it load them
    agent_key: str = ""  # names the agent that runs it
    with_agent: Mapping[str, Value] = {}
    model_key: str = ""
    manual: Mapping[str, Value] | None = None  # the keys that let only a person start it; None: there are none
    manual_file: tuple[str, str] | None = None  # a file beside it that does so, and its text
    settings: Mapping[str, str] = {}  # a neutral name from `port.definition.SETTINGS`, to the host's key
    guards: tuple[str, ...] = ()  # other keys that may hold it back, so that it is wider without them
    servers: ServerForm | None = None
    placeholders: Placeholders = Placeholders()
    applies: Mapping[When, Mapping[str, Value]] = {}  # of instructions: the keys for each way that the host has
    patterns_key: str = ""
    patterns_as: Literal["list", "line", "bare"] = "list"


class Writing(NamedTuple):
    forms: Mapping[str, Form] = {}  # by kind
    packages: tuple[str, ...] = ()  # manifests beside which definitions go, with no host folder
    models: str = ""  # a pattern for the names that surely mean a model of this host
    roles: Mapping[str, str] = {}  # a tool, to its roles between spaces, where its row does not give just those
    idle_tool: str = ""  # can do nothing, and is listed where an empty list would not mean "no tools"
    server_tool: str = ""  # with `{server}` and `{tool}`
    whole_server: str = ""
    server_tool_pattern: str = ""  # has those two groups
    plugin_server: str = ""  # as `whole_server`, for a `{server}` that comes with a `{plugin}`
    limited_tool: str = ""  # a `{tool}` for only one `{pattern}`
    main_tools: tuple[str, ...] = ()  # under rules, a capability counts as held while one of these is not denied
    every_server_tool: str = ""  # under rules, a pattern for the tools of all servers
    imports: str = "@%s"  # how instructions take in a file, where they can
    modes: tuple[str, ...] = ()  # the keys of those of `Host.modes` that are written


SKILL_SETTINGS = {key: key for key in ("license", "compatibility", "metadata")}
MENU_SETTINGS = {"hint": "argument-hint", "in_menu": "user-invocable"}
ONLY_BY_HAND: Mapping[str, Value] = {"disable-model-invocation": True}
BACKTICK_SHELL = r"!(?<!\S!)`(?P<shell>[^`\n]+)`"
NO_BACKTICK_SHELL = Escape("!`", r"!`(?<!\S!`)", r"\\!`")
BARE_FILE = r"@(?<!\S@)(?P<file>(?:[\w.-]++/)*+[\w.-]*\w\.[a-z]{1,5})(?![\w/(-]|\.\w)"
_BALANCED = r"(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})++"
BRACES = Placeholders(
    pattern=rf"\{{\{{args\}}\}}(?P<arguments>)|!\{{(?P<shell>{_BALANCED})\}}|@\{{(?P<file>[^{{}}\n]+)\}}",
    arguments="{{args}}",
    shell="!{%s}",
    shell_fits=rf"(?!(?s:.*)[@!]\{{){_BALANCED}",  # files are inserted first, even from inside a shell block
    file="@{%s}",
    file_fits=r"[^{}\n]+",
    file_grants=("read",),
    # The hosts have no escape of their own. Markdown and the shell both read `\{` as `{`.
    escapes=(Escape("!{", r"!\{", r"!\\{"), Escape("@{", r"@\{", r"@\\{"), NO_BACKTICK_SHELL),
)
# `${word}` loads, and then fails when the agent is run.
NO_INPUTS = (Escape("${", r"\$\{(\w+)\}(?!\w)", r"$\1"), Escape("${", r"\$\{(\w+)\}", r"${\1:-}"))


def skill_form(folder: str) -> Form:
    """What the Agent Skills standard has."""
    return Form(f"{folder}/skills/{{name}}/SKILL.md", description_limit=1024, settings=SKILL_SETTINGS)


def shared_instructions(file: str, *, imports: bool = False) -> Form:
    return Form(file, header=(), applies={"always": {}}, placeholders=Placeholders(file="@%s" if imports else ""))
