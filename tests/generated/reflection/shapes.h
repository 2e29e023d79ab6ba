/* A field of every kind. */
#include <ecsgen/schema.h>

typedef enum { MOOD_SAD = -1, MOOD_CALM, MOOD_GLAD = 7 } Mood;
typedef enum __attribute__((packed)) { SMALL_A, SMALL_B = 200 } Small;
typedef eg_entity Handle;
typedef float Lanes __attribute__((vector_size(16)));

typedef struct {
    float x, y;
} Point;

EG_COMPONENT(was(Basics, Oldest), transient)
typedef struct {
    bool flag;
    char letter;
    int8_t tiny;
    uint64_t huge;
    float single;
    double twice;
    long double wide;
    Mood mood;
    Small small;
    Handle owner;
    const char *text;
    void (*callback)(int);
    Lanes lanes;
    EG_TRANSIENT int cache;
    /* Two lines,
     * above. */
    EG_WAS(hp) int health;
} Scalars;

EG_COMPONENT()
typedef struct {
    char name[12];
    int grid[2][3];
    Point corner; /* "Upper" \left */
    struct {
        char pad;
        Point points[4];
        eg_entity link;
    } parts[2];
} Nested;

EG_COMPONENT()
typedef struct {
    char before;
    struct {
        int inner;
        union {
            char narrow;
            double filling;
        };
    };
    union {
        char text[5];
        int number;
    };
    union {
        char part;
        Point whole;
    } named;
    union {
        char odd[3];
        short even;
    } unfilled;
} Unions;

/* A message, because the generator warns of this in a type that is cloned. */
EG_MESSAGE()
typedef struct {
    union {
        eg_entity maybe_live;
        int other;
    };
} Either;

EG_COMPONENT()
typedef struct __attribute__((packed)) {
    char skew;
    struct {
        unsigned low : 3;
        int negative : 5;
        unsigned : 2;
        bool on : 1;
        const unsigned fixed : 4;
        const int fixed_signed : 4;
    } bits;
} Flags;

EG_COMPONENT(default(2.5F))
typedef float Mass;

EG_COMPONENT(default(MOOD_GLAD), requires(Mass))
typedef Mood Temper;

EG_TAG(Marked, toggle, requires(Temper));
EG_RELATION_TAG(Under, tree, cascade);

EG_RESOURCE()
struct Clock {
    double now;
};
