#include "ui/workbench.h"

#include "edit/textures.h"
#include "report.h"
#include "ui/actions.h"
#include "ui/file_actions.h"
#include "ui/gui.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How often it looks for files that have changed. */
#define WATCH_SECONDS 0.25

/* An edit that takes longer than this to show waits for as long a pause in a drag. */
#define SLOW_EDIT_SECONDS 0.12

/* Dear ImGui takes a few frames to lay out what an event has opened. */
enum { SETTLING_FRAMES = 3 };

static void update_title(workbench *bench) {
    const lofx_gl_info *info = monitor_info(&bench->screen);
    session *work = bench->work;
    const char *path = session_file(work)->path;
    char title[sizeof bench->title];
    snprintf(title, sizeof title, "lofx: %.150s - %s path on %s%s%s%s", *path ? path : work->what,
             lofx_path_name(info->path), lofx_gl_profile_name(info->profile),
             bench->paused ? " - paused" : "", document_is_dirty(&work->doc) ? " - unsaved" : "",
             session_is_broken(work) ? " - not reloaded" : "");
    if (strcmp(title, bench->title) != 0) {
        memcpy(bench->title, title, sizeof title);
        glfwSetWindowTitle(bench->window, title);
    }
}

/* While it is paused the graphs stand still, but for their latest sample. */
static void add_to_graphs(workbench *bench) {
    const cost_figures cost = monitor_measure(&bench->screen);
    const float samples[GRAPHS] = {
        [GRAPH_CPU] = (float)(bench->update_seconds + bench->screen.record_seconds) * 1000,
        [GRAPH_PARTICLES] = (float)lofx_world_get_stats(bench->work->shown->world).particles,
        [GRAPH_DRAW_CALLS] = (float)cost.of[COST_DRAW_CALLS],
        [GRAPH_FILL] = (float)(cost.of[COST_SHADED] + cost.of[COST_COPIED])};
    for (int i = 0; i < GRAPHS; i++) {
        float *graph = bench->graphs[i];
        memmove(graph, graph + !bench->paused, (GRAPH_SAMPLES - 1) * sizeof *graph);
        for (int k = bench->graphed ? GRAPH_SAMPLES - 1 : 0; k < GRAPH_SAMPLES; k++) {
            graph[k] = samples[i];
        }
    }
    bench->graphed = true;
}

static bool draw_scene(workbench *bench) {
    demo *shown = bench->work->shown;
    shown->background = bench->background;
    if (bench->area.width < 1 || bench->area.height < 1) {
        return true;
    }
    if (!monitor_draw(&bench->screen, shown, &bench->view, bench->area)) {
        return false;
    }
    if (!bench->panels_hidden) {
        add_to_graphs(bench);
    }
    bench->warned = bench->warned || renderer_warn_dropped(&bench->screen.chosen, shown);
    return true;
}

/* False while an edit waits, so that the field which is being dragged keeps up with the pointer. */
static bool show_edits(workbench *bench) {
    session *work = bench->work;
    const double now = glfwGetTime();
    bench->edit_time = bench->seen_revision == work->doc.revision ? bench->edit_time : now;
    bench->seen_revision = work->doc.revision;
    if (work->shown_revision == work->doc.revision) {
        return true;
    }
    if (work->doc.step_open && bench->sync_seconds > SLOW_EDIT_SECONDS &&
        now - bench->edit_time < SLOW_EDIT_SECONDS) {
        return false;
    }
    action_check(bench, session_sync(work, bench->paused));
    bench->sync_seconds = glfwGetTime() - now;
    return true;
}

/* Sets `busy` if the next frame will differ even with no event. */
static bool draw_frame(workbench *bench, gui *panels, bool *busy) {
    /* However slow drawing is, the panels catch up with all the input that came meanwhile. */
    do {
        *busy |= gui_begin(panels, bench);
    } while (!input_is_empty(&bench->input) && !bench->done);
    *busy |= !show_edits(bench);
    *busy |=
        !bench->panels_hidden && costing_continue(&bench->costs, bench->work, &bench->screen.chosen,
                                                  bench->given->width, bench->given->height);
    *busy = *busy || thumbnails_develop(&bench->gallery, bench->ctx, bench->window,
                                        &bench->screen.chosen.gl_desc, bench->density);
    const bool drawn = draw_scene(bench) && gui_end(panels, bench);
    glfwSwapBuffers(bench->window);
    update_title(bench);
    return drawn;
}

static bool play(workbench *bench, gui *panels) {
    double watched = 0;
    double previous = glfwGetTime();
    for (int idle_frames = 0; !bench->done;) {
        bool busy = false;
        if (!draw_frame(bench, panels, &busy)) {
            return false;
        }
        const double now = glfwGetTime();
        if (action_pass_time(bench, now - previous)) {
            bench->update_seconds = glfwGetTime() - now;
        }
        previous = now;
        idle_frames = busy || !bench->paused ? 0 : idle_frames + (idle_frames < SETTLING_FRAMES);
        if (idle_frames == SETTLING_FRAMES) {
            glfwWaitEventsTimeout(WATCH_SECONDS);
        } else {
            glfwPollEvents();
        }
        if (glfwGetTime() - watched >= WATCH_SECONDS) {
            watched = glfwGetTime();
            action_reload(bench, false);
            action_keep_work(bench, false);
        }
    }
    return true;
}

static bool open_window(workbench *bench) {
    const options *given = bench->given;
    bench->window =
        window_open(given->profile, given->width, given->height, !(given->given & OPTION_SIZE));
    if (!bench->window) {
        return false;
    }
    glfwGetWindowContentScale(bench->window, &bench->density, NULL);
    bench->density =
        given->given & OPTION_DENSITY ? (float)given->density : fmaxf(bench->density, 1);
    input_listen(&bench->input, bench->window);
    return monitor_open(&bench->screen, bench->ctx, bench->window, given->profile, given->path);
}

static void take_up_state(workbench *bench) {
    path_text path;
    state_read_background(path);
    bench->background = *path ? texture_peek(bench->ctx, path) : NULL;
    bench->asking = recovery_find(&bench->found) ? QUESTION_RECOVER : QUESTION_NONE;
}

/* If drawing has failed, no one was asked about the unsaved work, so it is left to recover. */
static void put_down_state(workbench *bench, bool played) {
    if (!played) {
        action_keep_work(bench, true);
    }
    (played ? recovery_delete : recovery_release)(&bench->copy.own);
    recovery_release(&bench->found);
    browser_shut(&bench->files);
    lofx_texture_destroy(bench->background);
    for (int i = 0; i < ATLAS_COUNT; i++) {
        lofx_texture_destroy(bench->pick.atlases[i]);
    }
}

bool workbench_run(lofx_context *ctx, const char *what, const options *given) {
    workbench bench = {.ctx = ctx,
                       .given = given,
                       .first = what,
                       .wipe = 0.5f,
                       .speed = 1,
                       .leaving = DEPARTURE_OPEN};
    snprintf(bench.destination, sizeof bench.destination, "%s", what);
    gui *panels = action_leave(&bench) && open_window(&bench) ? gui_open(&bench) : NULL;
    if (panels && (given->given & OPTION_TIME)) {
        bench.paused = true;
        session_seek(bench.work, given->time);
    }
    bool played = false;
    if (panels) {
        take_up_state(&bench);
        played = play(&bench, panels);
        put_down_state(&bench, played);
    }
    gui_close(panels);
    thumbnails_close(&bench.gallery);
    monitor_close(&bench.screen);
    costing_close(&bench.costs);
    session_close(bench.work);
    glfwDestroyWindow(bench.window);
    return played;
}
