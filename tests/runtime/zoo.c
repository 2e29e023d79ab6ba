#include "zoo.h"

#include "support/tokens.h"

void drop_handle(Handle *handle) {
    token_drop(handle->token);
}

void copy_handle(Handle *to, const Handle *from) {
    if (from->token) to->token = token_new();
}

void drop_device(Device *device) {
    token_drop(device->token);
}

void copy_device(Device *to, const Device *from) {
    if (from->token) to->token = token_new();
}

void drop_cargo(Cargo *cargo) {
    token_drop(cargo->token);
}
