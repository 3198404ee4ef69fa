"""The words of a prompt, in English. What was given in another language is gathered for one marked section."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from catalog.scaffold.action_needs import needs
from catalog.scaffold.languages import language, language_of
from catalog.text.wording import series

ABILITIES = {
    "read": "read files",
    "list": "see what a folder holds",
    "find": "find files by name",
    "search": "search the project",
    "create": "create files",
    "edit": "change files",
    "shell": "run shell commands",
    "fetch": "fetch web pages",
    "web-search": "search the web",
    "todo": "keep a to-do list",
    "ask": "put questions to the user",
    "delegate": "hand work to other agents",
}


@dataclass
class Originals:
    """The texts that are not in English, by their labels."""

    texts: dict[str, str] = field(default_factory=dict)
    language: str = ""

    def english(self, text: str, label: str, pointer: str) -> str:
        """The text if it is English. Otherwise it is kept under the label, and `pointer` leads there from its `{}`."""
        if (code := language_of(text)) == "en":
            return text
        self.language = language(code)["name"]
        label = next((known for known, kept in self.texts.items() if kept == text), label)
        self.texts[label] = text
        return pointer.format(f'"{label}" in the {self.language} brief')

    def steps(self, steps: Sequence[str]) -> list[str]:
        return [self.english(step, f"Step {at}", _step_pointer(step)) for at, step in enumerate(steps, 1)]

    def rules(self, rules: Sequence[str]) -> list[str]:
        return [self.english(rule, f"Rule {at}", "Keep to {}.") for at, rule in enumerate(rules, 1)]


def _step_pointer(step: str) -> str:
    means = [ABILITIES[role] for role in needs(step).roles if role != "list"]
    return f"Carry out {{}}, for which you {series(means, 'and')}." if means else "Carry out {}."
