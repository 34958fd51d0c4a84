/* Plays a Mali-400 MP2, and reads its jobs. Each is submitted in two parts: geometry, then pixels.
   The hardware cannot load a tile, so a reload is a triangle that draws the target onto itself. */
#include "kernel.h"

#include <drm.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* The kernel's interface, for which libdrm has no header. */
enum { GET_PARAM = DRM_COMMAND_BASE, CREATE_BUFFER, BUFFER_INFO, SUBMIT };
enum { PARAM_GPU, PARAM_CORES };
enum { MALI_400 = 1, CORES = 2, GEOMETRY_PIPE = 0, TILE_PIXELS = 16 * 16 };

typedef struct parameter {
    uint32_t which, padding;
    uint64_t value;
} parameter;

typedef struct geometry_frame {
    uint32_t vertex_start, vertex_end, tiler_start, tiler_end;
} geometry_frame;

typedef struct pixel_frame {
    uint32_t registers[60];
    uint32_t tile_lists[CORES];
} pixel_frame;

typedef struct submission {
    uint32_t context, pipe, buffer_count, frame_size;
    uint64_t buffers;
    const void *frame;
} submission;

typedef struct command {
    uint32_t value, code;
} command;

/* The tiler's commands are a header, then perhaps a reload of colour, then perhaps one of depth. */
enum { RELOAD_AT = 5, STATE_AT = RELOAD_AT + 4, SCISSOR_AT };
enum { SET_VIEWPORT_LEFT = 0x10000107, SET_STATE = 8, SET_SCISSOR = 7, SET_TILE = 0xb8 };
enum { BLEND_WORD = 2, COLOR_MASK_SHIFT = 28 }; /* in a render state */

/* The shim never gives an address out twice, and maps each buffer by its address. */
static struct {
    uint32_t size, address;
    const char *bytes;
} buffers[1 << 16];
static size_t buffer_count;

static _Noreturn void give_up(const char *why) {
    fprintf(stderr, "cannot read lima's jobs: %s\n", why);
    exit(EXIT_FAILURE);
}

static const void *memory_at(int fd, uint32_t address) {
    for (size_t i = 0; i < buffer_count; i++) {
        const uint32_t offset = address - buffers[i].address;
        if (offset >= buffers[i].size) {
            continue;
        }
        if (!buffers[i].bytes) {
            buffers[i].bytes =
                mmap(NULL, buffers[i].size, PROT_READ, MAP_SHARED, fd, buffers[i].address);
        }
        if (buffers[i].bytes != MAP_FAILED) {
            return buffers[i].bytes + offset;
        }
    }
    give_up("an address is in no buffer");
}

/* A copy from another texture looks the same but has a scissor; a reload of depth masks colour. */
static bool reloads_color(int fd, const geometry_frame *frame) {
    const command *commands = memory_at(fd, frame->tiler_start);
    if ((frame->tiler_end - frame->tiler_start) / sizeof(command) <= SCISSOR_AT ||
        commands[RELOAD_AT].code != SET_VIEWPORT_LEFT ||
        commands[STATE_AT].code >> 28 != SET_STATE ||
        commands[SCISSOR_AT].code >> 28 == SET_SCISSOR) {
        return false;
    }
    const uint32_t *state = memory_at(fd, commands[STATE_AT].value);
    return state[BLEND_WORD] >> COLOR_MASK_SHIFT != 0;
}

/* Each core has a list, with two commands for each of its tiles. */
static int count_tiles(int fd, const pixel_frame *frame) {
    int tiles = 0;
    for (int core = 0; core < CORES; core++) {
        const command *next = memory_at(fd, frame->tile_lists[core]);
        for (; next->code >> 24 == SET_TILE; next += 2) {
            tiles++;
        }
    }
    return tiles;
}

static void read_submission(int fd, const submission *part) {
    static bool reloads;
    if (part->pipe == GEOMETRY_PIPE) {
        reloads = reloads_color(fd, part->frame);
    } else {
        print_job(count_tiles(fd, part->frame) * TILE_PIXELS, reloads);
    }
}

int lima_ioctl(int fd, unsigned long request, void *argument) {
    const int result = shim_ioctl(fd, request, argument);
    const uint32_t *words = argument;
    parameter *asked = argument;
    switch (_IOC_TYPE(request) == DRM_IOCTL_BASE ? _IOC_NR(request) : 0) {
    case GET_PARAM:
        if (asked->which <= PARAM_CORES) {
            asked->value = asked->which == PARAM_GPU ? MALI_400 : CORES;
        }
        break;
    case CREATE_BUFFER:
        if (buffer_count == sizeof buffers / sizeof buffers[0]) {
            give_up("there are too many buffers");
        }
        buffers[buffer_count].size = words[0];
        break;
    case BUFFER_INFO: /* asked once, straight after the buffer is made */
        buffers[buffer_count++].address = words[1];
        break;
    case SUBMIT: read_submission(fd, argument); break;
    default: break;
    }
    return result;
}
