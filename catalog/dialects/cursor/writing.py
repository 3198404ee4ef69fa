"""How Cursor's definitions are written."""

from catalog.dialects.kit import writing
from catalog.dialects.kit.writing import Form, Writing

WRITING = Writing(
    forms={
        "agent": Form(
            ".cursor/agents/{name}.md", tools="modes", model_key="model", settings={"background": "is_background"}
        ),
        "command": Form(".cursor/commands/{name}.md", header=("description",), manual={}),
        "skill": writing.skill_form(".cursor")._replace(manual=writing.ONLY_BY_HAND),
        "instructions": Form(
            ".cursor/rules/{name}.mdc",
            header=("description",),
            applies={
                "always": {"alwaysApply": True},
                "files": {"alwaysApply": False},
                "model": {"alwaysApply": False},
            },
            patterns_key="globs",
            patterns_as="bare",
        ),
    },
    modes=("readonly",),
)
