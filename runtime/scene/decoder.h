/* Filling one value from Jansson's tree of it. */
#ifndef EG_SCENE_DECODER_H
#define EG_SCENE_DECODER_H

#include "scene/reader.h"

typedef struct {
    eg_reader *reader;
    unsigned unions; /* that the field is in */
} eg_decoder;

/* A field, its place in the value, its JSON and the way to both. */
typedef struct {
    const eg_field *field;
    char *place;
    json_t *json;
    eg_path_step *step;
} eg_target;

/* Fails the load with the field's path and position. These return false. */
EG_COLD EG_PRINTF(3, 4) bool eg_refuse_field(eg_decoder *from, eg_path_step *step, const char *format, ...);
EG_COLD bool eg_refuse_kind(eg_decoder *from, eg_path_step *step, const char *expected);

/* Anything but an array, a struct or a union with a member. */
bool eg_decode_scalar(eg_decoder *from, eg_target to);

/* The bytes of a string, or of an array of strings and bytes. Fills at most `size`, and gives the length. */
bool eg_decode_text(eg_decoder *from, eg_target to, size_t size, size_t *length);

#endif
