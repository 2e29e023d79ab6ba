/* Structs whose members depend on the compiler, or on how strict it is. */
#include <ecsgen/schema.h>

#include <stdarg.h>
#include <stdatomic.h>
#include <time.h>

EG_COMPONENT()
typedef struct tm Date;

EG_COMPONENT()
typedef struct {
    atomic_flag lock;
    max_align_t storage;
    va_list arguments;
} BuiltIn;

EG_COMPONENT()
typedef atomic_int Counter;

EG_COMPONENT()
typedef struct {
    _Atomic(eg_entity) holder;
} Lock;
