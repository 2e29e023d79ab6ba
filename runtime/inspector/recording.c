/* Snapshots of past frames, and going back to one. The snapshot of frame N is the world as the poll after N
 * frames left it. Going on from a past frame forgets those after it. */
#include "inspector/state.h"

#include <string.h>

/* What recording may add to a frame, on average. */
#define BUDGET (EG_MILLISECOND / 2)

eg_world *eg_snapshot_of(eg_inspector *inspector, eg_world *reused_or_null) {
    /* One that is reused may lack a type that has been registered since. */
    if (reused_or_null && !eg_world_copy(reused_or_null, inspector->world)) return reused_or_null;
    eg_world_free(reused_or_null);

    snprintf(inspector->error, sizeof inspector->error, "out of memory");
    eg_world *twin = eg_probe_twin(inspector->world);
    if (!twin) return NULL;
    inspector->error[0] = '\0';
    eg_probe_attach(twin, &inspector->probe);
    if (!eg_world_copy(twin, inspector->world)) return twin;
    eg_world_free(twin);
    return NULL;
}

static eg_world *take_out(eg_recording *recording, size_t index) {
    eg_snapshot *snapshot = &recording->snapshots[index];
    eg_world *world = snapshot->world;
    recording->bytes -= snapshot->bytes;
    memmove(snapshot, snapshot + 1, (--recording->count - index) * sizeof *snapshot);
    return world;
}

static void forget_from(eg_recording *recording, uint64_t frame) {
    while (recording->count && recording->snapshots[recording->count - 1].frame >= frame)
        eg_world_free(take_out(recording, recording->count - 1));
}

void eg_recording_clear(eg_recording *recording) {
    forget_from(recording, 0);
    recording->on = recording->scrubbed = false;
}

bool eg_recording_stop(eg_recording *recording, const char *reason) {
    snprintf(recording->notice, sizeof recording->notice, "Not recording: %.230s", reason);
    eg_recording_clear(recording);
    return false;
}

/* Records the world as it is, as the last snapshot. */
static bool record_present(eg_inspector *inspector) {
    eg_recording *recording = &inspector->recording;
    forget_from(recording, inspector->frame);
    size_t bytes = eg_world_stats(inspector->world).bytes;
    if (bytes > EG_MAX_RECORDED_BYTES / 2)
        return eg_recording_stop(recording, "two copies of the world would pass EG_MAX_RECORDED_BYTES");

    bool is_full =
        recording->count == EG_MAX_RECORDED_FRAMES || recording->bytes + bytes > EG_MAX_RECORDED_BYTES;
    eg_world *world = eg_snapshot_of(inspector, is_full ? take_out(recording, 0) : NULL);
    if (!world) return eg_recording_stop(recording, inspector->error);
    bytes = eg_world_stats(world).bytes;
    recording->snapshots[recording->count++] = (eg_snapshot){world, inspector->frame, bytes};
    recording->bytes += bytes;
    while (recording->count > 1 && recording->bytes > EG_MAX_RECORDED_BYTES)
        eg_world_free(take_out(recording, 0));
    return true;
}

void eg_record_frame(eg_inspector *inspector) {
    eg_recording *recording = &inspector->recording;
    bool is_due = inspector->paused || recording->scrubbed || !recording->count ||
                  inspector->frame - recording->snapshots[recording->count - 1].frame >= recording->stride;
    recording->scrubbed = false;
    if (!is_due) return;
    uint64_t start = eg_os_now();
    record_present(inspector);
    /* It grows by steps, so that one stall of the machine leaves no gap. */
    uint64_t wanted = 1 + (eg_os_now() - start) / BUDGET;
    recording->stride = wanted > recording->stride ? recording->stride + (recording->stride + 1) / 2 : wanted;
}

static const eg_snapshot *snapshot_at(const eg_recording *recording, uint64_t frame) {
    for (size_t i = 0; i < recording->count; i++)
        if (recording->snapshots[i].frame == frame) return &recording->snapshots[i];
    return NULL;
}

eg_world *eg_recorded_world(eg_inspector *inspector, uint64_t frame) {
    if (frame == inspector->frame) return inspector->world;
    const eg_snapshot *snapshot = snapshot_at(&inspector->recording, frame);
    return snapshot ? snapshot->world : NULL;
}

void eg_answer_recording(eg_ask *ask) {
    const eg_recording *recording = &ask->inspector->recording;
    eg_json_open(ask->reply, "frames", '[');
    for (size_t i = 0; i < recording->count; i++)
        eg_json_number(ask->reply, NULL, recording->snapshots[i].frame);
    if (recording->on && !snapshot_at(recording, ask->inspector->frame))
        eg_json_number(ask->reply, NULL, ask->inspector->frame);
    eg_json_close(ask->reply, ']');
    eg_json_number(ask->reply, "frame", ask->inspector->frame);
    eg_json_number(ask->reply, "stride", recording->stride);
    eg_json_number(ask->reply, "bytes", recording->bytes);
    eg_json_number(ask->reply, "limit", EG_MAX_RECORDED_BYTES);
    eg_json_text(ask->reply, "notice", recording->notice);
}

void eg_answer_record(eg_ask *ask) {
    eg_recording *recording = &ask->inspector->recording;
    eg_recording_clear(recording);
    recording->notice[0] = '\0';
    recording->stride = 1;
    recording->on = eg_ask_number(ask, "on") != 0;
    if (recording->on && !record_present(ask->inspector)) eg_ask_refuse(ask, "%s", recording->notice);
}

/* The newest frame is recorded before it is left, with any edits, so that scrubbing can return to it. */
static bool keep_present(eg_ask *ask) {
    eg_inspector *inspector = ask->inspector;
    const eg_recording *recording = &inspector->recording;
    if (!recording->count || recording->snapshots[recording->count - 1].frame > inspector->frame) return true;
    return (recording->scrubbed && !inspector->undo_count) || record_present(inspector) ||
           eg_ask_refuse(ask, "%s", recording->notice);
}

/* While the game runs the oldest frames go, so a frame that has gone stands for the next that is kept. */
void eg_answer_scrub(eg_ask *ask) {
    eg_inspector *inspector = ask->inspector;
    eg_recording *recording = &inspector->recording;
    if (!keep_present(ask)) return;
    uint64_t frame = eg_ask_number(ask, "frame");
    const eg_snapshot *snapshot = recording->snapshots, *end = snapshot + recording->count;
    while (snapshot < end && snapshot->frame < frame) snapshot++;
    if (snapshot == end) {
        eg_ask_refuse(ask, "That frame is not recorded.");
        return;
    }
    if (!eg_ask_check(ask, eg_world_copy(ask->world, snapshot->world))) return;
    eg_undo_clear(inspector);
    inspector->frame = snapshot->frame;
    inspector->paused = recording->scrubbed = true;
    inspector->steps = 0;
}
