/* The transport, the timeline and the graphs. */
#include "ui/panels.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace {

constexpr float GRAPH_HEIGHT = 38;

enum symbol { SYMBOL_BACK, SYMBOL_PLAY, SYMBOL_PAUSE, SYMBOL_ON };

void draw_symbol(symbol shape, ImVec2 middle) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const auto bar = [&](float x, float half_width) {
        canvas->AddRectFilled(middle + ImVec2(x - half_width, -5),
                              middle + ImVec2(x + half_width, 5), BRIGHT);
    };
    const auto arrow = [&](float base, float tip) {
        const float turn = tip > base ? 5 : -5; /* smooth edges need clockwise corners */
        canvas->AddTriangleFilled(middle + ImVec2(base, turn), middle + ImVec2(base, -turn),
                                  middle + ImVec2(tip, 0), BRIGHT);
    };
    if (shape == SYMBOL_PLAY) {
        arrow(-4, 5);
    } else if (shape == SYMBOL_PAUSE) {
        bar(-2.5f, 1.5f);
        bar(2.5f, 1.5f);
    } else {
        const float way = shape == SYMBOL_ON ? 1 : -1;
        arrow(-4 * way, 3 * way);
        bar(4 * way, 1);
    }
}

bool symbol_button(const char *id, symbol shape, const char *help) {
    const float width = 26;
    const bool pressed = toggle(id, help, false, true, width);
    draw_symbol(shape, ImGui::GetItemRectMin() + ImVec2(width / 2, ImGui::GetFrameHeight() / 2));
    ImGui::SameLine();
    return pressed;
}

void show_transport(workbench &bench) {
    if (symbol_button("##back", SYMBOL_BACK, "One frame back (,)")) {
        action_step(&bench, -1);
    }
    if (symbol_button("##play", bench.paused ? SYMBOL_PLAY : SYMBOL_PAUSE,
                      "Play or pause (Space)")) {
        bench.paused = !bench.paused;
    }
    if (symbol_button("##on", SYMBOL_ON, "One frame on (.)")) {
        action_step(&bench, 1);
    }
    ImGui::SetNextItemWidth(64);
    slider("##speed", bench.speed, 0.05f, 1, "%.2f\u00d7");
    tooltip("Slow motion");
    ImGui::SameLine();
}

/* A tick for each snapshot, from which a jump to that part of the timeline starts. */
void draw_snapshots(const session &work, const ruler &scale) {
    const float top = ImGui::GetItemRectMin().y;
    for (int i = 0; i < work.moments.count; i++) {
        const float share =
            static_cast<float>(work.moments.kept[i].time - work.origin) / scale.span;
        const float x = std::floor(scale.left + std::min(share, 1.0f) * (scale.right - scale.left));
        ImGui::GetWindowDrawList()->AddRectFilled({x, top}, {x + 1, top + 3}, with_alpha(DIM, 120));
    }
}

ruler show_scrubber(workbench &bench) {
    const float length_width = 48;
    session *work = bench.work;
    auto time = static_cast<float>(session_time(work));
    auto span = static_cast<float>(work->span);
    ImGui::SetNextItemWidth(-length_width - ImGui::GetStyle().ItemSpacing.x);
    if (slider("##time", time, 0, span, "%.2f s")) {
        action_check(&bench, session_seek(work, time));
    }
    bench.scrubbing = ImGui::IsItemActive();
    const float inset = 2 + ImGui::GetStyle().GrabMinSize / 2; /* of a slider's travel */
    const ruler scale = {ImGui::GetItemRectMin().x + inset, ImGui::GetItemRectMax().x - inset,
                         span};
    draw_snapshots(*work, scale);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(length_width);
    if (ImGui::DragFloat("##span", &span, 0.1f, 0.1f, 600, "%.3g s",
                         ImGuiSliderFlags_AlwaysClamp)) {
        work->span = span;
    }
    tooltip("The length of the timeline");
    return scale;
}

struct graph_style {
    const char *name, *format, *help;
    ImU32 color;
};

void show_graph(const graph_style &style, const float *samples, ImVec2 size) {
    ImGui::Dummy(size);
    tooltip(style.help);
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(from, to, WELL, 4);
    const float highest = std::max(*std::max_element(samples, samples + GRAPH_SAMPLES), 1e-6f);
    const ImU32 wash = with_alpha(style.color, 45);
    const float step = (size.x - 8) / (GRAPH_SAMPLES - 1);
    ImVec2 points[GRAPH_SAMPLES];
    for (int i = 0; i < GRAPH_SAMPLES; i++) {
        points[i] = {from.x + 4 + step * static_cast<float>(i),
                     to.y - 4 - samples[i] / highest * (size.y - 24)};
        canvas->AddRectFilled(points[i] - ImVec2(i > 0 ? step : 0, 0), {points[i].x, to.y - 3},
                              wash);
    }
    add_polyline(canvas, points, GRAPH_SAMPLES, style.color);
    char figure[32];
    std::snprintf(figure, sizeof figure, style.format,
                  static_cast<double>(samples[GRAPH_SAMPLES - 1]));
    const float figure_x = to.x - 6 - ImGui::CalcTextSize(figure).x;
    const ImVec4 name_room = {from.x, from.y, figure_x - 4, to.y};
    canvas->AddText(nullptr, 0, from + ImVec2(6, 3), DIM, style.name, nullptr, 0, &name_room);
    canvas->AddText({figure_x, from.y + 3}, BRIGHT, figure);
}

} // namespace

void show_timeline(workbench &bench) {
    static const graph_style styles[GRAPHS] = {
        {"CPU", "%.2f ms", "To update the scene and write its draw list", ACCENT},
        {"Particles", "%.0f", "Alive now", IM_COL32(110, 200, 255, 255)},
        {"Draw calls", "%.0f", "Of the whole scene", IM_COL32(130, 220, 150, 255)},
        {"Fill", "%.2f\u00d7", "Pixels shaded and copied, in whole pictures",
         IM_COL32(225, 140, 235, 255)}};
    show_transport(bench);
    const ruler scale = show_scrubber(bench);
    const float spare =
        ImGui::GetContentRegionAvail().y - GRAPH_HEIGHT - ImGui::GetStyle().ItemSpacing.y;
    if (spare >= 2 * TRACK_HEIGHT) {
        show_tracks(bench, scale, spare);
    }
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float width = (room.x + spacing) / static_cast<float>(GRAPHS) - spacing;
    for (int i = 0; i < GRAPHS; i++) {
        show_graph(styles[i], bench.graphs[i], {width, room.y});
        ImGui::SameLine();
    }
}
