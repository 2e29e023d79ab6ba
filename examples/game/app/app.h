/* The two ways to run a session. Those that return false have said why on stderr. */
#ifndef GAME_APP_H
#define GAME_APP_H

#include "session.h"

/* Until the player quits. */
bool play_in_window(Session *session);

/* For one step a frame, as fast as it can and with no display. It restarts when it loses. */
void play_by_itself(Session *session, long frames);

/* A BMP file if the name ends in .bmp, and otherwise a PNG file. */
bool save_screenshot(Canvas *canvas, const char *path);

#endif
