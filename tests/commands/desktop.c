#include "desktop.h"

#include "compare.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60, POLL_MILLISECONDS = 30 };

static pid_t server;
static pid_t program;
static Display *display;

/* The child dies with the test, however the test ends. */
static pid_t spawn(const char *command) {
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    cr_assert_gt(child, 0);
    return child;
}

static void end(pid_t child) {
    if (child > 0) {
        kill(child, SIGTERM);
        waitpid(child, NULL, 0);
    }
}

/* Xvfb picks a free display, and writes its number once it is ready. */
void desktop_open(void) {
    shell_enter();
    cr_assert_eq(system("mkfifo ../display"), 0);
    server = spawn("exec >../display 2>../server-log; exec Xvfb -displayfd 1 -nolisten tcp -noreset"
                   " -screen 0 " DESKTOP_SIZE "x24");
    char name[16] = ":";
    FILE *ready = fopen("../display", "r");
    cr_assert(ready && fgets(name + 1, sizeof name - 1, ready), "Xvfb did not start");
    name[strcspn(name, "\n")] = 0;
    fclose(ready);
    setenv("DISPLAY", name, 1);
    display = XOpenDisplay(name);
    cr_assert_not_null(display);
}

void desktop_close(void) {
    end(program);
    if (display) {
        XCloseDisplay(display);
    }
    end(server);
    shell_leave();
}

void desktop_start(const char *command) {
    char line[512];
    snprintf(line, sizeof line, "exec %s 2>messages", command);
    program = spawn(line);
}

void desktop_input(const char *events) {
    char command[512];
    snprintf(command, sizeof command, "xdotool %s", events);
    succeeds(command);
}

static bool still_patient(time_t start) {
    poll(NULL, 0, POLL_MILLISECONDS);
    return time(NULL) - start < PATIENCE_SECONDS;
}

static void expect_running(void) {
    if (waitpid(program, NULL, WNOHANG) != 0) {
        program = 0;
        cr_assert_fail("the program ended: %s", run("cat messages").out);
    }
}

void wait_for_title(const char *title) {
    const time_t start = time(NULL);
    char command[256];
    snprintf(command, sizeof command, "xdotool search --onlyvisible --name '^%s$'", title);
    while (run(command).status != 0) {
        expect_running();
        cr_assert(still_patient(start), "no window is called \"%s\"", title);
    }
}

static picture grab_screen(void) {
    const picture screen = picture_create(DisplayWidth(display, 0), DisplayHeight(display, 0));
    XImage *image = XGetImage(display, DefaultRootWindow(display), 0, 0, (unsigned)screen.width,
                              (unsigned)screen.height, AllPlanes, ZPixmap);
    for (int y = 0; y < screen.height; y++) {
        for (int x = 0; x < screen.width; x++) {
            const unsigned long rgb = XGetPixel(image, x, y);
            const uint8_t pixel[3] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
            memcpy(picture_at(&screen, x, y), pixel, 3);
        }
    }
    XDestroyImage(image);
    return screen;
}

static void wait_for_likeness(const char *path, double db, bool alike) {
    const time_t start = time(NULL);
    picture reference = read_picture(path);
    for (bool met = false; !met;) {
        picture screen = grab_screen();
        const double measured = compare_psnr(&screen, &reference);
        picture_destroy(&screen);
        met = (measured >= db) == alike;
        expect_running();
        cr_assert(met || still_patient(start), "the screen stays %.1f dB from %s", measured, path);
    }
    picture_destroy(&reference);
}

void wait_for_picture(const char *path, double db) { wait_for_likeness(path, db, true); }

void wait_for_change(const char *path, double db) { wait_for_likeness(path, db, false); }

void save_screen(const char *path) {
    picture screen = grab_screen();
    cr_assert(picture_save(&screen, path));
    picture_destroy(&screen);
}

void desktop_quit(void) {
    desktop_input("keydown Escape");
    const time_t start = time(NULL);
    int status = 0;
    while (waitpid(program, &status, WNOHANG) == 0) {
        cr_assert(still_patient(start), "Escape does not end the program");
    }
    program = 0;
    desktop_input("keyup Escape");
    cr_expect_eq(status, 0, "the program failed: %s", run("cat messages").out);
}
