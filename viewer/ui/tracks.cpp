/* Under the timeline: a bar for each emitter, or for a scene each cue. */
#include "ui/panels.h"

extern "C" {
#include "edit/emitters.h"
#include "edit/mixer.h"
#include "edit/outline.h"
}

#include <algorithm>
#include <cmath>

namespace {

constexpr float REACH = 6;
constexpr float LATEST = 3600;
constexpr ImU32 BAR = IM_COL32(104, 150, 205, 255);

/* What a drag holds: one of these, or from 0 up a burst. */
enum { PART_NONE = -3, PART_BAR = -2, PART_END = -1 };

struct lane {
    ruler scale;
    float top, bottom;
    float prewarm; /* the emitter's own time at the start of the timeline */
};

float x_at(const ruler &scale, float time) {
    return scale.left + time / scale.span * (scale.right - scale.left);
}

float x_at(const lane &row, float time) { return x_at(row.scale, time - row.prewarm); }

float seconds_in(const ruler &scale, float width) {
    return width / (scale.right - scale.left) * scale.span;
}

float seconds_dragged(const ruler &scale) {
    return seconds_in(scale, ImGui::GetMousePos().x - ImGui::GetIO().MouseClickedPos[0].x);
}

/* To hundredths, or to thousandths on a short timeline. */
float tidy(const ruler &scale, float time) {
    const float steps = scale.span < 1 ? 1000 : 100;
    return std::clamp(std::round(time * steps) / steps, 0.0f, LATEST);
}

float last_burst(const lofx_emitter_desc &e) {
    float last = 0;
    for (int i = 0; i < e.burst_count; i++) {
        last = std::max(last, e.bursts[i].time);
    }
    return last;
}

bool is_steady(const lofx_emitter_desc &e) {
    return e.facing == LOFX_FACING_SWEEP || e.rate.max > 0 || e.rate_per_distance > 0 ||
           e.min_count > 0;
}

bool takes_bursts(const lofx_emitter_desc &e) {
    char condition[CONDITION_SIZE];
    return relevance_applies("bursts", &e, &e, condition);
}

bool has_end(const lofx_emitter_desc &e) { return is_steady(e) || e.duration.max > 0; }

/* When it stops spawning. An endless emitter stops at the end of the timeline. */
float end_of(const lofx_emitter_desc &e, const lane &row) {
    if (e.duration.max > 0) {
        return e.delay.min + e.duration.max;
    }
    return is_steady(e) ? std::max(row.prewarm + row.scale.span, e.delay.min)
                        : e.delay.min + last_burst(e);
}

int part_under_pointer(const lofx_emitter_desc &e, const lane &row) {
    if (e.facing == LOFX_FACING_TRAIL) {
        return PART_NONE;
    }
    const float x = ImGui::GetMousePos().x;
    int part = PART_NONE;
    float least = REACH;
    if (has_end(e) && std::fabs(x_at(row, end_of(e, row)) - x) < least) {
        least = std::fabs(x_at(row, end_of(e, row)) - x);
        part = PART_END;
    }
    for (int i = 0; i < e.burst_count; i++) {
        const float gap = std::fabs(x_at(row, e.delay.min + e.bursts[i].time) - x);
        part = gap < least ? i : part;
        least = std::min(least, gap);
    }
    const bool on_bar = x > x_at(row, e.delay.min) - REACH &&
                        x < x_at(row, end_of(e, row) + e.lifetime.max) + REACH;
    return part == PART_NONE && on_bar && (has_end(e) || e.burst_count > 0) ? PART_BAR : part;
}

/* Each stops where the library would refuse it. A range keeps its width. */
void drag_part(lofx_emitter_desc &e, const lofx_emitter_desc &start, int part, const lane &row) {
    const float moved = seconds_dragged(row.scale);
    if (part == PART_BAR) {
        e.delay.min = tidy(row.scale, start.delay.min + moved);
        e.delay.max = tidy(row.scale, e.delay.min + start.delay.max - start.delay.min);
        e.delay.max = start.delay.min == start.delay.max ? e.delay.min : e.delay.max;
    } else if (part == PART_END) {
        const float end = end_of(start, row) + moved;
        const float longest = std::max({tidy(row.scale, end - e.delay.min), last_burst(e),
                                        tidy(row.scale, seconds_in(row.scale, 2)), 0.001f});
        const float width = start.duration.max - start.duration.min;
        const bool endless = moved > 0 && x_at(row, end) > row.scale.right + REACH && !e.loop;
        e.duration =
            endless ? lofx_range{0, 0}
                    : lofx_range{width > 0 ? tidy(row.scale, longest - width) : longest, longest};
    } else if (part >= 0 && part < e.burst_count) {
        e.bursts[part].time = std::min(tidy(row.scale, start.bursts[part].time + moved),
                                       e.duration.max > 0 ? e.duration.max : LATEST);
    }
}

void add_or_remove_burst(lofx_emitter_desc &e, int part, const lane &row) {
    if (part >= 0) {
        std::copy(e.bursts + part + 1, e.bursts + e.burst_count, e.bursts + part);
        e.burst_count--;
    } else if (e.burst_count < LOFX_MAX_BURSTS && takes_bursts(e)) {
        lofx_burst added =
            e.burst_count > 0 ? e.bursts[e.burst_count - 1] : lofx_burst{0, {10, 10}, false};
        const float time = seconds_in(row.scale, ImGui::GetMousePos().x - x_at(row, e.delay.min));
        added.time = std::min(tidy(row.scale, time), e.duration.max > 0 ? e.duration.max : LATEST);
        e.bursts[e.burst_count++] = added;
    }
}

void explain(const lofx_emitter_desc &e, int part) {
    if (part == PART_BAR) {
        ImGui::SetTooltip("Delay %.4g s", static_cast<double>(e.delay.min));
    } else if (part == PART_END && e.duration.max > 0) {
        ImGui::SetTooltip("Duration %.4g s", static_cast<double>(e.duration.max));
    } else if (part == PART_END) {
        ImGui::SetTooltip("It has no end. Drag this to give it one.");
    } else if (part >= 0 && part < e.burst_count) {
        ImGui::SetTooltip("Burst of %.0f at %.4g s%s",
                          static_cast<double>(e.bursts[part].count.max),
                          static_cast<double>(e.bursts[part].time),
                          ImGui::IsItemActive() ? "" : "\nRight click to remove it");
    } else if (!ImGui::IsItemActive() && takes_bursts(e)) {
        ImGui::SetTooltip("Right click to add a burst");
    }
}

/* Gives the part that is held, or that would be. */
int answer_pointer(workbench &bench, int index, const lane &row) {
    static lofx_emitter_desc start;
    static int held = PART_NONE;
    lofx_emitter_desc &e = bench.page->emitters[index];
    if (!ImGui::IsItemActive() && !ImGui::IsItemHovered()) {
        return PART_NONE;
    }
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) {
        held = part_under_pointer(e, row);
        start = e;
    }
    const bool dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
    const bool right = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    if (dragged) {
        drag_part(e, start, held, row);
    } else if (right) {
        add_or_remove_burst(e, held, row);
    }
    if (dragged || right) {
        action_check(&bench, document_commit(&bench.work->doc, bench.page));
    }
    bench.emitter = ImGui::IsItemActivated() || right ? index : bench.emitter;
    explain(e, held);
    return held;
}

void draw_diamond(ImVec2 at, ImU32 color) {
    for (const float reach : {7.0f, 5.5f}) {
        ImGui::GetWindowDrawList()->AddQuadFilled(at - ImVec2(0, reach), at + ImVec2(reach, 0),
                                                  at + ImVec2(0, reach), at - ImVec2(reach, 0),
                                                  reach > 6 ? WELL : color);
    }
}

/* The bar is the time in which it spawns, and its tail the life of its last particles. */
void draw_loop(const lofx_emitter_desc &e, const lane &row, float shift, ImU32 color, int lit) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const float start = x_at(row, shift + e.delay.min);
    const float end = x_at(row, shift + end_of(e, row));
    const float last = is_steady(e) ? end_of(e, row) : e.delay.min + last_burst(e);
    const int strength = shift > 0 ? 70 : 255;
    if (shift == 0) {
        canvas->AddRectFilledMultiColor(
            {x_at(row, last), row.top + 4}, {x_at(row, last + e.lifetime.max), row.bottom - 4},
            with_alpha(color, lit == PART_BAR ? 190 : 140), with_alpha(color, 30),
            with_alpha(color, 30), with_alpha(color, lit == PART_BAR ? 190 : 140));
    }
    canvas->AddRectFilled({start, row.top + 3}, {end, row.bottom - 3},
                          with_alpha(color, strength * (is_steady(e) ? 200 : 100) / 255), 3);
    if (has_end(e) && shift == 0) {
        canvas->AddRectFilled({end - 2, row.top + 2}, {end + 1, row.bottom - 2},
                              lit == PART_END ? IM_COL32_WHITE : with_alpha(BRIGHT, 170), 1);
    }
    for (int i = 0; i < e.burst_count; i++) {
        if (shift == 0 || !e.bursts[i].once) {
            draw_diamond(
                {x_at(row, shift + e.delay.min + e.bursts[i].time), row.top + TRACK_HEIGHT / 2},
                lit == i ? ACCENT : with_alpha(BRIGHT, strength));
        }
    }
}

/* What stands in for the bar of an emitter that has no times of its own; NULL if it has. */
const char *remark_on(const sheet *page, const lofx_emitter_desc &e) {
    if (e.facing == LOFX_FACING_TRAIL) {
        return e.trail.follows[0] != 0 ? "follows another emitter" : "a trail that follows nothing";
    }
    if (has_end(e) || e.burst_count > 0) {
        return nullptr;
    }
    const bool set_off =
        std::any_of(page->emitters, page->emitters + emitters_count(page),
                    [&](const auto &parent) { return emitter_sets_off(&parent, &e); });
    return set_off ? "set off by another emitter" : "no rate and no bursts";
}

void draw_track(const workbench &bench, int index, const lane &row, int lit) {
    const lofx_emitter_desc &e = bench.page->emitters[index];
    if (const char *remark = remark_on(bench.page, e)) {
        ImGui::GetWindowDrawList()->AddText({row.scale.left + 4, row.top + 2}, with_alpha(DIM, 170),
                                            remark);
        return;
    }
    const ImU32 own = index == bench.emitter ? ACCENT : BAR;
    const ImU32 color = mixer_shows(bench.page, index) ? own : IM_COL32(80, 85, 98, 255);
    const float cycle = e.delay.min + e.duration.max;
    const bool repeats = e.loop && e.duration.max > 0 && seconds_in(row.scale, 4) < cycle;
    const auto loop_at = [&](float time) { return repeats ? static_cast<int>(time / cycle) : 0; };
    for (int loop = loop_at(row.prewarm + row.scale.span); loop > 0 && loop >= loop_at(row.prewarm);
         loop--) {
        draw_loop(e, row, static_cast<float>(loop) * cycle, color, PART_NONE);
    }
    draw_loop(e, row, 0, color, lit);
}

/* Makes the rest of the line an item, and clips to it. */
lane begin_lane(const ruler &scale, bool selected, float prewarm) {
    ImGui::SetCursorScreenPos({scale.left - REACH, ImGui::GetCursorScreenPos().y});
    ImGui::InvisibleButton("lane",
                           {std::max(ImGui::GetContentRegionAvail().x, 1.0f), TRACK_HEIGHT});
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(from, to, IM_COL32(255, 255, 255, selected ? 12 : 0));
    canvas->PushClipRect(from - ImVec2(2, 0), to, true);
    return {scale, from.y, to.y, prewarm};
}

void show_emitter_tracks(workbench &bench, const ruler &scale) {
    const float width = scale.left - REACH - 4 - ImGui::GetCursorScreenPos().x;
    const float prewarm = static_cast<const lofx_effect_desc *>(bench.page->draft)->prewarm;
    for (int i = 0; i < emitters_count(bench.page); i++) {
        ImGui::PushID(i);
        show_emitter_row(bench, i, width);
        ImGui::SameLine();
        const lane row = begin_lane(scale, i == bench.emitter, prewarm);
        draw_track(bench, i, row, answer_pointer(bench, i, row));
        ImGui::GetWindowDrawList()->PopClipRect();
        ImGui::PopID();
    }
    reveal_row(bench.emitter);
}

void show_cue_track(workbench &bench, sheet *page, const ruler &scale) {
    static float start;
    auto &cue = *static_cast<lofx_cue_desc *>(page->draft);
    if (track_name(page->name, page == bench.page, BRIGHT,
                   scale.left - REACH - 4 - ImGui::GetCursorScreenPos().x)) {
        bench.page = page;
    }
    ImGui::SameLine();
    const lane row = begin_lane(scale, page == bench.page, 0);
    if (ImGui::IsItemActivated()) {
        bench.page = page;
        start = cue.start;
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        cue.start = tidy(row.scale, start + seconds_dragged(row.scale));
        action_check(&bench, document_commit(&bench.work->doc, page));
    }
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetTooltip("Plays %s at %.4g s", cue.play, static_cast<double>(cue.start));
    }
    const int plays =
        seconds_in(row.scale, 8) < cue.repeat ? static_cast<int>(scale.span / cue.repeat) : 0;
    for (int i = 0; i <= plays; i++) {
        draw_diamond({x_at(row.scale, cue.start + static_cast<float>(i) * cue.repeat),
                      row.top + TRACK_HEIGHT / 2},
                     with_alpha(page == bench.page ? ACCENT : BAR, i == 0 ? 255 : 90));
    }
    ImGui::GetWindowDrawList()->PopClipRect();
}

void show_cue_tracks(workbench &bench, const ruler &scale) {
    document &doc = bench.work->doc;
    const auto &list = *static_cast<const outline *>(doc.outline->draft);
    int count = 0;
    for (int i = 0; i < list.count; i++) {
        sheet *page = &doc.sheets[list.rows[i].sheet];
        if (page->kind == lofx_cue_kind()) {
            ImGui::PushID(page);
            show_cue_track(bench, page, scale);
            ImGui::PopID();
            count++;
        }
    }
    if (count == 0) {
        ImGui::SetCursorPos({8, 6});
        ImGui::TextDisabled("A scene's cues show here, or the emitters of the selected particles.");
    }
}

void draw_rule(const ruler &scale, float time, ImU32 color) {
    const float x = std::floor(x_at(scale, time));
    const float top = ImGui::GetWindowPos().y;
    ImGui::GetWindowDrawList()->AddRectFilled({x, top}, {x + 1, top + ImGui::GetWindowHeight()},
                                              color);
}

/* At each 1, 2 or 5 times a power of ten seconds, whichever leaves room. */
void draw_rules(const ruler &scale) {
    const float least = seconds_in(scale, 28);
    const float power = std::pow(10.0f, std::floor(std::log10(least)));
    float step = 10 * power;
    for (const float times : {5.0f, 2.0f, 1.0f}) {
        step = times * power >= least ? times * power : step;
    }
    for (int i = 0; static_cast<float>(i) * step <= scale.span * 1.001f; i++) {
        draw_rule(scale, static_cast<float>(i) * step, IM_COL32(255, 255, 255, 14));
    }
}

} // namespace

void show_tracks(workbench &bench, const ruler &scale, float height) {
    begin_rows("tracks", {0, height});
    if (scale.right - scale.left > 1) {
        draw_rules(scale);
        (bench.page->emitters != nullptr ? show_emitter_tracks : show_cue_tracks)(bench, scale);
        draw_rule(scale, static_cast<float>(session_time(bench.work)), with_alpha(BRIGHT, 200));
    }
    end_rows();
}
