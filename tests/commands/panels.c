#include "panels.h"

#include <stdio.h>
#include <string.h>

void panels_open_desktop(void) { desktop_open_sized("1024x600"); }

static void wait_for_state(const char *path, const char *ending) {
    char title[256];
    snprintf(title, sizeof title, PAUSED("%s") "%s", path, ending);
    wait_for_title(title);
}

void open_file(const char *path, const char *text) {
    char command[256];
    if (text) {
        write_file(path, text);
    }
    snprintf(command, sizeof command, "lofx view %s --time 1 --size 1024x600", path);
    desktop_start(command);
    wait_for_state(path, "");
}

void open_dot(void) { open_file("dot.json", DOT); }

void type_size(void) {
    desktop_input(LOOK_TAB SIZE_FIELD TYPE("3.5"));
    wait_for_title(UNSAVED("dot.json"));
}

void drag(int from_x, int from_y, int to_x, int to_y) {
    char events[256];
    snprintf(events, sizeof events, "mousemove %d %d mousedown 1 mousemove %d %d", from_x, from_y,
             (from_x + to_x) / 2, (from_y + to_y) / 2);
    desktop_input(events);
    snprintf(events, sizeof events, "mousemove %d %d mouseup 1 " AWAY, to_x, to_y);
    desktop_input(events);
}

const char *save_and_read(const char *path) {
    char command[256];
    wait_for_state(path, " - unsaved");
    desktop_input("key ctrl+s");
    wait_for_state(path, "");
    snprintf(command, sizeof command, "tr -s ' \\n' ' ' <%s", path);
    return succeeds(command);
}

void wait_for_scene(const char *render_arguments) {
    char command[256];
    snprintf(command, sizeof command, "lofx render -o ../scene.png" SCENE_SIZE " %s",
             render_arguments);
    succeeds(command);
    wait_for_part("../scene.png", SCENE_X, SCENE_Y, WITH_RING_DB);
}

static void wait_for_patch(lofx_area area, const uint8_t rgb[3]) {
    picture patch = picture_create(area.width, area.height);
    for (size_t i = 0; i < picture_area(&patch); i++) {
        memcpy(patch.pixels + i * 3, rgb, 3);
    }
    cr_assert(picture_save(&patch, "../patch.png"));
    picture_destroy(&patch);
    wait_for_part("../patch.png", area.x, area.y, 60);
}

void wait_for_color(int x, int y, const uint8_t rgb[3]) {
    wait_for_patch((lofx_area){x, y, 100, 50}, rgb);
}

void open_menu(const char *events, int x, int y) {
    desktop_input(events);
    wait_for_patch((lofx_area){x, y, 2, 2}, (uint8_t[]){37, 40, 49});
}

/* A dialog darkens the rest of the window, such as this corner of the toolbar. */
static const lofx_area corner = {0, 0, 6, 6};

void wait_for_dialog(void) { wait_for_patch(corner, (uint8_t[]){9, 9, 12}); }

void wait_for_no_dialog(void) { wait_for_patch(corner, (uint8_t[]){18, 19, 24}); }
