/* Filling one value straight from its text. The recursion is as deep as the text is nested. */
#ifndef EG_SCENE_DECODER_H
#define EG_SCENE_DECODER_H

#include "scene/fields.h"
#include "scene/reader.h"

typedef struct {
    eg_reader *reader;
    eg_source *source;
    bool skips;      /* what is unknown */
    unsigned unions; /* untagged ones that the field is in */
} eg_decoder;

/* A field in the value, its JSON and the way to both. */
typedef struct {
    eg_piece piece;
    eg_items *json;
    eg_path_step step;
} eg_target;

/* Fails the load with the field's path and position. These return false. */
EG_COLD EG_PRINTF(3, 4) bool eg_refuse_field(eg_decoder *from, const eg_target *to, const char *format, ...);
EG_COLD bool eg_refuse_kind(eg_decoder *from, const eg_target *to, const char *expected);

/* Anything but an array, a struct, a union with members and a pointer that owns. */
bool eg_decode_scalar(eg_decoder *from, const eg_target *to);

/* The digits of {"bytes": "..."}, if that is what the value is; else a string without bytes. */
eg_string eg_hex_digits(eg_decoder *from, const char *value);

/* Reads {"bytes": "..."} of `least` to `most` bytes to the target's place. */
bool eg_decode_bytes(eg_decoder *from, const eg_target *to, size_t least, size_t most);

/* The bytes of a string, or of an array of strings and bytes. Fills at most `size`, and gives the length. */
bool eg_decode_text(eg_decoder *from, const eg_target *to, char *place, size_t size, size_t *length);

#endif
