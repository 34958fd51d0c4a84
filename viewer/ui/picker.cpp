/* Picks a region or a flipbook on the texture itself. It takes the inspector's place, so that the
   effect plays on beside it. */
#include "ui/panels.h"

extern "C" {
#include "edit/textures.h"
}

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace {

constexpr float MARGIN = 6; /* round the texture, so that its edges can be taken hold of */
constexpr float KNOB_REACH = 8;
constexpr float ROOM_BELOW = 150;
constexpr ImU32 SHADE = IM_COL32(10, 11, 14, 110);

/* Where the whole texture lies on the screen. */
struct easel {
    ImVec2 corner, size, texels;
};

ImVec2 point_at(const easel &view, float u, float v) {
    return view.corner + ImVec2(u * view.size.x, v * view.size.y);
}

ImVec2 share_at(const easel &view, ImVec2 at) {
    return {std::clamp((at.x - view.corner.x) / view.size.x, 0.0f, 1.0f),
            std::clamp((at.y - view.corner.y) / view.size.y, 0.0f, 1.0f)};
}

lofx_texture *&texture_of(const picker &pick) {
    return *static_cast<lofx_texture **>(slot_field(&pick.slot));
}

int atlas_like(const picker &pick, const lofx_texture *texture) {
    for (int i = 0; i < ATLAS_COUNT; i++) {
        if (textures_look_alike(pick.atlases[i], texture)) {
            return i;
        }
    }
    return -1;
}

/* An atlas that is only being looked at stays until the texture changes. */
void follow_texture(picker &pick) {
    const lofx_texture *texture = texture_of(pick);
    const uint32_t id = texture != nullptr ? lofx_texture_get_info(texture)->id : 0;
    if (id != pick.texture_id) {
        pick.texture_id = id;
        pick.own_atlas = atlas_like(pick, texture);
        const int next = texture != nullptr ? pick.own_atlas : 0;
        pick.zoom = next < 0 || next != pick.shown_atlas ? 1 : pick.zoom;
        pick.shown_atlas = next;
    }
}

void choose_source(workbench &bench) {
    picker &pick = bench.pick;
    for (int i = 0; i < ATLAS_COUNT; i++) {
        if (toggle(builtin_atlases[i].title,
                   "Built-in sprites. Saving writes them beside the effect.",
                   pick.shown_atlas == i)) {
            pick.shown_atlas = i;
            pick.zoom = 1;
        }
        ImGui::SameLine();
    }
    const bool has_own = texture_of(pick) != nullptr && pick.own_atlas < 0;
    if (toggle("Own", "The image that you chose", pick.shown_atlas < 0, has_own)) {
        pick.shown_atlas = -1;
        pick.zoom = 1;
    }
    ImGui::SameLine();
    if (button("Browse", "Choose an image of your own")) {
        action_browse(&bench, BROWSE_SLOT, &pick.slot);
    }
    ImGui::SameLine();
    if (button("None", "No texture", texture_of(pick) != nullptr)) {
        action_check(&bench, slot_load(&bench.work->doc, &pick.slot, ""));
    }
}

/* The wheel zooms about the pointer, and the right button pans. */
easel place_texture(picker &pick, const lofx_texture *texture) {
    const ImGuiIO &io = ImGui::GetIO();
    const lofx_texture_info *info = lofx_texture_get_info(texture);
    const ImVec2 texels = {static_cast<float>(info->width), static_cast<float>(info->height)};
    const ImVec2 room = ImGui::GetItemRectSize() - ImVec2(2 * MARGIN, 2 * MARGIN);
    const ImVec2 middle = ImGui::GetItemRectMin() + ImGui::GetItemRectSize() * 0.5f;
    ImVec2 pan = {pick.pan[0], pick.pan[1]};
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const float zoom = std::clamp(pick.zoom * std::pow(1.25f, io.MouseWheel), 1.0f, 32.0f);
        const ImVec2 pointer = io.MousePos - middle;
        pan = pointer + (pan - pointer) * (zoom / pick.zoom);
        pick.zoom = zoom;
    }
    if (ImGui::IsItemActive() && io.MouseDown[ImGuiMouseButton_Right]) {
        pan = pan + io.MouseDelta;
    }
    const ImVec2 size = texels * (std::min(room.x / texels.x, room.y / texels.y) * pick.zoom);
    const ImVec2 slack = {std::max(size.x - room.x, 0.0f) / 2, std::max(size.y - room.y, 0.0f) / 2};
    pick.pan[0] = std::clamp(pan.x, -slack.x, slack.x);
    pick.pan[1] = std::clamp(pan.y, -slack.y, slack.y);
    return {middle + ImVec2(pick.pan[0], pick.pan[1]) - size * 0.5f, size, texels};
}

const atlas_sprite *sprite_under_pointer(const picker &pick, const easel &view) {
    const ImVec2 at = share_at(view, ImGui::GetMousePos()) * view.texels.x;
    for (const atlas_sprite *each =
             pick.shown_atlas < 0 ? nullptr : builtin_atlases[pick.shown_atlas].sprites;
         each != nullptr && each->name != nullptr; each++) {
        const auto x = static_cast<int>(at.x) - each->texels.x;
        const auto y = static_cast<int>(at.y) - each->texels.y;
        if (x >= 0 && y >= 0 && x < each->texels.width && y < each->texels.height) {
            return each;
        }
    }
    return nullptr;
}

/* The cells of the grid that two shares of one side fall in, and all between. */
lofx_range snap_side(float a, float b, float texels, int grid) {
    const float cell = static_cast<float>(grid) / texels;
    const float last = std::ceil(1 / cell - 1e-4f) - 1;
    return {std::min(std::floor(std::min(a, b) / cell), last) * cell,
            std::min((std::floor(std::max(a, b) / cell) + 1) * cell, 1.0f)};
}

lofx_rect dragged_region(const picker &pick, const easel &view) {
    const ImVec2 from = share_at(view, ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]);
    const ImVec2 to = share_at(view, ImGui::GetMousePos());
    const lofx_range x = snap_side(from.x, to.x, view.texels.x, pick.grid);
    const lofx_range y = snap_side(from.y, to.y, view.texels.y, pick.grid);
    return {x.min, y.min, x.max - x.min, y.max - y.min};
}

ImVec2 first_frame_corner(const easel &view, lofx_rect region, const lofx_flipbook &frames) {
    return point_at(view, region.x + region.width / static_cast<float>(frames.columns),
                    region.y + region.height / static_cast<float>(frames.rows));
}

void drag_frames(const easel &view, lofx_rect region, lofx_flipbook &frames) {
    const ImVec2 at = share_at(view, ImGui::GetMousePos());
    const auto count = [](float whole, float part) {
        return std::max(static_cast<int>(std::lround(whole / std::max(part, whole / 64))), 1);
    };
    frames.columns = count(region.width, at.x - region.x);
    frames.rows = count(region.height, at.y - region.y);
}

bool is_shown_in_use(const picker &pick) {
    return texture_of(pick) != nullptr && pick.shown_atlas == pick.own_atlas;
}

bool is_on_knob(const picker &pick, const easel &view) {
    const lofx_flipbook *frames = slot_flipbook(&pick.slot);
    return frames != nullptr && is_shown_in_use(pick) &&
           distance(first_frame_corner(view, *slot_region(&pick.slot), *frames),
                    ImGui::GetMousePos()) < KNOB_REACH;
}

bool use_shown_texture(workbench &bench) {
    const picker &pick = bench.pick;
    return is_shown_in_use(pick) ||
           slot_load_atlas(&bench.work->doc, &pick.slot, &builtin_atlases[pick.shown_atlas],
                           pick.atlases[pick.shown_atlas]);
}

/* A drag draws a region or moves the knob, and a click takes a built-in sprite. */
void answer_pointer(workbench &bench, const easel &view) {
    picker &pick = bench.pick;
    document &doc = bench.work->doc;
    if (ImGui::IsItemActivated()) {
        pick.on_knob = is_on_knob(pick, view);
        pick.dragged = false;
    }
    const atlas_sprite *sprite = sprite_under_pointer(pick, view);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3)) {
        pick.dragged = true;
        if (pick.on_knob) {
            drag_frames(view, *slot_region(&pick.slot), *slot_flipbook(&pick.slot));
        } else if (action_check(&bench, use_shown_texture(bench))) {
            *slot_region(&pick.slot) = dragged_region(pick, view);
        }
        action_check(&bench, document_commit(&doc, pick.slot.page));
    } else if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
               !pick.dragged && sprite != nullptr) {
        action_check(&bench,
                     use_shown_texture(bench) && slot_take_sprite(&doc, &pick.slot, sprite));
    }
}

void draw_frames(const easel &view, lofx_rect region, const lofx_flipbook &frames, bool lit) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const ImVec2 from = point_at(view, region.x, region.y);
    const ImVec2 to = point_at(view, region.x + region.width, region.y + region.height);
    const ImVec2 knob = first_frame_corner(view, region, frames);
    const ImVec2 cell = knob - from;
    for (int i = 1; i < frames.columns; i++) {
        const float x = from.x + cell.x * static_cast<float>(i);
        canvas->AddLine({x, from.y}, {x, to.y}, with_alpha(ACCENT, 130));
    }
    for (int i = 1; i < frames.rows; i++) {
        const float y = from.y + cell.y * static_cast<float>(i);
        canvas->AddLine({from.x, y}, {to.x, y}, with_alpha(ACCENT, 130));
    }
    draw_knob(knob, ACCENT, lit);
}

void draw_region(const picker &pick, const easel &view, bool on_knob) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const lofx_rect region = *slot_region(&pick.slot);
    const ImVec2 from = point_at(view, region.x, region.y);
    const ImVec2 to = point_at(view, region.x + region.width, region.y + region.height);
    const ImVec2 end = view.corner + view.size;
    canvas->AddRectFilled(view.corner, {end.x, from.y}, SHADE);
    canvas->AddRectFilled({view.corner.x, to.y}, end, SHADE);
    canvas->AddRectFilled({view.corner.x, from.y}, {from.x, to.y}, SHADE);
    canvas->AddRectFilled({to.x, from.y}, {end.x, to.y}, SHADE);
    add_outline(canvas, from, to, ACCENT, 0, 1.5f);
    if (const lofx_flipbook *frames = slot_flipbook(&pick.slot)) {
        draw_frames(view, region, *frames, on_knob);
    }
}

void draw_hover(const atlas_sprite &sprite, const easel &view) {
    const auto point = [&](int x, int y) {
        return point_at(view, static_cast<float>(x) / view.texels.x,
                        static_cast<float>(y) / view.texels.y);
    };
    const lofx_area area = sprite.texels;
    add_outline(ImGui::GetWindowDrawList(), point(area.x, area.y),
                point(area.x + area.width, area.y + area.height), BRIGHT, 0, 1);
    tooltip(sprite.name);
}

void show_easel(workbench &bench) {
    picker &pick = bench.pick;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::InvisibleButton(
        "texture", {room.x, std::clamp(room.y - ROOM_BELOW, 100.0f, std::max(room.x, 100.0f))},
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    lofx_texture *const &shown =
        pick.shown_atlas < 0 ? texture_of(pick) : pick.atlases[pick.shown_atlas];
    if (shown == nullptr) {
        return;
    }
    const easel view = place_texture(pick, shown);
    answer_pointer(bench, view);
    follow_texture(pick);
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), WELL, 4);
    canvas->PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
    draw_sprite(shown, {0, 0, 1, 1}, view.corner, view.size);
    const bool on_knob = ImGui::IsItemActive() ? pick.on_knob : is_on_knob(pick, view);
    if (is_shown_in_use(pick)) {
        draw_region(pick, view, on_knob);
    }
    const atlas_sprite *sprite = sprite_under_pointer(pick, view);
    if (on_knob) {
        tooltip("Drag this to the corner of the first frame, to cut the region into a flipbook");
    } else if (sprite != nullptr && ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        draw_hover(*sprite, view);
    }
    canvas->PopClipRect();
}

void choose_grid(workbench &bench) {
    picker &pick = bench.pick;
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Snap");
    tooltip("A dragged region keeps to a grid of this many texels");
    for (const int grid : {1, 4, 8, 16, 32, 64}) {
        char label[16];
        std::snprintf(label, sizeof label, "%d", grid);
        ImGui::SameLine();
        pick.grid = toggle(label, nullptr, grid == pick.grid, true, 30) ? grid : pick.grid;
    }
    ImGui::SameLine();
    if (toggle("Whole", "Uses all of the texture", false, is_shown_in_use(pick), -1)) {
        *slot_region(&pick.slot) = {0, 0, 1, 1};
        action_check(&bench, document_commit(&bench.work->doc, pick.slot.page));
    }
}

void show_numbers(workbench &bench) {
    static const lofx_emitter_desc plain = lofx_emitter_defaults();
    const file_slot &slot = bench.pick.slot;
    const lofx_param *flipbook = slot_flipbook_param(&slot);
    ImGui::BeginChild("numbers");
    if (flipbook != nullptr && texture_of(bench.pick) != nullptr &&
        edit_params(bench, {flipbook->table, slot_flipbook(&slot), &plain.flipbook, "flipbook.",
                            &slot.page->emitters[bench.emitter]})) {
        action_check(&bench, document_commit(&bench.work->doc, slot.page));
    }
    ImGui::PushStyleColor(ImGuiCol_Text, DIM);
    ImGui::TextWrapped("Click a built-in sprite, or drag a region. The wheel zooms, and the right "
                       "button pans.");
    ImGui::PopStyleColor();
    ImGui::EndChild();
}

} // namespace

void open_picker(workbench &bench, const file_slot &slot) {
    picker &pick = bench.pick;
    for (int i = 0; i < ATLAS_COUNT; i++) {
        if (pick.atlases[i] == nullptr) {
            pick.atlases[i] = texture_peek(bench.ctx, builtin_atlases[i].path);
        }
    }
    pick.slot = slot;
    pick.emitter = bench.emitter;
    pick.texture_id = UINT32_MAX;
    pick.zoom = 1;
    pick.grid = pick.grid > 0 ? pick.grid : 8;
}

void show_picker(workbench &bench) {
    picker &pick = bench.pick;
    /* It goes with the selection, to the same parameter of another emitter. */
    pick.slot.owner =
        static_cast<char *>(pick.slot.owner) +
        (bench.emitter - pick.emitter) * static_cast<ptrdiff_t>(sizeof(lofx_emitter_desc));
    pick.emitter = bench.emitter;
    follow_texture(pick);
    const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(ACCENT), "Texture of %.24s",
                       bench.page->emitters[bench.emitter].name);
    ImGui::SameLine(end - 84);
    const bool done = toggle("Done (Esc)", nullptr, true, true, -1);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {5, ImGui::GetStyle().FramePadding.y});
    choose_source(bench);
    ImGui::PopStyleVar();
    follow_texture(pick);
    show_easel(bench);
    choose_grid(bench);
    show_numbers(bench);
    pick.slot.page = done ? nullptr : pick.slot.page;
}
