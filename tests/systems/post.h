/* The schema of the tests of messages. */
#ifndef POST_H
#define POST_H

#include <ecsgen/schema.h>

enum { LETTER_FRAMES = 3 };

EG_MESSAGE(keep(LETTER_FRAMES))
typedef struct {
    int number;
    char padding[8];
} Letter;

EG_MESSAGE()
typedef char Ping;

EG_MESSAGE(keep(0))
struct Parcel {
    _Alignas(64) int weight;
};

EG_COMPONENT()
typedef int Address;

EG_QUERY()
typedef struct {
    eg_entity self;
    const Address *address;
} Houses;

bool is_open(const eg_world *world);

EG_SYSTEM(receives(Letter))
void early(eg_world *world);
EG_SYSTEM(uses(Houses), sends(Letter), parallel, in(morning))
void write_letters(eg_world *world, eg_share share);
EG_SYSTEM(sends(Letter), in(morning))
void write_last(eg_world *world);
EG_SYSTEM(receives(Letter), when(is_open), in(morning, evening))
void office(eg_world *world);
EG_SYSTEM(reads(Letter), in(evening))
void censor(eg_world *world);
EG_SYSTEM(receives(Ping, Parcel), sends(Ping), in(echoes))
void echo(eg_world *world);
EG_SYSTEM(reads(Address), in(careless))
void forget_to_declare(eg_world *world);

#endif
