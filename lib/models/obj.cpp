/* Wavefront OBJ files to models, by way of tinyobjloader. */
#include <lofx/models.h>

#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace {

using std::to_string;

/* tinyobjloader counts a face's corners in a byte. */
constexpr size_t MOST_CORNERS = 255;

[[noreturn]] void refuse(const std::string &cause) { throw std::invalid_argument(cause); }

/* How many of each thing the lines so far have listed. */
struct tally {
    long positions = 0, uvs = 0, normals = 0;
    size_t triangles = 0;
};

std::vector<std::string_view> split(std::string_view line) {
    std::vector<std::string_view> words;
    for (size_t at = line.find_first_not_of(" \t");
         at != std::string_view::npos && words.size() <= MOST_CORNERS + 1;) {
        const size_t end = line.find_first_of(" \t", at);
        words.push_back(line.substr(at, end - at));
        at = line.find_first_not_of(" \t", end);
    }
    return words;
}

std::string quoted(std::string_view word) {
    std::string text(word.substr(0, 32));
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    return '"' + text + '"';
}

void check_numbers(const std::vector<std::string_view> &words, size_t least) {
    if (words.size() <= least) {
        refuse(quoted(words[0]) + " needs " + to_string(least) + " numbers");
    }
    for (auto word = words.begin() + 1; word < words.end(); ++word) {
        if (word->find_first_not_of("0123456789+-.eE") != std::string_view::npos ||
            word->find_first_of("0123456789") == std::string_view::npos) {
            const bool has_comma = word->find(',') != std::string_view::npos;
            refuse(quoted(*word) + " is not a number" +
                   (has_comma ? "; write decimals with a point, and no commas" : ""));
        }
    }
}

/* A corner is "position/uv/normal". Each counts from 1, or back from -1. */
void check_corner(std::string_view corner, const tally &seen) {
    const std::array<std::pair<const char *, long>, 3> lists = {
        {{"vertex", seen.positions}, {"texture coordinate", seen.uvs}, {"normal", seen.normals}}};
    if (corner.find_first_not_of("0123456789+-/") != std::string_view::npos) {
        refuse(quoted(corner) + " is not a corner of a face");
    }
    for (const auto &[name, count] : lists) {
        const std::string part(corner.substr(0, corner.find('/')));
        const long index = std::strtol(part.c_str(), nullptr, 10);
        if (!part.empty() && (index == 0 || index > count || index < -count)) {
            refuse(std::string("a face names ") + name + " " + part.substr(0, 32) + ", but " +
                   to_string(count) + " come before it, counted from 1");
        }
        corner.remove_prefix(std::min(part.size() + 1, corner.size()));
    }
}

void check_face(const std::vector<std::string_view> &words, tally &seen) {
    if (words.size() < 4 || words.size() > MOST_CORNERS + 1) {
        refuse("a face must have from 3 to " + to_string(MOST_CORNERS) + " corners");
    }
    seen.triangles += words.size() - 3;
    if (seen.triangles > LOFX_MAX_MODEL_TRIANGLES) {
        refuse("the model passes the limit of " + to_string(LOFX_MAX_MODEL_TRIANGLES) +
               " triangles");
    }
    for (auto word = words.begin() + 1; word < words.end(); ++word) {
        check_corner(*word, seen);
    }
}

/* Returns whether the line is part of the geometry. */
bool check_line(const std::vector<std::string_view> &words, tally &seen) {
    const std::string_view word = words.empty() ? "" : words[0];
    if (word == "v" || word == "vn") {
        check_numbers(words, 3);
        ++(word == "v" ? seen.positions : seen.normals);
    } else if (word == "vt") {
        check_numbers(words, 1);
        seen.uvs++;
    } else if (word == "f") {
        check_face(words, seen);
    } else {
        return false;
    }
    return true;
}

/* tinyobjloader reads a bad number as 0, and leaves out a face with a bad index. So it is given
   only lines that have been checked, and the others are left empty. */
std::string checked_lines(std::string_view text) {
    if (text.substr(0, 3) == "\xEF\xBB\xBF") {
        text.remove_prefix(3);
    }
    if (text.find('\0') != std::string_view::npos) {
        refuse("it is not an OBJ file in UTF-8 or ASCII; export the model as Wavefront OBJ");
    }
    std::string kept;
    tally seen;
    for (int number = 1; !text.empty(); number++) {
        const size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = text.substr(0, std::min(end, text.substr(0, end).find('#')));
        try {
            kept.append(check_line(split(line), seen) ? line : "").push_back('\n');
        } catch (const std::invalid_argument &fault) {
            refuse("line " + to_string(number) + ": " + fault.what());
        }
        text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    }
    if (seen.triangles == 0) {
        refuse(kept.empty() ? "it is empty" : "it has no faces; export the model as Wavefront OBJ");
    }
    return kept;
}

/* An OBJ corner picks from each list on its own. Here each different pick is a vertex. */
struct arrays {
    std::map<std::array<int, 3>, uint16_t> known;
    std::vector<float> positions, normals, uvs;
    std::vector<uint8_t> colors;
    std::vector<uint16_t> indices;
    bool has_normals = false, has_uvs = false, has_colors = false;
};

float number_at(const std::vector<float> &list, int index, size_t width, size_t part) {
    return index < 0 ? 0 : list.at(static_cast<size_t>(index) * width + part);
}

void add_vertex(arrays &out, const tinyobj::attrib_t &in, tinyobj::index_t pick) {
    for (size_t i = 0; i < 3; i++) {
        const float channel = number_at(in.colors, pick.vertex_index, 3, i);
        out.positions.push_back(number_at(in.vertices, pick.vertex_index, 3, i));
        out.normals.push_back(number_at(in.normals, pick.normal_index, 3, i));
        out.colors.push_back(
            static_cast<uint8_t>(std::lround(std::fmin(std::fmax(channel, 0.0F), 1.0F) * 255)));
        out.has_colors |= out.colors.back() != 255;
    }
    out.uvs.push_back(number_at(in.texcoords, pick.texcoord_index, 2, 0));
    out.uvs.push_back(1 - number_at(in.texcoords, pick.texcoord_index, 2, 1)); /* OBJ's v runs up */
    out.has_normals |= pick.normal_index >= 0;
    out.has_uvs |= pick.texcoord_index >= 0;
}

void add_corner(arrays &out, const tinyobj::attrib_t &in, tinyobj::index_t pick) {
    const auto [entry, is_new] =
        out.known.try_emplace({pick.vertex_index, pick.normal_index, pick.texcoord_index},
                              static_cast<uint16_t>(out.known.size()));
    if (out.known.size() > LOFX_MAX_MODEL_VERTICES) {
        refuse("the model passes the limit of " + to_string(LOFX_MAX_MODEL_VERTICES) +
               " vertices, counting each position once for each normal and uv that it has");
    }
    if (is_new) {
        add_vertex(out, in, pick);
    }
    out.indices.push_back(entry->second);
}

arrays parse(std::string_view text) {
    std::istringstream lines(checked_lines(text));
    tinyobj::attrib_t lists;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    if (!tinyobj::LoadObj(&lists, &shapes, &materials, &warning, &error, &lines)) {
        refuse(error.substr(0, error.find('\n')));
    }
    arrays out;
    for (const tinyobj::shape_t &shape : shapes) {
        for (const tinyobj::index_t pick : shape.mesh.indices) {
            add_corner(out, lists, pick);
        }
    }
    if (out.indices.empty()) {
        refuse("it has no face with any area");
    }
    return out;
}

lofx_model *read_obj(lofx_context *ctx, lofx_bytes file) {
    try {
        const arrays made = parse({static_cast<const char *>(file.data), file.size});
        lofx_geometry geometry = {};
        geometry.positions.first = made.positions.data();
        geometry.normals.first = made.has_normals ? made.normals.data() : nullptr;
        geometry.uvs.first = made.has_uvs ? made.uvs.data() : nullptr;
        geometry.albedos = {made.has_colors ? made.colors.data() : nullptr, 3};
        geometry.vertex_count = static_cast<int>(made.known.size());
        geometry.indices = made.indices.data();
        geometry.index_count = static_cast<int>(made.indices.size());
        return lofx_model_create(ctx, &geometry);
    } catch (const std::bad_alloc &) {
        lofx_set_error(ctx, LOFX_ERROR_MEMORY, "out of memory");
    } catch (const std::exception &fault) {
        lofx_set_error(ctx, LOFX_ERROR_INVALID, fault.what());
    }
    return nullptr;
}

} // namespace

void lofx_models_enable(lofx_context *ctx) { lofx_context_set_model_reader(ctx, read_obj); }
