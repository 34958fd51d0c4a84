/* New, Open, the browser, the clipboard and recovery, driven by real events. */
#include "panels.h"

#include "presets.h"

#include <stdio.h>
#include <string.h>

#define NEW_BUTTON "mousemove 30 18 click 1 "
#define OPEN_BUTTON "mousemove 76 18 click 1 "
#define BACKGROUND_BUTTON "mousemove 784 18 click 1 "
#define FIRST_PRESET "mousemove 250 160 click 1 "

/* The browser's list begins with "..". */
#define FIRST_ENTRY "mousemove 500 141 click 1 " AWAY
#define SECOND_RECENT "mousemove 220 252 click 1 "

#define COPIES "\"$XDG_STATE_HOME\"/lofx/recovery/*/work.json"

PanelSuite(workbench_files);

static void open_dialog(const char *events) {
    wait_for_no_dialog();
    desktop_input(events);
    wait_for_dialog();
}

/* Clicks on something in the browser, and expects its list to change. */
static void click_in_browser(const char *events) {
    save_part("../list.png", 345, 108, 300, 90);
    desktop_input(events);
    wait_for_change_at("../list.png", 345, 108, 40);
}

static void wait_for_copy(const char *text) {
    char command[256];
    snprintf(command, sizeof command, "grep -qs '%s' " COPIES, text);
    wait_for_success(command);
}

static void expect_copies(const char *count) {
    cr_expect_str_eq(succeeds("find \"$XDG_STATE_HOME\" -name work.json | wc -l"), count);
}

Test(workbench_files, makes_an_effect_from_nothing_and_asks_before_it_drops_the_last) {
    open_dot();
    type_size();
    open_dialog(NEW_BUTTON);
    desktop_input("key Return key Escape key p"); /* an empty effect; but no, stay */
    wait_for_title("lofx: dot.json - fallback .* - unsaved");
    open_dialog("key p key ctrl+n");
    desktop_input("key Return key Return"); /* and save the dot */
    wait_for_title(PAUSED("untitled"));
    expect_text(succeeds("cat dot.json"), "\"size\": 3.5");
    open_dialog("key ctrl+s");
    desktop_input(TYPE("mine"));
    wait_for_title(PAUSED("mine.json"));
    expect_text(succeeds("cat mine.json"), "\"rate\": 30");
    desktop_quit();
    cr_expect_str_empty(succeeds("cat messages"));
}

Test(workbench_files, makes_a_scene_from_nothing_and_adds_an_effect_file) {
    open_dot();
    open_dialog("key ctrl+n");
    desktop_input("key s");
    wait_for_title(PAUSED("untitled"));
    wait_for_no_dialog();
    open_menu("mousemove 980 55 click 1", 1010, 140);
    open_menu("mousemove 985 72 click 1", 850, 140);
    open_dialog("mousemove 800 72 click 1");
    desktop_input(TYPE("dot.json"));
    wait_for_title(UNSAVED("untitled"));
    open_dialog("key ctrl+s");
    desktop_input(TYPE("level"));
    wait_for_title(PAUSED("level.json"));
    expect_text(succeeds("cat level.json"), "\"effect\": \"dot.json\"");
}

Test(workbench_files, saves_a_preset_as_a_file_that_loads_anywhere) {
    succeeds("mkdir effects");
    open_dot();
    open_dialog("key ctrl+n");
    desktop_input(FIRST_PRESET);
    char text[256];
    snprintf(text, sizeof text, PAUSED("%s"), preset_name(0));
    wait_for_title(text);
    open_dialog("key ctrl+s");
    click_in_browser(FIRST_ENTRY);
    desktop_input(TYPE("mine.json"));
    wait_for_title(PAUSED("effects/mine.json"));
    desktop_quit();
    snprintf(text, sizeof text,
             "lofx render %s -o a.png --size 160x90 && mv effects ../moved && cd ../moved &&"
             " lofx render mine.json -o b.png --size 160x90 &&"
             " lofx diff ../work/a.png b.png --min-psnr 60",
             preset_name(0));
    succeeds(text);
}

Test(workbench_files, opens_from_the_browser_and_from_the_recent_files_of_another_run) {
    succeeds("mkdir more && echo '{' >broken.json");
    write_file("more/other.json", DOT);
    open_dot();
    open_dialog(OPEN_BUTTON);
    desktop_input(TYPE("broken.json"));
    wait_for_success("grep -q broken.json messages");
    click_in_browser(FIRST_ENTRY);
    click_in_browser(FIRST_ENTRY);
    desktop_input("key Return");
    wait_for_title(PAUSED("more/other.json"));
    desktop_quit();

    open_file("dot.json", NULL);
    type_size();
    open_dialog("key ctrl+o");
    desktop_input(SECOND_RECENT AWAY "key Escape key p"); /* the question about the changes */
    wait_for_title("lofx: dot.json - fallback .* - unsaved");
    open_dialog("key p key ctrl+o");
    desktop_input(SECOND_RECENT AWAY "key d");
    wait_for_title(PAUSED("/.*/more/other.json"));
    desktop_quit();
    cr_expect_str_eq(succeeds("cat dot.json"), DOT);
}

Test(workbench_files, keeps_unsaved_work_through_a_drop_and_never_replaces_a_file_unasked) {
    open_dot();
    type_size();
    write_file("other.json", DOT);
    write_file("notes.txt", "no effect");
    desktop_drop("other.json");
    wait_for_dialog();
    desktop_input("key Escape");
    wait_for_no_dialog();
    desktop_drop("notes.txt");
    wait_for_dialog();
    desktop_input("key d");
    wait_for_success("grep -q notes.txt messages");
    open_dialog("key ctrl+shift+s");
    desktop_input(TYPE("other") "key Escape key p");
    wait_for_title("lofx: dot.json - fallback .* - unsaved");
    cr_expect_str_eq(succeeds("cat other.json"), DOT);
}

Test(workbench_files, browses_for_a_texture) {
    succeeds("mkdir art && cp \"$MEDIA/textures/atlas.png\" art/b.PNG && touch art/a.txt");
    write_file("textured.json", EFFECT_OF(DOT_WITH(", \"texture\": \"art/b.PNG\"")));
    open_dot();
    open_dialog(LOOK_TAB "mousemove 1000 243 click 1");
    click_in_browser(FIRST_ENTRY);
    click_in_browser(FIRST_ENTRY);
    desktop_input("key Return");
    wait_for_scene("textured.json");
    expect_text(save_and_read("dot.json"), "\"texture\": \"art/b.PNG\"");
    desktop_input("key ctrl+z");
    wait_for_title(UNSAVED("dot.json"));
    cr_expect_null(strstr(save_and_read("dot.json"), "texture"));
}

Test(workbench_files, browses_for_a_model_or_takes_a_dropped_one) {
    write_file("b.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    succeeds("cp b.obj c.OBJ && echo >>c.OBJ && touch a.png");
    write_file("shaped.json", EFFECT_OF(DOT_WITH(", \"model\": \"b.obj\"")));
    open_dot();
    open_dialog("key ctrl+f " TYPE("model") "mousemove 1000 243 click 1");
    click_in_browser(FIRST_ENTRY);
    desktop_input("key Return");
    wait_for_scene("shaped.json");
    expect_text(save_and_read("dot.json"), "\"model\": \"b.obj\"");
    desktop_drop("c.OBJ");
    expect_text(save_and_read("dot.json"), "\"model\": \"c.OBJ\"");
}

/* The picture is twice as wide as the scene for its height, so its green sides are cut off. */
Test(workbench_files, shows_a_picture_of_the_game_behind_the_effect_and_remembers_it) {
    picture game = picture_create(108, 35);
    for (int i = 0; i < 108 * 35; i++) {
        const uint8_t *color = i % 108 < 20 || i % 108 >= 88 ? (uint8_t[]){0, 255, 0}
                               : i / 108 < 17                ? (uint8_t[]){40, 80, 200}
                                                             : (uint8_t[]){200, 160, 40};
        memcpy(picture_at(&game, i % 108, i / 108), color, 3);
    }
    cr_assert(picture_save(&game, "game.png"));
    picture_destroy(&game);
    open_file("dot.json", EFFECT_OF("{\"bursts\": [{}], \"lifetime\": 2, \"size\": 3,"
                                    " \"color\": \"#000000\"}"));
    open_dialog(BACKGROUND_BUTTON);
    desktop_input(AWAY TYPE("game.png"));
    wait_for_color(SCENE_X, SCENE_Y, (uint8_t[]){40, 80, 200});
    wait_for_color(SCENE_X + 440, SCENE_Y + 298, (uint8_t[]){200, 160, 40});
    save_part("over.png", 414, 220, 1, 1);
    picture over = read_picture("over.png");
    cr_expect_lt(over.pixels[2], 100, "the effect is drawn over the picture");
    picture_destroy(&over);
    desktop_quit(); /* which would ask, if that were an edit */

    open_file("dot.json", NULL);
    wait_for_color(SCENE_X, SCENE_Y, (uint8_t[]){40, 80, 200});
    desktop_input(BACKGROUND_BUTTON AWAY);
    wait_for_scene("dot.json");
    desktop_quit();
}

Test(workbench_files, pastes_an_emitter_with_its_texture_from_another_editor) {
    succeeds("mkdir from && cp \"$MEDIA/textures/atlas.png\" from/skin.png");
    open_file("from/a.json",
              EFFECT_OF(DOT_WITH(", \"texture\": \"skin.png\", \"on_birth\": {\"emitter\": "
                                 "\"spark\"}") ", {\"name\": \"spark\"}, {\"name\": \"other\"}"));
    save_part("../foot.png", 364, 385, 100, 30);
    desktop_input("key ctrl+c");
    wait_for_change_at("../foot.png", 364, 385, 25); /* the notice */
    desktop_set_aside();
    open_dot();
    desktop_input("key ctrl+v");
    const char *saved = save_and_read("dot.json");
    expect_text(saved, "\"name\": \"dot_2\"");
    expect_text(saved, "\"texture\": \"from/skin.png\"");
    expect_text(saved, "\"name\": \"spark\"");
    cr_expect_null(strstr(saved, "other"));
    desktop_input("key ctrl+z");
    cr_expect_null(strstr(save_and_read("dot.json"), "dot_2"));
    desktop_quit();
}

Test(workbench_files, recovers_after_a_kill_and_leaves_the_file_alone_until_a_save) {
    open_dot();
    type_size();
    wait_for_copy("3.5");
    desktop_kill();

    open_file("dot.json", NULL);
    wait_for_dialog();
    desktop_input("key Escape"); /* later */
    wait_for_no_dialog();
    desktop_quit();

    open_file("sparks", NULL);
    wait_for_dialog();
    desktop_input("key Return");
    wait_for_title(UNSAVED("/.*/dot.json"));
    desktop_kill(); /* a second crash loses nothing either */

    open_file("sparks", NULL);
    wait_for_dialog();
    desktop_input("key Return");
    wait_for_title(UNSAVED("/.*/dot.json"));
    wait_for_scene("dot.json --set dot.size=3.5");
    cr_expect_str_eq(succeeds("cat dot.json"), DOT);
    expect_copies("1\n");
    desktop_input("key ctrl+s");
    wait_for_title(PAUSED("/.*/dot.json"));
    expect_text(succeeds("cat dot.json"), "\"size\": 3.5");
    expect_copies("0\n");
    desktop_quit();
}

Test(workbench_files, two_editors_of_one_file_keep_their_own_copies) {
    open_dot();
    type_size();
    wait_for_copy("3.5");
    desktop_set_aside();

    desktop_start("lofx view ./dot.json --time 1 --size 1024x600");
    wait_for_title(PAUSED("./dot.json"));
    desktop_input(LOOK_TAB SIZE_FIELD TYPE("4.5")); /* which a dialog would not let through */
    wait_for_copy("4.5");
    expect_copies("2\n");
    desktop_input("key Escape");
    desktop_end_with("d");
    expect_copies("1\n");
    wait_for_copy("3.5");

    desktop_take_back();
    desktop_kill();
    open_file("sparks", NULL);
    wait_for_dialog();
    desktop_input("key Return");
    wait_for_title(UNSAVED("/.*/dot.json"));
    wait_for_scene("dot.json --set dot.size=3.5");
}
