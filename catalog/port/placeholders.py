"""A prompt as pieces: found by one host's placeholders, and written with another's."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from catalog.dialects.kit.writing import Placeholders
from catalog.port.definition import Piece, Remark

_INPUT_IN_WORDS = "<the user's input>"
compiled = cache(re.compile)


class WrittenPrompt(NamedTuple):
    text: str
    losses: tuple[Remark, ...] = ()
    commands: tuple[str, ...] = ()  # that the host will run
    has_files: bool = False  # that it will insert


def pieces(text: str, own: Placeholders) -> tuple[Piece, ...]:
    found = tuple(_pieces(text, own)) if own.pattern else (Piece("text", text),)
    # A prompt's only input is all that the user types.
    if len({piece.value for piece in found if piece.sort == "named"}) == 1:
        return tuple(piece._replace(sort="arguments") if piece.sort == "named" else piece for piece in found)
    return found


def _pieces(text: str, own: Placeholders) -> Iterator[Piece]:
    done = counted = fences = 0
    for match in compiled(own.pattern).finditer(text):
        fences, counted = fences + text.count("```", counted, match.start()), match.start()
        group = match.lastgroup or ""
        piece = _piece(group.rstrip("2"), match[group].strip(), match[0], own)
        # In a sample of code, `$1` and `@a.b` are that code's own.
        if fences % 2 and piece.sort in ("position", "file") and not match[0].endswith(("]", "}")):
            continue
        yield from (Piece("text", text[done : match.start()]), piece)
        done = match.end()
    yield Piece("text", text[done:])


def _piece(sort: str, value: str, written: str, own: Placeholders) -> Piece:
    match sort:
        case "position":
            return Piece("position", str(int(value) - own.first_position), written)
        case "shell":
            inner = tuple(_pieces(value, own))
            parts = (one if one.sort != "shell" and one.sort != "file" else Piece("text", one.written) for one in inner)
            return Piece("shell", value, written, tuple(parts))
        case "arguments" | "named" | "file":
            return Piece(sort, value, written)
    return Piece("variable", value, written)


def render(prompt: Sequence[Piece], own: Placeholders, label: str) -> WrittenPrompt:
    if len(prompt) == 1 and prompt[0].sort == "text" and not own.escapes:
        return WrittenPrompt(prompt[0].value)
    writer = _PromptWriter(own, label)
    text = writer.text(prompt)
    return WrittenPrompt(text, tuple(writer.losses), tuple(writer.commands), writer.has_files)


class _PromptWriter:
    def __init__(self, own: Placeholders, label: str) -> None:
        self.own, self.label = own, label
        self.losses: list[Remark] = []
        self.commands: list[str] = []
        self.has_files = False

    def text(self, prompt: Sequence[Piece]) -> str:
        done: list[str] = []
        words = ""  # gathered, since two harmless pieces side by side may spell a placeholder
        for piece in prompt:
            if live := self._live(piece):
                before = self._escaped(words)
                # Some hosts act on such a mark only at the start of a word.
                is_joined = piece.sort in ("shell", "file") and "{" not in live[:2] and before[-1:].strip()
                done += before, " " if is_joined else "", live
                words = ""
            else:
                words += self._in_words(piece)
        return "".join([*done, self._escaped(words)])

    def _live(self, piece: Piece) -> str:
        """As the host's own placeholder, if it has one."""
        own = self.own
        if piece.sort == "arguments":
            return own.arguments
        if piece.sort == "position" and own.position:
            written = own.position % (int(piece.value) + own.first_position)
            if piece.written not in ("", written):
                why = f"is written as `{written}`, since {self.label} counts arguments from {own.first_position}"
                self.losses.append(Remark(piece.written, why))
            return written
        if piece.sort == "file" and own.file and re.fullmatch(own.file_fits, piece.value):
            self.has_files = True
            return own.file % piece.value
        if piece.sort == "shell" and own.shell:
            parts = [part.value if part.sort == "text" else self._live(part) or None for part in piece.parts]
            command = "".join(filter(None, parts)) or piece.value
            if None not in parts and re.fullmatch(own.shell_fits, command):
                self.commands.append(command)
                return own.shell % command
        return ""

    def _in_words(self, piece: Piece) -> str:
        if piece.sort == "text":
            return piece.value
        if piece.sort == "shell":
            command = "".join(self._live(part) or self._in_words(part) for part in piece.parts) or piece.value
            words = f"(run `{command}` and use its output)"
            if "`" in command or "\n" in command:
                words = f"(run this and use its output)\n\n````sh\n{command}\n````\n"
            why = f"is not run by {self.label} beforehand, so the prompt asks the model to run it"
        elif piece.sort == "file":
            words = f"`{piece.value}` (read this file)"
            why = f"is not inserted by {self.label}, so the prompt asks the model to read it"
        elif piece.sort in ("variable", "position"):  # `$5` may as well be a price
            words, why = piece.written, f"is not filled in by {self.label}"
        else:
            words = _INPUT_IN_WORDS if piece.sort == "arguments" else f"<{piece.value}>"
            why = f"is not filled in by {self.label}, so the prompt says `{words}`"
        self.losses.append(Remark(piece.written or piece.value or piece.sort, why))
        return words

    def _escaped(self, words: str) -> str:
        for mark, pattern, replacement in self.own.escapes:
            if mark[0] in words and mark in words and (first := compiled(pattern).search(words)):
                why = f"has a special meaning in {self.label}, so it is written as `{first.expand(replacement)}`"
                self.losses.append(Remark(first[0], why))
                words = compiled(pattern).sub(replacement, words)
        return words
