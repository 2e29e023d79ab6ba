"""extract.py OUTPUT PAGE...: writes the pages' code as programs, and OUTPUT/programs.cmake to build them.

docs/developing.md says how a block is read.
"""

import re
import sys
from pathlib import Path

from markdown import Code, Kind, blocks, kind_of, paragraphs

HERE = Path(__file__).resolve().parent
Files = dict[str, str]


def write(folder: Path, files: Files) -> None:
    """Leaves a file that has not changed alone, so that it is not compiled again."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        path = folder / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


def placed(page: Path, code: Code) -> str:
    """The code, such that the compiler's messages point into the page."""
    return f'#line {code.line} "{page}"\n{code.text}'


def rule(name: str, files: Files, headers: list[str], module: str, options: str = "") -> str:
    text = "".join(files.values())
    libraries = [f"ecsgen::{part}" for part in ("spatial", "scene", "delta", "search", "inspector") if re.search(rf"{part}(\.ecs)?\.h", text)]
    sources = [file for file in files if file.endswith((".c", ".cpp"))]
    lists = f"SOURCES {' '.join(sources)} HEADERS {' '.join(headers)} LIBRARIES {' '.join(libraries)}"
    return f"docs_program({name} {options} MODULE {module} {lists})\n"


def programs(page: Path, codes: list[Code]) -> list[Files]:
    """Each main.c ends a program, made of the page's files so far."""
    found: list[Files] = []
    files: Files = {}
    for code, following in zip(codes, [*codes[1:], None]):
        if name := code.file_name:
            files[name] = f"#pragma once\n{code.text}" if name.endswith(".h") else placed(page, code)
        if name.startswith("main.c"):
            prints = following and following.language == "text" and following.introduction.endswith("prints:")
            found.append(files | ({"expected.txt": following.text} if following and prints else {}))
            del files[name]
    return found


def headers_of(files: Files) -> list[str]:
    return [name for name in files if name.endswith(".h")]


def fragment_function(page: Path, block: Code, statements: list[Code]) -> str:
    context = HERE / f"{page.stem}.inc"
    before = f'#include "{context}"\n' if context.exists() else ""
    body = "".join(placed(page, code) for code in statements)
    return f"static void line_{block.line}(eg_world *world) {{\n{before}{{\n{body}}}\n}}\n"


def fragments(page: Path, codes: list[Code]) -> Files:
    """One program of the page's blocks that are not files, with its files but main.c. Its schema is the module `game`."""
    files = {code.file_name: f"#pragma once\n{code.text}" for code in codes if code.file_name.endswith(".h")}
    context = HERE / f"{page.stem}.h"
    if context.exists():
        files = {"context.h": context.read_text(encoding="utf-8")} | files
    schema = "#pragma once\n#include <ecsgen/schema.h>\n" + "".join(f'#include "{name}"\n' for name in files)
    sources = [code for code in codes if code.file_name.endswith(".c") and code.file_name != "main.c"]
    functions, runs = "".join(as_one_module(placed(page, code)) for code in sources), ""
    loose = [code for code in codes if code.language == "c" and not code.file_name]
    for block in loose:
        parts = {kind: [part for part in paragraphs(block) if kind_of(part) is kind] for kind in Kind}
        schema += "".join(part.text for part in parts[Kind.DECLARATIONS])
        functions += "".join(placed(page, part) for part in parts[Kind.DEFINITIONS])
        if parts[Kind.STATEMENTS]:
            functions += fragment_function(page, block, parts[Kind.STATEMENTS])
            may_fail = str("EG_ERR_" in block.text).lower()
            runs += f'    failures += run_fragment("{page.name}:{block.line}", line_{block.line}, {may_fail});\n'
    main = f'#include "fragment.h"\n{functions}int main(void) {{\n    int failures = 0;\n{runs}    return failures != 0;\n}}\n'
    return files | {"page.h": as_one_module(schema), "page.c": main} if loose else {}


def as_one_module(schema: str) -> str:
    """Drops what names the reader's own module, whose place `game` takes."""
    return re.sub(r'^(EG_MODULE\(\w+\);|#include "(?!spatial)\w+\.ecs\.h")', "", schema, flags=re.MULTILINE)


def cmake_rules(output: Path, name: str, code: Code, program: Files) -> str:
    """A whole project is built against an install. Of any other CMake, the syntax is checked."""
    if not program or "find_package(ecsgen" not in code.text or "add_executable" not in code.text:
        write(output / name, {"syntax.cmake": f"function(unused)\n{code.text}endfunction()\n"})
        return f"docs_syntax({name})\n"
    opening = "" if "project(" in code.text else "cmake_minimum_required(VERSION 3.20)\nproject(reader C)\n"
    write(output / name, program | {"CMakeLists.txt": opening + code.text})
    return f"docs_project({name})\n"


def extract(output: Path, page: Path, fallback: Files) -> str:
    codes, stem, rules = blocks(page), re.sub(r"\W", "_", page.stem), ""
    whole = programs(page, codes)
    data = {code.data_name: code.text for code in codes if code.data_name}
    for number, files in enumerate(whole, 1):
        write(output / f"{stem}_{number}", files | data)
        headers = headers_of(files)
        rules += rule(f"{stem}_{number}", files, headers, headers[0].removesuffix(".h") if headers else "")
    if files := fragments(page, codes):
        write(output / stem, files | data | {name: as_one_module(files[name]) for name in headers_of(files)})
        rules += rule(stem, files, headers_of(files), "game", "FRAGMENTS")
    for code in (code for code in codes if code.language == "cmake"):
        earlier = programs(page, [other for other in codes if other.line < code.line])
        program = earlier[-1] if earlier else whole[0] if whole else fallback
        rules += cmake_rules(output, f"{stem}_line_{code.line}", code, program)
    return rules


def main(output: Path, pages: list[Path]) -> None:
    first_program: Files = next((files for page in pages for files in programs(page, blocks(page))), {})
    write(output, {"programs.cmake": "".join(extract(output, page, first_program) for page in pages)})


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(argument) for argument in sys.argv[2:]])
