/* An error's message grows as it returns through the keys and files that led to it. */
#ifndef LOFX_IO_MESSAGE_H
#define LOFX_IO_MESSAGE_H

#include "core/context.h"

typedef void (*lofx_log_function)(void *user, const char *message);

/* Puts `path` before the latest message. */
void lofx_blame_file(lofx_context *ctx, const char *path);

/* Between these two the log is silent, so that it hears only the finished message. */
lofx_log_function lofx_message_begin(lofx_context *ctx);
void lofx_message_end(lofx_context *ctx, lofx_log_function log, bool succeeded);

#endif
