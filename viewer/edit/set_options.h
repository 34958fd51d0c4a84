/* Water, shadows and post-effects have no file, so their edits leave as a command line. */
#ifndef VIEWER_EDIT_SET_OPTIONS_H
#define VIEWER_EDIT_SET_OPTIONS_H

#include "edit/session.h"

/* A `lofx view` command, quoted for a POSIX shell, with a --set for each of their parameters that
   differs from the scene's own. Those effects then count as saved. Free the result; it is NULL on
   failure, which is reported. */
char *set_options_export(session *work);

#endif
