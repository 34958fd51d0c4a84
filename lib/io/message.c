#include "io/message.h"

#include <string.h>

/* A longer path would push the cause out of the message. */
enum { LONGEST_PATH_SHOWN = LOFX_MESSAGE_SIZE / 2 };

void lofx_blame_file(lofx_context *ctx, const char *path) {
    const size_t length = strlen(path);
    const size_t cut = length > LONGEST_PATH_SHOWN ? length - LONGEST_PATH_SHOWN : 0;
    lofx_fail(ctx, ctx->result, "%s%s: %s", cut ? "..." : "", path + cut, ctx->message);
}

lofx_message_scope lofx_message_begin(lofx_context *ctx) {
    lofx_message_scope scope = {.held_errors = ctx->holds_errors, .result = ctx->result};
    memcpy(scope.message, ctx->message, sizeof scope.message);
    ctx->holds_errors = true;
    return scope;
}

void lofx_message_end(lofx_context *ctx, const lofx_message_scope *scope, bool succeeded) {
    ctx->holds_errors = scope->held_errors;
    if (succeeded) {
        ctx->result = scope->result;
        memcpy(ctx->message, scope->message, sizeof ctx->message);
        return;
    }
    /* Text quoted from a file must not break the line or steer a terminal. */
    for (char *letter = ctx->message; *letter; letter++) {
        if ((unsigned char)*letter < ' ') {
            *letter = '?';
        }
    }
    lofx_fail(ctx, ctx->result, "%s", ctx->message);
}
