"""Makes up struct types from a seed: make_types.py FOLDER SEED COUNT.

Beside each type it writes a function that marks its data by plain member access, so the test does not depend on
the reflection that it checks.
"""

import random
import sys
from dataclasses import dataclass
from pathlib import Path

NUMBERS = ["char", "int8_t", "uint8_t", "int16_t", "uint32_t", "int64_t", "uint64_t", "float", "double", "Colour"]
BIT_TYPES = [("unsigned", 32), ("int", 32), ("uint8_t", 8), ("uint64_t", 64), ("int64_t", 64)]


@dataclass
class Member:
    declaration: str
    marks: list[str]  # statements, in which @ stands for the struct that holds the member


class Maker:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0

    def name(self) -> str:
        self.names += 1
        return f"m{self.names}"

    def bit_field(self) -> Member:
        kind, most = self.random.choice(BIT_TYPES)
        name, width = self.name(), self.random.randint(1, most)
        gap = f"{kind} : {self.random.randint(0, 7)}; " if self.random.random() < 0.2 else ""
        return Member(f"{gap}{kind} {name} : {width};", [f"@{name} = ones;"])

    def body(self, keyword: str, depth: int, in_union: bool) -> Member:
        members = [self.number(in_union or keyword == "union")]
        members += [self.member(depth + 1, in_union or keyword == "union") for _ in range(self.random.randint(0, 3))]
        if self.random.random() < 0.2:
            members[0] = self.bit_field()
        self.random.shuffle(members)
        packed = " __attribute__((packed))" if self.random.random() < 0.1 else ""
        text = " ".join(member.declaration for member in members)
        return Member(f"{keyword}{packed} {{ {text} }}", [mark for member in members for mark in member.marks])

    def named(self, kind: str, marks: list[str]) -> Member:
        """One of that kind or an array of them. In `marks`, @ stands for one."""
        name = self.name()
        if self.random.random() < 0.7:
            return Member(f"{kind} {name};", [mark.replace("@", f"@{name}") for mark in marks])
        length = self.random.randint(1, 3)
        each = [mark.replace("@", f"@{name}[{i}]") for i in range(length) for mark in marks]
        return Member(f"{kind} {name}[{length}];", each)

    def number(self, in_union: bool) -> Member:
        chance = self.random.random()
        if chance < 0.1:
            return self.named("bool", ["MARK(@, 1);" if in_union else "MARK_BOOL(@);"])
        if chance < 0.15:
            return self.named("long double", ["MARK(@, LONG_DOUBLE_DATA);"])
        return self.named(self.random.choice(NUMBERS), ["MARK(@, sizeof @);"])

    def member(self, depth: int, in_union: bool) -> Member:
        chance = self.random.random()
        if chance < 0.15:
            return self.bit_field()
        if chance < 0.2:
            return Member(f"EG_TRANSIENT void *{self.name()};", [])
        if chance < 0.5 or depth > 2:
            return self.number(in_union)
        inner = self.body(self.random.choice(["struct", "union", "union"]), depth, in_union)
        if self.random.random() < 0.4:
            return Member(inner.declaration + ";", inner.marks)
        return self.named(inner.declaration, [mark.replace("@", "@.") for mark in inner.marks])


def main() -> None:
    folder, maker, count = Path(sys.argv[1]), Maker(int(sys.argv[2])), int(sys.argv[3])
    header = ["#pragma once", "#include <ecsgen/schema.h>", "typedef enum { RED, GREEN, BLUE = 200 } Colour;"]
    source = []
    for i in range(count):
        body = maker.body("union" if i % 5 == 0 else "struct", 0, False)
        header.append(f"EG_COMPONENT() typedef {body.declaration} Made{i};")
        source += [f"static void mark_{i}(void *bytes, int bool_bits) {{", f"    Made{i} *value = bytes;"]
        source += ["    (void)bool_bits;", *("    " + mark.replace("@", "value->") for mark in body.marks), "}"]
    source += ["static const made_type types[] = {", *(f"    {{Made{i}_id, mark_{i}}}," for i in range(count)), "};"]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "made.h").write_text("\n".join(header) + "\n")
    (folder / "made_marks.inc").write_text("\n".join(source) + "\n")


main()
