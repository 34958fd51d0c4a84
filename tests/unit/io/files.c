/* Paths, and the files that an effect names. */
#include "fixture.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

IO_TEST(files, names_are_relative_to_the_file_that_holds_them) {
    cr_assert(mkdir("効果", 0700) == 0 && mkdir("効果/é", 0700) == 0);
    write_png("効果/ü.png", 3, 2, 9);
    write_text("効果/é/b.json", EMITTER("'texture': '..\\\\ü.png'"));
    write_text("効果/a.json", EMITTER("'on_hit': {'effect': './é//b.json'}"));
    const lofx_effect *inner = emitter_at("効果/a.json")->on_hit.effect;
    cr_expect_eq(lofx_texture_get_info(lofx_effect_get_desc(inner)->emitters->texture)->width, 3);
}

IO_TEST(files, the_file_at_fault_comes_first_and_then_those_that_named_it) {
    write_text("b.json", EMITTER("'texture': 'art/gone.png'"));
    expect_refused(EMITTER("'on_hit': {'effect': 'b.json'}"),
                   "art/gone.png: cannot be read: No such file or directory (named by b.json at "
                   "emitters[0].texture) (named by a.json at emitters[0].on_hit.effect)");
    cr_expect_eq(lofx_last_result(ctx), LOFX_ERROR_FILE);
}

IO_TEST(files, an_absolute_name_would_not_ship) {
    expect_refused(EMITTER("'texture': 'C:\\\\a.png'"),
                   "a.json: emitters[0].texture: \"C:\\a.png\" must be relative");
    expect_refused(EMITTER("'texture': '/a.png'"),
                   "a.json: emitters[0].texture: \"/a.png\" must be");
}

IO_TEST(files, a_long_path_leaves_room_for_the_cause) {
    char path[3000] = "";
    memset(path, 'x', sizeof path - 1);
    expect_file_refused(path, "...xxx");
    cr_expect_not_null(strstr(lofx_last_error(ctx), "cannot be read"));
}

IO_TEST(files, only_ordinary_files_of_a_sane_size_are_read) {
    cr_assert(mkdir("folder", 0700) == 0 && mkfifo("pipe", 0600) == 0);
    expect_file_refused("folder", "folder: cannot be read: it is a folder");
    expect_file_refused("pipe", "pipe: cannot be read: it is a pipe or a device");
    write_text("huge", "");
    cr_assert_eq(truncate("huge", (off_t)5 << 30), 0);
    expect_file_refused("huge", "huge: the file has 5368709120 bytes; the limit is 1 MiB");
    expect_refused(EMITTER("'texture': 'huge'"),
                   "huge: the file has 5368709120 bytes; the limit is 64");
}

IO_TEST(files, a_cycle_is_found_however_its_paths_are_spelt) {
    expect_refused(EMITTER("'on_hit': {'effect': 'x/../a.json'}"),
                   "a.json: emitters[0].on_hit.effect: a cycle");
    write_text("b.json", EMITTER("'on_death': {'effect': 'a.json'}"));
    write_text("a.json", EMITTER("'on_hit': {'effect': 'b.json'}"));
    expect_file_refused("./a.json", "b.json: emitters[0].on_death.effect: a cycle");
}

/* A source whose file "N" names "N-1" three times, and "0" names nothing. */
typedef struct chain {
    int opened, closed;
    char texts[2 * LOFX_MAX_NESTING][256];
} chain;

static bool open_link(void *user, const char *path, lofx_bytes *bytes) {
    chain *c = user;
    char *text = c->texts[c->opened++];
    const char next = (char)(path[0] - 1);
    snprintf(text, sizeof *c->texts,
             path[0] == '0' ? EMITTER("")
                            : EMITTER("'on_birth': {'effect': '%c'}, 'on_hit': {'effect': '%c'}, "
                                      "'on_death': {'effect': './%c'}"),
             next, next, next);
    *bytes = (lofx_bytes){text, strlen(text)};
    return true;
}

static void close_link(void *user, lofx_bytes bytes) {
    (void)bytes;
    ((chain *)user)->closed++;
}

static lofx_effect *load_chain(chain *c, int levels) {
    const char path[] = {(char)('0' + levels - 1), 0};
    lofx_bytes bytes;
    open_link(c, path, &bytes);
    return lofx_effect_load_memory(ctx, path, bytes, &(lofx_file_source){open_link, close_link, c});
}

IO_TEST(files, a_file_named_many_times_is_read_once) {
    chain c = {0};
    lofx_effect *effect = load_chain(&c, LOFX_MAX_NESTING);
    cr_assert_not_null(effect, "%s", lofx_last_error(ctx));
    cr_expect_eq(c.opened, LOFX_MAX_NESTING);
    cr_expect_eq(c.closed, LOFX_MAX_NESTING - 1);
    lofx_effect_destroy(effect);
}

IO_TEST(files, nesting_has_a_limit) {
    chain c = {0};
    cr_expect_null(load_chain(&c, LOFX_MAX_NESTING + 1));
    cr_expect_not_null(strstr(lofx_last_error(ctx), "deeper than the limit of 8"));
    cr_expect_eq(c.closed, c.opened - 1);
}

/* A source in which every file names three new ones, five levels deep: 363 in all. */
static bool open_tree(void *user, const char *path, lofx_bytes *bytes) {
    ++*(int *)user;
    const char *text = strlen(path) > 10
                           ? EMITTER("")
                           : EMITTER("'on_birth': {'effect': 'a/x'}, 'on_hit': {'effect': 'b/x'}, "
                                     "'on_death': {'effect': 'c/x'}");
    *bytes = (lofx_bytes){text, strlen(text)};
    return true;
}

IO_TEST(files, the_number_of_files_has_a_limit) {
    int opened = -1;
    lofx_bytes root;
    open_tree(&opened, "x", &root);
    const lofx_file_source source = {.open = open_tree, .user = &opened};
    cr_expect_null(lofx_effect_load_memory(ctx, "x", root, &source));
    cr_expect_not_null(strstr(lofx_last_error(ctx), "limit of 256 files"));
    cr_expect_eq(opened, LOFX_MAX_LOAD_FILES);
}

static bool remember_path(void *user, const char *path, lofx_bytes *bytes) {
    (void)bytes;
    snprintf(user, 64, "%s", path);
    return false;
}

IO_TEST(files, a_source_is_asked_for_tidy_paths) {
    const char *const cases[][2] = {{"a.json", "../t.png"},
                                    {"fx\\a.json", "t.png"},
                                    {"fx/./deep//a.json", "fx/t.png"},
                                    {"../a.json", "../../t.png"},
                                    {"/game/fx/a.json", "/game/t.png"},
                                    {"..fx/.../a.json", "..fx/t.png"}};
    const char *text = EMITTER("'texture': 'art\\\\..\\\\../t.png'");
    const lofx_bytes bytes = {text, strlen(text)};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char asked[64] = "";
        const lofx_file_source source = {.open = remember_path, .user = asked};
        cr_expect_null(lofx_effect_load_memory(ctx, cases[i][0], bytes, &source));
        cr_expect_str_eq(asked, cases[i][1]);
    }
    cr_expect_null(lofx_effect_load_memory(ctx, "a.json", bytes, NULL));
    cr_expect_not_null(strstr(lofx_last_error(ctx), "no file source was given"));
}

static bool load_and_free(lofx_context *failing) {
    lofx_effect *effect = lofx_effect_load(failing, "a.json");
    lofx_effect_destroy(effect);
    return effect;
}

IO_TEST(files, every_refused_allocation_is_survived) {
    write_png("t.png", 4, 4, 1);
    write_text("b.json", EMITTER("'texture': 't.png'"));
    write_text("a.json", EMITTER("'texture': 't.png', 'on_hit': {'effect': 'b.json'}, 'on_death': "
                                 "{'effect': 'b.json'}"));
    fail_each_allocation(load_and_free);
}
