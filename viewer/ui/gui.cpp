#include "ui/panels.h"

extern "C" {
#include "ui/gui.h"
}

#include <algorithm>
#include <cmath>
#include <cstring>

struct gui {
    lofx_texture *glyphs;
    sketch pad;
    double time;
    bool keys_held[GLFW_KEY_LAST + 1];
};

namespace {

lofx_texture *create_glyphs(lofx_context *ctx) {
    lofx_texture_desc desc = {};
    unsigned char *pixels = nullptr;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &desc.width, &desc.height);
    desc.pixels = pixels;
    return lofx_texture_create(ctx, &desc);
}

void feed_key(gui *self, const input_event &event) {
    bool *held = self->keys_held;
    held[event.code] = event.down;
    send_key(ImGui::GetIO(), event.code, event.down,
             {held[GLFW_KEY_LEFT_CONTROL] || held[GLFW_KEY_RIGHT_CONTROL],
              held[GLFW_KEY_LEFT_SHIFT] || held[GLFW_KEY_RIGHT_SHIFT],
              held[GLFW_KEY_LEFT_ALT] || held[GLFW_KEY_RIGHT_ALT]});
}

void feed(gui *self, const input_event &event, workbench *bench) {
    ImGuiIO &io = ImGui::GetIO();
    const float density = bench->density;
    switch (event.type) {
    case INPUT_MOVE: send_move(io, {event.x / density, event.y / density}); break;
    case INPUT_WHEEL: send_wheel(io, event.y); break;
    case INPUT_TEXT: io.AddInputCharacter(static_cast<unsigned>(event.code)); break;
    case INPUT_BUTTON: send_button(io, event.code, event.down); break;
    case INPUT_KEY: feed_key(self, event); break;
    case INPUT_DROP: action_drop(bench, bench->input.dropped); break;
    case INPUT_CLOSE: action_quit(bench); break;
    }
}

lofx_rgba8 premultiplied(ImU32 color) {
    const ImU32 alpha = color >> IM_COL32_A_SHIFT & 255;
    const auto channel = [&](int shift) {
        return static_cast<uint8_t>(((color >> shift & 255) * alpha + 127) / 255);
    };
    return {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT),
            static_cast<uint8_t>(alpha)};
}

/* Each command gets only the vertices that it uses: a renderer copies all that it is given. */
bool copy_triangles(lofx_draw_list *list, const ImDrawList &from, const ImDrawCmd &part,
                    lofx_triangles &to) {
    const ImDrawIdx *first = from.IdxBuffer.Data + part.IdxOffset;
    const auto bounds = std::minmax_element(first, first + part.ElemCount);
    const size_t count = *bounds.second - *bounds.first + 1U;
    auto *vertices =
        static_cast<lofx_vertex *>(lofx_draw_list_reserve(list, count * sizeof(lofx_vertex)));
    auto *uvs = static_cast<lofx_uv *>(lofx_draw_list_reserve(list, count * sizeof(lofx_uv)));
    auto *indices =
        static_cast<uint16_t *>(lofx_draw_list_reserve(list, part.ElemCount * sizeof(uint16_t)));
    if (vertices == nullptr || uvs == nullptr || indices == nullptr) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const ImDrawVert &vertex = from.VtxBuffer.Data[part.VtxOffset + *bounds.first + i];
        vertices[i] = {{vertex.pos.x, vertex.pos.y, 0}, premultiplied(vertex.col)};
        uvs[i] = {vertex.uv.x, vertex.uv.y};
    }
    for (unsigned i = 0; i < part.ElemCount; i++) {
        indices[i] = static_cast<uint16_t>(first[i] - *bounds.first);
    }
    to.vertices = vertices;
    to.uvs = uvs;
    to.indices = indices;
    to.vertex_count = static_cast<int>(count);
    to.index_count = static_cast<int>(part.ElemCount);
    return true;
}

void append(lofx_draw_list *list, const ImDrawList &from, const lofx_camera &camera,
            float density) {
    for (const ImDrawCmd &part : from.CmdBuffer) {
        lofx_command command = {};
        command.stage = LOFX_STAGE_POST;
        command.state.blend = LOFX_BLEND_PREMULTIPLIED;
        lofx_camera_transform(&camera, command.state.transform);
        command.state.transform[0] *= density;
        command.state.transform[5] *= density;
        const ImVec4 clip = part.ClipRect;
        const float left = std::floor(clip.x * density);
        const float top = std::floor(clip.y * density);
        command.state.scissor = {left, top, std::ceil(clip.z * density) - left,
                                 std::ceil(clip.w * density) - top};
        if (part.ElemCount > 0 && clip.z > clip.x && clip.w > clip.y) {
            command.state.texture =
                *static_cast<lofx_texture *const *>(texture_pointer(part.GetTexID()));
        }
        if (command.state.texture != nullptr &&
            copy_triangles(list, from, part, command.as.triangles)) {
            lofx_draw_list_add(list, &command);
        }
    }
}

} // namespace

gui *gui_open(workbench *bench) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    use_system_clipboard();
    prepare_input(io);
    apply_theme(bench->density);
    auto *self = new gui{create_glyphs(bench->ctx), {}, glfwGetTime(), {}};
    io.Fonts->SetTexID(texture_in(self->glyphs));
    if (self->glyphs == nullptr ||
        !sketch_open(&self->pad, bench->ctx, monitor_info(&bench->screen)->caps)) {
        gui_close(self);
        return nullptr;
    }
    return self;
}

void gui_close(gui *self) {
    if (self != nullptr) {
        sketch_close(&self->pad);
        lofx_texture_destroy(self->glyphs);
        ImGui::DestroyContext();
        delete self;
    }
}

bool gui_begin(gui *self, workbench *bench) {
    ImGuiIO &io = ImGui::GetIO();
    const input_event *fed = nullptr;
    while (const input_event *event = input_next(&bench->input, fed)) {
        feed(self, *event, bench);
        fed = event;
    }
    const lofx_area whole = window_area(bench->window);
    io.DisplaySize = {static_cast<float>(whole.width) / bench->density,
                      static_cast<float>(whole.height) / bench->density};
    /* A slow frame must not turn a tap of a key into a hold. */
    const double now = glfwGetTime();
    io.DeltaTime = std::min(std::max(static_cast<float>(now - self->time), 1e-4f), 0.1f);
    self->time = now;
    ImGui::NewFrame();
    show_panels(*bench);
    ImGui::Render();
    return fed != nullptr;
}

bool gui_end(gui *self, workbench *bench) {
    const lofx_area whole = window_area(bench->window);
    const lofx_camera camera = lofx_camera_pixels(whole.width, whole.height);
    const ImDrawData *frame = ImGui::GetDrawData();
    do {
        lofx_draw_list_reset(self->pad.list);
        for (int i = 0; i < list_count(*frame); i++) {
            append(self->pad.list, *frame->CmdLists[i], camera, bench->density);
        }
    } while (sketch_outgrown(&self->pad));
    window_set_viewport(bench->window, whole);
    return lofx_gl_render(bench->screen.chosen.gl, self->pad.list) == LOFX_OK;
}
