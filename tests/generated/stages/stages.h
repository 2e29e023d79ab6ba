/* Systems that are kept apart for every reason, and some that join an earlier stage than the one before. */
#include <ecsgen/schema.h>

EG_COMPONENT()
typedef int Heat;

EG_TAG(Wet);
EG_RELATION_TAG(Near);

EG_BUNDLE()
typedef struct {
    Heat heat;
} Spark;

EG_QUERY(lacks Wet)
typedef struct {
    Heat *heat;
} Burning;

EG_QUERY(self Near other)
typedef struct {
    const Heat *heat;
} Warmed;

/* clang-format off */
#define SYSTEMS(X)                         \
    X(glow, uses(Warmed), after(burn))     \
    X(burn, uses(Burning))                 \
    X(idle, reads())                       \
    X(soak, writes(Wet))                   \
    X(attach, writes(Near), before(idle))  \
    X(draw, reads(Heat), main_thread)      \
    X(breed, reads(Wet), creates)          \
    X(look, reads(Near))                   \
    X(tidy, main_thread)                   \
    X(dry, writes(Wet))                    \
    X(cool, writes(Heat))                  \
    X(sum, reads(Wet, Heat))               \
    X(early, reads(Near), before(breed))   \
    X(last, reads())
/* clang-format on */

#define DECLARE(name, ...) \
    EG_SYSTEM(__VA_ARGS__) \
    void name(eg_world *world);
SYSTEMS(DECLARE)
