/* An error's message grows as it returns through the keys and files that led to it. */
#ifndef LOFX_IO_MESSAGE_H
#define LOFX_IO_MESSAGE_H

#include "core/context.h"

/* What a call found in the context, and puts back. */
typedef struct lofx_message_scope {
    bool held_errors;
    lofx_result result;
    char message[LOFX_MESSAGE_SIZE];
} lofx_message_scope;

/* Puts `path` before the latest message. */
void lofx_blame_file(lofx_context *ctx, const char *path);

/* Between these two the log hears of no error but the finished message. A success
   leaves the latest error as it was, whatever failed on the way. */
lofx_message_scope lofx_message_begin(lofx_context *ctx);
void lofx_message_end(lofx_context *ctx, const lofx_message_scope *scope, bool succeeded);

#endif
