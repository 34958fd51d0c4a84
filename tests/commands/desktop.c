#include "desktop.h"

#include "compare.h"

#include <X11/Xatom.h>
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

enum { PATIENCE_SECONDS = 120, POLL_MILLISECONDS = 30, STEADY_POLLS = 8 };

/* The viewer takes this many to lay out what an event has opened. */
enum { SETTLING_FRAMES = 4 };

static pid_t server;
static pid_t program;
static pid_t aside;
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
void desktop_open_sized(const char *size) {
    shell_enter();
    cr_assert_eq(system("mkfifo ../display"), 0);
    char command[256];
    snprintf(command, sizeof command,
             "exec >../display 2>../server-log; exec Xvfb -displayfd 1 -nolisten tcp -noreset"
             " -screen 0 %sx24",
             size);
    server = spawn(command);
    char name[16] = ":";
    FILE *ready = fopen("../display", "r");
    cr_assert(ready && fgets(name + 1, sizeof name - 1, ready), "Xvfb did not start");
    name[strcspn(name, "\n")] = 0;
    fclose(ready);
    setenv("DISPLAY", name, 1);
    setenv("XDG_SESSION_TYPE", "x11", 1); /* or GLFW 3.4 looks for Wayland first, and says so */
    display = XOpenDisplay(name);
    cr_assert_not_null(display);
    XSelectInput(display, DefaultRootWindow(display), SubstructureNotifyMask); /* to hear pings */
    XAutoRepeatOff(display); /* or a letter is typed twice if xdotool stalls before its release */
    XSync(display, False);
}

void desktop_open(void) { desktop_open_sized(DESKTOP_SIZE); }

void desktop_set_dpi(int dpi) {
    char resources[32];
    const int length = snprintf(resources, sizeof resources, "Xft.dpi: %d\n", dpi);
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                    PropModeReplace, (unsigned char *)resources, length);
    XSync(display, False);
}

void desktop_close(void) {
    end(program);
    end(aside);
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

void desktop_kill(void) {
    cr_assert_gt(program, 0);
    kill(program, SIGKILL);
    waitpid(program, NULL, 0);
    program = 0;
}

void desktop_set_aside(void) {
    aside = program;
    program = 0;
}

void desktop_take_back(void) {
    end(program);
    program = aside;
    aside = 0;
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

static long atom(const char *name) { return (long)XInternAtom(display, name, False); }

static Window top_window(void) {
    Window root = None;
    Window parent = None;
    Window *windows = NULL;
    Window top = None;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &windows, &count);
    for (unsigned i = 0; i < count; i++) {
        XWindowAttributes about;
        XGetWindowAttributes(display, windows[i], &about);
        top = about.map_state == IsViewable ? windows[i] : top;
    }
    XFree(windows);
    cr_assert_neq(top, None, "the program has no window");
    return top;
}

static void tell_window(const char *type, const long data[5]) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = top_window(),
                                .message_type = (Atom)atom(type),
                                .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
    XSync(display, False);
}

static XEvent wait_for_event(int type, const char *complaint) {
    XEvent event;
    for (const time_t start = time(NULL); !XCheckTypedEvent(display, type, &event);) {
        poll(&(struct pollfd){.fd = ConnectionNumber(display), .events = POLLIN}, 1,
             POLL_MILLISECONDS);
        expect_running();
        cr_assert(time(NULL) - start < PATIENCE_SECONDS, "%s", complaint);
    }
    return event;
}

/* A program answers a ping when it reads its events, which it does once a frame. */
static void wait_for_frames(void) {
    for (int i = 0; i <= SETTLING_FRAMES; i++) {
        tell_window("WM_PROTOCOLS", (const long[5]){atom("_NET_WM_PING")});
        wait_for_event(ClientMessage, "the window does not answer");
    }
}

static void send_events(const char *events) {
    char command[512];
    snprintf(command, sizeof command, "xdotool %s", events);
    succeeds(command);
}

void desktop_input(const char *events) {
    siginfo_t state;
    cr_assert_gt(program, 0);
    kill(program, SIGSTOP);
    waitid(P_PID, (id_t)program, &state, WSTOPPED | WEXITED | WNOWAIT);
    send_events(events);
    kill(program, SIGCONT);
    wait_for_frames();
}

void desktop_close_window(void) {
    tell_window("WM_PROTOCOLS", (const long[5]){atom("WM_DELETE_WINDOW")});
}

/* The source's half of the XDND protocol: it announces a list of files, and gives it when asked. */
void desktop_drop(const char *name) {
    const long version = 5;
    const Window source =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, (Atom)atom("XdndSelection"), source, CurrentTime);
    tell_window("XdndEnter", (const long[5]){(long)source, version << 24, atom("text/uri-list")});
    tell_window("XdndDrop", (const long[5]){(long)source});
    const XSelectionRequestEvent asked =
        wait_for_event(SelectionRequest, "the window does not take the drop").xselectionrequest;
    char folder[256];
    char list[512];
    const int length =
        snprintf(list, sizeof list, "file://%s/%s\r\n", getcwd(folder, sizeof folder), name);
    XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                    (unsigned char *)list, length);
    XEvent event = {.xselection = {.type = SelectionNotify,
                                   .requestor = asked.requestor,
                                   .selection = asked.selection,
                                   .target = asked.target,
                                   .property = asked.property}};
    XSendEvent(display, asked.requestor, False, NoEventMask, &event);
    wait_for_frames();
}

void wait_for_success(const char *command) {
    const time_t start = time(NULL);
    while (run(command).status != 0) {
        expect_running();
        cr_assert(still_patient(start), "this never succeeds: %s", command);
    }
}

void wait_for_title(const char *title) {
    char command[512];
    snprintf(command, sizeof command, "xdotool search --onlyvisible --name '^%s$'", title);
    wait_for_success(command);
    wait_for_frames();
}

static picture grab(int left, int top, int width, int height) {
    const picture screen = picture_create(width, height);
    XImage *image = XGetImage(display, DefaultRootWindow(display), left, top, (unsigned)width,
                              (unsigned)height, AllPlanes, ZPixmap);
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

static double likeness(const picture *reference, int x, int y) {
    picture screen = grab(x, y, reference->width, reference->height);
    const double db = compare_psnr(&screen, reference);
    picture_destroy(&screen);
    return db;
}

static void wait_for_likeness(const char *path, int x, int y, double db, bool alike, int polls) {
    const time_t start = time(NULL);
    picture reference = read_picture(path);
    for (int in_a_row = 0; in_a_row < polls;) {
        const double measured = likeness(&reference, x, y);
        in_a_row = (measured >= db) == alike ? in_a_row + 1 : 0;
        expect_running();
        cr_assert(still_patient(start), "the screen stays %.1f dB from %s", measured, path);
    }
    picture_destroy(&reference);
}

void wait_for_picture(const char *path, double db) { wait_for_part(path, 0, 0, db); }

/* The screen must stay so for a while. A test that passed on a frame in passing, such as the one
   before a tooltip appears, would fail whenever a busy machine missed that frame. */
void wait_for_part(const char *path, int x, int y, double db) {
    wait_for_likeness(path, x, y, db, true, STEADY_POLLS);
}

void wait_for_glimpse(const char *path, double db) { wait_for_likeness(path, 0, 0, db, true, 1); }

void wait_for_change_at(const char *path, int x, int y, double db) {
    wait_for_likeness(path, x, y, db, false, 1);
}

void wait_for_change(const char *path, double db) { wait_for_change_at(path, 0, 0, db); }

void save_part(const char *path, int x, int y, int width, int height) {
    picture part = grab(x, y, width, height);
    cr_assert(picture_save(&part, path));
    picture_destroy(&part);
}

void save_screen(const char *path) {
    save_part(path, 0, 0, DisplayWidth(display, 0), DisplayHeight(display, 0));
}

void desktop_end_with(const char *key) {
    char events[64];
    snprintf(events, sizeof events, "keydown %s", key);
    send_events(events);
    const time_t start = time(NULL);
    int status = 0;
    while (waitpid(program, &status, WNOHANG) == 0) {
        cr_assert(still_patient(start), "%s does not end the program", key);
    }
    program = 0;
    snprintf(events, sizeof events, "keyup %s", key);
    send_events(events);
    cr_expect_eq(status, 0, "the program failed: %s", run("cat messages").out);
}

void desktop_quit(void) { desktop_end_with("Escape"); }
