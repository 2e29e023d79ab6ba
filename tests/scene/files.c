/* Saving replaces a file in one step, or not at all. */
#include "scenes.h"

#ifndef _WIN32
#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char text[256];
} path;

static path new_folder(void) {
    path folder = {"sc\xC3\xA8ne %s XXXXXX"};
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

static path within(path folder, const char *name) {
    path inner;
    snprintf(inner.text, sizeof inner.text, "%.100s/%.100s", folder.text, name);
    return inner;
}

/* Returns how many files it held. */
static int remove_folder(path folder) {
    int count = 0;
    DIR *entries = opendir(folder.text);
    for (const struct dirent *entry; (entry = readdir(entries));)
        count += !unlink(within(folder, entry->d_name).text);
    closedir(entries);
    assert_int_equal(rmdir(folder.text), 0);
    return count;
}

static void assert_holds(path file, const char *text) {
    char *contents = contents_of(file.text);
    assert_string_equal(contents, text);
    free(contents);
}

static void add_entities(eg_world *world, int count) {
    for (int i = 0; i < count; i++) Map_set(world, eg_create(world), (Map){.seeds = {i}});
}

TEST(a_large_scene_goes_through_a_path_with_spaces_and_accents) {
    path folder = new_folder();
    add_entities(world, 1000);
    assert_ok(eg_scene_save(world, within(folder, "mon h\xC3\xA9ros.json").text, NULL));
    assert_ok(eg_scene_load(world, within(folder, "mon h\xC3\xA9ros.json").text, NULL));
    for (eg_entity i = 1; i <= 1000; i++)
        assert_memory_equal(Map_get(world, i), Map_get(world, 1000 + i), sizeof(Map));
    assert_int_equal(remove_folder(folder), 1);
}

TEST(saving_keeps_the_permissions_and_a_link_to_the_file) {
    path folder = new_folder();
    path file = within(folder, "a.json");
    path link = within(folder, "link.json");
    assert_int_equal(symlink("a.json", link.text), 0);
    assert_ok(eg_scene_save(world, link.text, NULL));
    assert_int_equal(chmod(file.text, 0640), 0);
    add_entities(world, 1);
    assert_ok(eg_scene_save(world, link.text, NULL));
    assert_holds(file, text_of(world, NULL));
    struct stat status;
    assert_true(!lstat(link.text, &status) && S_ISLNK(status.st_mode));
    assert_true(!stat(file.text, &status) && (status.st_mode & 0777) == 0640);
    assert_int_equal(remove_folder(folder), 2);
}

TEST(a_save_that_fails_leaves_the_old_file_and_no_other) {
    path folder = new_folder();
    path file = within(folder, "a.json");
    assert_ok(eg_scene_save(world, file.text, NULL));
    const char *old = text_of(world, NULL);
    add_entities(world, 1000);

    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, limit.rlim_max});
    eg_status status = eg_scene_save(world, file.text, NULL);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_refused(t, status, EG_ERR_IO, "a.json: File too large");

    Script_add(world, eg_create(world));
    for (size_t nth = 1; status != EG_ERR_INVALID; nth++) {
        test_allocator_fail_after(&t->allocator, nth);
        status = eg_scene_save(world, file.text, NULL);
        assert_told(t, status, status == EG_ERR_MEMORY ? "out of memory" : "is a pointer");
    }
    test_allocator_refuse(&t->allocator, false);
    assert_holds(file, old);
    assert_int_equal(remove_folder(folder), 1);
}

TEST(a_path_that_leads_to_no_plain_file_is_refused) {
    path folder = new_folder();
    assert_refused(t, eg_scene_load(world, within(folder, "none").text, NULL), EG_ERR_IO,
                   "none: No such file");
    assert_refused(t, eg_scene_save(world, within(folder, "none/a").text, NULL), EG_ERR_IO,
                   "none/a: No such file");
    assert_refused(t, eg_scene_load(world, folder.text, NULL), EG_ERR_IO, "Is a directory");
    assert_refused(t, eg_scene_save(world, folder.text, NULL), EG_ERR_IO, "Is a directory");
    assert_int_equal(mkfifo(within(folder, "pipe").text, 0600), 0);
    assert_refused(t, eg_scene_save(world, within(folder, "pipe").text, NULL), EG_ERR_IO, strerror(ENOTSUP));
    assert_int_equal(symlink("loop", within(folder, "loop").text), 0);
    assert_refused(t, eg_scene_save(world, within(folder, "loop").text, NULL), EG_ERR_IO, strerror(ELOOP));
    assert_int_equal(remove_folder(folder), 2);
}

TEST(a_huge_file_is_refused_without_being_read) {
    path folder = new_folder();
    path file = within(folder, "huge.json");
    assert_ok(eg_scene_save(world, file.text, NULL));
    t->allocator.cap = 1 << 20;
    assert_int_equal(truncate(file.text, EG_MAX_SCENE_SIZE + 1), 0);
    assert_refused(t, eg_scene_load(world, file.text, NULL), EG_ERR_LIMIT, "EG_MAX_SCENE_SIZE, 4096 MiB");
    assert_int_equal(truncate(file.text, SIZE_MAX > UINT32_MAX ? EG_MAX_SCENE_SIZE : INT32_MAX), 0);
    assert_refused(t, eg_scene_load(world, file.text, NULL), EG_ERR_FORMAT, "huge.json, line 9, column 1");
    assert_int_equal(remove_folder(folder), 1);
}
#endif
