/* Tether: fly a ship, shoot, and swing a ball on a rope into whatever comes. README.md here is the map. */
#include "app/app.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char USAGE[] =
    "usage: game [OPTION...]\n"
    "  --enemies FILE     the enemies' prefabs, which F8 reads again (enemies.json beside the sources)\n"
    "  --frames N         play N frames by itself, with no display\n"
    "  --inspect          print a URL at which a browser shows the running world\n"
    "  --screenshot FILE  save the last frame as PNG, or as BMP if FILE ends in .bmp\n"
    "  --save FILE        where F5 saves and F9 loads (tether-save.json)\n"
    "  --seed N           the same seed sends the same enemies (the time; 1 with --frames)\n"
    "  --threads N        threads that run the systems (2)\n";

typedef struct {
    Settings settings;
    long frames;
    bool inspect;
    const char *screenshot;
} Options;

static _Noreturn void refuse(const char *option, const char *reason) {
    fprintf(stderr, "game: %s %s\n%s", option, reason, USAGE);
    exit(2);
}

static const char *text(const char *option, const char *value) {
    if (!value) refuse(option, "needs a value");
    return value;
}

static long number(const char *option, const char *value, long most) {
    char *end = NULL, reason[64];
    errno = 0;
    long parsed = strtol(text(option, value), &end, 10);
    if (!errno && !*end && parsed >= 1 && parsed <= most) return parsed;
    snprintf(reason, sizeof reason, "needs a number from 1 to %ld", most);
    refuse(option, reason);
}

static Options parse(int argc, char **argv) {
    Options options = {
        .settings = {.threads = 2, .save_path = "tether-save.json", .enemies_path = ENEMIES_FILE}};
    for (int i = 1; i < argc; i++) {
        if (!strcmp(argv[i], "--inspect")) {
            options.inspect = true;
            continue;
        }
        const char *option = argv[i], *value = argv[++i];
        if (!strcmp(option, "--frames"))
            options.frames = number(option, value, INT_MAX);
        else if (!strcmp(option, "--screenshot"))
            options.screenshot = text(option, value);
        else if (!strcmp(option, "--save"))
            options.settings.save_path = text(option, value);
        else if (!strcmp(option, "--enemies"))
            options.settings.enemies_path = text(option, value);
        else if (!strcmp(option, "--seed"))
            options.settings.seed = (uint64_t)number(option, value, INT_MAX);
        else if (!strcmp(option, "--threads"))
            options.settings.threads = (int)number(option, value, EG_MAX_THREADS);
        else if (!strcmp(option, "--help"))
            exit(fputs(USAGE, stdout) < 0);
        else
            refuse(option, "is not an option");
    }
    if (!options.settings.seed) options.settings.seed = options.frames ? 1 : (uint64_t)time(NULL);
    return options;
}

static void print_result(Session *session) {
    const Progress *progress = Progress_get(session->world);
    printf("Score %d in wave %d, best %d. The world has %zu entities and the hash %016" PRIx64 ".\n",
           progress->score, progress->wave, session->status.best_score, eg_count(session->world),
           eg_world_hash(session->world));
}

int main(int argc, char **argv) {
    Options options = parse(argc, argv);
    Session *session = session_new(options.settings);
    if (!session) {
        fputs("game: cannot start a game\n", stderr);
        return 1;
    }

    if (options.inspect) session->inspector = eg_inspector_open(session->world, NULL);
    if (session->inspector) printf("The inspector is at %s\n", eg_inspector_url(session->inspector));
    fflush(stdout);

    bool fine = true;
    if (options.frames)
        play_by_itself(session, options.frames);
    else
        fine = play_in_window(session);
    if (fine) print_result(session);
    if (fine && options.screenshot) fine = save_screenshot(&session->canvas, options.screenshot);
    session_free(session);
    return !fine;
}
