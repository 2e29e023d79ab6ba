"""Reads the code blocks of a Markdown page, and tells what kind of C each part of one is."""

import re
import textwrap
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:/\*|//) (\w+\.(?:h|c|cpp))\b")
DATA_NAME = re.compile(r"`(\w+\.json)`:$")
NOT_CODE = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"', re.DOTALL)
DECLARATION = re.compile(r"EG_[A-Z_]+\(|typedef\b|#\s*(include|define|pragma)|(struct|enum|union)\b[\w\s]*\{")
FUNCTION = re.compile(r"(?!return\b|else\b)(\w+[ *]+)+\w+\([^=;{]*\)\s*([{;])")
VARIABLE = re.compile(r"static [^(]*;")


@dataclass
class Code:
    language: str
    text: str
    line: int
    introduction: str = ""

    @property
    def file_name(self) -> str:
        """The name in a first line such as /* game.h */, or ""."""
        named = FILE_NAME.match(self.text) if self.language in ("c", "cpp") else None
        return named[1] if named else ""

    @property
    def data_name(self) -> str:
        """The name in an introduction that ends as in "This is `level.json`:", or ""."""
        named = DATA_NAME.search(self.introduction) if self.language == "json" else None
        return named[1] if named else ""


class Kind(Enum):
    DECLARATIONS = auto()
    DEFINITIONS = auto()
    STATEMENTS = auto()


def blocks(page: Path) -> list[Code]:
    text = page.read_text(encoding="utf-8-sig")
    found = []
    for fence in FENCE.finditer(text):
        before = text[: fence.start()]
        found.append(Code(fence[2], textwrap.dedent(fence[3]), before.count("\n") + 2, before.rstrip()[-80:]))
    return found


def paragraphs(block: Code) -> list[Code]:
    """The block, split at the blank lines that stand outside all braces."""
    parts = [Code(block.language, "", block.line)]
    for offset, line in enumerate(block.text.splitlines(keepends=True)):
        so_far = NOT_CODE.sub("", parts[-1].text)
        parts[-1].text += line
        if not line.strip() and so_far.strip() and so_far.count("{") == so_far.count("}"):
            parts.append(Code(block.language, "", block.line + offset + 1))
    return parts


def kind_of(paragraph: Code) -> Kind:
    code = NOT_CODE.sub("", paragraph.text).lstrip()
    if DECLARATION.match(code):
        return Kind.DECLARATIONS
    if VARIABLE.match(code):
        return Kind.DEFINITIONS
    if function := FUNCTION.match(code):
        return Kind.DEFINITIONS if function[2] == "{" else Kind.DECLARATIONS
    return Kind.STATEMENTS
