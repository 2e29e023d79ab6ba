/* Internal: the pins of Q_where and Q_count_where. Not for programs; may change in any release.
 *
 * A pin that is left out is EG_ANY, not zero, and C++17 has no designated initializers. So each pin, such as
 * `.car = e`, becomes an assignment to a variable in which nothing is pinned yet. */
#ifndef ECSGEN_DETAIL_PINS_H
#define ECSGEN_DETAIL_PINS_H

#include <ecsgen/world.h>

EG_INLINE void eg_unpin(eg_entity *pins, size_t count) {
    for (size_t i = 0; i < count; i++) pins[i] = EG_ANY;
}

/* The result of call(world, query, pins). `Pins` is a union of a struct `named` and an array `all`. The
 * variable gets a name of its own, because a pin's value may use pins too. */
#define EG_PINNED(call, world, query, Pins, ...) \
    EG_PINNED_IN(EG_PINS_JOIN(eg_pins_, __COUNTER__), call, world, query, Pins, __VA_ARGS__)

#define EG_PINNED_IN(pins, call, world, query, Pins, ...)                          \
    __extension__({                                                                \
        Pins pins;                                                                 \
        eg_unpin(pins.all, sizeof pins.all / sizeof(eg_entity));                   \
        EG_PINS_JOIN(EG_PIN_, EG_PIN_COUNT(__VA_ARGS__))(pins.named, __VA_ARGS__); \
        call(world, query, pins.all);                                              \
    })

#define EG_PINS_JOIN(a, b) EG_PINS_PASTE(a, b)
#define EG_PINS_PASTE(a, b) a##b

#define EG_PIN_COUNT(...) EG_PIN_17TH(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define EG_PIN_17TH(p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, count, ...) count

/* clang-format off */
#define EG_PIN_1(pins, pin) pins pin
#define EG_PIN_2(pins, pin, ...) pins pin; EG_PIN_1(pins, __VA_ARGS__)
#define EG_PIN_3(pins, pin, ...) pins pin; EG_PIN_2(pins, __VA_ARGS__)
#define EG_PIN_4(pins, pin, ...) pins pin; EG_PIN_3(pins, __VA_ARGS__)
#define EG_PIN_5(pins, pin, ...) pins pin; EG_PIN_4(pins, __VA_ARGS__)
#define EG_PIN_6(pins, pin, ...) pins pin; EG_PIN_5(pins, __VA_ARGS__)
#define EG_PIN_7(pins, pin, ...) pins pin; EG_PIN_6(pins, __VA_ARGS__)
#define EG_PIN_8(pins, pin, ...) pins pin; EG_PIN_7(pins, __VA_ARGS__)
#define EG_PIN_9(pins, pin, ...) pins pin; EG_PIN_8(pins, __VA_ARGS__)
#define EG_PIN_10(pins, pin, ...) pins pin; EG_PIN_9(pins, __VA_ARGS__)
#define EG_PIN_11(pins, pin, ...) pins pin; EG_PIN_10(pins, __VA_ARGS__)
#define EG_PIN_12(pins, pin, ...) pins pin; EG_PIN_11(pins, __VA_ARGS__)
#define EG_PIN_13(pins, pin, ...) pins pin; EG_PIN_12(pins, __VA_ARGS__)
#define EG_PIN_14(pins, pin, ...) pins pin; EG_PIN_13(pins, __VA_ARGS__)
#define EG_PIN_15(pins, pin, ...) pins pin; EG_PIN_14(pins, __VA_ARGS__)
#define EG_PIN_16(pins, pin, ...) pins pin; EG_PIN_15(pins, __VA_ARGS__)
/* clang-format on */

#endif
