"""Which function mends which rule, and in what order."""

from collections.abc import Callable

from catalog.fix import keys, markers, names, syntax, values
from catalog.fix.edits import Fix
from catalog.model import Finding
from catalog.syntax.files import Files

Fixer = Callable[[Finding, Files], Fix | None]

# A file gets the fixes of one stage in a round: findings of a later stage may be only echoes of an earlier fault.
_STAGES: tuple[dict[str, Fixer], ...] = (
    {
        "wrong-encoding": markers.encoding,
        "byte-order-mark": markers.byte_order_mark,
        "missing-header": markers.unrecognised_header,
        "bad-header-marker": markers.opening,
        "unclosed-header": markers.closing,
        "lost-prompt": markers.after_closing,
        "unclosed-fence": markers.fence,
    },
    {
        "invalid-syntax": syntax.repair,
        "lenient-header": syntax.repair,
        "duplicate-key": syntax.repair,
    },
    {
        "truncated-value": values.truncated,
        "unknown-key": keys.unknown,
        "missing-key": keys.missing,
        "wrong-type": values.wrong_type,
        "invalid-value": values.invalid,
        "unknown-tool": names.tool,
        "foreign-placeholder": names.placeholder,
        "bad-placeholder": names.placeholder,
        "unclosed-placeholder": names.brace,
        "missing-reference": names.reference,
        "wrong-name": names.reference,
    },
)
MEANING = len(_STAGES) - 1  # the last stage
FIXERS = {rule: fixer for fixers in _STAGES for rule, fixer in fixers.items()}


def stage(finding: Finding) -> int:
    return next(number for number, fixers in enumerate(_STAGES) if finding.rule in fixers)


def propose(finding: Finding, files: Files) -> Fix | None:
    fixer = FIXERS.get(finding.rule)
    return fixer(finding, files) if fixer and files.source(finding.path).text else None
