"""The cases that measure the build: the generator's time, a user's compile time, and code size."""

import shutil
import time
from functools import partial
from pathlib import Path

from measure import Case, Reading, output_of

Command = list[str | Path]

ROOT = Path(__file__).resolve().parents[3]
SMALL = ROOT / "tests/linking"
INCLUDES = [f"-I{ROOT / 'schema/include'}", f"-I{ROOT / 'runtime/include'}"]

TEN_TYPES = """
EG_COMPONENT() typedef struct { float x, y, z; } Place@;
EG_COMPONENT(requires(Place@), default(.x = 1)) typedef struct { float x, y, z; } Speed@;
EG_COMPONENT(toggle) typedef struct { int hits; eg_entity attacker; } Health@;
EG_COMPONENT() typedef struct { char text[16]; } Label@;
EG_TAG(Frozen@);
EG_RELATION(symmetric) typedef struct { float depth; } Touches@;
EG_RELATION_TAG(PartOf@, tree, cascade);
EG_BUNDLE() typedef struct { Place@ place; Speed@ speed; } Mover@;
EG_QUERY(lacks Frozen@) typedef struct { eg_entity self; Place@ *place; const Speed@ *speed; } Movers@;
EG_QUERY(part PartOf@ whole)
typedef struct { struct { Place@ *place; } part; struct { const Speed@ *speed; } whole; } Parts@;
"""

ECSGEN_USER = """#include "types200.ecs.h"
void move(eg_world *world) { Movers0_each(world, m) m.place->x += m.speed->x; }
"""

ENTT_USER = """#include <entt/entt.hpp>
struct Place { float x, y, z; };
struct Speed { float x, y, z; };
void move(entt::registry &world) {
    world.view<Place, const Speed>().each([](Place &p, const Speed &s) { p.x += s.x; });
}
"""


def milliseconds(command: Command, per: int = 1, first: Command | None = None) -> Reading:
    if first:
        output_of(*first)
    start = time.perf_counter()
    output_of(*command)
    return (time.perf_counter() - start) * 1000 / per, ""


def machine_code(build: Path, folder: Path, compiler: str) -> Reading:
    """The text column of `size`, for a small program at -O2 that is linked with --gc-sections."""
    output_of(build / "bin/ecsgen", "-o", folder, SMALL / "small.h")
    runtime, program = folder / "runtime", folder / "small"
    settings = ["-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG", f"-DCMAKE_C_COMPILER={compiler}", "-DECSGEN_BUILD_TESTS=OFF",
                "-DECSGEN_BUILD_EXAMPLES=OFF", f"-DECSGEN_TOOL={build.resolve() / 'bin/ecsgen'}"]
    output_of("cmake", "-S", ROOT, "-B", runtime, "-G", "Ninja", *settings)
    output_of("cmake", "--build", runtime, "--target", "ecsgen_runtime")
    output_of(compiler, "-O2", "-DNDEBUG", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", *INCLUDES,
              "-o", program, f"-I{SMALL}", f"-I{folder}", SMALL / "small.c", folder / "small.ecs.c",
              runtime / "runtime/libecsgen_runtime.a", "-pthread")
    output_of(program)
    return int(output_of("size", program).splitlines()[1].split()[0]), ""


def written(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path


def schema(folder: Path, types: int) -> Path:
    body = "".join(TEN_TYPES.replace("@", str(ten)) for ten in range(types // 10))
    return written(folder / f"types{types}.h", "#pragma once\n#include <ecsgen/schema.h>\n" + body)


def tool_cases(build: Path, compilers: tuple[str, str], level: str) -> list[Case]:
    folder = build / "tests/bench/schemas"
    folder.mkdir(exist_ok=True)
    generate: dict[int, Command] = {
        types: [build / "bin/ecsgen", "-o", folder, schema(folder, types)] for types in (20, 200, 2000)
    }
    options: Command = [f"-O{level}", "-DNDEBUG", "-c", "-o", folder / "user.o"]
    ours: Command = [compilers[0], *options, *INCLUDES, written(folder / "user.c", ECSGEN_USER)]
    cases = [
        Case("machine_code", "ecsgen", "text", partial(machine_code, build, folder, compilers[0])),
        Case("generate_20", "ecsgen", "generate", partial(milliseconds, generate[20])),
        Case("generate_200", "ecsgen", "generate", partial(milliseconds, generate[200], 200)),
        Case("generate_2000", "ecsgen", "generate", partial(milliseconds, generate[2000], 2000)),
        Case("compile_user", "ecsgen", "compile", partial(milliseconds, ours, first=generate[200])),
    ]
    if shutil.which("clang"):
        parse: Command = ["clang", "-fsyntax-only", *INCLUDES, folder / "types20.h"]
        cases.append(Case("generate_20", "clang", "syntax_only", partial(milliseconds, parse)))
    entt_include = build / "tests/bench/entt-include.txt"
    if entt_include.exists():
        includes = [f"-I{path}" for path in entt_include.read_text(encoding="utf-8").split(";") if path]
        theirs: Command = [compilers[1], "-std=c++20", *options, *includes, written(folder / "user.cpp", ENTT_USER)]
        cases.append(Case("compile_user", "entt", "compile", partial(milliseconds, theirs)))
    return cases
