/* The report of `lofx cost`, for the scene as it has been edited. */
#include "ui/panels.h"

extern "C" {
#include "cost/print.h"
}

#include <algorithm>
#include <cstdio>

namespace {

constexpr float NAME_WIDTH = 130;

void right_aligned(ImU32 color, const char *text) {
    ImGui::TableNextColumn();
    const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0f));
    ImGui::TextColored(ImColor(color), "%s", text);
}

/* The bar behind a name is its share of the frame's estimate. */
void show_row(int level, const char *name, const cost_figures &figures, const cost_figures &total) {
    const ImU32 color = level < 3 ? BRIGHT : DIM;
    ImGui::TableNextColumn();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto share = static_cast<float>(cost_weight(&figures) / cost_weight(&total));
    const ImVec2 size = {NAME_WIDTH * std::min(share, 1.0f), ImGui::GetTextLineHeight()};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, IM_COL32(255, 164, 84, 60), 2);
    ImGui::TextColored(ImColor(color), "%*s%s", 3 * level, "", name);
    tooltip(name);
    for (int i = 0; i < COST_FIGURES; i++) {
        char figure[32];
        std::snprintf(figure, sizeof figure, "%.*f", cost_columns[i].decimals, figures.of[i]);
        right_aligned(color, figure);
    }
}

void show_table(const cost_frame &frame) {
    if (!ImGui::BeginTable("rows", 1 + COST_FIGURES, ImGuiTableFlags_SizingStretchSame)) {
        return;
    }
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, NAME_WIDTH);
    ImGui::TableNextColumn();
    for (const cost_column &column : cost_columns) {
        right_aligned(DIM, column.title);
        tooltip(column.help);
    }
    show_row(0, "all", frame.total, frame.total);
    for (const cost_row *row = frame.rows; row < frame.rows + frame.row_count; row++) {
        if (!cost_row_is_idle(row)) {
            show_row(row->level + 1, row->name, row->figures, frame.total);
        }
    }
    ImGui::EndTable();
}

void show_conclusions(const survey &report) {
    char line[sizeof(advice)];
    ImGui::TextColored(ImColor(ACCENT), COST_ESTIMATES_TITLE);
    for (int device = 0; device < COST_DEVICES; device++) {
        survey_describe_device(&report, static_cast<cost_device>(device), line, sizeof line);
        ImGui::TextWrapped("%s", line);
    }
    ImGui::TextColored(ImColor(ACCENT), COST_ADVICE_TITLE);
    if (report.tip_count == 0) {
        ImGui::TextUnformatted(COST_NO_ADVICE);
    }
    for (const advice *tip = report.tips; tip < report.tips + report.tip_count; tip++) {
        survey_describe_option(tip, line, sizeof line);
        ImGui::TextWrapped("%s %s", tip->text, tip->option[0] != 0 ? line : "");
    }
}

void choose_frame(workbench &bench, const char *label, const cost_frame &frame, bool usual) {
    if (toggle(label, "Itemises that frame, and pauses on it", bench.costs.shows_usual == usual)) {
        bench.costs.shows_usual = usual;
        bench.paused = true;
        action_check(&bench, session_seek(bench.work, frame.time));
    }
    ImGui::SameLine();
}

} // namespace

void show_costs(workbench &bench) {
    const survey *report = bench.costs.report;
    if (report == nullptr) {
        ImGui::TextDisabled("%s", bench.costs.started ? "The cost could not be measured." : "");
        return;
    }
    if (!survey_is_done(report)) {
        ImGui::TextDisabled("Playing it through: %d%%",
                            100 * report->steps_done / report->step_count);
        return;
    }
    choose_frame(bench, "Usual", report->usual, true);
    choose_frame(bench, "Worst", report->worst, false);
    const cost_frame &frame = bench.costs.shows_usual ? report->usual : report->worst;
    char heading[256];
    survey_describe(report, heading, sizeof heading);
    ImGui::TextDisabled(" at %.4g s, %s", frame.time, heading);
    ImGui::BeginChild("report");
    show_table(frame);
    ImGui::Spacing();
    show_conclusions(*report);
    ImGui::EndChild();
}
