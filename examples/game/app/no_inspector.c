/* For a build without ecsgen::inspector, as for a browser: opening fails, so the game is never paused. */
#include <ecsgen/inspector.h>

#include <stdio.h>

eg_inspector *eg_inspector_open(eg_world *world, const eg_inspector_options *options_or_null) {
    (void)world, (void)options_or_null;
    fputs("game: this build has no inspector, which needs CivetWeb\n", stderr);
    return NULL;
}

const char *eg_inspector_url(const eg_inspector *inspector) {
    (void)inspector;
    return "";
}

bool eg_inspector_poll(eg_inspector *inspector) {
    (void)inspector;
    return true;
}

void eg_inspector_close(eg_inspector *inspector) {
    (void)inspector;
}
