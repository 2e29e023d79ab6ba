#include "model/shape.h"

const char *shape_kind_name(ShapeKind kind) {
    static const char *const names[] = {
        "bool",   "char",    "signed",           "unsigned", "float",  "double", "long double", "enum",
        "entity", "pointer", "function pointer", "array",    "struct", "union",  "bytes"};
    return names[kind];
}
