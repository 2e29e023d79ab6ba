/* Internal: the pins of Q_where and Q_count_where. Not for programs; may change in any release.
 *
 * A pin that is left out is EG_ANY, not zero. So `Pins` is a union of an array `all` and a struct `named`, in
 * which each pin, such as `car`, is followed by a word that is not 0 if the pin counts. */
#ifndef ECSGEN_DETAIL_PINS_H
#define ECSGEN_DETAIL_PINS_H

#include <ecsgen/world.h>

/* Makes each pin count, as EG_ANY. */
EG_INLINE void eg_unpin(eg_entity *all, size_t size) {
    for (size_t i = 0; i < size / sizeof(eg_entity); i++) all[i] = EG_ANY;
}

/* Moves the pins together, as the runtime takes them. */
EG_INLINE const eg_entity *eg_pack_pins(eg_entity *all, size_t size) {
    for (size_t i = 0; i < size / sizeof(eg_entity) / 2; i++) all[i] = all[2 * i + 1] ? all[2 * i] : EG_ANY;
    return all;
}

/* EG_PINNED gives the result of call(world, query, pins). */
#if defined(EG_GNU_C) || defined(__cplusplus)

/* C++17 has no designated initializers, so `.car = e` becomes an assignment. The variable gets a name of its
 * own, because a pin's value may use pins too. clang 22 calls __COUNTER__ an extension, so there it may
 * shadow. */
#ifdef __clang__
#define EG_PINS_NAME eg_pins_
#define EG_DECLARE_PINS(Pins, pins) \
    EG_PUSH_WARNINGS Pins pins;     \
    EG_POP_WARNINGS
#else
#define EG_PINS_NAME EG_PINS_JOIN(eg_pins_, __COUNTER__)
#define EG_DECLARE_PINS(Pins, pins) Pins pins;
#endif

#define EG_PINNED(call, world, query, Pins, ...) \
    EG_PINNED_IN(EG_PINS_NAME, call, world, query, Pins, __VA_ARGS__)

#define EG_PINNED_IN(pins, call, world, query, Pins, ...)                         \
    EG_PINS_BLOCK(call(world, query, eg_pack_pins((pins).all, sizeof(Pins))),     \
                  EG_DECLARE_PINS(Pins, pins) eg_unpin((pins).all, sizeof(Pins)), \
                  EG_EACH_PIN((pins).named, __VA_ARGS__))

#define EG_PIN(pins, pin) pins pin

#ifdef EG_GNU_C
#define EG_PINS_BLOCK(result, ...) EG_STATEMENTS(__VA_ARGS__; result;)
#else
/* clang-format off */
#define EG_PINS_BLOCK(result, ...) ([&] { __VA_ARGS__; return result; }())
/* clang-format on */
#endif

#else

/* An initializer that follows `.car = e` goes to the next member. */
#define EG_PINNED(call, world, query, Pins, ...) \
    call(world, query, eg_pack_pins((Pins){.named = {EG_EACH_PIN(~, __VA_ARGS__)}}.all, sizeof(Pins)))

#define EG_PIN(pins, pin) pin, 1

#endif

#define EG_EACH_PIN(pins, ...) EG_PINS_JOIN(EG_PIN_, EG_PIN_COUNT(__VA_ARGS__))(pins, __VA_ARGS__)

#define EG_PINS_JOIN(a, b) EG_PINS_PASTE(a, b)
#define EG_PINS_PASTE(a, b) a##b

#define EG_PIN_COUNT(...) EG_PIN_17TH(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define EG_PIN_17TH(p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, count, ...) count

/* clang-format off */
#define EG_PIN_1(pins, pin) EG_PIN(pins, pin)
#define EG_PIN_2(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_1(pins, __VA_ARGS__)
#define EG_PIN_3(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_2(pins, __VA_ARGS__)
#define EG_PIN_4(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_3(pins, __VA_ARGS__)
#define EG_PIN_5(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_4(pins, __VA_ARGS__)
#define EG_PIN_6(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_5(pins, __VA_ARGS__)
#define EG_PIN_7(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_6(pins, __VA_ARGS__)
#define EG_PIN_8(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_7(pins, __VA_ARGS__)
#define EG_PIN_9(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_8(pins, __VA_ARGS__)
#define EG_PIN_10(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_9(pins, __VA_ARGS__)
#define EG_PIN_11(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_10(pins, __VA_ARGS__)
#define EG_PIN_12(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_11(pins, __VA_ARGS__)
#define EG_PIN_13(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_12(pins, __VA_ARGS__)
#define EG_PIN_14(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_13(pins, __VA_ARGS__)
#define EG_PIN_15(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_14(pins, __VA_ARGS__)
#define EG_PIN_16(pins, pin, ...) EG_PIN(pins, pin), EG_PIN_15(pins, __VA_ARGS__)
/* clang-format on */

#endif
